qek_tests(corpus qek::replay qek::maps)

file(GLOB_RECURSE recordings CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.qekr *.qekl)
foreach(recording ${recordings})
  add_test(NAME Corpus.${recording}
           COMMAND qek replay verify ${CMAKE_CURRENT_SOURCE_DIR}/${recording})
endforeach()

add_executable(qek-corpus tools/record_corpus.cpp)
target_link_libraries(qek-corpus PRIVATE qek::test_support qek::bots qek::maps qek::store)
set_target_properties(qek-corpus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB rough_sources CONFIGURE_DEPENDS tools/rough/*.cpp)
add_executable(qek-rough ${rough_sources})
target_link_libraries(qek-rough PRIVATE qek::test_support qek::store)
set_target_properties(qek-rough PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests compile several times faster unoptimised, and the code under test is optimised anyway.
add_compile_options(-O0)
if(QEK_FUZZ)
  add_compile_options(-fno-sanitize=fuzzer-no-link)
endif()

add_subdirectory(support)

# qek_tests(<name> <library>...) builds this folder's C++ tests into build/tests/<name>_tests.
function(qek_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE qek::test_support GTest::gtest_main ${ARGN})
  target_precompile_headers(${name}_tests REUSE_FROM qek_test_support)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt */*/*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/(support|packaging/consumer|corpus/tools/hashes|release1/library)/CMakeLists.txt$")
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# qek-planted is qek with one rounding changed in the slide code, for desync.test.js.
if(NOT QEK_WEB)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/replayer_sources.cmake)

# If the text has gone, it is the test that fails, and not the whole build.
set(file sim/movement/stride.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
file(READ ${PROJECT_SOURCE_DIR}/${file} text)
string(REPLACE "seconds *= 1 - sweep.fraction;" "seconds -= seconds * sweep.fraction;" text "${text}")
set(planted ${CMAKE_CURRENT_BINARY_DIR}/stride.cpp)
file(CONFIGURE OUTPUT ${planted} CONTENT "#line 1 \"${file}\"\n@text@" @ONLY)
list(TRANSFORM QEK_STEP_SOURCES REPLACE ".*/${file}$" ${planted})

qek_noting_sim(planted_noting_sim ${QEK_STEP_SOURCES})

# These objects define all that the libraries' two simulations do, which are then never drawn on.
file(GLOB tools CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/tools/*.cpp)
add_executable(qek-planted ${PROJECT_SOURCE_DIR}/frontends/cli/main.cpp ${QEK_STEP_SOURCES} ${tools})
target_link_libraries(qek-planted PRIVATE planted_noting_sim qek::cli deps::xxhash)
set_target_properties(qek-planted PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)

# A project of its own, which library.test.js builds against today's install. Nothing of today's
# source tree is on its include path.
cmake_minimum_required(VERSION 3.22)
project(qek_release1_users LANGUAGES CXX)

set(RELEASE1_SOURCE "" CACHE PATH "Release 1's source tree")
set(TEST_FILES "" CACHE STRING "The files of its tests, relative to that")
set(USE_FILES "" CACHE STRING "The sources that use every name in its headers")

find_package(qek 1 REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_subdirectory(${RELEASE1_SOURCE}/examples/terminal example)

# Linked, so that each function must have a definition, and never run.
file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")
add_executable(names ${PROJECT_BINARY_DIR}/main.cpp ${USE_FILES})
target_link_libraries(names PRIVATE qek::sim qek::schemas qek::replay)
# A parameter that has become narrower would otherwise take its old argument in silence.
target_compile_options(names PRIVATE -Werror=conversion -Werror=sign-conversion)
target_precompile_headers(names PRIVATE exactly.hpp <algorithm> <functional> <map> <memory>
                          <optional> <span> <string> <variant> <vector> <glm/glm.hpp>
                          <tl/expected.hpp>)

# Release 1's tests/ without its sim/, schemas/ and replay/ beside it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${RELEASE1_SOURCE}/tests ${PROJECT_BINARY_DIR}/include/tests SYMBOLIC)

# Each folder of tests is compiled as one file, as release 1 did.
list(TRANSFORM TEST_FILES PREPEND ${RELEASE1_SOURCE}/)
file(GLOB support ${RELEASE1_SOURCE}/tests/support/*.cpp)
add_executable(tests ${TEST_FILES} ${support})
set_target_properties(tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(file ${TEST_FILES} ${support})
  get_filename_component(folder ${file} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(tests PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(tests PRIVATE qek::sim qek::schemas qek::replay GTest::gmock GTest::gtest_main
                                    rapidcheck)
target_precompile_headers(tests PRIVATE <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h> <filesystem>
                          <optional> <span> <variant>)
# They look for the original Qek's files beside this, and skip without them.
get_filename_component(today ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
set_source_files_properties(${support} PROPERTIES COMPILE_DEFINITIONS QEK_SOURCE_DIR="${today}")

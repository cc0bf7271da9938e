# The least that can verify a recording, as one unity file with the project's own compiler flags,
# so that scripts/determinism can afford to build it many ways.
cmake_minimum_required(VERSION 3.22)
project(qek_hashes LANGUAGES CXX)
get_filename_component(PROJECT_SOURCE_DIR ../../../.. ABSOLUTE)
set(QEK_MOVEMENT ${PROJECT_SOURCE_DIR}/sim/movement.cpp CACHE FILEPATH "Stands in for that file")

foreach(module compiler dependencies flatbuffers replayer_sources)
  include(${PROJECT_SOURCE_DIR}/cmake/${module}.cmake)
endforeach()
qek_header_library(stb stb/stb_image.h stb) # a cross-compiler has no zlib

list(TRANSFORM QEK_STEP_SOURCES REPLACE ".*/sim/movement\\.cpp$" ${QEK_MOVEMENT})

add_executable(qek-hashes main.cpp ${QEK_STEP_SOURCES} ${QEK_READER_SOURCES})
set_target_properties(qek-hashes PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(qek-hashes PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(qek-hashes PRIVATE deps::glm deps::xxhash deps::expected deps::stb)
qek_flatbuffers(qek-hashes)

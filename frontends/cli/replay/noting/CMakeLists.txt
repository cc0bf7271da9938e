# qek::noting replays a recording through a second copy of the simulation, in which the sites of
# sim/operations.hpp take notes. The first copy, which everything else runs, pays nothing for them.
#
# Both copies go into one program, so the second is compiled with its namespace renamed. It has its
# own reader of recordings too, and only bytes and text pass between the two.
include(${PROJECT_SOURCE_DIR}/cmake/replayer_sources.cmake)

add_library(qek_noting_flags INTERFACE)
target_compile_definitions(qek_noting_flags INTERFACE qek=qek_noting)
target_compile_options(qek_noting_flags INTERFACE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_include_directories(qek_noting_flags INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(qek_noting_flags INTERFACE deps::glm deps::xxhash deps::expected)

# qek_noting_sim(<target> <source>...) compiles a simulation that takes notes.
function(qek_noting_sim target)
  add_library(${target} OBJECT ${ARGN})
  target_link_libraries(${target} PRIVATE qek_noting_flags)
  target_compile_options(${target} PRIVATE -include ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/notes.hpp)
  # These sources are linted as part of their own layer.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                             EXPORT_COMPILE_COMMANDS OFF)
endfunction()

qek_noting_sim(qek_noting_sim ${QEK_STEP_SOURCES})

add_library(qek_noting_reader OBJECT ${PROJECT_SOURCE_DIR}/schemas/json.cpp
            ${PROJECT_SOURCE_DIR}/replay/value.cpp ${QEK_READER_SOURCES})
set_target_properties(qek_noting_reader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                   EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(qek_noting_reader PRIVATE qek_noting_flags deps::flatbuffers deps::stb)
target_include_directories(qek_noting_reader SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
add_dependencies(qek_noting_reader qek_replay) # which runs flatc

add_library(qek_noting STATIC notes.cpp noted_replay.cpp $<TARGET_OBJECTS:qek_noting_sim>
            $<TARGET_OBJECTS:qek_noting_reader>)
add_library(qek::noting ALIAS qek_noting)
target_link_libraries(qek_noting PRIVATE qek_noting_flags)

# The simulation keeps the build's optimisation, which may be what a desync comes from. The rest is
# seldom run.
foreach(target qek_noting qek_noting_reader)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
endforeach()
# No test or fuzzer of that build runs this copy.
if(QEK_FUZZ)
  foreach(target qek_noting qek_noting_reader qek_noting_sim)
    target_compile_options(${target} PRIVATE -O0 -fno-sanitize=all)
  endforeach()
endif()

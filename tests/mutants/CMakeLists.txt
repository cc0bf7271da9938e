# build.js names two folders of changes, and each change in them becomes a program.
#
# A program compiles only its changed.cpp, and finds its copy of the changed file ahead of the true
# one. The linker then takes from qek::sim only the files that this object does not already define.
if(NOT QEK_MUTANTS)
  return()
endif()
set_target_properties(qek_sim PROPERTIES UNITY_BUILD OFF)
set(CMAKE_UNITY_BUILD OFF)
add_compile_options(-O1 -w)

add_library(hashes_main OBJECT ../corpus/tools/hashes/main.cpp)
target_link_libraries(hashes_main PUBLIC qek::replay deps::xxhash)
# Only other people's headers, since any of ours may be the changed file.
target_precompile_headers(hashes_main PRIVATE <algorithm> <array> <atomic> <cmath> <memory>
                          <optional> <queue> <span> <string> <variant> <vector> <glm/common.hpp>
                          <glm/geometric.hpp> <glm/vec3.hpp>)

# qek_mutant_programs(<judge> <object or library>...)
function(qek_mutant_programs judge)
  file(GLOB changes ${QEK_MUTANTS}/${judge}/*)
  foreach(change ${changes})
    get_filename_component(name ${change} NAME)
    set(program ${judge}-${name})
    add_executable(${program} ${change}/changed.cpp)
    target_include_directories(${program} PRIVATE ${change})
    target_precompile_headers(${program} REUSE_FROM hashes_main)
    target_link_libraries(${program} PRIVATE qek::replay deps::xxhash ${ARGN})
    target_link_options(${program} PRIVATE -s)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                          ${PROJECT_BINARY_DIR}/programs)
  endforeach()
endfunction()

qek_mutant_programs(corpus hashes_main)
qek_mutant_programs(unit $<TARGET_OBJECTS:sim_tests> $<TARGET_OBJECTS:world_tests>
                    $<TARGET_OBJECTS:tools_tests> qek::test_support GTest::gtest_main)

# Built only by `make bench`. docs/performance.md says what each measures.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  return()
endif()

add_custom_target(benchmarks)

# qek_benchmark(<name> <library>...) builds <name>_bench.cpp into build/bench/<name>_bench.
function(qek_benchmark name)
  add_executable(${name}_bench ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE benchmark::benchmark_main ${ARGN})
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks ${name}_bench)
endfunction()

qek_benchmark(matches qek::host)
qek_benchmark(remesh qek::mesh qek::maps)
qek_benchmark(rollback qek::history)
qek_benchmark(snapshot qek::c)

qek_benchmark(ray qek::maps qek::mesh)
find_package(embree QUIET)
if(embree_FOUND)
  target_link_libraries(ray_bench PRIVATE embree)
  target_compile_definitions(ray_bench PRIVATE QEK_HAS_EMBREE)
endif()

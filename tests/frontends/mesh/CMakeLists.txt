qek_tests(mesh qek::mesh qek::maps)

add_executable(remesh_bench EXCLUDE_FROM_ALL bench/remesh_bench.cpp)
target_link_libraries(remesh_bench PRIVATE qek::test_support qek::mesh)

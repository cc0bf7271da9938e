# find_package(qek) defines qek::sim, qek::schemas and qek::replay.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(tl-expected)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/qekTargets.cmake)

# find_package(qek) defines qek::c, and the C++ libraries qek::sim, qek::schemas and qek::replay.
# With COMPONENTS c, it defines only the first, which needs no other package.
include(${CMAKE_CURRENT_LIST_DIR}/qekCTargets.cmake)
if("${qek_FIND_COMPONENTS}" STREQUAL "c")
  return()
endif()
if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/qekTargets.cmake)
  set(qek_FOUND FALSE)
  set(qek_NOT_FOUND_MESSAGE "This Qek was installed with libqek alone. Ask for COMPONENTS c.")
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(tl-expected)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/qekTargets.cmake)

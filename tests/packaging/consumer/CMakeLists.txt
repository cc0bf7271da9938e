# What another project may do with an installed Qek.
cmake_minimum_required(VERSION 3.22)
project(qek_consumer LANGUAGES CXX)
find_package(qek 1 REQUIRED)

# Each header as a file's first and only include.
get_target_property(root qek::sim INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
add_library(headers OBJECT)
foreach(header ${headers})
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include \"${header}\"\n")
  target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
target_link_libraries(headers PRIVATE qek::replay)

# All of the three libraries in one shared object, with nothing left undefined.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(whole SHARED ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(whole PRIVATE -Wl,--whole-archive qek::replay qek::schemas qek::sim
                                    -Wl,--no-whole-archive)
target_link_options(whole PRIVATE -Wl,--no-undefined)

# A project of its own, built against an installed Qek:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/qek/is && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(qek_terminal LANGUAGES CXX)

find_package(qek 1 REQUIRED)

add_executable(qek-terminal main.cpp)
target_link_libraries(qek-terminal PRIVATE qek::sim qek::replay)

# A project of its own, built against an installed Qek:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/qek/is && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(qek_terminal LANGUAGES C)

find_package(qek 2 REQUIRED COMPONENTS c)
find_package(PkgConfig REQUIRED)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)

add_executable(qek-terminal main.c draw.c keys.c live.c)
target_link_libraries(qek-terminal PRIVATE qek::c PkgConfig::websockets m)

cmake_minimum_required(VERSION 3.22)
project(qek VERSION 2.0.0 LANGUAGES CXX)

option(QEK_WEB "Build the WebAssembly client and put it inside qek" ON)
option(QEK_LIBRARY_ONLY "Build only libqek, which needs none of the server's libraries" OFF)
option(QEK_TESTS "Build the tests" OFF)
option(QEK_FUZZ "Build qek-fuzz, which needs clang" OFF)
option(QEK_ASSERTIONS "Check QEK_ASSERT" OFF)
option(QEK_WERROR "Treat warnings as errors" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
if(NOT QEK_LIBRARY_ONLY)
  include(cmake/game_dependencies.cmake)
endif()
include(cmake/layers.cmake)
include(cmake/embed.cmake)
if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
endif()

# Each layer may use only those before it.
if(QEK_LIBRARY_ONLY)
  foreach(layer sim schemas maps replay server/bots server/store/files frontends/client frontends/c)
    add_subdirectory(${layer})
  endforeach()
  return()
endif()
foreach(layer sim schemas schemas/import maps replay server/limits server/names server/bots
              server/bots/solver server/library server/records server/people server/host
              server/rooms server/store/files server/store server/history server/database
              server/fleet server/net frontends/mesh frontends/client frontends/render
              frontends/web frontends/photo frontends/swarm frontends/c frontends/cli)
  add_subdirectory(${layer})
endforeach()

if(QEK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
if(QEK_FUZZ)
  add_subdirectory(fuzz)
  # No fuzzer reaches these, and they take minutes to optimise under the sanitizers.
  foreach(layer cli fleet net net_io swarm)
    target_compile_options(qek_${layer} PRIVATE -O0 -fno-sanitize=fuzzer-no-link)
  endforeach()
  # Tracing comparisons finds a parser's magic numbers. In these it would only slow every test.
  foreach(layer sim bots solver mesh)
    target_compile_options(qek_${layer} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(packaging)
endif()

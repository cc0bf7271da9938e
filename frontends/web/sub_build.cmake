# The native side: runs this same project under Emscripten, and embeds the page as qek::web_files().

add_library(qek_web_files STATIC)
add_library(qek::web_files ALIAS qek_web_files)
target_link_libraries(qek_web_files PUBLIC qek::schemas)
qek_expose_folder(qek_web_files)

if(NOT QEK_WEB)
  qek_embed(qek_web_files web_files)
  return()
endif()

include(ExternalProject)
find_program(QEK_EMCMAKE emcmake REQUIRED)
find_program(QEK_NODE NAMES node nodejs REQUIRED)
set(QEK_WEB_BUILD_TYPE Release CACHE STRING "CMAKE_BUILD_TYPE of the WebAssembly build")

set(wasm_dir ${PROJECT_BINARY_DIR}/wasm)
list(TRANSFORM site_files PREPEND ${PROJECT_BINARY_DIR}/site/)

if(DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(unity_batch -DCMAKE_UNITY_BUILD_BATCH_SIZE=${CMAKE_UNITY_BUILD_BATCH_SIZE})
endif()

set(wasm_targets all)
if(QEK_TESTS)
  list(APPEND wasm_targets site-counted qek-bridge-types)
endif()

# Only the sub-build knows what the client depends on, so it is asked on every build.
ExternalProject_Add(
  wasm
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${wasm_dir}
  CONFIGURE_COMMAND
    ${QEK_EMCMAKE} ${CMAKE_COMMAND} -S <SOURCE_DIR> -B <BINARY_DIR> -G ${CMAKE_GENERATOR}
    -DCMAKE_BUILD_TYPE=${QEK_WEB_BUILD_TYPE} -DCMAKE_CROSSCOMPILING_EMULATOR=${QEK_NODE}
    -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD} ${unity_batch}
    -DQEK_WERROR=${QEK_WERROR} -DQEK_OUTPUT_DIR=${PROJECT_BINARY_DIR}
  BUILD_COMMAND ${CMAKE_COMMAND} --build <BINARY_DIR> --target ${wasm_targets}
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${site_files}
  INSTALL_COMMAND ""
  USES_TERMINAL_BUILD ON)

qek_embed(qek_web_files web_files ${site_files})
add_dependencies(qek_web_files wasm)

# The Emscripten side: compiles the client, and gathers the page into the folder `site`.

# One program with no library between, or the linker would drop the files that only JavaScript calls.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(qek_page ${sources})
qek_expose_folder(qek_page)
set_target_properties(qek_page PROPERTIES OUTPUT_NAME qek)
target_link_libraries(qek_page PRIVATE qek::client qek::host qek::mesh qek::render qek::replay)

# Every first visit downloads the page, so all but the simulation is built for size.
foreach(target page schemas maps replay bots host mesh client render)
  target_compile_options(qek_${target} PRIVATE "$<$<CONFIG:Release>:${QEK_SMALL_CODE}>")
endforeach()
# Those that run for each vertex or limb of each frame. Built for size, GLM's arithmetic stays as calls.
set_source_files_properties(../render/shapes/shapes.cpp ../render/entities/particles.cpp
                            ../render/entities/models.cpp
                            TARGET_DIRECTORY qek_render
                            PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
# qek.js.symbols names the functions in a profile or a crash.
target_link_options(qek_page PRIVATE "$<$<CONFIG:Release>:-Oz;-flto>" --emit-symbol-map)

# DYNAMIC_EXECUTION=0 keeps eval out, which the content security policy forbids.
target_link_options(
  qek_page PRIVATE --no-entry -lGL -sMIN_WEBGL_VERSION=1 -sMAX_WEBGL_VERSION=1
  -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
  -sWASM_BIGINT -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sMALLOC=emmalloc -Wl,--wrap=malloc,--wrap=strtod
  -sINCOMING_MODULE_JS_API=instantiateWasm -sTEXTDECODER=2 -sGL_TRACK_ERRORS=0)

find_program(QEK_ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(QEK_XZ xz REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(site ${QEK_OUTPUT_DIR}/site)
set(gathered ${CMAKE_CURRENT_BINARY_DIR}/gathered)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*)
list(TRANSFORM site_files PREPEND ${site}/)

# core.js stays a file of its own, so that a test or a developer can import it in the browser.
add_custom_command(
  OUTPUT ${site_files}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site} ${gathered}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site} ${gathered}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/page ${gathered}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:qek_page> ${gathered}
  COMMAND ${CMAKE_COMMAND} -E copy ${plain_files} ${PROJECT_BINARY_DIR}/qek.wasm ${site}
  COMMAND ${QEK_XZ} --format=lzma --lzma1=preset=9e,dict=1MiB,lc=4,pb=0 ${site}/qek.wasm
  COMMAND ${CMAKE_COMMAND} -E chdir ${gathered}
          ${QEK_ESBUILD} main.css main.js --bundle --external:./core.js --format=esm --minify
          --charset=utf8 --log-level=warning --outdir=. --allow-overwrite
  COMMAND ${CMAKE_COMMAND} -E copy ${gathered}/main.css ${gathered}/main.js ${site}
  COMMAND ${CMAKE_COMMAND} -E chdir ${gathered}
          ${QEK_ESBUILD} core.js --bundle --format=esm --minify --log-level=warning --outdir=${site}
  DEPENDS qek_page ${page_files}
  COMMENT "Gathering the page into ${site}"
  VERBATIM)
add_custom_target(site ALL DEPENDS ${site_files})

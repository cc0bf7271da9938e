# The Emscripten side: gathers the page's scripts, styles and programs into the folder `site`.

find_program(QEK_ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(QEK_XZ xz REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*)
list(TRANSFORM later_parts PREPEND loading/ OUTPUT_VARIABLE entries)
list(APPEND entries loading/main.css)

# qek_site(<name> <game program> [ALL]) fills the folder <name>.
function(qek_site name game)
  set(site ${QEK_OUTPUT_DIR}/${name})
  set(gathered ${CMAKE_CURRENT_BINARY_DIR}/gathered-${name})
  set(built ${PROJECT_BINARY_DIR})
  list(TRANSFORM site_files PREPEND ${site}/ OUTPUT_VARIABLE outputs)
  set(bundle ${CMAKE_COMMAND} -E chdir ${gathered}
             ${QEK_ESBUILD} --bundle --minify --charset=utf8 --log-level=warning)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${site} ${gathered}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
    COMMAND ${CMAKE_COMMAND} -E copy ${plain_files} ${built}/viewer.wasm ${built}/host.wasm
            ${built}/importer.wasm ${site}
    COMMAND ${CMAKE_COMMAND} -DFILE=${site}/index.html -P ${CMAKE_CURRENT_SOURCE_DIR}/unindent.cmake
    COMMAND ${CMAKE_COMMAND} -E copy ${built}/${game}.wasm ${site}/qek.wasm
    COMMAND ${QEK_XZ} --format=lzma --lzma1=preset=9e,dict=1MiB,lc=4,pb=0,nice=128
            ${site}/qek.wasm ${site}/viewer.wasm ${site}/host.wasm ${site}/importer.wasm

    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/page ${gathered}
    COMMAND ${CMAKE_COMMAND} -E copy ${built}/viewer.js ${built}/host.js ${built}/importer.js
            ${gathered}
    COMMAND ${CMAKE_COMMAND} -E copy ${built}/${game}.js ${gathered}/qek.js
    COMMAND ${CMAKE_COMMAND} -E copy ${gathered}/net/healthz ${site}
    # core.js stays a file of its own, so that a test or a developer can import it in the browser.
    # esbuild names it relative to the output, so this step writes beside it.
    # The later parts are fetched when they are needed. All import main.js, so that is the chunk which
    # they share, and the first download has it in one file.
    COMMAND ${bundle} ${entries} --format=esm --splitting
            --chunk-names=main --external:./core.js --outdir=.
    COMMAND ${CMAKE_COMMAND} -E chdir ${gathered}
            ${CMAKE_COMMAND} -E copy main.css main.js ${later_parts} ${site}
    COMMAND ${bundle} core.js --format=esm --external:./viewer.js --outfile=core.js --allow-overwrite
    COMMAND ${CMAKE_COMMAND} -E copy ${gathered}/core.js ${site}
    COMMAND ${bundle} viewer.js --format=esm --outfile=${site}/viewer.js
    # Classic scripts, since Firefox ran WebAssembly for years before it had module workers.
    COMMAND ${bundle} offline/worker.js --define:import.meta.url=location.href
            --outfile=${site}/host.js
    COMMAND ${bundle} importer/worker.js --define:import.meta.url=location.href
            --outfile=${site}/importer.js
    COMMAND ${CMAKE_COMMAND} -DSITE=${site} -P ${CMAKE_CURRENT_SOURCE_DIR}/stamp_site.cmake
    # Last, since it lists the rest. Like healthz, it is for static hosting and not in the server.
    COMMAND ${CMAKE_COMMAND} -DSITE=${site} -DOUTPUT=${gathered}/site_files.json
            -P ${CMAKE_CURRENT_SOURCE_DIR}/list_site.cmake
    COMMAND ${bundle} install/service_worker.js --outfile=${site}/service_worker.js
    DEPENDS ${game}_wasm viewer_wasm host_wasm importer_wasm ${page_files}
    COMMENT "Gathering the page into ${site}"
    VERBATIM)
  add_custom_target(${name} ${ARGN} DEPENDS ${outputs})
endfunction()

qek_site(site qek ALL)
qek_site(site-counted counted)

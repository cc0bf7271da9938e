# The Emscripten side: the page's four programs, and what only the tests need.

file(GLOB shared_sources CONFIGURE_DEPENDS bridge/*.cpp scene/*.cpp)
add_library(qek_web STATIC ${shared_sources})
qek_expose_folder(qek_web)
target_link_libraries(qek_web PUBLIC qek::client qek::render)
# The offline host uses the bridge alone, and must not be given WebGL along with it.
set_source_files_properties(scene/graphics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# They are all downloaded, so all but the simulation is built for size.
set(small_code "$<$<CONFIG:Release>:${QEK_SMALL_CODE}>")
foreach(target web schemas maps replay bots library records host mesh client render)
  target_compile_options(qek_${target} PRIVATE "${small_code}")
endforeach()
# These parts of the simulation run for an edit, a spawn or a zone, and cost little in a tick.
file(GLOB seldom_run_folders ${PROJECT_SOURCE_DIR}/sim/tools/*.cpp ${PROJECT_SOURCE_DIR}/sim/zones/*.cpp)
set(seldom_run burial.cpp map.cpp rules.cpp spawn_choice.cpp world/edit.cpp world/free_space.cpp
               world/node.cpp world/probe.cpp world/same_side.cpp world/split.cpp)
list(TRANSFORM seldom_run PREPEND ${PROJECT_SOURCE_DIR}/sim/)
set_source_files_properties(${seldom_run_folders} ${seldom_run} TARGET_DIRECTORY qek_sim
                            PROPERTIES COMPILE_OPTIONS "${small_code}")
# This runs for each vertex of each frame. Built for size, much of GLM's arithmetic stays as calls.
set_source_files_properties(../render/shapes/shapes.cpp TARGET_DIRECTORY qek_render
                            PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

# qek_web_code(<folder> <library>...) compiles a program's folder, as qek_web_<folder>.
function(qek_web_code folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(qek_web_${folder} OBJECT ${sources})
  target_link_libraries(qek_web_${folder} PUBLIC qek_web ${ARGN})
  target_compile_options(qek_web_${folder} PRIVATE "${small_code}")
endfunction()

# qek_web_program(<name> <folder> <link option>...) links <name>.wasm and its loader, <name>.js.
# <name>.js.symbols names the functions in a profile or a crash.
function(qek_web_program name folder)
  add_executable(${name}_wasm)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}_wasm PRIVATE qek_web_${folder})
  # Inlined into its one caller, a large function is a little shorter, but packs much worse. A
  # function of a few instructions packs better inlined everywhere.
  set(inlining --one-caller-inline-max-function-size=20,--always-inline-max-function-size=6)
  set(last_passes ${inlining},-Oz)
  if(name STREQUAL qek)
    # Repeating them is slow, and worth it only for the first download.
    string(APPEND last_passes ,--converge)
  endif()
  # DYNAMIC_EXECUTION=0 keeps eval out, which the content security policy forbids.
  target_link_options(
    ${name}_wasm PRIVATE "$<$<CONFIG:Release>:-Oz;-flto>" --emit-symbol-map --no-entry
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sMODULARIZE -sEXPORT_ES6 -sWASM_BIGINT
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sMALLOC=emmalloc -sINCOMING_MODULE_JS_API=instantiateWasm
    -sTEXTDECODER=2 $<$<CONFIG:Release>:-sBINARYEN_EXTRA_PASSES=${last_passes}> ${ARGN})
endfunction()

set(draws -sENVIRONMENT=web -lGL -sMIN_WEBGL_VERSION=1 -sMAX_WEBGL_VERSION=1 -sGL_TRACK_ERRORS=0
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
          -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
# The game predicts only one player, so it takes a simulation that is all built for size. Its objects
# are linked ahead of qek::sim, which is then never drawn on.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/*.cpp)
list(FILTER sim_sources EXCLUDE REGEX thread_collider)
add_library(qek_small_sim OBJECT ${sim_sources})
target_link_libraries(qek_small_sim PRIVATE qek::sim deps::xxhash)
target_compile_options(qek_small_sim PRIVATE "${small_code}")
target_compile_definitions(qek_small_sim PRIVATE XXH_NO_INLINE_HINTS=1)

qek_web_code(game)
qek_web_code(viewer qek::replay)
qek_web_code(offline qek::host qek::replay qek::mesh qek::solver)
qek_web_code(importer qek::import)
qek_web_program(qek game ${draws})
qek_web_program(viewer viewer ${draws})
qek_web_program(host offline -sENVIRONMENT=worker)
qek_web_program(importer importer -sENVIRONMENT=worker)

# The game again, with its calls of malloc counted.
qek_web_program(counted game ${draws} -Wl,--wrap=malloc)
foreach(game qek counted)
  target_link_libraries(${game}_wasm PRIVATE qek_small_sim)
  # The linker would inline every function that has one caller, which packs worse. LLVM counts that
  # as a saving of 15,000, which this takes back.
  target_link_options(${game}_wasm PRIVATE -Wl,-mllvm,-inline-threshold=-15000)
endforeach()
target_sources(counted_wasm PRIVATE ${PROJECT_SOURCE_DIR}/tests/frontends/web/counted_malloc.cpp)
set_target_properties(counted_wasm PROPERTIES EXCLUDE_FROM_ALL ON)

# Prints the bridge's types. It runs under node.
add_executable(qek-bridge-types EXCLUDE_FROM_ALL bridge_types.cpp)
set_target_properties(qek-bridge-types PROPERTIES SUFFIX .cjs
                      RUNTIME_OUTPUT_DIRECTORY ${QEK_OUTPUT_DIR})
target_link_libraries(qek-bridge-types PRIVATE qek_web qek::solver)
target_link_options(qek-bridge-types PRIVATE -O1 -sENVIRONMENT=node -sSINGLE_FILE)
add_custom_target(update-bridge-types
                  COMMAND qek-bridge-types > ${CMAKE_CURRENT_SOURCE_DIR}/page/bridge/types.d.ts)

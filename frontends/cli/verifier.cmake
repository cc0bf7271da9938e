# The WebAssembly side: qek-verify.js, which is `qek replay verify` and `trace` for node.

set(replay_files file_list operations other_build progress trace_command trace_file verified_file
                 verify_command wording)
list(TRANSFORM replay_files REPLACE ".+" "replay/\\0.cpp")
add_executable(qek-verify verify_main.cpp subcommand.cpp ${replay_files})
qek_expose_folder(qek-verify)
target_link_libraries(qek-verify PRIVATE qek::fast_replay qek::noting qek::commit
                      deps::cli11 deps::json)
set_target_properties(qek-verify PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${QEK_OUTPUT_DIR})
add_custom_command(TARGET qek-verify POST_BUILD COMMAND chmod +x $<TARGET_FILE:qek-verify>)

# CLI11 throws. None of these files is hot, and they compile much faster at -O1.
target_compile_options(qek-verify PRIVATE -fexceptions -fwasm-exceptions -O1)
target_link_options(qek-verify PRIVATE -fwasm-exceptions -sENVIRONMENT=node -sNODERAWFS -sSINGLE_FILE
                    -sALLOW_MEMORY_GROWTH -sWASM_BIGINT -sEXIT_RUNTIME -sTOTAL_STACK=1MB
                    -sEXPORTED_FUNCTIONS=_main,_malloc)

# Node takes a .js file for an ES module or not by the nearest package.json. This suits both.
set(prologue ${CMAKE_CURRENT_BINARY_DIR}/prologue.js)
set(epilogue ${CMAKE_CURRENT_BINARY_DIR}/epilogue.js)
file(CONFIGURE OUTPUT ${prologue} CONTENT [[#!/usr/bin/env node
import("node:module").then(({ createRequire }) => {
const __filename = process.argv[1], __dirname = ".", require = createRequire(__filename);
]])
file(CONFIGURE OUTPUT ${epilogue} CONTENT "});\n")
target_link_options(qek-verify PRIVATE --extern-pre-js=${prologue} --extern-post-js=${epilogue})

# Binaryen would inline a whole tick into one function, which node then takes 100 ms to optimise.
target_link_options(qek-verify PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=600)

# The Emscripten side: compiles the client, and gathers the page into the folder `site`.

# One program with no library between, or the linker would drop the files that only JavaScript calls.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/web/render/")
add_executable(qek_page ${sources})
qek_expose_folder(qek_page)
set_target_properties(qek_page PROPERTIES OUTPUT_NAME qek)
target_link_libraries(qek_page PRIVATE qek::client qek::host qek::mesh qek::render qek::replay)

# Every first visit downloads the page, so all but the simulation and the verifier's inner loop is
# built for size.
foreach(target page schemas maps bots host mesh client render)
  target_compile_options(qek_${target} PRIVATE $<$<CONFIG:Release>:-Oz>)
endforeach()
target_link_options(qek_page PRIVATE $<$<CONFIG:Release>:-Oz>)

# DYNAMIC_EXECUTION=0 keeps eval out, which the content security policy forbids.
target_link_options(
  qek_page PRIVATE --no-entry -lGL -sMIN_WEBGL_VERSION=1 -sMAX_WEBGL_VERSION=1
  -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
  -sWASM_BIGINT -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)

set(site ${QEK_OUTPUT_DIR}/site)
list(TRANSFORM compiled_files PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_target(
  site ALL
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
  COMMAND ${CMAKE_COMMAND} -E copy ${page_files} ${compiled_files} ${site}
  COMMENT "Gathering the page into ${site}"
  VERBATIM)
add_dependencies(site qek_page)

add_subdirectory(render)

# The page is the files in page/ and the two that Emscripten writes, side by side in one folder.
file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(compiled_files qek.js qek.wasm)

if(EMSCRIPTEN)
  include(page.cmake)
else()
  include(sub_build.cmake)
endif()

add_subdirectory(render)

# The page as it is served, in the folder `site`: some files of page/ as they are, and what page.cmake
# builds.
file(GLOB plain_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*.html page/*.svg
     page/*.avif)
set(site_files ${plain_files} main.css main.js core.js qek.wasm.lzma)

if(EMSCRIPTEN)
  include(page.cmake)
else()
  include(sub_build.cmake)
endif()

# The page as it is served, in the folder `site`: some files of page/ as they are, and what
# site.cmake builds.
file(GLOB_RECURSE plain_files CONFIGURE_DEPENDS page/*.html page/*.svg page/*.avif
     page/*.png page/manifest.json)
list(TRANSFORM plain_files REPLACE "^.*/" "" OUTPUT_VARIABLE site_files)
# What page/loading/later.js fetches.
foreach(part devices extras gamepad people race)
  list(APPEND later_parts ${part}.css ${part}.js)
endforeach()
list(APPEND site_files main.css main.js core.js qek.wasm.lzma ${later_parts} viewer.js
                       viewer.wasm.lzma host.js host.wasm.lzma importer.js importer.wasm.lzma)

if(EMSCRIPTEN)
  include(programs.cmake)
  include(site.cmake)
else()
  include(sub_build.cmake)
endif()

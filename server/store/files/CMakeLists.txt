if(EMSCRIPTEN)
  return()
endif()

qek_layer(store_files USES qek::maps)

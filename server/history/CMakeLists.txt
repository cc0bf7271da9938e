if(EMSCRIPTEN)
  return()
endif()

qek_layer(history USES qek::host qek::store)

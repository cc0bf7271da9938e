if(EMSCRIPTEN)
  return()
endif()

find_package(Threads REQUIRED)
qek_layer(store USES qek::library qek::replay PRIVATE Threads::Threads)

if(EMSCRIPTEN)
  return()
endif()

find_package(Threads REQUIRED)
qek_layer(store EXCEPT "^files/" USES qek::store_files qek::library qek::replay PRIVATE Threads::Threads)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_layer(fleet USES qek::database)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_layer(swarm USES qek::client qek::net_io PRIVATE qek::maps)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_layer(database USES qek::records qek::people qek::rooms qek::store
          PRIVATE deps::sqlite deps::libpq)

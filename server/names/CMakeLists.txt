if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_layer(names PRIVATE deps::icu)

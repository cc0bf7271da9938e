if(CMAKE_CROSSCOMPILING)
  return()
endif()

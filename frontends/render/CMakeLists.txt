# The page's renderer. It also builds against a native OpenGL ES 2, for tests and for qek-photo.
if(NOT EMSCRIPTEN)
  find_library(QEK_GLES GLESv2)
  find_library(QEK_EGL EGL)
  if(NOT QEK_GLES OR NOT QEK_EGL OR CMAKE_CROSSCOMPILING)
    return()
  endif()
endif()

qek_layer(render USES qek::client qek::mesh)
if(NOT EMSCRIPTEN)
  target_link_libraries(qek_render PUBLIC ${QEK_GLES})
  set_target_properties(qek_render PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

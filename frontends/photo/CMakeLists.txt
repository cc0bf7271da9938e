if(EMSCRIPTEN OR NOT TARGET qek_render)
  return()
endif()

qek_header_library(stb_write stb/stb_image_write.h stb)
qek_layer(photo EXCEPT "main\\.cpp$" USES qek::render PRIVATE ${QEK_EGL} deps::stb_write)
add_executable(qek-photo main.cpp)
target_link_libraries(qek-photo PRIVATE qek::photo qek::store)
set_target_properties(qek_photo qek-photo PROPERTIES EXCLUDE_FROM_ALL ON)

if(TARGET qek_photo)
  qek_tests(render qek::photo)
endif()

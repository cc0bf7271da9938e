# CPack reads this once for each kind of package.
if(CPACK_GENERATOR STREQUAL DEB)
  set(components game library manual licences service)
else()
  set(components static manual licences)
endif()

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component ${components})
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} qek ${component} /)
endforeach()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_layer(c USES qek::client qek::bots qek::store_files qek::maps)
if(QEK_FUZZ)
  return()
endif()

# These go into a shared object. Nothing replaces their functions there, so they can be inlined.
foreach(layer sim schemas maps replay bots store_files client c)
  set_target_properties(qek_${layer} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(qek_${layer} PRIVATE -fno-semantic-interposition)
endforeach()

add_library(libqek SHARED $<TARGET_OBJECTS:qek_c>)
target_link_libraries(libqek PRIVATE qek::commit $<TARGET_PROPERTY:qek_c,INTERFACE_LINK_LIBRARIES>)
set_target_properties(libqek PROPERTIES OUTPUT_NAME qek EXPORT_NAME c LINKER_LANGUAGE CXX
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(APPLE)
  target_link_options(libqek PRIVATE "LINKER:-exported_symbol,_qek_*")
else()
  target_link_options(libqek PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                      LINKER:--no-undefined)
endif()

# A wheel holds the library alone, beside the Python that loads it.
if(SKBUILD)
  install(TARGETS libqek LIBRARY DESTINATION qek)
  return()
endif()

# The API only grows, so this never changes.
set_target_properties(libqek PROPERTIES SOVERSION 1)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
install(TARGETS libqek EXPORT qekCTargets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES qek.h TYPE INCLUDE COMPONENT library)

file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(qek.pc.in qek.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/qek.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT library)

# qekConfig.cmake also finds the C++ libraries, if packaging/library.cmake installs them.
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qek)
# Each release keeps the interfaces of all earlier ones, so it answers a request for any of them.
write_basic_package_version_file(qekConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT qekCTargets NAMESPACE qek:: DESTINATION ${config_folder} COMPONENT library)
install(FILES ${PROJECT_SOURCE_DIR}/packaging/qekConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/qekConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT library)

# What find_package(qek) finds.
foreach(layer sim schemas replay)
  set_target_properties(qek_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS qek_${layer} EXPORT qekTargets COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qek)
  install(DIRECTORY ../${layer} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qek COMPONENT library
          FILES_MATCHING PATTERN *.hpp PATTERN *.fbs)
endforeach()

# Inline functions of the simulation are compiled by its users, and must give the same bits there.
target_compile_options(qek_sim INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_compile_features(qek_sim INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
set_property(TARGET qek_sim APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<INSTALL_INTERFACE:glm::glm>)
set_property(TARGET qek_schemas APPEND PROPERTY INTERFACE_LINK_LIBRARIES
             $<INSTALL_INTERFACE:tl::expected>)
set_property(TARGET qek_replay APPEND PROPERTY INTERFACE_LINK_LIBRARIES
             $<INSTALL_INTERFACE:ZLIB::ZLIB>)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qek)
write_basic_package_version_file(qekConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT qekTargets NAMESPACE qek:: DESTINATION ${config_folder} COMPONENT library)
install(FILES qekConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/qekConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT library)

# The C++ libraries. frontends/c installs libqek, and the files that find_package(qek) reads.

# qek_install_layer(<layer> <dependency>) exports a layer. Our deps:: targets do not exist outside
# this build, so the one library that its users need is given by its own name.
function(qek_install_layer layer dependency)
  get_target_property(libraries qek_${layer} INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE "^.*deps::.*$" "$<BUILD_INTERFACE:\\0>")
  list(APPEND libraries $<INSTALL_INTERFACE:${dependency}>)
  set_target_properties(qek_${layer} PROPERTIES EXPORT_NAME ${layer}
                                                INTERFACE_LINK_LIBRARIES "${libraries}")
  install(TARGETS qek_${layer} EXPORT qekTargets COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qek)
endfunction()

qek_install_layer(sim glm::glm)
qek_install_layer(schemas tl::expected)
qek_install_layer(replay ZLIB::ZLIB)

include(headers.cmake)
foreach(header ${supported_headers} ${other_headers})
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES ../${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qek/${folder} COMPONENT library)
endforeach()
# The FlatBuffers schemas, and what flatc makes of them, which replay/flat.hpp includes.
install(DIRECTORY ../schemas ${PROJECT_BINARY_DIR}/generated/schemas
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qek COMPONENT library
        FILES_MATCHING PATTERN *.fbs PATTERN *_generated.h)

# Inline functions of the simulation are compiled by its users, and must give the same bits there.
target_compile_options(qek_sim INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_compile_features(qek_sim INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)

install(EXPORT qekTargets NAMESPACE qek:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/qek
        COMPONENT library)

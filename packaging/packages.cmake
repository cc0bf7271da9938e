# The target `packages` writes a .deb and a tarball into build/packages/.
add_executable(qek-static EXCLUDE_FROM_ALL ../frontends/cli/main.cpp)
target_link_libraries(qek-static PRIVATE qek::cli)
set_target_properties(qek-static PROPERTIES QEK_IS_STATIC ON)
target_link_options(qek-static PRIVATE -static -s)
install(PROGRAMS $<TARGET_FILE:qek-static> TYPE BIN RENAME qek COMPONENT static EXCLUDE_FROM_ALL)
# The tests that need the page also try the packages.
if(QEK_TESTS AND QEK_WEB AND EXISTS /etc/debian_version)
  set_target_properties(qek-static PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# The licences of the libraries that are compiled in.
foreach(library libc6 libicu-dev libsqlite3-dev libssl-dev zlib1g-dev libasio-dev libcli11-dev libflatbuffers-dev libfmt-dev
                libglm-dev libspdlog-dev libxxhash-dev nlohmann-json3-dev emscripten)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
          RENAME ${library} OPTIONAL COMPONENT licences EXCLUDE_FROM_ALL)
endforeach()

install(FILES qek.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
# It may come to hold the admin password.
install(FILES qek.env DESTINATION /etc/default RENAME qek PERMISSIONS OWNER_READ OWNER_WRITE
        COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/contents.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME qek-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Qek project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "rocket-jump arena shooter that its players can edit")
set(CPACK_PACKAGE_DESCRIPTION "The server, with the browser client and the maps inside it,
and tools for maps and recordings.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libexpected-dev, libflatbuffers-dev, libglm-dev, libpq5, nodejs, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA deb/*)
include(CPack)

add_custom_target(packages COMMAND ${CMAKE_CPACK_COMMAND} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                  USES_TERMINAL)
add_dependencies(packages qek qek-static)

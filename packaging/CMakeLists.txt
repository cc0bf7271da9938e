# `cmake --install` writes the components game, library and manual. The .deb adds service to them.
# The tarball holds static and manual.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS qek COMPONENT game)
if(QEK_WEB)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/qek-verify.js TYPE BIN COMPONENT game)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/qek-verify.js TYPE BIN COMPONENT static EXCLUDE_FROM_ALL)
endif()
install(FILES ../README.md TYPE DOC COMPONENT manual OPTIONAL)
install(DIRECTORY ../docs TYPE DOC COMPONENT manual OPTIONAL)

include(library.cmake)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(packages.cmake)
endif()

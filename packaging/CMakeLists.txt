# `cmake --install` writes the components game, library and manual. The .deb adds service to them.
# The tarball holds static and manual.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS qek COMPONENT game)
install(FILES ../README.md TYPE DOC COMPONENT manual OPTIONAL)
install(DIRECTORY ../docs TYPE DOC COMPONENT manual OPTIONAL)

include(library.cmake)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(packages.cmake)
endif()

# What the core needs: the layers that libqek is made of.

# qek_header_library(<name> <header> <entry>...) defines deps::<name>.
#
# The entries are linked into a folder of their own, because a cross-compiler breaks when it is
# given the system's whole include folder.
function(qek_header_library name header)
  find_path(QEK_${name}_INCLUDE ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/include /usr/local/include /opt/homebrew/include)
  set(folder ${PROJECT_BINARY_DIR}/deps/${name})
  file(MAKE_DIRECTORY ${folder})
  foreach(entry ${ARGN})
    file(CREATE_LINK ${QEK_${name}_INCLUDE}/${entry} ${folder}/${entry} SYMBOLIC)
  endforeach()
  add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(deps::${name} INTERFACE ${folder})
endfunction()

qek_header_library(glm glm/vec3.hpp glm)
qek_header_library(xxhash xxhash.h xxhash.h)
qek_header_library(expected tl/expected.hpp tl)
qek_header_library(flatbuffers flatbuffers/flatbuffers.h flatbuffers)
target_compile_definitions(deps::xxhash INTERFACE XXH_INLINE_ALL)

if(EMSCRIPTEN OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(PkgConfig REQUIRED)

# qek_system_library(<name> <pkg-config module>) defines deps::<name>. A program with the property
# QEK_IS_STATIC also gets what a static link needs besides.
#
# It is linked by name and not by path, so that one set of objects links both qek and qek-static.
macro(qek_system_library name module)
  pkg_check_modules(QEK_${name} REQUIRED QUIET ${module})
  add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(deps::${name} INTERFACE ${QEK_${name}_INCLUDE_DIRS})
  target_link_directories(deps::${name} INTERFACE ${QEK_${name}_LIBRARY_DIRS})
  target_link_libraries(deps::${name} INTERFACE
    "$<IF:$<BOOL:$<TARGET_PROPERTY:QEK_IS_STATIC>>,${QEK_${name}_STATIC_LIBRARIES},${QEK_${name}_LIBRARIES}>")
endmacro()

qek_system_library(zlib zlib)

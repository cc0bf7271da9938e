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
qek_header_library(json nlohmann/json.hpp nlohmann)
qek_header_library(cli11 CLI/CLI.hpp CLI)
target_compile_definitions(deps::xxhash INTERFACE XXH_INLINE_ALL)

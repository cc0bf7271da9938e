# qek_expose_folder(<target>) lets the target and its users include "<this folder>/file.hpp".
#
# The source root is never on the include path, so including a layer that a target does not link
# fails to compile.
function(qek_expose_folder target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  get_filename_component(parent ${root}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# qek_layer(<name> [USES <library>...] [PRIVATE <library>...] [EXCEPT <regex>]) builds every source
# under this folder into the library qek::<name>.
function(qek_layer name)
  cmake_parse_arguments(layer "" "EXCEPT" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCEPT})
  endif()
  add_library(qek_${name} STATIC ${sources})
  add_library(qek::${name} ALIAS qek_${name})
  target_link_libraries(qek_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  qek_expose_folder(qek_${name})
endfunction()

# qek_flatbuffers(<target>) compiles every schema in schemas/, so that the target's sources can
# include "schemas/<name>_generated.h". flatc runs on the build machine, whatever the target.
find_program(QEK_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)

function(qek_flatbuffers target)
  file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.fbs)
  set(root ${PROJECT_BINARY_DIR}/generated)
  list(TRANSFORM schemas REPLACE "^.*/(.*)\\.fbs$" "${root}/schemas/\\1_generated.h"
       OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${headers}
    COMMAND ${QEK_FLATC} --cpp --scoped-enums -o ${root}/schemas ${schemas}
    DEPENDS ${schemas}
    VERBATIM)
  target_sources(${target} PRIVATE ${headers})
  target_include_directories(${target} SYSTEM PRIVATE ${root})
  target_link_libraries(${target} PRIVATE deps::flatbuffers)
endfunction()

set_source_files_properties(subcommand.cpp PROPERTIES COMPILE_DEFINITIONS
                            QEK_VERSION="${PROJECT_VERSION}")

add_subdirectory(replay/noting)

if(EMSCRIPTEN)
  include(verifier.cmake)
  return()
endif()

qek_layer(cli EXCEPT "main\\.cpp$|/noting/"
          USES qek::import qek::mesh qek::store qek::database qek::net qek::swarm qek::solver
          PRIVATE qek::web_files qek::noting qek::commit deps::cli11 deps::json)

add_executable(qek main.cpp)
target_link_libraries(qek PRIVATE qek::cli)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_subdirectory(protocol)
add_subdirectory(io)

qek_layer(net EXCEPT "^(protocol/|io/|echo_main)" USES qek::net_io qek::host qek::store qek::rooms
          qek::fleet PRIVATE qek::history qek::database qek::names deps::spdlog deps::zlib)
set_source_files_properties(log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(qek-ws-echo echo_main.cpp)
target_link_libraries(qek-ws-echo PRIVATE qek::net_io)

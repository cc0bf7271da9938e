qek_layer(net_io USES qek::net_protocol PRIVATE deps::asio)
set_source_files_properties(loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

qek_layer(import USES qek::schemas PRIVATE deps::stb)
set_source_files_properties(gzip.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/cmake/flatbuffers.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/commit.cmake)

qek_layer(replay USES qek::schemas)
qek_flatbuffers(qek_replay)
set_source_files_properties(build_name.cpp PROPERTIES COMPILE_DEFINITIONS
                            QEK_VERSION="${PROJECT_VERSION}")

# GCC 12 vectorises the planes of commands only when asked to.
target_compile_options(qek_replay PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)

# WebAssembly and other foreign targets have no zlib: they inflate with stb, and store blocks plain.
if(CMAKE_CROSSCOMPILING)
  target_link_libraries(qek_replay PRIVATE deps::stb)
else()
  target_link_libraries(qek_replay PRIVATE deps::zlib)
  target_compile_definitions(qek_replay PRIVATE QEK_HAS_ZLIB)
endif()
set_source_files_properties(zlib.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  qek_twin(fast_replay replay)
endif()

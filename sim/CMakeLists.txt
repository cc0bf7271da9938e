qek_layer(sim USES deps::glm PRIVATE deps::xxhash)
set_source_files_properties(thread_collider.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# GCC inlines little at -O2, which costs the small vector functions here a twentieth of a tick.
target_compile_options(qek_sim PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)

qek_layer(sim USES deps::glm PRIVATE deps::xxhash)

# GCC inlines little at -O2, which costs the small vector functions here a twentieth of a tick.
target_compile_options(qek_sim PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)

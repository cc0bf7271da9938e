qek_layer(sim USES deps::glm PRIVATE deps::xxhash)

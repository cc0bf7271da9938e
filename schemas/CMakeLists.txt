qek_layer(schemas USES qek::sim deps::expected PRIVATE deps::xxhash)

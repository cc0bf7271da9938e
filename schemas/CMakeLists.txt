qek_layer(schemas EXCEPT "^import/" USES qek::sim deps::expected PRIVATE deps::xxhash)

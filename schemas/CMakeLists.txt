qek_layer(schemas USES qek::sim deps::expected)

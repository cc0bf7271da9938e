qek_layer(host USES qek::maps qek::bots PRIVATE deps::xxhash)

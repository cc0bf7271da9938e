qek_layer(host USES qek::maps qek::bots qek::limits PRIVATE deps::xxhash)

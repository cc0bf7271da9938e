qek_layer(host USES qek::library qek::bots qek::limits PRIVATE deps::xxhash)

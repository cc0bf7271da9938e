qek_layer(people USES qek::library qek::limits PRIVATE deps::xxhash)

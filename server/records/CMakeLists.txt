qek_layer(records USES qek::replay qek::library PRIVATE deps::xxhash)

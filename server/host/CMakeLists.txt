qek_layer(host USES qek::library qek::records qek::people qek::bots qek::limits PRIVATE deps::xxhash)

qek_layer(library USES qek::maps)

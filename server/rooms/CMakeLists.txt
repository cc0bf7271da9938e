qek_layer(rooms USES qek::schemas qek::limits)

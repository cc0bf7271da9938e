qek_layer(client USES qek::schemas qek::replay)

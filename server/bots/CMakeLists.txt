qek_layer(bots USES qek::sim)

qek_layer(mesh USES qek::schemas)

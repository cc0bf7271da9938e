qek_layer(solver USES qek::bots qek::replay)

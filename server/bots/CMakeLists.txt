qek_layer(bots EXCEPT "^solver/" USES qek::sim)

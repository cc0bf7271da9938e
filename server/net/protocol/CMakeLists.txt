qek_layer(net_protocol USES qek::schemas qek::limits PRIVATE deps::crypto)

qek_layer(net_protocol USES qek::schemas PRIVATE deps::crypto)

qek_layer(limits)

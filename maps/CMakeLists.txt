qek_layer(maps USES qek::schemas)

file(GLOB scripts CONFIGURE_DEPENDS *.edits)
qek_embed(qek_maps embedded_map_scripts ${scripts})

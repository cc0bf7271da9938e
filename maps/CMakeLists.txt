qek_layer(maps USES qek::schemas)

file(GLOB scripts CONFIGURE_DEPENDS *.edits)
qek_embed(qek_maps embedded_map_scripts ${scripts})

file(GLOB former_scripts CONFIGURE_DEPENDS former/*.edits)
qek_embed(qek_maps embedded_former_scripts ${former_scripts})

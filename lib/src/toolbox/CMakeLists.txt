skelkern_part(toolbox HEADERS adaptation few_shot PARTS recogniser
              USES skelkern::lbfgs skelkern::openblas)
skelkern_embed_presets(toolbox lib/presets/toolbox)

# A linker takes from an archive only what is called, and the parts below never call this one.
target_link_options(skelkern_toolbox INTERFACE LINKER:--undefined=skelkern_add_toolbox)

skelkern_part(toolbox HEADERS adaptation few_shot sparse_coding PARTS recogniser
              USES skelkern::lbfgs skelkern::openblas)
skelkern_embed(skelkern_toolbox presets.inc ${PROJECT_SOURCE_DIR}/lib/presets/toolbox/*.toml)

# A linker takes from an archive only what is called, and the parts below never call this one.
target_link_options(skelkern_toolbox INTERFACE LINKER:--undefined=skelkern_add_toolbox)

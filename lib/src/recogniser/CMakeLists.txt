skelkern_part(recogniser HEADERS describer evaluation model recipe segment stream
              PARTS descriptor sequence)
skelkern_embed(skelkern_recogniser presets.inc ${PROJECT_SOURCE_DIR}/lib/presets/*.toml)

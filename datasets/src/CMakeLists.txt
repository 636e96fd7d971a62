skelkern_part(datasets HEADERS dataset frame_lines protocols skelkern synth PARTS skeleton store
              USES LibArchive::LibArchive skelkern::matio skelkern::zlib)

skelkern_part(datasets HEADERS dataset frame_lines protocols synth PARTS skeleton store
              USES LibArchive::LibArchive skelkern::matio skelkern::zlib)

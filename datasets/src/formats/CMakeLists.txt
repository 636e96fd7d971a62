skelkern_part(formats PARTS reading facts store USES skelkern::matio skelkern::zlib
              LibArchive::LibArchive)

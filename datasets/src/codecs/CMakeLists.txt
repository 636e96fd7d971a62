skelkern_part(codecs PARTS skeleton USES LibArchive::LibArchive skelkern::zlib)

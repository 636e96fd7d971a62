skelkern_part(datasets DIRECTORY src PARTS skeleton store USES LibArchive::LibArchive
              skelkern::matio skelkern::zlib)
target_include_directories(skelkern_datasets PRIVATE src)

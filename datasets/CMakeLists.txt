skelkern_part(datasets DIRECTORY src PARTS skeleton store USES LibArchive::LibArchive skelkern::matio)
target_include_directories(skelkern_datasets PRIVATE src)

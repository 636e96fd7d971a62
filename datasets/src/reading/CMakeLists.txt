skelkern_part(reading HEADERS read_options PARTS layouts)

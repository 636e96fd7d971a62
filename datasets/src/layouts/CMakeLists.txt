skelkern_part(layouts HEADERS known_layouts PARTS codecs)

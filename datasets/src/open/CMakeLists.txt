skelkern_part(open HEADERS arrays dataset frame_lines PARTS formats)

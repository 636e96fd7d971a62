skelkern_part(open HEADERS dataset frame_lines PARTS formats)

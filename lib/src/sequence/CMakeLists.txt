skelkern_part(sequence HEADERS events PARTS skeleton learn)

skelkern_part(facts PARTS codecs)

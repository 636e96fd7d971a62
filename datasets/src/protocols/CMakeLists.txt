skelkern_part(protocols HEADERS protocols PARTS facts recogniser)

skelkern_part(descriptor PARTS tensor skeleton)

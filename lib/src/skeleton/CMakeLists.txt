skelkern_part(skeleton HEADERS clip layout recording PARTS base)

skelkern_part(skeleton HEADERS clip conform layout recording PARTS base USES skelkern::openblas)

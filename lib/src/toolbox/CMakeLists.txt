skelkern_part(toolbox HEADERS adaptation few_shot PARTS recogniser USES skelkern::openblas)

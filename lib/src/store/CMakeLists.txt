skelkern_part(store HEADERS files PARTS recogniser USES skelkern::hdf5)

find_package(Armadillo REQUIRED)

skelkern_part(base DIRECTORY src/base
              USES OpenMP::OpenMP_CXX skelkern::openblas tomlplusplus::tomlplusplus)
skelkern_part(skeleton DIRECTORY src/skeleton PARTS base)
skelkern_part(store DIRECTORY src/store PARTS skeleton USES skelkern::hdf5)

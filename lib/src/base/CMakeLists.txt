skelkern_part(base HEADERS error natural_order output resources run_options splits
              USES OpenMP::OpenMP_CXX skelkern::openblas skelkern::utf8proc
                   tomlplusplus::tomlplusplus)

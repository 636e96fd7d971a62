skelkern_part(sequence HEADERS counting events PARTS skeleton learn USES skelkern::openblas)
target_compile_options(skelkern_sequence PRIVATE -fno-math-errno)  # lets roots be vectorised

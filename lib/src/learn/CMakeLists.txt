skelkern_part(learn HEADERS choice results PARTS tensor USES skelkern::openblas skelkern::svm)
target_compile_options(skelkern_learn PRIVATE -fno-math-errno)  # lets roots be vectorised

skelkern_part(learn HEADERS choice results PARTS base USES skelkern::openblas skelkern::svm)

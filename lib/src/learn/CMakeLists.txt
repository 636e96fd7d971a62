skelkern_part(learn HEADERS choice results PARTS tensor skeleton
              USES skelkern::openblas skelkern::svm)

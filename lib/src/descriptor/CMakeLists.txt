skelkern_part(descriptor PARTS tensor skeleton)
target_compile_options(skelkern_descriptor PRIVATE -fno-math-errno)  # lets roots be vectorised

skelkern_part(tensor HEADERS tensor PARTS base USES skelkern::openblas)

# Each instruction set compiles the same headers, so these files cannot share a unity batch.
file(GLOB vector_sources simd/*.cpp)
set_source_files_properties(${vector_sources} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffp-contract=fast;-fno-math-errno")

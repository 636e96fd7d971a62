find_package(Armadillo REQUIRED)

skelkern_part(base DIRECTORY src/base
              USES OpenMP::OpenMP_CXX skelkern::openblas skelkern::utf8proc
                   tomlplusplus::tomlplusplus)
skelkern_part(tensor DIRECTORY src/tensor PARTS base USES skelkern::openblas)
skelkern_part(skeleton DIRECTORY src/skeleton PARTS base)
skelkern_part(descriptor DIRECTORY src/descriptor PARTS tensor skeleton)
skelkern_part(learn DIRECTORY src/learn PARTS tensor skeleton USES skelkern::openblas skelkern::svm)
skelkern_part(recogniser DIRECTORY src/recogniser PARTS descriptor learn)
skelkern_part(store DIRECTORY src/store PARTS recogniser USES skelkern::hdf5)

# Each instruction set compiles the same headers, so these files cannot share a unity batch.
file(GLOB vector_sources src/tensor/simd/*.cpp)
set_source_files_properties(${vector_sources} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffp-contract=fast;-fno-math-errno")

# A preset is a file in presets/, compiled in as text.
file(GLOB preset_files CONFIGURE_DEPENDS presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(file IN LISTS preset_files)
  get_filename_component(name ${file} NAME_WLE)
  file(READ ${file} text)
  string(APPEND preset_rows "Preset{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.inc CONTENT "@preset_rows@" @ONLY)
target_include_directories(skelkern_recogniser PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

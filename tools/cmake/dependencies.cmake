# Everything that skelkern links, as imported targets. The installed package reads this file too,
# perhaps for a project that is written for an older CMake.
cmake_policy(VERSION 3.22)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(LibArchive REQUIRED)

# For libraries that ship no usable package file.
function(skelkern_import name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "LIBRARY;SUFFIXES")
  if(TARGET skelkern::${name})
    return()
  endif()
  add_library(skelkern::${name} INTERFACE IMPORTED)
  find_path(SKELKERN_${name}_INCLUDE ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES} REQUIRED)
  target_include_directories(skelkern::${name} INTERFACE ${SKELKERN_${name}_INCLUDE})
  if(arg_LIBRARY)
    find_library(SKELKERN_${name}_LIBRARY NAMES ${arg_LIBRARY} REQUIRED)
    target_link_libraries(skelkern::${name} INTERFACE ${SKELKERN_${name}_LIBRARY})
  endif()
endfunction()

skelkern_import(openblas HEADER cblas.h LIBRARY openblas SUFFIXES openblas)
skelkern_import(svm HEADER libsvm/svm.h LIBRARY svm)
skelkern_import(hdf5 HEADER hdf5.h LIBRARY hdf5_serial hdf5 SUFFIXES hdf5/serial)
skelkern_import(matio HEADER matio.h LIBRARY matio)
skelkern_import(utf8proc HEADER utf8proc.h LIBRARY utf8proc)
skelkern_import(zlib HEADER zlib.h LIBRARY z)

# A distribution's shared HDF5 loads curl, Kerberos, LDAP and some twenty more libraries for cloud
# storage, which doubles the time that a program takes to start. A target with the property
# SKELKERN_STATIC_HDF5 takes HDF5, and matio which needs it, from their archives if these link.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

find_library(SKELKERN_szip_LIBRARY sz)
string(REGEX REPLACE "\\.so$" ".a" matio_archive ${SKELKERN_matio_LIBRARY})
string(REGEX REPLACE "\\.so$" ".a" hdf5_archive ${SKELKERN_hdf5_LIBRARY})
if(NOT (EXISTS ${matio_archive} AND EXISTS ${hdf5_archive} AND SKELKERN_szip_LIBRARY))
  return()
endif()
set(archives ${matio_archive} ${hdf5_archive} ${SKELKERN_szip_LIBRARY} ${SKELKERN_zlib_LIBRARY})

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_INCLUDES ${SKELKERN_matio_INCLUDE})
set(CMAKE_REQUIRED_LIBRARIES ${archives})
check_cxx_source_compiles("#include <matio.h>\nint main() { Mat_Open(\"\", 0); }"
                          SKELKERN_ARCHIVES_LINK)
cmake_pop_check_state()
if(NOT SKELKERN_ARCHIVES_LINK)
  return()
endif()

set(wanted $<BOOL:$<TARGET_PROPERTY:SKELKERN_STATIC_HDF5>>)
list(TRANSFORM archives REPLACE ".+" "$<${wanted}:\\0>")
foreach(name IN ITEMS hdf5 matio)
  set_property(TARGET skelkern::${name} PROPERTY INTERFACE_LINK_LIBRARIES
               ${archives} $<$<NOT:${wanted}>:${SKELKERN_${name}_LIBRARY}>)
endforeach()

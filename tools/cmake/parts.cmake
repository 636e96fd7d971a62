# Options for the project's own code, never passed on to a program that links it.
function(skelkern_own_code target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # Armadillo calls OpenBLAS directly, starts no threads of its own, and never prints.
  target_compile_definitions(${target} PRIVATE
    ARMA_DONT_USE_WRAPPER ARMA_DONT_USE_OPENMP ARMA_WARN_LEVEL=0)
  # A host project that names no build type would get numeric code too slow to use.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  if(SKELKERN_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror)
    # At -O3, GCC 12 sees an overlap in "text" + std::string that is not there.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
  endif()
  if(SKELKERN_SANITISE)
    set(sanitisers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitisers} -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${sanitisers})
  endif()
  if(SKELKERN_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# One part of the library: every source under this folder, and the public HEADERS that it owns. It
# links only the PARTS that it names, and so do its tests.
function(skelkern_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;PARTS;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(skelkern_${name} STATIC ${sources})
  skelkern_own_code(skelkern_${name})
  list(TRANSFORM arg_PARTS PREPEND skelkern_)
  target_link_libraries(skelkern_${name} PUBLIC ${arg_PARTS} PRIVATE ${arg_USES})
  string(REGEX REPLACE "/src(/[a-z_]+)?$" "" top ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(skelkern_${name} PRIVATE ${top}/src PUBLIC
    $<BUILD_INTERFACE:${top}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_property(GLOBAL APPEND PROPERTY SKELKERN_PARTS ${name})
endfunction()

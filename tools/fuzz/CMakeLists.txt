add_library(skelkern_fuzz_support STATIC support/reading_case.cpp)
skelkern_own_code(skelkern_fuzz_support)
target_include_directories(skelkern_fuzz_support PUBLIC . ${PROJECT_SOURCE_DIR}/datasets/src)
target_link_libraries(skelkern_fuzz_support PUBLIC skelkern)

# NAME.cpp becomes the program fuzz_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  skelkern_own_code(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE skelkern_fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

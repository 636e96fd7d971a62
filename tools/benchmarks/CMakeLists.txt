find_package(benchmark REQUIRED)

# NAME.cpp becomes the program benchmark_NAME. It may use the library's private headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(benchmark_${name} ${source})
  skelkern_own_code(benchmark_${name})
  target_link_libraries(benchmark_${name} PRIVATE skelkern skelkern::openblas benchmark::benchmark)
endforeach()

find_package(Armadillo REQUIRED)

foreach(part IN ITEMS base tensor skeleton descriptor learn sequence recogniser store toolbox)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/src/${part}/CMakeLists.txt)
    add_subdirectory(src/${part})
  endif()
endforeach()

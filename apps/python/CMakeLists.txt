# The package is put together in build/python, or in a wheel by scikit-build-core.
if(NOT SKBUILD)
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin)  # the one that sees Debian's NumPy
endif()
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG)
endif()
if(NOT pybind11_FOUND)
  if(SKBUILD)
    message(FATAL_ERROR "The Python package needs pybind11 and Python's headers")
  endif()
  message(WARNING "Without pybind11 and Python's headers, the Python package is left out")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/skelkern)
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(skelkern_python NO_EXTRAS ${sources})
skelkern_own_code(skelkern_python)
set_target_properties(skelkern_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_options(skelkern_python PRIVATE LINKER:--exclude-libs,ALL)
target_link_libraries(skelkern_python PRIVATE skelkern_pages OpenMP::OpenMP_CXX)
target_compile_definitions(skelkern_python PRIVATE SKELKERN_VERSION="${PROJECT_VERSION}")
target_compile_options(skelkern_python PRIVATE $<$<CONFIG:Release>:-O1>)  # quicker to compile

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/skelkern skelkern/*.py*)
foreach(script IN LISTS scripts ITEMS py.typed)
  add_custom_command(OUTPUT ${package}/${script} DEPENDS skelkern/${script}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/skelkern/${script} ${package})
  list(APPEND copies ${package}/${script})
endforeach()
add_custom_target(skelkern_package ALL DEPENDS skelkern_python ${copies})

if(SKBUILD)
  install(TARGETS skelkern_python DESTINATION skelkern COMPONENT wheel)
  install(TARGETS skelkern_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()

# Read by find_package(skelkern). Defines skelkern::skelkern.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/skelkern-targets.cmake)

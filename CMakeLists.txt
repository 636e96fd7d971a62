cmake_minimum_required(VERSION 3.22)
project(skelkern VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Action recognition from skeleton sequences with higher-order kernel tensors")

option(SKELKERN_TESTS "Build the tests" OFF)
option(SKELKERN_STRICT "Turn compiler warnings into errors" OFF)
option(SKELKERN_SANITISE "Build with the address and undefined-behaviour sanitisers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(tools/cmake/dependencies.cmake)
include(tools/cmake/parts.cmake)

add_subdirectory(lib)
add_subdirectory(datasets)

add_library(skelkern INTERFACE)
add_library(skelkern::skelkern ALIAS skelkern)
target_link_libraries(skelkern INTERFACE skelkern_datasets)

add_subdirectory(apps)

if(SKELKERN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# An outside project. It uses an installed skelkern, or fetches the one that SKELKERN_GIT names.
cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

if(SKELKERN_GIT)
  include(FetchContent)
  FetchContent_Declare(skelkern GIT_REPOSITORY ${SKELKERN_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(skelkern)
else()
  find_package(skelkern 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE skelkern::skelkern)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Results as text and JSON, which the Python package shares with the programs.
file(GLOB result_sources CONFIGURE_DEPENDS output/*.cpp results/*.cpp)
add_library(skelkern_results STATIC ${result_sources})
skelkern_own_code(skelkern_results)
target_include_directories(skelkern_results PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(skelkern_results PUBLIC skelkern nlohmann_json::nlohmann_json
                      PRIVATE skelkern::utf8proc)

# What every program shares: the process, and common options.
file(GLOB frame_sources CONFIGURE_DEPENDS frame/*.cpp options/*.cpp)
add_library(skelkern_frame STATIC ${frame_sources})
skelkern_own_code(skelkern_frame)
target_link_libraries(skelkern_frame PUBLIC skelkern_results PRIVATE CLI11::CLI11)

# The HTML pages.
file(GLOB page_sources CONFIGURE_DEPENDS pages/*.cpp)
add_library(skelkern_pages STATIC ${page_sources})
skelkern_own_code(skelkern_pages)
skelkern_embed(skelkern_pages assets.inc pages/assets/*)
target_link_libraries(skelkern_pages PUBLIC skelkern_results)

# skelkern/verbs/NAME.cpp defines `NAME_verb`; the table of verbs is made from the file names.
file(GLOB verb_sources CONFIGURE_DEPENDS skelkern/verbs/*.cpp)
foreach(source IN LISTS verb_sources)
  get_filename_component(verb ${source} NAME_WE)
  string(REPLACE "_" "-" verb_name ${verb})
  string(APPEND verb_lines "extern const Verb ${verb}_verb;\n")
  string(APPEND verb_rows "{\"${verb_name}\", &${verb}_verb},\n")
endforeach()
file(CONFIGURE OUTPUT verbs.inc CONTENT
     "${verb_lines}const std::map<std::string, const Verb*> verbs = {\n${verb_rows}};\n")

add_executable(skelkern_cli skelkern/main.cpp ${verb_sources})
target_include_directories(skelkern_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
skelkern_own_code(skelkern_cli)
set_target_properties(skelkern_cli PROPERTIES OUTPUT_NAME skelkern
                      SKELKERN_STATIC_HDF5 ${SKELKERN_STATIC_HDF5})
target_link_libraries(skelkern_cli PRIVATE skelkern_frame skelkern_pages)
set_source_files_properties(skelkern/main.cpp PROPERTIES
  COMPILE_DEFINITIONS SKELKERN_VERSION="${PROJECT_VERSION}")
install(TARGETS skelkern_cli)
add_custom_target(skelkern_programs DEPENDS skelkern_cli)

# A program for each benchmark, on one driver.
add_library(skelkern_benchmark_driver STATIC benchmarks/driver.cpp)
skelkern_own_code(skelkern_benchmark_driver)
target_link_libraries(skelkern_benchmark_driver PUBLIC skelkern_frame)
foreach(benchmark IN ITEMS florence3d utkinect msr-action3d ntu)
  string(REPLACE "-" "_" source ${benchmark})
  add_executable(skelkern-${benchmark} benchmarks/${source}.cpp)
  skelkern_own_code(skelkern-${benchmark})
  target_link_libraries(skelkern-${benchmark} PRIVATE skelkern_benchmark_driver)
  install(TARGETS skelkern-${benchmark})
  add_dependencies(skelkern_programs skelkern-${benchmark})
endforeach()

# Python cannot load a module that needs the sanitisers' runtime.
if(SKELKERN_PYTHON_PACKAGE AND NOT SKELKERN_SANITISE)
  add_subdirectory(python)
endif()

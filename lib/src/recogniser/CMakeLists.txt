skelkern_part(recogniser HEADERS describer evaluation model recipe stream PARTS descriptor learn)

# A preset is a file in lib/presets, compiled in as text.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(file IN LISTS preset_files)
  get_filename_component(name ${file} NAME_WLE)
  file(READ ${file} text)
  string(APPEND preset_rows "Preset{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.inc CONTENT "@preset_rows@" @ONLY)
target_include_directories(skelkern_recogniser PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

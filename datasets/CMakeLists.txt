foreach(part IN ITEMS codecs layouts reading facts formats open protocols synth)
  add_subdirectory(src/${part})
endforeach()

# Makes `target` wait for a check of the includes under this folder, and in any public headers given.
# Its objects do not depend on the check, so it causes no compiling.
function(skelkern_check_includes target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER skelkern_includes_${folder} check)
  if(NOT TARGET ${check})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.[ch]pp)
    list(APPEND files ${ARGN})
    list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    set(rules ${PROJECT_BINARY_DIR}/include_rules.cmake)
    add_custom_command(OUTPUT includes.checked DEPENDS ${paths} ${script} ${rules}
      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DRULES=${rules} "-DFILES=${files}"
              -P ${script}
      COMMAND ${CMAKE_COMMAND} -E touch includes.checked
      COMMENT "Checking the includes of ${folder}" VERBATIM)
    add_custom_target(${check} DEPENDS includes.checked)
  endif()
  add_dependencies(${target} ${check})
endfunction()

# Options for the project's own code, never passed on to a program that links it.
function(skelkern_own_code target)
  if(NOT target MATCHES "test_")  # tests may look anywhere
    skelkern_check_includes(${target})
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # Armadillo calls OpenBLAS directly, starts no threads of its own, and never prints.
  target_compile_definitions(${target} PRIVATE
    ARMA_DONT_USE_WRAPPER ARMA_DONT_USE_OPENMP ARMA_WARN_LEVEL=0)
  # A host project that names no build type would get numeric code too slow to use.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  if(SKELKERN_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror)
    # At -O3, GCC 12 sees an overlap in "text" + std::string that is not there.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
  endif()
  if(SKELKERN_SANITISE)
    set(sanitisers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitisers} -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${sanitisers})
  endif()
  if(SKELKERN_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Lets `target` include `rows`, which has a line {"NAME", "TEXT"}, for each file that matches `glob`.
# The name is the file's, less any ending that the glob gives.
function(skelkern_embed target rows glob)
  file(GLOB files CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  string(REGEX REPLACE ".*\\*" "" ending ${glob})
  foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/(.*)${ending}$" "\\1" name ${file})
    file(READ ${file} text)
    string(APPEND lines "{\"${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${rows} CONTENT "@lines@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# One part of the library: every source under this folder, and the public HEADERS that it owns. It
# may include only the PARTS that it names and theirs, which must have been declared before it.
function(skelkern_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;PARTS;USES")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "/.*" "" top ${folder})
  list(TRANSFORM arg_HEADERS REPLACE ".+" "${top}/include/skelkern/\\0.hpp")
  set(reach ${name})
  foreach(part IN LISTS arg_PARTS)
    if(NOT TARGET skelkern_${part})
      message(FATAL_ERROR "${name} may not link ${part}, which does not come before it")
    endif()
    get_target_property(theirs skelkern_${part} SKELKERN_REACH)
    list(APPEND reach ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES reach)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(skelkern_${name} STATIC ${sources})
  set_target_properties(skelkern_${name} PROPERTIES
                        SKELKERN_REACH "${reach}" SKELKERN_OWNS "${folder};${arg_HEADERS}")
  skelkern_check_includes(skelkern_${name} ${arg_HEADERS})
  skelkern_own_code(skelkern_${name})
  list(TRANSFORM arg_PARTS PREPEND skelkern_)
  target_link_libraries(skelkern_${name} PUBLIC ${arg_PARTS} PRIVATE ${arg_USES})
  target_include_directories(skelkern_${name} PRIVATE ${PROJECT_SOURCE_DIR}/${top}/src PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${top}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_property(GLOBAL APPEND PROPERTY SKELKERN_PARTS ${name})
endfunction()

# After the last part: the target `skelkern`, which is all of them, and the rules for includes.
# Sets `parts` and `part_targets`.
function(skelkern_join_parts)
  get_property(parts GLOBAL PROPERTY SKELKERN_PARTS)
  list(TRANSFORM parts PREPEND skelkern_ OUTPUT_VARIABLE part_targets)
  add_library(skelkern INTERFACE)
  add_library(skelkern::skelkern ALIAS skelkern)
  target_link_libraries(skelkern INTERFACE ${part_targets})
  set(parts ${parts} PARENT_SCOPE)
  set(part_targets ${part_targets} PARENT_SCOPE)

  file(GLOB_RECURSE ownerless CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       lib/include/*.hpp datasets/include/*.hpp)
  list(FILTER ownerless EXCLUDE REGEX "/skelkern\\.hpp$")  # it gathers the others
  set(rules "set(SEARCH lib/src datasets/src lib/include datasets/include)\n")
  foreach(part IN LISTS parts)
    get_target_property(reach skelkern_${part} SKELKERN_REACH)
    get_target_property(owned skelkern_${part} SKELKERN_OWNS)
    string(APPEND rules "set(REACH_${part} ${reach})\n")
    foreach(path IN ITEMS ${owned})
      string(APPEND rules "set(OWNER_${path} ${part})\n")
      list(REMOVE_ITEM ownerless ${path})
    endforeach()
  endforeach()
  foreach(header IN LISTS ownerless)
    message(SEND_ERROR "${header}:1: a public header needs an owner: name it in a part's HEADERS")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include_rules.cmake CONTENT "${rules}")
endfunction()

# The layers of docs/architecture.md, as libraries.

# wavesel_closure(OUT LAYER...): the libraries of these layers, and of all that they use.
function(wavesel_closure out)
  set(libraries "")
  foreach(layer ${ARGN})
    get_target_property(used wavesel-${layer} WAVESEL_USES)
    list(APPEND libraries wavesel-${layer} ${used})
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  set(${out} ${libraries} PARENT_SCOPE)
endfunction()

# wavesel_layer(NAME [USES LAYER...] SOURCES FILE...): the object library wavesel-NAME. With the
# tests, it is also linked with nothing but the layers that it uses, and may leave nothing undefined.
function(wavesel_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
  wavesel_objects(wavesel-${name} ${layer_SOURCES})
  wavesel_closure(used ${layer_USES})
  set_target_properties(wavesel-${name} PROPERTIES WAVESEL_USES "${used}")
  if(wavesel-tables IN_LIST used)
    add_dependencies(wavesel-${name} wavesel-tables)
  endif()
  if(WAVESEL_TESTS)
    add_library(wavesel-${name}-alone MODULE)
    target_link_libraries(wavesel-${name}-alone PRIVATE wavesel-${name} ${used} ${LLVM_LIBRARY})
    target_link_options(wavesel-${name}-alone PRIVATE LINKER:--no-undefined)
    set_target_properties(wavesel-${name}-alone PROPERTIES
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/layers)
  endif()
endfunction()

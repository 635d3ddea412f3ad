configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# wavesel_variant(NAME INPUT): NAME/bin/wavesel and NAME/lib/wavesel.so, with the records of INPUT.
function(wavesel_variant name input)
  set(root ${PROJECT_BINARY_DIR}/${name})
  set(target wavesel-${name})
  wavesel_tablegen(${root}/include/td/Tables.inc ${input} --gen-tables)
  wavesel_objects(${target}-tables ${PROJECT_SOURCE_DIR}/td/Tables.cpp ${root}/include/td/Tables.inc)
  target_include_directories(${target}-tables BEFORE PRIVATE ${root}/include)
  add_dependencies(${target}-tables wavesel-tables)

  add_executable(${target})
  add_library(${target}-plugin MODULE)
  set_target_properties(${target} ${target}-plugin PROPERTIES OUTPUT_NAME wavesel PREFIX ""
    RUNTIME_OUTPUT_DIRECTORY ${root}/bin LIBRARY_OUTPUT_DIRECTORY ${root}/lib)
  foreach(suffix "" -plugin)
    get_target_property(libraries wavesel${suffix} LINK_LIBRARIES)
    list(REMOVE_ITEM libraries wavesel-tables)
    target_link_libraries(${target}${suffix} PRIVATE ${target}-tables ${libraries})
  endforeach()
endfunction()

add_subdirectory(docs)
add_subdirectory(prove)
add_subdirectory(unit)

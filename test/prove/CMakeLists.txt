# The tool and the plugin, with the records of Inputs/Samples.td added.
set(samples ${PROJECT_BINARY_DIR}/samples)
wavesel_tablegen(${samples}/include/td/Tables.inc Inputs/Samples.td --gen-tables)
wavesel_objects(wavesel-sample-tables
  ${PROJECT_SOURCE_DIR}/td/Tables.cpp ${samples}/include/td/Tables.inc)
target_include_directories(wavesel-sample-tables BEFORE PRIVATE ${samples}/include)
add_dependencies(wavesel-sample-tables wavesel-tables)

add_executable(wavesel-samples)
add_library(wavesel-samples-plugin MODULE)
set_target_properties(wavesel-samples PROPERTIES
  OUTPUT_NAME wavesel RUNTIME_OUTPUT_DIRECTORY ${samples}/bin)
set_target_properties(wavesel-samples-plugin PROPERTIES
  OUTPUT_NAME wavesel PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${samples}/lib)
foreach(suffix "" -plugin)
  get_target_property(libraries wavesel${suffix} LINK_LIBRARIES)
  list(REMOVE_ITEM libraries wavesel-tables)
  target_link_libraries(wavesel-samples${suffix} PRIVATE wavesel-sample-tables ${libraries})
endforeach()

wavesel_objects(wavesel-random-terms-objects Inputs/RandomTerms.cpp)
add_executable(wavesel-random-terms)
target_link_libraries(wavesel-random-terms PRIVATE
  wavesel-random-terms-objects wavesel-smt ${LLVM_LIBRARY})

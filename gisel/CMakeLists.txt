wavesel_objects(wavesel-gisel
  Access.cpp
  AccessLabels.cpp
  AccessSelector.cpp
  BFloat.cpp
  Combiner.cpp
  DebugValues.cpp
  Facts.cpp
  Matcher.cpp
  Options.cpp
  PassNames.cpp
  Pipeline.cpp
  PreStructurize.cpp
  RegMatrixPool.cpp
  Remarks.cpp
  Reparse.cpp
  RuleBuilder.cpp
  ScalarMerge.cpp
  ScalarOperands.cpp
  Selector.cpp
  Statistics.cpp
  Target.cpp
  Workarounds.cpp
)
add_dependencies(wavesel-gisel wavesel-tables)
set_source_files_properties(Pipeline.cpp PROPERTIES
  COMPILE_DEFINITIONS WAVESEL_VERSION="${PROJECT_VERSION}")

add_library(wavesel-plugin MODULE)
set_target_properties(wavesel-plugin PROPERTIES OUTPUT_NAME wavesel PREFIX "")
target_link_libraries(wavesel-plugin PRIVATE
  wavesel-gisel wavesel-ir wavesel-legalizer wavesel-regbank wavesel-workarounds wavesel-tables ${LLVM_LIBRARY})
# Loading counts as compile time, so the plugin's own symbols need no lookup.
target_link_options(wavesel-plugin PRIVATE
  LINKER:-Bsymbolic LINKER:--gc-sections LINKER:-z,pack-relative-relocs)

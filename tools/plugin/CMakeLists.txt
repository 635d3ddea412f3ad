wavesel_layer(entry USES driver SOURCES
  Flags.cpp
  Host.cpp
  ModuleChip.cpp
  PassRange.cpp
  Plugin.cpp
)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS WAVESEL_VERSION="${PROJECT_VERSION}")

add_library(wavesel-plugin MODULE)
set_target_properties(wavesel-plugin PROPERTIES OUTPUT_NAME wavesel PREFIX "")
wavesel_closure(libraries entry)
target_link_libraries(wavesel-plugin PRIVATE ${libraries} ${LLVM_LIBRARY})
# Loading counts as compile time, so the plugin's own symbols need no lookup.
target_link_options(wavesel-plugin PRIVATE
  LINKER:-Bsymbolic LINKER:--gc-sections LINKER:-z,pack-relative-relocs)

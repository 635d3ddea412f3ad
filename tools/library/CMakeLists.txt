wavesel_layer(interface USES driver check SOURCES
  CInterface.cpp
  Check.cpp
)

add_library(wavesel-library SHARED)
set_target_properties(wavesel-library PROPERTIES OUTPUT_NAME wavesel SOVERSION 0)
wavesel_closure(libraries interface)
target_link_libraries(wavesel-library PRIVATE ${libraries} ${LLVM_LIBRARY})
target_link_options(wavesel-library PRIVATE LINKER:--no-undefined LINKER:--gc-sections)
target_include_directories(wavesel-library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/driver/include> $<INSTALL_INTERFACE:include>)

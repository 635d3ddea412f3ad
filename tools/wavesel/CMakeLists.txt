wavesel_layer(commands USES check discover prove run SOURCES
  AccessHistory.cpp
  Check.cpp
  Compiler.cpp
  Discover.cpp
  Explain.cpp
  ExplainReport.cpp
  Listing.cpp
  Main.cpp
  Options.cpp
  Origins.cpp
  Prove.cpp
  ProveReport.cpp
  Run.cpp
  RunArguments.cpp
  RunProgram.cpp
)

set_property(SOURCE Compiler.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_LLVM_BINDIR="${LLVM_BINDIR}")
set_property(SOURCE Main.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_VERSION="${PROJECT_VERSION}")

add_executable(wavesel)
wavesel_closure(libraries commands)
target_link_libraries(wavesel PRIVATE ${libraries} ${LLVM_LIBRARY})

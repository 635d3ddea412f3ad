wavesel_objects(wavesel-commands
  Check.cpp
  CheckFile.cpp
  Compiler.cpp
  Explain.cpp
  ExplainReport.cpp
  Listing.cpp
  ../../ir/Names.cpp
  Main.cpp
  Options.cpp
  Origins.cpp
  Prove.cpp
  ProveReport.cpp
  Run.cpp
  RunArguments.cpp
  RunProgram.cpp
  Stories.cpp
)

add_dependencies(wavesel-commands wavesel-tables)
set_property(SOURCE Compiler.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_LLVM_BINDIR="${LLVM_BINDIR}")
set_property(SOURCE Main.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_VERSION="${PROJECT_VERSION}")

add_executable(wavesel)
target_link_libraries(wavesel PRIVATE
  wavesel-check
  wavesel-commands
  wavesel-prove
  wavesel-run
  wavesel-semantics
  wavesel-smt
  wavesel-tables
  ${LLVM_LIBRARY}
)

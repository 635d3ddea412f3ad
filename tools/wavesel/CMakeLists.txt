wavesel_objects(wavesel-commands
  Compiler.cpp
  Main.cpp
  Options.cpp
  Run.cpp
  RunArguments.cpp
  RunProgram.cpp
)

set_property(SOURCE Compiler.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_LLVM_BINDIR="${LLVM_BINDIR}")

add_executable(wavesel)
target_link_libraries(wavesel PRIVATE
  wavesel-commands
  wavesel-run
  wavesel-semantics
  wavesel-smt
  ${LLVM_LIBRARY}
)

find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)

wavesel_layer(smt SOURCES
  smt/Algebra.cpp
  smt/Integers.cpp
  smt/Polynomial.cpp
  smt/Solver.cpp
  smt/Term.cpp
)
target_include_directories(wavesel-smt SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(wavesel-smt PUBLIC ${Z3_LIBRARY})

wavesel_layer(semantics USES smt SOURCES
  semantics/Alu.cpp
  semantics/BufferMemory.cpp
  semantics/FlatMemory.cpp
  semantics/Generic.cpp
  semantics/Hardware.cpp
  semantics/Memory.cpp
  semantics/MemoryOpcode.cpp
  semantics/OpenPoints.cpp
  semantics/ScalarAlu.cpp
  semantics/ScalarMemory.cpp
  semantics/VectorAlu.cpp
)

wavesel_layer(prove USES semantics tables SOURCES
  prove/Decider.cpp
  prove/Explain.cpp
  prove/Host.cpp
  prove/Instance.cpp
  prove/Machine.cpp
  prove/Mutation.cpp
  prove/Prover.cpp
  prove/Replay.cpp
  prove/Splits.cpp
  prove/TableChecks.cpp
  prove/Values.cpp
  prove/Views.cpp
  prove/Waterfall.cpp
)

wavesel_layer(run USES semantics SOURCES
  run/AddressSpace.cpp
  run/CodeObject.cpp
  run/Control.cpp
  run/CrossLane.cpp
  run/Dispatch.cpp
  run/Float.cpp
  run/FloatArithmetic.cpp
  run/FloatConversion.cpp
  run/FloatDivision.cpp
  run/Instruction.cpp
  run/LocalMemory.cpp
  run/MemoryUnit.cpp
  run/ScalarUnit.cpp
  run/Scheduler.cpp
  run/Transfer.cpp
  run/VectorUnit.cpp
  run/Wave.cpp
)

wavesel_layer(check USES semantics SOURCES
  check/AccessJudge.cpp
  check/AccessMatcher.cpp
  check/Counterexample.cpp
  check/Environment.cpp
  check/Estimates.cpp
  check/Layout.cpp
  check/MachineMasks.cpp
  check/MachineOpaque.cpp
  check/MachinePhis.cpp
  check/MachineReader.cpp
  check/MachineValues.cpp
  check/MirFile.cpp
  check/Pairing.cpp
  check/Prover.cpp
  check/Report.cpp
  check/Samples.cpp
  check/Source.cpp
  check/SourceAccesses.cpp
  check/SourceValues.cpp
  check/Symbols.cpp
  check/Validator.cpp
)

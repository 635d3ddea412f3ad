find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)

wavesel_layer(smt SOURCES
  smt/Algebra.cpp
  smt/Integers.cpp
  smt/Polynomial.cpp
  smt/Solver.cpp
  smt/Term.cpp
  smt/Traversal.cpp
)
target_include_directories(wavesel-smt SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(wavesel-smt PUBLIC ${Z3_LIBRARY})

wavesel_layer(decide USES smt SOURCES
  decide/Decider.cpp
  decide/Refinement.cpp
  decide/Samples.cpp
  decide/Sweep.cpp
  decide/Variables.cpp
)

wavesel_layer(semantics USES smt SOURCES
  semantics/Division.cpp
  semantics/Float.cpp
  semantics/FloatBits.cpp
  semantics/FloatOrder.cpp
  semantics/Generic.cpp
  semantics/Hardware.cpp
  semantics/OpenPoints.cpp
  semantics/Quotient.cpp
  semantics/Shuffles.cpp
)

execute_process(COMMAND ${LLVM_CONFIG} --link-static --libfiles amdgpudesc amdgpuinfo amdgpuutils
  OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives)
wavesel_objects(wavesel-roles-objects isa/gen/Main.cpp)
add_executable(wavesel-roles)
target_link_libraries(wavesel-roles PRIVATE wavesel-roles-objects ${archives})
target_link_options(wavesel-roles PRIVATE LINKER:--gc-sections)
set(roles ${PROJECT_BINARY_DIR}/include/verify/isa/Roles.inc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/verify/isa)
add_custom_command(OUTPUT ${roles} COMMAND wavesel-roles ${roles} DEPENDS wavesel-roles VERBATIM)

wavesel_layer(isa USES semantics SOURCES ${roles}
  isa/Alu.cpp
  isa/BufferFormat.cpp
  isa/BufferMemory.cpp
  isa/DotProducts.cpp
  isa/EarlyDisassembler.cpp
  isa/Elements.cpp
  isa/Expansions.cpp
  isa/FlatMemory.cpp
  isa/FloatAlu.cpp
  isa/FloatDivision.cpp
  isa/Images.cpp
  isa/Instruction.cpp
  isa/Intrinsics.cpp
  isa/LocalMemory.cpp
  isa/Matrix.cpp
  isa/MediaAlu.cpp
  isa/Memory.cpp
  isa/MemoryOpcode.cpp
  isa/NarrowFloats.cpp
  isa/Opcode.cpp
  isa/ScalarAlu.cpp
  isa/ScalarMemory.cpp
  isa/Segments.cpp
  isa/Transfers.cpp
  isa/VectorAlu.cpp
  isa/Waits.cpp
)

wavesel_layer(rewrite USES decide semantics host SOURCES
  rewrite/Claims.cpp
  rewrite/Flow.cpp
  rewrite/LongDivision.cpp
  rewrite/Meaning.cpp
  rewrite/Predication.cpp
  rewrite/Rewrites.cpp
  rewrite/Routes.cpp
  rewrite/ScalarMeaning.cpp
  rewrite/Snapshot.cpp
  rewrite/Valuation.cpp
  rewrite/Values.cpp
)

wavesel_layer(prove USES decide isa tables SOURCES
  prove/Explain.cpp
  prove/FloatLaw.cpp
  prove/Host.cpp
  prove/ImageTable.cpp
  prove/Instance.cpp
  prove/Machine.cpp
  prove/Mutation.cpp
  prove/Operations.cpp
  prove/Prover.cpp
  prove/Replay.cpp
  prove/Splits.cpp
  prove/TableChecks.cpp
  prove/Values.cpp
  prove/Views.cpp
  prove/Waterfall.cpp
)

wavesel_layer(run USES isa SOURCES
  run/AddressSpace.cpp
  run/CodeObject.cpp
  run/Control.cpp
  run/CrossLane.cpp
  run/Descriptors.cpp
  run/Dispatch.cpp
  run/Image.cpp
  run/Instruction.cpp
  run/MatrixUnit.cpp
  run/MemoryUnit.cpp
  run/ScalarUnit.cpp
  run/Scheduler.cpp
  run/Scoreboard.cpp
  run/Shaders.cpp
  run/Transfer.cpp
  run/VectorUnit.cpp
  run/Wave.cpp
  run/WaveStart.cpp
)

wavesel_layer(interpret USES run SOURCES
  interpret/Accesses.cpp
  interpret/Datum.cpp
  interpret/Interpreter.cpp
  interpret/Intrinsics.cpp
  interpret/Kernels.cpp
  interpret/Lanes.cpp
  interpret/Memory.cpp
  interpret/Operations.cpp
  interpret/Schedule.cpp
)

wavesel_layer(check USES decide isa rewrite driver SOURCES
  check/AccessJudge.cpp
  check/AccessMatcher.cpp
  check/AcrossLanes.cpp
  check/Check.cpp
  check/Choices.cpp
  check/Commands.cpp
  check/Counterexample.cpp
  check/Environment.cpp
  check/Fence.cpp
  check/Grounds.cpp
  check/Images.cpp
  check/InlineAssembly.cpp
  check/Layout.cpp
  check/LocalCopies.cpp
  check/Lockstep.cpp
  check/MachineAccesses.cpp
  check/MachineMasks.cpp
  check/MachineOpaque.cpp
  check/MachinePhis.cpp
  check/MachineReader.cpp
  check/MachineValues.cpp
  check/MirFile.cpp
  check/Pairing.cpp
  check/Report.cpp
  check/Shaders.cpp
  check/Source.cpp
  check/SourceAccesses.cpp
  check/SourceFloats.cpp
  check/SourceIntrinsics.cpp
  check/SourceValues.cpp
  check/Symbols.cpp
  check/Validator.cpp
)

wavesel_layer(discover USES decide isa SOURCES
  discover/Search.cpp
  discover/Sequence.cpp
)

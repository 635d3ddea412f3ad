add_subdirectory(${PROJECT_SOURCE_DIR}/verify/audit ${PROJECT_BINARY_DIR}/verify/audit)
add_subdirectory(${PROJECT_SOURCE_DIR}/verify/object ${PROJECT_BINARY_DIR}/verify/object)

wavesel_layer(commands USES discover interpret object prove SOURCES
  AccessHistory.cpp
  Audit.cpp
  Batch.cpp
  Check.cpp
  CheckReport.cpp
  CompileCommands.cpp
  Compiler.cpp
  Discover.cpp
  Explain.cpp
  ExplainReport.cpp
  Listing.cpp
  Main.cpp
  Merge.cpp
  ObjectSearch.cpp
  ObjectStage.cpp
  Options.cpp
  Origins.cpp
  Prove.cpp
  ProveReport.cpp
  ReportCases.cpp
  Reports.cpp
  Run.cpp
  RunArguments.cpp
  RunProgram.cpp
)

# Each command has flags and a namespace of its own, whose names clash.
set_source_files_properties(AccessHistory.cpp Audit.cpp Check.cpp Discover.cpp Explain.cpp
  ExplainReport.cpp Listing.cpp Merge.cpp Origins.cpp Prove.cpp ProveReport.cpp ReportCases.cpp
  Run.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE Compiler.cpp PROPERTY COMPILE_DEFINITIONS WAVESEL_LLVM_BINDIR="${LLVM_BINDIR}")
set_property(SOURCE Main.cpp Reports.cpp PROPERTY
  COMPILE_DEFINITIONS WAVESEL_VERSION="${PROJECT_VERSION}")

add_dependencies(wavesel-commands wavesel-audit)

add_executable(wavesel)
wavesel_closure(libraries commands)
target_link_libraries(wavesel PRIVATE ${libraries} ${LLVM_LIBRARY})

wavesel_layer(workarounds USES engine SOURCES
  Assembly.cpp
  Clauses.cpp
  CombinerRules.cpp
  DebugValues.cpp
  Floats.cpp
  HalfCopies.cpp
  HazardPaths.cpp
  InlineHalves.cpp
  Liveness.cpp
  LoopFences.cpp
  ScratchPointer.cpp
  SpillLanes.cpp
  TypedAccesses.cpp
  WriteBacks.cpp
)

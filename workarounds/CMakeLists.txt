wavesel_layer(workarounds USES engine SOURCES
  Clauses.cpp
  CombinerRules.cpp
  DebugValues.cpp
  Floats.cpp
  HalfCopies.cpp
  InlineHalves.cpp
  Liveness.cpp
  ScratchPointer.cpp
  SpillLanes.cpp
  WriteBacks.cpp
)

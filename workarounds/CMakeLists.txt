wavesel_layer(workarounds USES engine SOURCES
  DebugValues.cpp
  Floats.cpp
  ScratchPointer.cpp
  SpillLanes.cpp
)

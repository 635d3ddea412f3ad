wavesel_layer(finish USES engine SOURCES
  Addresses.cpp
  BlockOrder.cpp
  Branches.cpp
  Constants.cpp
  Delays.cpp
  Duals.cpp
  Interleave.cpp
  Moves.cpp
  Occupancy.cpp
  Pressure.cpp
  Recompute.cpp
  ScalarLoads.cpp
  ScalarRegisters.cpp
  VectorRegisters.cpp
  Waits.cpp
  WholeQuads.cpp
)

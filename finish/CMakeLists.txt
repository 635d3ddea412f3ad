wavesel_layer(finish USES engine SOURCES
  Addresses.cpp
  BlockOrder.cpp
  Delays.cpp
  Moves.cpp
  Occupancy.cpp
  Pressure.cpp
  ScalarLoads.cpp
  ScalarRegisters.cpp
  VectorRegisters.cpp
  Waits.cpp
  WholeQuads.cpp
)

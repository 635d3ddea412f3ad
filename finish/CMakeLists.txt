wavesel_layer(finish USES engine SOURCES
  Addresses.cpp
  BlockOrder.cpp
  Delays.cpp
  Moves.cpp
  Occupancy.cpp
  ScalarLoads.cpp
  ScalarRegisters.cpp
  Waits.cpp
)

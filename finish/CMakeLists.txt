wavesel_layer(finish USES engine SOURCES
  Delays.cpp
  Moves.cpp
  ScalarRegisters.cpp
  Waits.cpp
)

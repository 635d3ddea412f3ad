wavesel_layer(legalizer USES engine SOURCES
  Buffers.cpp
  Calls.cpp
  Copies.cpp
  Divisions.cpp
  Images.cpp
  Legalizer.cpp
  MemoryPromises.cpp
  Pointers.cpp
  Preload.cpp
  Repairs.cpp
  Retype.cpp
  Roots.cpp
  Rounding.cpp
  Stack.cpp
  Symbols.cpp
  Vectors.cpp
)

wavesel_layer(mir USES host SOURCES
  Access.cpp
  BufferSupport.cpp
  Dwords.cpp
  Facts.cpp
  Floats.cpp
  ResourceIdentity.cpp
  RoundTrip.cpp
  Symbols.cpp
  Uniformity.cpp
)

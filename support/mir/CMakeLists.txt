wavesel_layer(mir USES host SOURCES
  Access.cpp
  BufferSupport.cpp
  Classes.cpp
  Division.cpp
  Dwords.cpp
  Facts.cpp
  Floats.cpp
  Hiding.cpp
  Images.cpp
  Pressure.cpp
  ResourceIdentity.cpp
  RoundTrip.cpp
  Symbols.cpp
  Uniformity.cpp
)

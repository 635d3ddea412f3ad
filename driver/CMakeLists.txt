wavesel_layer(driver USES ir legalizer regbank gisel finish workarounds SOURCES
  AccessLabels.cpp
  Compilation.cpp
  Fallback.cpp
  IdlePasses.cpp
  Pipeline.cpp
  SharedMatrix.cpp
  Steps.cpp
  Wrappers.cpp
)

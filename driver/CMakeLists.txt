wavesel_layer(driver USES ir legalizer regbank gisel workarounds SOURCES
  AccessLabels.cpp
  Compilation.cpp
  Pipeline.cpp
  Steps.cpp
)

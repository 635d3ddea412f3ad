wavesel_layer(host USES tables SOURCES
  Settings.cpp
  Target.cpp
)

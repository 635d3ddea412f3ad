wavesel_objects(wavesel-workarounds
  Floats.cpp
  SpillLanes.cpp
  Step.cpp
)
add_dependencies(wavesel-workarounds wavesel-tables)

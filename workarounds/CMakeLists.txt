wavesel_objects(wavesel-workarounds
  Floats.cpp
  Selected.cpp
  SpillLanes.cpp
  Step.cpp
)
add_dependencies(wavesel-workarounds wavesel-tables)

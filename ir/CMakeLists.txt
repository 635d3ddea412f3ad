wavesel_objects(wavesel-ir
  Loops.cpp
)
add_dependencies(wavesel-ir wavesel-tables)

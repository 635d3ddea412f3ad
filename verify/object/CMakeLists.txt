wavesel_layer(object USES audit check SOURCES
  Bdd.cpp
  Fences.cpp
  FromCode.cpp
  FromMachineIR.cpp
  Instructions.cpp
  Lanes.cpp
  ObjectCheck.cpp
  Order.cpp
  Program.cpp
  Simulation.cpp
  Wave.cpp
)
add_dependencies(wavesel-object wavesel-audit)

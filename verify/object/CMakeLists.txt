wavesel_layer(object USES audit check SOURCES
  Bdd.cpp
  CaseSplit.cpp
  Events.cpp
  Fences.cpp
  Frame.cpp
  FromCode.cpp
  FromMachineIR.cpp
  Guess.cpp
  Halves.cpp
  Instructions.cpp
  Lanes.cpp
  Launch.cpp
  MemoryModel.cpp
  ObjectCheck.cpp
  Order.cpp
  Program.cpp
  Shapes.cpp
  Simulation.cpp
  Stack.cpp
  Wave.cpp
)
add_dependencies(wavesel-object wavesel-audit)

wavesel_layer(regbank USES engine SOURCES
  BankPlan.cpp
  Copies.cpp
  HalfLoads.cpp
  LaneMasks.cpp
  MappingFaults.cpp
  RegBank.cpp
  UnitChoice.cpp
  Waterfall.cpp
)

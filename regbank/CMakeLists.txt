wavesel_layer(regbank USES engine SOURCES
  BankPlan.cpp
  Copies.cpp
  Elements.cpp
  HalfLoads.cpp
  LaneMasks.cpp
  Lowerings.cpp
  Mapper.cpp
  RegBank.cpp
  Rows.cpp
  ScalarLowerings.cpp
  SelectorFaults.cpp
  UnitChoice.cpp
  VectorLowerings.cpp
  Waterfall.cpp
)

wavesel_objects(wavesel-regbank
  BankPlan.cpp
  Copies.cpp
  HalfLoads.cpp
  LaneMasks.cpp
  Mismapped.cpp
  RegBank.cpp
  Uniformity.cpp
  Units.cpp
  Waterfall.cpp
)
add_dependencies(wavesel-regbank wavesel-tables)

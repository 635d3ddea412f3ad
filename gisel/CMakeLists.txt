wavesel_layer(gisel USES engine SOURCES
  AccessSelector.cpp
  BFloat.cpp
  CombinePass.cpp
  FloatFaults.cpp
  ScalarMerge.cpp
  ScalarOperands.cpp
  SelectedFaults.cpp
  SelectionFaults.cpp
  Selector.cpp
)

wavesel_layer(gisel USES engine SOURCES
  AccessSelector.cpp
  BFloat.cpp
  BufferMerge.cpp
  CombinePass.cpp
  FloatFaults.cpp
  Images.cpp
  Moves.cpp
  PackedFloats.cpp
  Permutes.cpp
  Placement.cpp
  Promises.cpp
  ScalarMerge.cpp
  ScalarOperands.cpp
  SelectedFaults.cpp
  SelectionFaults.cpp
  Selector.cpp
)

wavesel_layer(ir USES engine SOURCES
  BFloat.cpp
  Expand.cpp
  InlineAsm.cpp
  KernelArguments.cpp
  LoopHeaders.cpp
  Loops.cpp
  Names.cpp
  OddIntegers.cpp
  OddOperations.cpp
  OddVectors.cpp
  Parts.cpp
  PreStructurize.cpp
  Prepare.cpp
  Signatures.cpp
  Translator.cpp
  Upgrade.cpp
)

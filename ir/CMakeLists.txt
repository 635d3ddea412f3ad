wavesel_objects(wavesel-ir
  InlineAsm.cpp
  KernelArguments.cpp
  Loops.cpp
  Names.cpp
  OddIntegers.cpp
  OddOperations.cpp
  OddVectors.cpp
  Parts.cpp
  Translator.cpp
)
add_dependencies(wavesel-ir wavesel-tables)

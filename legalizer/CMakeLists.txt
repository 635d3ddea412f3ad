wavesel_objects(wavesel-legalizer
  BFloat.cpp
  BufferSupport.cpp
  Buffers.cpp
  Dwords.cpp
  Expand.cpp
  IRFacts.cpp
  Legalizer.cpp
  Pointers.cpp
  Prepare.cpp
  Request.cpp
  ResourceIdentity.cpp
  Retype.cpp
  Signatures.cpp
  Symbols.cpp
  Upgrade.cpp
)
add_dependencies(wavesel-legalizer wavesel-tables)

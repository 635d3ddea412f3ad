wavesel_objects(wavesel-hazards-objects gen/Main.cpp)
add_executable(wavesel-hazards)
target_link_libraries(wavesel-hazards PRIVATE
  wavesel-hazards-objects ${LLVM_LIBDIR}/libLLVMTableGen.a ${LLVM_LIBRARY})
set(td ${PROJECT_SOURCE_DIR}/td)
set(hazards ${PROJECT_BINARY_DIR}/include/td/Hazards.inc)
add_custom_command(OUTPUT ${hazards}
  COMMAND wavesel-hazards -I ${td} ${td}/Hazards.td --write-if-changed -o ${hazards}
  DEPENDS wavesel-hazards ${td}/Hazards.td ${td}/HazardLanguage.td
  VERBATIM)

wavesel_layer(audit USES isa SOURCES ${hazards}
  Assembler.cpp
  Audit.cpp
  Chip.cpp
  Containers.cpp
  Decoder.cpp
  Hazards.cpp
  Image.cpp
  Instruction.cpp
  Limits.cpp
  Routine.cpp
  Tables.cpp
  Waits.cpp
)

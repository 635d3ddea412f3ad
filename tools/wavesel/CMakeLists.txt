wavesel_objects(wavesel-commands
  Main.cpp
)

add_executable(wavesel)
target_link_libraries(wavesel PRIVATE
  wavesel-commands
  ${LLVM_LIBRARY}
)

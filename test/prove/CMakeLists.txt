wavesel_variant(samples Inputs/Samples.td)

wavesel_objects(wavesel-random-terms-objects Inputs/RandomTerms.cpp)
add_executable(wavesel-random-terms)
target_link_libraries(wavesel-random-terms PRIVATE
  wavesel-random-terms-objects wavesel-smt ${LLVM_LIBRARY})

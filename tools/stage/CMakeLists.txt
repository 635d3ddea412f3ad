wavesel_objects(wavesel-stage-objects Stage.cpp)
add_executable(wavesel-stage)
target_link_libraries(wavesel-stage PRIVATE wavesel-stage-objects ${LLVM_LIBRARY})

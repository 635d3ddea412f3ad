find_package(GTest REQUIRED)

wavesel_objects(wavesel-unit-objects
  Inputs/Arithmetic.cpp Inputs/Facts.cpp Inputs/Guards.cpp Inputs/Library.cpp
  Inputs/Rewrites.cpp Inputs/Settings.cpp)
add_dependencies(wavesel-unit-objects wavesel-tables)
add_executable(wavesel-unit)
wavesel_closure(libraries engine ir prove rewrite)
target_link_libraries(wavesel-unit PRIVATE
  wavesel-unit-objects wavesel-library ${libraries} ${LLVM_LIBRARY} GTest::gtest_main)

# Here it is linted; test/usage/install.test builds it against the installed package.
wavesel_objects(wavesel-example-objects ${PROJECT_SOURCE_DIR}/examples/embed/ShaderCompiler.cpp)

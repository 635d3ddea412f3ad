# All that building and testing wavesel needs from conda-forge.
name: wavesel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clangxx=22
  - cmake>=3.25
  - gtest
  - libz3
  - lit
  - lld=22
  - llvmdev=22
  - ninja

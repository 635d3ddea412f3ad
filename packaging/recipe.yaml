# The conda package. `scripts/package conda` builds it with rattler-build.
package:
  name: wavesel
  version: ${{ env.get("WAVESEL_VERSION") }}

source:
  path: ..

build:
  script:
    - cmake -S . -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DLLVM_CONFIG="$PREFIX/bin/llvm-config" -DWAVESEL_TESTS=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip

requirements:
  build:
    - clangxx 22.*
    - cmake >=3.25
    - ninja
  host:
    - llvmdev 22.*
    - libz3
  run:
    # The tool runs llc and ld.lld. The plugin has the numbering of just this LLVM.
    - ${{ pin_compatible("llvm-tools", lower_bound="x.x.x", upper_bound="x.x.x") }}
    - ${{ pin_compatible("libz3", upper_bound="x.x") }}
    - lld 22.*

tests:
  - files:
      source:
        - examples/global-id.ll
    script:
      - llc -load "$PREFIX/lib/wavesel.so" -global-isel -wavesel-required examples/global-id.ll -o -
      - wavesel check examples/global-id.ll
      - wavesel explain examples/global-id.ll

about:
  summary: Proved instruction selector for AMD GPU memory access
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE

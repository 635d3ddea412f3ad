// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Draws from Random123's generators.

#define R123_CUDA_DEVICE __device__
#define R123_THROW(Error) __builtin_trap()
#define R123_USE_SSE 0
#define R123_USE_AES_NI 0
#include <Random123/philox.h>
#include <Random123/threefry.h>

#define DRAW(Engine)                                                           \
  extern "C" __global__ void draw_##Engine(Engine##_key_t Key,                 \
                                           Engine##_ctr_t *Counters) {         \
    const unsigned Id = blockIdx.x * blockDim.x + threadIdx.x;                 \
    Counters[Id] = Engine(Counters[Id], Key);                                  \
  }

DRAW(philox2x32)
DRAW(philox4x32)
DRAW(philox4x64)
DRAW(threefry2x32)
DRAW(threefry4x32)
DRAW(threefry2x64)

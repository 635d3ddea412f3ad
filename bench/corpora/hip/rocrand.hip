// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Draws from rocRAND's generators.

#include <rocrand/rocrand_kernel.h>

#define DRAW(Engine, Function, ...)                                            \
  extern "C" __global__ void Engine##_##Function(                              \
      rocrand_state_##Engine *States, double *Out, unsigned N) {               \
    const unsigned Id = blockIdx.x * blockDim.x + threadIdx.x;                 \
    auto State = States[Id];                                                   \
    for (unsigned At = Id; At < N; At += gridDim.x * blockDim.x)               \
      Out[At] = rocrand_##Function(&State, ##__VA_ARGS__);                     \
    States[Id] = State;                                                        \
  }
#define DRAW_ALL(Engine)                                                       \
  DRAW(Engine, uniform)                                                        \
  DRAW(Engine, uniform_double)                                                 \
  DRAW(Engine, normal)                                                         \
  DRAW(Engine, log_normal, 1.0f, 2.0f)

DRAW_ALL(philox4x32_10)
DRAW_ALL(xorwow)
DRAW_ALL(mrg32k3a)
DRAW_ALL(sobol32)
DRAW(xorwow, normal_double)
DRAW(philox4x32_10, poisson, 30.0)

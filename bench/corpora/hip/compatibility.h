// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lets Debian 12's HIP 5.2 headers compile with clang 22 and ROCm 6's device
// libraries.

#define __llvm_amdgcn_rcp_f16(x) ((_Float16)1 / (x))
#define __llvm_amdgcn_rcp_2f16(x) ((_Float16)1 / (x))
#include <hip/hip_runtime.h>

// Left undefined, this turns every __syncthreads() into two calls.
extern "C" __device__ __attribute__((always_inline)) inline void
__atomic_work_item_fence(__cl_mem_fence_flags, __memory_order Order,
                         __memory_scope Scope) {
#define FENCE(Ordering)                                                        \
  (Scope == __memory_scope_work_group                                          \
       ? __builtin_amdgcn_fence(Ordering, "workgroup")                         \
   : Scope == __memory_scope_device                                            \
       ? __builtin_amdgcn_fence(Ordering, "agent")                             \
       : __builtin_amdgcn_fence(Ordering, ""))
  if (Order == __memory_order_acquire)
    FENCE(__ATOMIC_ACQUIRE);
  else if (Order == __memory_order_release)
    FENCE(__ATOMIC_RELEASE);
  else
    FENCE(__ATOMIC_SEQ_CST);
#undef FENCE
}

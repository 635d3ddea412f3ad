//===- Assert.h - Assertions of our own -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_HOST_ASSERT_H
#define WAVESEL_SUPPORT_HOST_ASSERT_H

#include "llvm/Support/ErrorHandling.h"

// LLVM's headers must be read with NDEBUG, which turns assert off.
// scripts/sanitize builds with these on.
#ifndef WAVESEL_ASSERTIONS
#define WAVESEL_ASSERTIONS 0
#endif

#define WAVESEL_ASSERT(Condition)                                              \
  (WAVESEL_ASSERTIONS && !(Condition)                                          \
       ? llvm::llvm_unreachable_internal(#Condition, __FILE__, __LINE__)       \
       : void())

#endif // WAVESEL_SUPPORT_HOST_ASSERT_H

//===- Types.h - The common types of generic registers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_TYPES_H
#define WAVESEL_SUPPORT_MIR_TYPES_H

#include "llvm/CodeGenTypes/LowLevelType.h"

namespace wavesel {

constexpr llvm::LLT S1 = llvm::LLT::scalar(1), S16 = llvm::LLT::scalar(16),
                    S32 = llvm::LLT::scalar(32), S64 = llvm::LLT::scalar(64),
                    V2S16 = llvm::LLT::fixed_vector(2, 16),
                    V2S32 = llvm::LLT::fixed_vector(2, 32);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_TYPES_H

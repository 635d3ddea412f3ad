//===- Operations.h - Instructions that only compute ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_OPERATIONS_H
#define WAVESEL_VERIFY_INTERPRET_OPERATIONS_H

#include "verify/interpret/Datum.h"
#include "llvm/IR/Operator.h"

namespace wavesel::interpret {

/// The high halves of the flat addresses of LDS and of scratch.
inline constexpr uint64_t SharedAperture = 0x10000, PrivateAperture = 0x20000;

/// What a computation depends on beside its operands.
struct Environment {
  llvm::APFloat readFloat(const llvm::Type *Ty, const Scalar &Bits) const;
  Scalar writeFloat(llvm::APFloat Number) const;

  const llvm::Function &Kernel;
  const llvm::DataLayout &DL;
  const Hardware &HW;
  Halt &Stop;
  /// Calls that LLVM has folded, whose constants it never frees.
  uint64_t &Folds;
  /// The wave's mode makes conversions to 8 bits saturate.
  bool ClampsOverflow = false;
};

/// The result of an instruction or a constant expression that is no call.
Datum compute(const llvm::Operator &Op, Operands In, const Environment &Env);
/// That of an intrinsic that has no effect, and reads no other lane.
Datum computeCall(const llvm::CallBase &Call, Operands In,
                  const Environment &Env);

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_OPERATIONS_H

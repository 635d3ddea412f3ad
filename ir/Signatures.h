//===- Signatures.h - How arguments and results travel ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_SIGNATURES_H
#define WAVESEL_IR_SIGNATURES_H

#include "llvm/IR/Instructions.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace wavesel {

struct Settings;

/// A call like \p Old just before it, with another signature. It is no tail
/// call.
llvm::CallInst *cloneCall(llvm::CallInst &Old, llvm::FunctionType *Ty,
                          llvm::ArrayRef<llvm::Value *> Arguments,
                          llvm::AttributeList Attributes);

/// Gives bfloats the registers that SelectionDAG does, by passing them as other
/// types: LLVM's GlobalISel refuses such a call, and loses elements of such an
/// argument. Before gfx8, halves and bfloats travel as floats. An integer above
/// 1,024 bits travels as its dwords. Returns whether anything changed.
bool retypeArguments(llvm::Module &M, const llvm::TargetMachine &TM,
                     const Settings &Asked);

/// Gives a pointer to the functions that return on the stack what has odd
/// integers or comes from a musttail call. The translator would do so too, with
/// accesses that the legalizer cannot split, and in no tail call. Returns
/// whether \p M changed.
bool returnLongResultsInMemory(llvm::Module &M, const llvm::TargetMachine &TM,
                               const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_IR_SIGNATURES_H

//===- OddTypes.h - Types that fit no register ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's legalizer takes a value of such a type apart instruction by
// instruction, and fails or loops where the parts do not meet again. After
// these rewrites, such values remain only where calls pass them.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_ODDTYPES_H
#define WAVESEL_IR_ODDTYPES_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace llvm {
class DataLayout;
class Function;
class Type;
} // namespace llvm

namespace wavesel {

struct Settings;

/// Whether \p Ty is an integer of more than 32 bits, but not of 64 or 128.
bool isOddInteger(const llvm::Type *Ty);

/// Whether \p Ty is a vector that is longer than any register, or has elements
/// of an unusual size.
bool isOddVector(llvm::Type *Ty, const llvm::DataLayout &DL);

/// Moves field by field the aggregates that hold an odd integer or vector.
/// Returns whether \p F changed.
bool splitOddAggregates(llvm::Function &F, const Settings &Asked);

/// Loads and stores field by field the aggregates that LLVM's lowering of fat
/// pointers would lay out anew. Returns whether \p F changed.
bool splitFatAggregates(llvm::Function &F, const Settings &Asked);

inline bool isFatPointer(const llvm::Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() &&
         Ty->getPointerAddressSpace() == llvm::AMDGPUAS::BUFFER_FAT_POINTER;
}

/// Loads and stores as a vector each long array that is only copied. The
/// translator would access each element. Returns whether \p F changed.
bool copyArraysAsVectors(llvm::Function &F);

/// Computes element by element with odd vectors. Returns whether \p F changed.
bool scalarizeOddVectors(llvm::Function &F, const Settings &Asked);

/// Casts by way of an integer between vectors whose elements do not divide each
/// other. Returns whether \p F changed.
bool splitUnevenCasts(llvm::Function &F);

/// Writes intrinsics on odd integers with basic instructions. Returns whether
/// \p F changed.
bool expandOddOperations(llvm::Function &F);

/// Computes odd integers in limbs of 64 bits. Returns whether \p F changed.
bool splitOddIntegers(llvm::Function &F, const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_IR_ODDTYPES_H

//===- Valuation.h - The values of a function and of its copy ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_VALUATION_H
#define WAVESEL_VERIFY_REWRITE_VALUATION_H

#include "verify/rewrite/Meaning.h"
#include "verify/rewrite/Snapshot.h"

namespace wavesel {

/// Computes what is pure, unless it is Known. The rest is a variable.
class Valuation {
protected:
  Valuation(const Snapshot &Old, const llvm::Function &New, bool MayBePoison)
      : Old(Old), New(New), DL(New.getDataLayout()), MayBePoison(MayBePoison) {}

  meaning::Scalars fresh(const llvm::Value &V, llvm::Type *Ty);
  meaning::Scalars valueOf(const llvm::Value *V);

  const Snapshot &Old;
  const llvm::Function &New;
  const llvm::DataLayout &DL;
  const TermScope Terms;
  /// Of both functions.
  llvm::DenseMap<const llvm::Value *, meaning::Scalars> Known;
  /// The freedoms that the new instructions computed so far have taken.
  llvm::FastMathFlags Taken;
  unsigned Serial = 0;

private:
  meaning::Scalars compute(const llvm::Value &V);

  /// Of a variable.
  const bool MayBePoison;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_VALUATION_H

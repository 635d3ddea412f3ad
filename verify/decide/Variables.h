//===- Variables.h - The variables of terms, as sets ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_DECIDE_VARIABLES_H
#define WAVESEL_VERIFY_DECIDE_VARIABLES_H

#include "verify/smt/Term.h"
#include "llvm/ADT/SparseBitVector.h"
#include <deque>
#include <unordered_map>

namespace wavesel {

using VariableSet = llvm::SparseBitVector<>;

/// Numbers variables as they are met, and knows which of them a term has.
class Variables {
public:
  virtual ~Variables() = default;

  unsigned indexOf(const Term &Variable);
  const Term &variable(unsigned Index) const { return All[Index]; }
  const VariableSet &in(const Term &T);
  /// \p T with each variable replaced by what \p Replacement gives, if valid.
  Term replace(const Term &T, llvm::function_ref<Term(unsigned)> Replacement);

  /// What always holds of a variable. A \p Brief one leaves out what would only
  /// lead to further variables.
  virtual Term factOf(unsigned Index, bool Brief) {
    return Term::boolean(true);
  }

protected:
  virtual void added(const Term &Variable) {}

private:
  std::deque<Term> All;
  llvm::DenseMap<const TermNode *, unsigned> Indices;
  std::unordered_map<const TermNode *, VariableSet> Contents;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_DECIDE_VARIABLES_H

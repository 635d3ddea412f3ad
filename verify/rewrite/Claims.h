//===- Claims.h - Deciding that a value refines another ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_CLAIMS_H
#define WAVESEL_VERIFY_REWRITE_CLAIMS_H

#include "verify/decide/Decider.h"
#include "verify/rewrite/Meaning.h"
#include "verify/rewrite/Rewrites.h"

namespace wavesel {

/// Lives within one TermScope.
class Claims {
public:
  explicit Claims(std::chrono::milliseconds Timeout) : Proofs(Table, Timeout) {}

  /// Starts on another instruction. What has been computed so far is most
  /// likely of no account to it.
  void begin() { Earlier = Term::variable("", ++Marks).node()->Id; }

  /// Notes a doubt about \p At unless \p After refines \p Before. If their
  /// format \p Ty is given, any NaN may stand for another.
  bool refines(const meaning::Scalar &Before, const meaning::Scalar &After,
               const llvm::Twine &What, const llvm::Instruction &At,
               const llvm::Value *Became, const llvm::Type *Ty = nullptr);

  bool isValid(const Term &Condition) {
    return Proofs.holds(Condition, Term::boolean(true)) == Outcome::Holds;
  }

  /// Printing an instruction takes as long as its function, so few are kept.
  void doubt(Verdict Result, const llvm::Twine &Reason,
             const llvm::Instruction *At, const llvm::Value *Became = nullptr);
  bool hasEnough() const { return Found.size() >= 8; }

  Doubts Found;

private:
  /// \p Parts with variables for the earlier values, named in order, so that a
  /// repeated rewrite is one claim.
  void generalize(llvm::MutableArrayRef<Term> Parts) const;

  Variables Table;
  Decider Proofs;
  unsigned Marks = 0, Earlier = 0;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_CLAIMS_H

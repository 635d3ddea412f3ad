//===- Obligation.h - What one case must prove ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_OBLIGATION_H
#define WAVESEL_VERIFY_PROVE_OBLIGATION_H

#include "verify/isa/Memory.h"
#include "verify/prove/Host.h"

namespace wavesel::prove {

/// A chip and a set of assumptions on which a rule can run.
struct Case {
  const Setting &On;
  const ChipInfo &Limits;
  EnumSet<Assumption> Assumed;
  OpenPoints R;
};

struct Claim {
  Term Holds;
  /// Completes "the rule is wrong: ".
  std::string Otherwise;
};

/// A value that a counterexample lists if When is true.
struct Shown {
  std::string Name;
  Term Value;
  Term When = Term::boolean(true);
};

/// The source or the result of a rule: a value, or else an access.
struct Side {
  Term Value;
  llvm::SmallVector<Extent, 4> Pieces;
};

/// The claims must hold wherever the premise does. A variable whose name begins
/// with a dot is scaffolding, which a counterexample leaves out.
struct Obligation {
  void assume(const Term &Fact) { Premise &= Fact; }
  void claim(const Term &Holds, const llvm::Twine &Otherwise) {
    if (!Holds.isTrue())
      Claims.push_back({Holds, Otherwise.str()});
  }
  /// Gives up on something that has no semantics.
  void refuse(const llvm::Twine &Reason) {
    if (Unsupported.empty())
      Unsupported = Reason.str();
  }

  Term goal() const {
    Term All = Term::boolean(true);
    for (const Claim &C : Claims)
      All &= C.Holds;
    return All;
  }

  Term Premise = Term::boolean(true);
  std::vector<Claim> Claims;
  std::string Unsupported;
  Side Source, Result;
  std::vector<Shown> Given;
  /// What a counterexample should be like, where it can.
  std::vector<Term> Wishes;
};

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_OBLIGATION_H

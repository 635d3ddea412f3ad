//===- Pairing.h - Values that are paired, not proved -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Floating point, division, and what LDS, scratch and images give are LLVM's to
// select and have no model here. Such a value is opaque. A machine value is
// taken to stand for an opaque source value if both come from the same inputs,
// loads and phis, it stands for no other, and samples show no difference. This
// file is all of that trust.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_PAIRING_H
#define WAVESEL_VERIFY_CHECK_PAIRING_H

#include "verify/check/Estimates.h"
#include "verify/check/Prover.h"

namespace wavesel {

class Pairing {
public:
  Pairing(Symbols &Table, Prover &Proofs);

  /// \p Machine, which is in the virtual register that held the opaque variable
  /// \p Source: that variable if they pair, otherwise itself.
  Term byRegister(const Term &Source, const Term &Machine);

  /// For an address: a proof, once the opaque variables in it are paired.
  Outcome sameAddress(const Term &Source, const Term &Machine,
                      const Term &Premise);

  /// For data: a proof, or else a pairing of the two values as they are. Bits
  /// that the source leaves undefined do not count.
  Outcome sameData(const Term &Source, const Term &Machine,
                   const Term &Premise);

  /// Whether sameData is worth asking.
  bool mayBeSameData(const Term &Source, const Term &Machine,
                     const Term &Premise);

  /// \p Machine, with each paired variable replaced by its partner.
  Term resolve(const Term &Machine);

  /// Pairings made since a mark can be taken back.
  size_t mark() const { return Log.size(); }
  void undo(size_t Mark);

private:
  bool hasUnpaired(const Term &T);
  bool mayPairWhole(const Term &Source, const Term &Machine);
  bool pairVariables(const Term &Source, const Term &Machine);
  void record(const Term &Source, const Term &Machine);

  Symbols &Table;
  Prover &Proofs;
  Estimates Estimated;
  /// What each machine value stands for.
  llvm::DenseMap<const TermNode *, Term> StandsFor;
  std::vector<std::pair<Term, Term>> Log;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_PAIRING_H

//===- Pairing.h - Which machine value is which source value ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Equalities between the two programs are proved here, and if that fails they
// may be guessed. A machine value is guessed to be a source value if both come
// from the same inputs, loads and phis, it stands for no other, and samples
// show no difference beyond rounding. This file is all of the guessing. What
// rests on a guess is marked, and can be no better than Verdict::Assumed.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_PAIRING_H
#define WAVESEL_VERIFY_CHECK_PAIRING_H

#include "verify/check/Choices.h"

namespace wavesel {

class Pairing {
public:
  Pairing(Symbols &Table, Prover &Proofs);

  Term adopt(const Term &Machine) { return Floats.adopt(Machine); }

  /// \p Machine, which is in the virtual register that held \p Source: the
  /// source's variables if they pair, otherwise itself.
  Term byRegister(const Term &Source, const Term &Machine);

  /// \p Machine, with \p Source in its low bits if they are proved equal. What
  /// both programs go on to compute of it is then the same term.
  Term inFormOf(const Term &Source, const Term &Machine);
  /// The form that a dword has got in that way, as half of a pair.
  Term inKnownForm(const Term &Machine) const;

  /// The source's result of the function \p Name on operands equal to the first
  /// of \p Operands, if there is one.
  Term shared(llvm::StringRef Name, llvm::ArrayRef<Term> Operands);

  /// The source's result of \p Name on these very operands, unless an earlier
  /// call has taken it.
  Term takeOnce(llvm::StringRef Name, llvm::ArrayRef<Term> Operands);

  /// A proof, once the opaque variables in them are paired.
  Outcome sameAddress(const Term &Source, const Term &Machine,
                      const Term &Premise);

  /// A proof, or else a guess about the two values as they are, whose reason
  /// goes to \p Guess. Bits that the source leaves undefined do not count.
  Outcome sameData(const Term &Source, const Term &Machine, const Term &Premise,
                   std::string &Guess);
  /// Whether sameData is worth asking.
  bool mayBeSameData(const Term &Source, const Term &Machine,
                     const Term &Premise);

  /// \p Machine, with each paired value replaced by its partner.
  Term resolve(const Term &Machine);

  /// Pairings made since a mark can be taken back.
  UndoLog Log;

  /// Marks the symbols of \p Source as resting on a guess.
  void markGuessed(const Term &Source, const std::string &Reason);

private:
  bool hasUnpaired(const Term &T);
  bool seemAlike(const Term &Source, const Term &Machine);
  std::string guessWhole(const Term &Source, const Term &Machine);
  Term guessByRegister(const Term &Source, const Term &Machine);
  void pairVariables(const Term &Source, const Term &Machine);
  void record(const Term &Source, const Term &Machine);

  Symbols &Table;
  Prover &Proofs;
  Choices Floats;
  /// What each guessed machine value stands for.
  llvm::DenseMap<const TermNode *, Term> StandsFor;
  llvm::DenseMap<const TermNode *, Term> Halves;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_PAIRING_H

//===- Choices.h - What the machine makes of float operations ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The source may leave a choice: to fuse a product, which expansion to use, any
// value for poison. So each of its floating-point operations is a variable,
// with a list of forms. The variable is defined, once, as the first machine
// value that is proved to equal one of them, and then replaces that value. If
// the machine has no such value, the variable is unfolded to a form. Samples
// and register numbers only suggest what to try.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_CHOICES_H
#define WAVESEL_VERIFY_CHECK_CHOICES_H

#include "verify/check/Prover.h"

namespace wavesel {

/// Steps that can be taken back.
class UndoLog {
public:
  void add(std::function<void()> Undo) { Steps.push_back(std::move(Undo)); }
  size_t mark() const { return Steps.size(); }
  void undo(size_t Mark) {
    for (; Steps.size() != Mark; Steps.pop_back())
      Steps.back()();
  }

private:
  std::vector<std::function<void()>> Steps;
};

class Choices {
public:
  Choices(Symbols &Table, Prover &Proofs, UndoLog &Log);

  /// A new machine value, with the source's variables for what they stand for.
  Term adopt(const Term &Machine);
  /// Tries to define \p Op, which is still open, as \p Machine or its negation.
  bool tryToMeet(Operation &Op, const Term &Machine);
  /// Defines \p Op without a proof.
  void define(Operation &Op, const Operation::Form &As,
              bool IsMachineValue = true);

  /// \p T with all definitions applied.
  Term resolve(const Term &T);
  /// The same, after defining the open operations of \p Source by their forms.
  /// With \p KeepsNaNs, a minimum or maximum quiets none of its operands.
  Term unfold(const Term &Source, unsigned Depth = 0, bool KeepsNaNs = false);
  /// \p Machine, with the calls of \p Source in place of those whose arguments
  /// are proved equal under \p Premise.
  Term align(const Term &Source, const Term &Machine, const Term &Premise);

  /// Whether the samples on which \p Premise holds leave them possibly equal.
  bool mayBeEqual(const Term &A, const Term &B, const Term &Premise);

private:
  Term meet(const Term &Machine);
  Term lookUpConversion(const Term &Machine);
  unsigned fingerprintOf(const Term &Call);
  Term lookUp(const Term &Machine);
  llvm::SmallVector<Operation *> candidatesFor(const Term &Machine);
  bool isProvedForm(const Operation &Op, const Term &Form, const Term &Machine);
  bool hasMachineCalls(const Term &T);

  Symbols &Table;
  Prover &Proofs;
  UndoLog &Log;
  /// The operations that have this form.
  llvm::DenseMap<const TermNode *,
                 llvm::SmallVector<std::pair<Operation *, llvm::StringRef>, 1>>
      ByForm;
  /// The operations that read each symbol.
  llvm::DenseMap<unsigned, llvm::SmallVector<Operation *, 2>> Users;
  /// The conversions of integers, by what they read on a few samples, and their
  /// function symbol.
  llvm::DenseMap<unsigned, llvm::SmallVector<Operation *, 1>> Conversions;
  const TermFunction *Conversion = nullptr;
  /// Machine values and their variables; and variables and their forms.
  llvm::DenseMap<const TermNode *, Term> Definitions;
  SymbolSet Unfolded;
  /// The calls that the machine has made, and the values already searched for.
  llvm::DenseSet<const TermNode *> Made, Tried;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_CHOICES_H

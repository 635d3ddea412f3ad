//===- Symbols.h - The variables of one function's proof --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both programs become terms over variables. A variable stands for the latest
// value, in one symbolic lane, of an input, a load, a phi or an operation that
// is no plain function of bits.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_SYMBOLS_H
#define WAVESEL_VERIFY_CHECK_SYMBOLS_H

#include "verify/decide/Variables.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

namespace wavesel {

enum class SymbolKind {
  /// A register on entry, a relocation, or a reading of the hardware.
  Input,
  Loaded,
  Phi,
  /// Another lane's copy of an input.
  OtherLane,
  /// Machine bits that may hold anything.
  Garbage,
  // A counterexample cannot choose the values of the kinds below.
  /// The result of an Operation.
  Computed,
  /// The result of a function that both programs have: see Symbols::shared.
  Shared,
  /// The result of a source operation that is not modelled.
  Opaque,
  MachineOpaque,
  /// Source bits that the selector may choose.
  Undefined,
  /// A value of which nothing is known, for the reason in its description.
  Unknown
};

using SymbolSet = VariableSet;

/// A floating-point operation of the source, which may leave the selector a
/// choice of results. See Choices.h.
struct Operation {
  struct Form {
    Term Value;
    /// The record of verify/isa/Expansions.cpp, if it is one.
    llvm::StringRef Expansion = "";
  };

  /// Its variables.
  Term Value;
  /// What it may equal. The first is its plain meaning.
  llvm::SmallVector<Form, 1> Forms;
  /// Terms of the result itself that equal it.
  llvm::SmallVector<Term, 0> Restatements;
  /// Where the result is poison, and so may be anything.
  Term Free = Term::boolean(false);
  /// Where only the first form is right; absent if that cannot be told.
  Term Ordinary;
  /// Any quiet NaN may then stand for another.
  bool GivesFloat = false;
  bool IgnoresSignOfZero = false;
  /// The result is no signaling NaN, and no denormal that the mode flushes.
  bool IsCanonical = false;
  /// A minimum or maximum. Its forms differ in the operands that are quieted.
  bool IsExtremum = false;
  /// A conversion of an integer.
  bool ReadsInteger = false;
  /// A half as a float. A mixed instruction reads its sign and its size apart.
  bool WidensHalf = false;

  /// What the machine has made it, once that is known.
  Form Chosen;
};

/// One use in the source of a function that both programs have.
struct SharedUse {
  llvm::SmallVector<Term, 3> Operands;
  /// What holds wherever the result matters.
  Term Premise, Result;
};

struct Symbol {
  bool isOpaque() const {
    return Kind == SymbolKind::Opaque || Kind == SymbolKind::MachineOpaque;
  }
  /// Whether an operation makes it of its inputs.
  bool isDerived() const {
    return Kind >= SymbolKind::Computed && Kind <= SymbolKind::MachineOpaque;
  }

  Term Variable;
  SymbolKind Kind;
  std::string Description;
  /// The source block that gives it a new value, if any.
  const llvm::MachineBasicBlock *Block = nullptr;
  /// What it is computed from.
  llvm::SmallVector<Term, 2> Inputs;
  /// Lanes that are active together may hold different values.
  bool Divergent = false;
  /// They never do, whatever the inputs.
  bool AlwaysUniform = false;
  /// Always true of it.
  Term Fact = Term::boolean(true);
  /// What a counterexample must also satisfy to be a real execution.
  Term Witness = Term::boolean(true);
  /// The inputs, loads and phis behind it, seen through derived symbols.
  SymbolSet Origins;
  /// Of a computed one.
  Operation *Op = nullptr;
  /// Why the machine is only assumed to have this value, if so.
  std::string Guess;
  /// Of an opaque value: the other program's value that it stands for.
  Term Partner;
  /// Of a loaded dword: the bytes that the source uses and the machine loads.
  uint8_t UsedBytes = 0, DeliveredBytes = 0;
  /// Of a dword that a plain load takes through a pointer.
  Term Address;
};

class Symbols : public Variables {
public:
  explicit Symbols(const llvm::MachineLoopInfo &Loops) : Loops(Loops) {}

  /// The symbol of that name and width, made on first use.
  Symbol &named(const llvm::Twine &Name, unsigned Width, SymbolKind Kind);
  /// A new symbol.
  Symbol &fresh(const llvm::Twine &Description, unsigned Width,
                SymbolKind Kind);
  /// The result of \p Operation on \p Inputs, one variable to a dword. The same
  /// operation on the same inputs gives the same variables.
  Term opaque(SymbolKind Kind, const llvm::Twine &Operation, unsigned Width,
              llvm::ArrayRef<Term> Inputs, const llvm::MachineBasicBlock *Block,
              bool Divergent);
  /// The variables for \p Op, which are those of an earlier one with its forms.
  Term computed(const llvm::Twine &Name, Operation Op,
                llvm::ArrayRef<Term> Inputs,
                const llvm::MachineBasicBlock *Block);

  /// The result in the source of a function that is not spelled out, such as a
  /// move between lanes. The machine gets it from operands that are proved
  /// equal.
  Term shared(const llvm::Twine &Name, unsigned Width,
              llvm::ArrayRef<Term> Operands, const Term &Premise,
              const llvm::MachineBasicBlock *Block, bool Divergent);
  llvm::ArrayRef<SharedUse> usesOf(llvm::StringRef Name) {
    return SharedUses[Name];
  }
  std::deque<Operation> &operations() { return Operations; }

  /// A suffix that makes an operation differ from every other.
  std::string uniqueSuffix() { return "#" + std::to_string(Suffixes++); }

  Symbol &operator[](unsigned Index) { return Table[Index]; }
  Symbol &of(const Term &Variable) { return Table[indexOf(Variable)]; }
  std::deque<Symbol> &all() { return Table; }

  Term factOf(unsigned Index, bool Brief) override;
  SymbolSet originsOf(const Term &T);
  /// The first symbol in \p T that \p Matches.
  const Symbol *find(const Term &T,
                     llvm::function_ref<bool(const Symbol &)> Matches);
  /// \p T with each symbol replaced by what \p Replacement gives, if valid.
  Term substitute(const Term &T,
                  llvm::function_ref<Term(Symbol &)> Replacement);

  /// Lanes leave \p Loop after different numbers of trips.
  void setDivergentExit(const llvm::MachineLoop *Loop) {
    DivergentLoops.insert(Loop);
  }
  bool isDivergent(const Term &T, const llvm::MachineBasicBlock *At);
  /// Makes each symbol with a divergent input divergent.
  void propagateDivergence();
  /// \p T as the lane called \p Lane has it, which is also at block \p At. A
  /// counterexample must make \p Reached true of that lane.
  Term inOtherLane(const Term &T, const llvm::MachineBasicBlock *At,
                   llvm::StringRef Lane, const Term &Reached);

private:
  void added(const Term &Variable) override;
  bool isDivergent(const Symbol &S, const llvm::MachineBasicBlock *At) const;

  const llvm::MachineLoopInfo &Loops;
  llvm::SmallPtrSet<const llvm::MachineLoop *, 4> DivergentLoops;
  std::deque<Symbol> Table;
  std::deque<Operation> Operations;
  llvm::StringMap<std::vector<SharedUse>> SharedUses;
  llvm::DenseMap<const TermNode *, Term> OpaqueResults;
  unsigned Suffixes = 0;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_SYMBOLS_H

//===- Symbols.h - The variables of one function's proof --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both programs become terms over variables. A variable stands for the latest
// value, in one symbolic lane, of an input, a load, a phi or an operation that
// is not modelled.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_SYMBOLS_H
#define WAVESEL_VERIFY_CHECK_SYMBOLS_H

#include "verify/smt/Term.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <deque>
#include <map>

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
  /// The result of a source operation that is not modelled.
  Opaque,
  MachineOpaque,
  /// Source bits that the selector may choose.
  Undefined,
  /// A value of which nothing is known, for the reason in its description.
  Unknown
};

using SymbolSet = llvm::SparseBitVector<>;

struct Symbol {
  bool isOpaque() const {
    return Kind == SymbolKind::Opaque || Kind == SymbolKind::MachineOpaque;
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
  /// The inputs, loads and phis behind it, seen through opaque operations.
  SymbolSet Origins;
  /// Of an opaque value: its place in the whole result of its operation.
  unsigned Low = 0, WholeWidth = 0;
  /// Of an opaque machine value: it is not what its register held in the
  /// source.
  bool IsSuspect = false;
  /// Of a division by a constant: its value, which only isQuotient looks into.
  Term Meaning;
  /// Of an opaque value: the other program's value that it stands for.
  Term Partner;
  /// Of a loaded dword: the bytes that the source uses and the machine loads.
  uint8_t UsedBytes = 0, DeliveredBytes = 0;
};

class Symbols {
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
  /// A suffix that makes an operation differ from every other.
  std::string uniqueSuffix() { return "#" + std::to_string(Suffixes++); }

  Symbol &operator[](unsigned Index) { return Table[Index]; }
  Symbol &of(const Term &Variable) { return Table[indexOf(Variable)]; }
  std::deque<Symbol> &all() { return Table; }

  const SymbolSet &in(const Term &T);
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
  unsigned indexOf(const Term &Variable);
  bool isDivergent(const Symbol &S, const llvm::MachineBasicBlock *At) const;

  const llvm::MachineLoopInfo &Loops;
  llvm::SmallPtrSet<const llvm::MachineLoop *, 4> DivergentLoops;
  std::deque<Symbol> Table;
  llvm::DenseMap<const TermNode *, unsigned> Indices;
  std::map<const TermNode *, SymbolSet> Contents;
  llvm::DenseMap<const TermNode *, Term> OpaqueResults;
  unsigned Suffixes = 0;
};

/// The operands of the conjunction \p T, oldest first.
llvm::SmallVector<Term> conjunctsOf(const Term &T);

/// \p T as a term and a constant added to it.
std::pair<Term, int64_t> splitConstant(const Term &T);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_SYMBOLS_H

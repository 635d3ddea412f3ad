//===- Matcher.h - Finding the rule that applies ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matching changes nothing; support/engine/RuleBuilder.h builds a match's
// result.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_MATCHER_H
#define WAVESEL_SUPPORT_ENGINE_MATCHER_H

#include "support/mir/Access.h"
#include "support/mir/Facts.h"

namespace wavesel {

class Uniformity;

/// A register, a constant, or neither for the absent register.
struct RuleValue {
  llvm::Register Reg;
  std::optional<uint64_t> Constant;
  /// The register that the matched instruction reads: Reg, or a copy of it.
  llvm::Register Read;

  static RuleValue constant(uint64_t Value) { return {{}, Value}; }
};

/// A View of td/Shapes.td with its operands.
struct ViewState {
  View Kind;
  llvm::SmallVector<RuleValue, 5> Operands;
};

struct Match {
  const Rule *Of = nullptr;
  const Pattern *Shape = nullptr;
  RuleValue Vars[MaxRuleVars];
  /// The assumptions that its guards relied on.
  EnumSet<Assumption> Assumed;
};

/// A rule whose pattern matched and that would have paid, but for a guard.
struct Refusal {
  const Rule *Of;
  const Guard *Failed;
  /// Each of these would let the guard hold.
  EnumSet<Assumption> HoldsUnder;
};

/// One piece of a split access.
struct Piece {
  const Rule *By;
  unsigned Offset, Bytes;
};
using Pieces = llvm::SmallVector<Piece, 4>;

class Matcher {
public:
  /// Before banks are chosen, \p Uniform says which values are scalar.
  explicit Matcher(const GCNTarget &T, Uniformity *Uniform = nullptr)
      : T(T), Known(T.MF), Uniform(Uniform), Assumed(T.Assumed) {}

  Facts &facts() { return Known; }

  /// Sets the instruction that later questions are about.
  void focus(const llvm::MachineInstr &MI, const AccessTraits &Traits = {});
  /// Collects refusals in \p List from now on, unless it is null.
  void recordRefusals(llvm::SmallVectorImpl<Refusal> *List) { Refusals = List; }

  /// The first rule of a stage that applies to the focused instruction's
  /// result.
  std::optional<Match> find(Stage In);
  /// The first rule of a stage that applies to \p State, among those whose
  /// result \p Usable accepts.
  std::optional<Match>
  find(Stage In, const ViewState &State,
       llvm::function_ref<bool(const Node &Emit)> Usable = nullptr);
  /// The Merge rule for a window of \p Bytes, if it applies to \p State.
  std::optional<Match> findMerge(unsigned Bytes, const ViewState &State);
  /// How \p On serves the focused access, or nothing if it cannot.
  Pieces split(Unit On);

  /// The value of a constant expression of \p M.
  uint64_t evaluate(const Node &N, Match &M);
  bool isScalar(llvm::Register Reg) const;
  const Uniformity *uniformity() const { return Uniform; }

private:
  class Domain;

  bool matchNode(const Node &N, const RuleValue &Value, Match &M) const;
  bool matchResult(const Node &N, llvm::Register Result, Match &M) const;
  bool matchView(const ViewState &State, Match &M);
  bool guardsHold(Match &M);
  void recordRefusal(Match M, llvm::ArrayRef<Guard> Guards) const;
  llvm::Register origin(llvm::Register Reg) const;
  const llvm::MachineInstr &definition(llvm::Register Reg) const;
  std::optional<uint64_t> constantBits(llvm::Register Reg) const;
  bool isAddress(llvm::Register Reg, unsigned Depth) const;

  const GCNTarget &T;
  Facts Known;
  Uniformity *Uniform;
  EnumSet<Assumption> Assumed;
  const llvm::MachineInstr *Focus = nullptr;
  AccessTraits Current;
  llvm::SmallVectorImpl<Refusal> *Refusals = nullptr;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_MATCHER_H

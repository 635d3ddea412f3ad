//===- Instance.h - A pattern over symbolic values --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_INSTANCE_H
#define WAVESEL_VERIFY_PROVE_INSTANCE_H

#include "verify/prove/Obligation.h"
#include <map>

namespace wavesel::prove {

/// A register or an immediate. None has no value.
struct Datum {
  /// In the lane that the proof follows, and in the wave's first active lane.
  Term Lane, Leader;
  Term Poison = Term::boolean(false);
  /// It has 64 bits until the operand that takes it gives it a width.
  bool IsImmediate = false;
  /// Whether it can be had in SGPRs. This matters only to a Select.
  Term InSgprs = Term::boolean(true);

  bool isNone() const { return !Lane.isValid(); }
  Datum withWidth(unsigned Bits) const {
    return {Lane.zextOrTrunc(Bits), Leader.zextOrTrunc(Bits), Poison, false,
            InSgprs};
  }
};

/// The bits that a matched G_ANYEXT is taken to add.
enum class Fill { Unknown, Zeros, Sign };

/// Calls \p Visit on \p Root and all below it.
void walk(const Node &Root, llvm::function_ref<void(const Node &)> Visit);
/// Calls \p Visit on each use of a word that proofs see.
void forEachWord(const Pattern &P,
                 llvm::function_ref<void(Word, const Node &)> Visit);

/// Whether the rounding or the flushing of floats bears on \p P.
bool dependsOnMode(const Pattern &P);

/// The solver's variables for a leaf, a fact about one, and a word of context.
std::string leafName(const Pattern &P, const Node &Leaf);
Term factVariable(const Pattern &P, Word W, unsigned Var, unsigned Bits = 1);
Term contextVariable(Word W);

/// Gives meaning to the nodes of one pattern. What that needs to be true goes
/// into the obligation's premise, and what it needs shown into its claims.
class Instance {
public:
  /// \p Absent has a bit for each Optional variable that is None.
  Instance(const Case &C, const Pattern &P, unsigned Absent, Obligation &O,
           Fill AnyExtension = Fill::Unknown)
      : C(C), P(P), O(O), Absent(Absent), AnyExtension(AnyExtension) {}

  /// Binds the variables under \p N.
  Datum match(const Node &N);
  /// Once all of the pattern is matched.
  void assumeGuards();
  Datum emit(const Node &N);

  /// The Domain of td/Vocabulary.h.
  using Value = Term;
  Term literal(int64_t V) { return Term::constant(64, V); }
  Term shl(const Term &A, const Term &B) { return wavesel::shl(A, B); }
  Term lshr(const Term &A, const Term &B) { return wavesel::lshr(A, B); }
  Term ashr(const Term &A, const Term &B) { return wavesel::ashr(A, B); }
  Term equal(const Term &A, const Term &B) { return eq(A, B).zext(64); }
  Term below(const Term &A, const Term &B) { return ult(A, B).zext(64); }
  Term less(const Term &A, const Term &B) { return slt(A, B).zext(64); }
  Term select(const Term &Condition, const Term &A, const Term &B);
  bool isKnown(const Term &V, bool Truth) {
    return V.isConstant() && V.isZero() != Truth;
  }
  Term constant(unsigned Var) { return Vars[Var].Lane.zextOrTrunc(64); }
  Term fact(Word W, unsigned Var);
  std::optional<unsigned> opcodeOf(unsigned Var) const;
  Term flag(const FlagInfo &F, unsigned Var) {
    return Vars[Var].isNone() ? literal(0)
                              : factVariable(P, F.Fact, Var).zext(64);
  }
  Term trait(Word W);
  const Processor &processor() const { return C.On.Proc; }
  const ChipInfo &limits() const { return C.Limits; }
  bool assumes(Assumption A) const { return C.Assumed.contains(A); }

  Term holds(Word W) { return !isZero(trait(W)); }
  /// Fixes a word about the access, which is otherwise a free variable.
  void fix(Word W, const Term &V) { Fixed[W] = V.zext(64); }
  void fix(Word W, uint64_t V) { Fixed[W] = literal(V); }

  const Case &C;
  const Pattern &P;
  Obligation &O;
  FloatMode Mode;
  /// Whether a generic instruction in SGPRs has its sources there.
  bool HasBanks = false;
  /// If the pattern's root is a vector, the bits of its elements that are
  /// poison.
  Term FreeBits;

  /// The matched 64-bit pointer adds that may be marked inbounds.
  struct MarkedAdd {
    Term IsInBounds, Base, Sum;
  };
  llvm::SmallVector<MarkedAdd, 2> MarkedAdds;

private:
  Datum leaf(const Node &N);
  Datum matchGeneric(const Node &N);
  Datum generic(const Node &N, llvm::MutableArrayRef<Datum> Operands);
  Datum lanewise(const Node &N, llvm::ArrayRef<Datum> Operands);
  Term anyExtend(const Term &V, unsigned Bits);
  Datum refuse(const Node &N, const llvm::Twine &Reason);

  // In Machine.cpp.
  Datum machine(const Node &N);
  Term scc(const Node &N);
  Datum onMasks(const Node &N);
  void requireModifiers(const Node &N,
                        llvm::ArrayRef<std::optional<int64_t>> Immediates);
  Datum source(const Node &N, unsigned Bits, bool IsScalar);
  Term relocation(const Node &N, const Term &Place, unsigned Distance);
  Datum pcRelative(const Node &N);

  unsigned Absent;
  Fill AnyExtension;
  unsigned NumFrozen = 0, NumFlags = 0;
  Datum Vars[MaxRuleVars];
  /// The node that first bound each variable.
  const Node *Binders[MaxRuleVars] = {};
  std::map<Word, Term> Fixed;
};

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_INSTANCE_H

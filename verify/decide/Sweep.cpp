//===- Sweep.cpp - Merging the equal parts of a claim ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/decide/Decider.h"

using namespace llvm;
using namespace wavesel;

/// Rewrites a claim's machine side, from the leaves up, into those values of
/// its source side that it can show to be the same.
class Decider::Sweeper : public TermRewriter {
public:
  Sweeper(Decider &P, const Claim &C, Method Strongest)
      : P(P), C(C), Strongest(Strongest) {
    SmallVector<Term> Halves;
    forEachNode(C.Source, [&](const TermNode &Node) {
      Own.insert(&Node);
      Term T(&Node);
      ByClass.try_emplace({P.Plain.classOf(T), Node.Width}, T);
      // The machine computes a wide value a register at a time.
      if (Node.Width == 64 && computes(Node))
        Halves.append({T.trunc(32), T.extract(32, 32)});
      if (Node.Width == 64 && Node.Op == TermOp::Mul)
        for (const Term &Factor : Node.Operands)
          for (const Term &Half : {Factor.trunc(32), Factor.extract(32, 32)})
            if (Strongest != Method::Algebra && Half.op() > TermOp::Variable)
              BySamples[signature(Half)].push_back(Half);
      if (Strongest != Method::Algebra)
        BySamples[signature(T)].push_back(T);
    });
    for (const Term &Half : Halves)
      ByClass.try_emplace({P.Plain.classOf(Half), 32}, Half);
  }

private:
  uint64_t signature(const Term &T) {
    hash_code Hash = hash_value(T.width());
    for (unsigned Index = 0; Index != Samples::Tame; ++Index)
      Hash = hash_combine(Hash, P.Sampled.of(T, Index));
    return size_t(Hash) >> 1;
  }

  /// Whether the two agree only because no sample makes either change.
  bool isChance(const Term &A, const Term &B) {
    auto Agree = [&](const Term &X, const Term &Y) {
      return X.width() == Y.width() &&
             P.Sampled.agreement(X, Y) == Samples::Count;
    };
    return Agree(A, P.Sampled.of(A, 0)) &&
           (A.op() != B.op() || A.op() <= TermOp::Variable ||
            !Agree(A.operand(0), B.operand(0)));
  }

  /// Whether \p T may choose a value of which \p Candidate has no part, as a
  /// masked load does that the samples have masked off.
  bool choosesOther(const Term &Candidate, const Term &T) {
    return T.op() == TermOp::Ite && T.operand(2).isConstant() &&
           !T.operand(1).isConstant() &&
           !P.Table.in(Candidate).intersects(P.Table.in(T.operand(1)));
  }

  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    Term T = rebuild(Node, Operands);
    if (T.isConstant() || Own.contains(T.node()))
      return T;
    if (Term Same = ByClass.lookup({P.Plain.classOf(T), T.width()});
        Same.isValid())
      return Same;
    // A field of a register that is half of a wide value.
    if (T.op() == TermOp::Extract && T.operand(0).width() == 64 &&
        T.node()->Low % 32 + T.width() <= 32) {
      const unsigned Low = T.node()->Low;
      if (Term Half = ByClass.lookup(
              {P.Plain.classOf(T.operand(0).extract(Low & 32, 32)), 32});
          Half.isValid())
        return Half.extract(Low % 32, T.width());
    }
    if (BySamples.empty())
      return T;
    for (const Term &Candidate : BySamples.lookup(signature(T))) {
      unsigned Agreement = P.Sampled.agreement(Candidate, T);
      // Narrow values agree by chance.
      bool MayBeIdentity = Agreement == Samples::Count;
      if (Strongest < (MayBeIdentity ? Method::Identity : Method::Premises) ||
          (T.width() < 8 &&
           (!MayBeIdentity || P.Table.in(T) != P.Table.in(Candidate) ||
            isChance(Candidate, T))) ||
          !P.Table.in(T).intersects(P.Table.in(Candidate)) ||
          choosesOther(Candidate, T) || Candidate.isSame(C.Source) ||
          Failures == MaxFailures)
        continue;
      if (Strongest == Method::Identity
              ? P.isIdentity(Candidate, T)
              : P.holdsAbstractly({Candidate, T, C.Premises}, LemmaEffort))
        return Candidate;
      ++Failures;
    }
    return T;
  }

  static constexpr unsigned MaxFailures = 12;
  Decider &P;
  const Claim &C;
  Method Strongest;
  unsigned Failures = 0;
  DenseSet<const TermNode *> Own;
  DenseMap<std::pair<unsigned, unsigned>, Term> ByClass;
  DenseMap<uint64_t, SmallVector<Term, 1>> BySamples;
};

bool Decider::sweep(Claim &C, Method Strongest) {
  const Term Before =
      std::exchange(C.Machine, Sweeper(*this, C, Strongest).rewrite(C.Machine));
  return !Before.isSame(C.Machine);
}

/// Whether the parts of \p A and \p B that they do not share are few, and free
/// of products.
static bool areClose(const Term &A, const Term &B) {
  // A choice or a condition is far easier than arithmetic.
  constexpr unsigned Arithmetic = 8, MaxWeight = 96 * Arithmetic;
  // The newest node first, so that all its users have been met. Its bits say
  // which sides have it.
  auto IsNewer = [](const TermNode *X, const TermNode *Y) {
    return X->Id > Y->Id;
  };
  std::map<const TermNode *, unsigned, decltype(IsNewer)> Open(IsNewer);
  auto Add = [&](const Term &T, unsigned Side) {
    if (T.node())
      Open[T.node()] |= Side;
  };
  Add(A, 1);
  Add(B, 2);
  for (unsigned Weight = 0; !Open.empty(); Open.erase(Open.begin())) {
    const auto [Node, Sides] = *Open.begin();
    if (Sides == 3)
      continue;
    Weight += Node->Op == TermOp::Ite || Node->Width == 1 ? 1 : Arithmetic;
    if (Weight > MaxWeight || isNonlinear(*Node))
      return false;
    for (const Term &Operand : Node->Operands)
      Add(Operand, Sides);
  }
  return true;
}

bool Decider::readilyEqual(const Term &Source, const Term &Machine) {
  return Table.in(Machine).contains(Table.in(Source)) &&
         Sampled.agreement(Source, Machine) == Samples::Count &&
         (Plain.provesEqual(Source, Machine) ||
          (areClose(Source, Machine) && isIdentity(Source, Machine)));
}

bool Decider::isIdentity(const Term &Source, const Term &Machine) {
  auto [It, IsNew] = Identities.try_emplace(eq(Source, Machine).node());
  if (IsNew)
    It->second = holdsAbstractly({Source, Machine, {}}, LemmaEffort);
  return It->second;
}

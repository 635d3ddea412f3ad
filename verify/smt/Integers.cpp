//===- Integers.cpp - Bit-vectors as linear integer arithmetic ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Addresses are sums, fields and comparisons. Over the integers those are
// linear, with one more unknown for each place where a sum may wrap. The other
// operations become functions of which only bounds are known, so every solution
// of the formula is a solution here, but not the reverse.
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Z3.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/ScopedPrinter.h"
#include <map>
#include <set>

using namespace llvm;
using namespace wavesel;

using Integer = DynamicAPInt;

constexpr unsigned MaxSubstitutions = 48;

static Integer toInteger(const APInt &Unsigned) {
  return Integer(Unsigned.zextOrTrunc(Unsigned.getActiveBits() + 1));
}

static Integer powerOf2(unsigned Exponent) {
  return toInteger(APInt::getOneBitSet(Exponent + 1, Exponent));
}

namespace {
/// A constant plus multiples of unknowns, which are numbered.
struct Sum {
  Sum() = default;
  Sum(const Integer &Constant) : Constant(Constant) {}

  Sum &add(const Sum &Other, const Integer &Times) {
    Constant += Other.Constant * Times;
    for (const auto &[Unknown, Factor] : Other.Factors)
      if ((Factors[Unknown] += Factor * Times) == 0)
        Factors.erase(Unknown);
    return *this;
  }
  Sum operator+(const Sum &Other) const {
    return Sum(*this).add(Other, Integer(1));
  }
  Sum operator-(const Sum &Other) const {
    return Sum(*this).add(Other, Integer(-1));
  }
  Sum operator*(const Integer &Times) const { return Sum().add(*this, Times); }
  bool operator==(const Sum &Other) const {
    return Constant == Other.Constant && Factors == Other.Factors;
  }

  Integer Constant;
  std::map<unsigned, Integer> Factors;
};

struct Bounds {
  Integer Min, Max;
};

class IntegerTranslation {
public:
  explicit IntegerTranslation(const Term &Formula);
  Model read(Z3_model Z3Model);

  Z3_context Z3 = contextForQuery();
  Z3_ast Root;

private:
  Z3_ast numeral(const Integer &Value) {
    return Z3_mk_numeral(Z3, to_string(Value).c_str(), Int);
  }
  Z3_ast all(ArrayRef<Z3_ast> Parts) {
    return Z3_mk_and(Z3, Parts.size(), Parts.data());
  }
  Z3_ast express(const Sum &S);
  Z3_ast atMost(const Sum &A, const Sum &B);
  Z3_ast equal(const Sum &A, const Sum &B) {
    return all({atMost(A, B), atMost(B, A)});
  }

  /// \p A and \p B are values of a function that never falls.
  void growTogether(Z3_ast IfAtMost, Z3_ast IfAtLeast, const Sum &A,
                    const Sum &B) {
    Facts.push_back(Z3_mk_implies(Z3, IfAtMost, atMost(A, B)));
    Facts.push_back(Z3_mk_implies(Z3, IfAtLeast, atMost(B, A)));
  }

  Bounds boundsOf(const Sum &S) const;
  Integer greatest(Sum S) const;
  Bounds tightBoundsOf(const Sum &S) const {
    return {-greatest(Sum() - S), greatest(S)};
  }
  /// \p Definition is null for a new variable.
  Sum unknown(const Bounds &Range, Z3_ast Definition = nullptr);
  Sum quotient(const Sum &S, unsigned Bits);
  Sum remainder(const Sum &S, unsigned Bits) {
    return S - quotient(S, Bits) * powerOf2(Bits);
  }

  /// A sum that equals \p T modulo 2^width.
  Sum residue(const Term &T);
  Sum value(const Term &T) { return remainder(residue(T), T.width()); }
  Sum signedValue(const Term &T) {
    const Integer Half = powerOf2(T.width() - 1);
    return remainder(residue(T) + Half, T.width()) - Half;
  }
  Z3_ast truth(const Term &T);

  Sum variable(const TermNode &Node);
  Sum function(const Twine &Name, const TermNode &Node);
  Sum commonBits(const TermNode &Node);
  Sum product(const Sum &A, const Sum &B);
  Sum productOfDwords(const Term &A, const Term &B);
  Sum arithmetic(const TermNode &Node);
  Z3_ast congruent(const Sum &S, const Term &T);
  /// Null if \p Node is no operation on conditions and no comparison.
  Z3_ast logic(const TermNode &Node);

  Z3_sort Int = Z3_mk_int_sort(Z3);
  std::vector<std::pair<Z3_ast, Bounds>> Unknowns;
  std::vector<Z3_ast> Facts;
  /// For each variable, the bits at which the formula cuts it.
  MapVector<const TermNode *, std::set<unsigned>> Cuts;
  DenseMap<const TermNode *, Sum> Residues;
  DenseMap<const TermNode *, Z3_ast> Truths;
  DenseMap<std::pair<Z3_ast, unsigned>, Sum> Quotients;
  /// By the exponent of the divisor: each dividend, and its quotient.
  std::map<unsigned, std::vector<std::pair<Sum, Sum>>> WideQuotients;
  std::vector<std::array<Sum, 3>> Products;
  /// Only then are Divisions kept: the dividend and the divisor of each unknown
  /// that is a quotient.
  const bool HasLongProduct;
  std::map<unsigned, std::pair<Sum, Integer>> Divisions;
};
} // namespace

Z3_ast IntegerTranslation::express(const Sum &S) {
  SmallVector<Z3_ast> Parts;
  for (const auto &[Index, Factor] : S.Factors) {
    Z3_ast Both[] = {numeral(Factor), Unknowns[Index].first};
    Parts.push_back(Factor == 1 ? Both[1] : Z3_mk_mul(Z3, 2, Both));
  }
  if (Parts.empty() || S.Constant != 0)
    Parts.push_back(numeral(S.Constant));
  return Parts.size() == 1 ? Parts[0]
                           : Z3_mk_add(Z3, Parts.size(), Parts.data());
}

Bounds IntegerTranslation::boundsOf(const Sum &S) const {
  Bounds Total = {S.Constant, S.Constant};
  for (const auto &[Index, Factor] : S.Factors) {
    const Bounds &Own = Unknowns[Index].second;
    Total.Min += Factor * (Factor < 0 ? Own.Max : Own.Min);
    Total.Max += Factor * (Factor < 0 ? Own.Min : Own.Max);
  }
  return Total;
}

/// An upper bound, in which each quotient stands for its dividend, the latest
/// first. The carries of a long multiplication so cancel.
Integer IntegerTranslation::greatest(Sum S) const {
  Integer Best = boundsOf(S).Max, Scale(1);
  unsigned Steps = 0;
  for (const auto &[Index, Division] : reverse(Divisions)) {
    const auto Found = S.Factors.find(Index);
    if (Found == S.Factors.end())
      continue;
    const auto &[Dividend, Divisor] = Division;
    const Integer Factor = Found->second, Common = gcd(abs(Factor), Divisor);
    S.Factors.erase(Found);
    S = (S * (Divisor / Common))
            .add(Factor < 0 ? Dividend - (Divisor - 1) : Dividend,
                 Factor / Common);
    Scale *= Divisor / Common;
    Best = std::min(Best, floorDiv(boundsOf(S).Max, Scale));
    if (++Steps == MaxSubstitutions)
      break;
  }
  return Best;
}

Z3_ast IntegerTranslation::atMost(const Sum &A, const Sum &B) {
  const Sum Excess = A - B;
  const Bounds Range = boundsOf(Excess);
  if (Range.Max <= 0 || Range.Min > 0)
    return Range.Max <= 0 ? Z3_mk_true(Z3) : Z3_mk_false(Z3);
  return Z3_mk_le(Z3, express(Excess - Excess.Constant),
                  numeral(-Excess.Constant));
}

Sum IntegerTranslation::unknown(const Bounds &Range, Z3_ast Definition) {
  Z3_ast Ast = Definition ? Definition : Z3_mk_fresh_const(Z3, "v", Int);
  Facts.push_back(Z3_mk_ge(Z3, Ast, numeral(Range.Min)));
  Facts.push_back(Z3_mk_le(Z3, Ast, numeral(Range.Max)));
  Sum S;
  S.Factors[Unknowns.size()] = 1;
  Unknowns.emplace_back(Ast, Range);
  return S;
}

/// \p S / 2^Bits, rounded down.
Sum IntegerTranslation::quotient(const Sum &S, unsigned Bits) {
  const Integer Divisor = powerOf2(Bits);
  Sum Whole = floorDiv(S.Constant, Divisor), Rest = mod(S.Constant, Divisor);
  for (const auto &[Index, Factor] : S.Factors)
    if (Factor % Divisor == 0)
      Whole.Factors[Index] = Factor / Divisor;
    else
      Rest.Factors[Index] = Factor;

  auto Divide = [&](const Bounds &Range) {
    return Bounds{floorDiv(Range.Min, Divisor), floorDiv(Range.Max, Divisor)};
  };
  const Bounds Possible = Divide(tightBoundsOf(Rest));
  if (Possible.Min == Possible.Max)
    return Whole + Possible.Min;
  if (HasLongProduct)
    if (const Bounds Total = Divide(tightBoundsOf(S)); Total.Min == Total.Max)
      return Total.Min;
  auto [Known, IsNew] = Quotients.try_emplace({express(Rest), Bits});
  if (IsNew) {
    if (HasLongProduct)
      Divisions[Unknowns.size()] = {Rest, Divisor};
    Known->second = unknown(Possible);
    const Sum Left = Rest - Known->second * Divisor;
    Facts.push_back(atMost(Sum(), Left));
    Facts.push_back(atMost(Left, Divisor - 1));
    // Z3 would search a wide range for this, one value at a time.
    if (Possible.Max - Possible.Min > 16) {
      for (const auto &[Dividend, Other] : WideQuotients[Bits])
        growTogether(atMost(Rest, Dividend), atMost(Dividend, Rest),
                     Known->second, Other);
      WideQuotients[Bits].emplace_back(Rest, Known->second);
    }
  }
  return Whole + Known->second;
}

Sum IntegerTranslation::residue(const Term &T) {
  if (T.isConstant())
    return toInteger(T.value());
  if (auto Known = Residues.find(T.node()); Known != Residues.end())
    return Known->second;
  Sum Bit = unknown({Integer(0), Integer(1)});
  Facts.push_back(Z3_mk_eq(Z3, Truths.at(T.node()), atMost(Integer(1), Bit)));
  return Residues[T.node()] = Bit;
}

Z3_ast IntegerTranslation::truth(const Term &T) {
  Z3_ast Known = T.node() ? Truths.lookup(T.node()) : nullptr;
  return Known ? Known : atMost(Integer(1), value(T));
}

/// One unknown for each field.
Sum IntegerTranslation::variable(const TermNode &Node) {
  std::set<unsigned> &Ends = Cuts[&Node];
  Ends.insert(Node.Width);
  Sum Whole;
  unsigned Low = 0;
  for (unsigned End : Ends)
    if (End != Low) {
      Whole.add(unknown({Integer(0), powerOf2(End - Low) - 1}), powerOf2(Low));
      Low = End;
    }
  return Whole;
}

Sum IntegerTranslation::function(const Twine &Name, const TermNode &Node) {
  std::string Signature = utostr(Node.Width);
  SmallVector<Z3_ast> Arguments;
  for (const Term &T : Node.Operands) {
    Signature += " " + utostr(T.width());
    Arguments.push_back(express(value(T)));
  }
  const SmallVector<Z3_sort> Sorts(Arguments.size(), Int);
  Z3_func_decl Declaration = Z3_mk_func_decl(
      Z3, Z3_mk_string_symbol(Z3, (Signature + Name).str().c_str()),
      Sorts.size(), Sorts.data(), Int);
  return unknown(
      {Integer(0), powerOf2(Node.Width) - 1},
      Z3_mk_app(Z3, Declaration, Arguments.size(), Arguments.data()));
}

/// The bitwise and of the operands.
Sum IntegerTranslation::commonBits(const TermNode &Node) {
  const Sum A = value(Node.Operands[0]), B = value(Node.Operands[1]);
  Sum Common = function(":and", Node);
  Facts.push_back(all({atMost(Common, A), atMost(Common, B),
                       atMost(A + B - Common, powerOf2(Node.Width) - 1)}));
  return Common;
}

/// Of a product of two values, it is known only that it grows with both.
Sum IntegerTranslation::product(const Sum &A, const Sum &B) {
  if (A.Factors.empty() || B.Factors.empty())
    return A.Factors.empty() ? B * A.Constant : A * B.Constant;
  for (const auto &[X, Y, Known] : Products)
    if ((X == A && Y == B) || (X == B && Y == A))
      return Known;
  Sum Product = unknown({Integer(0), boundsOf(A).Max * boundsOf(B).Max});
  for (const auto &[X, Y, Other] : Products)
    for (auto [P, Q] : {std::pair(&X, &Y), std::pair(&Y, &X)})
      growTogether(all({atMost(A, *P), atMost(B, *Q)}),
                   all({atMost(*P, A), atMost(*Q, B)}), Product, Other);
  Products.push_back({A, B, Product});
  return Product;
}

/// Long multiplication, which has the products that a machine makes.
Sum IntegerTranslation::productOfDwords(const Term &A, const Term &B) {
  auto Dword = [&](const Term &T, unsigned Low) {
    return remainder(quotient(residue(T), Low), 32);
  };
  Sum Total;
  for (unsigned Left = 0; Left < A.width(); Left += 32)
    for (unsigned Right = 0; Left + Right < A.width(); Right += 32)
      Total.add(product(Dword(A, Left), Dword(B, Right)),
                powerOf2(Left + Right));
  return Total;
}

Sum IntegerTranslation::arithmetic(const TermNode &Node) {
  ArrayRef<Term> Ops = Node.Operands;
  switch (Node.Op) {
  case TermOp::Variable:
    return variable(Node);
  case TermOp::Apply:
    return function(":apply " + toHex(Node.Name), Node);
  case TermOp::Not:
    return Sum(powerOf2(Node.Width) - 1) - residue(Ops[0]);
  case TermOp::And:
    return commonBits(Node);
  case TermOp::Or:
  case TermOp::Xor:
    return (value(Ops[0]) + value(Ops[1]))
        .add(commonBits(Node), Integer(Node.Op == TermOp::Or ? -1 : -2));
  case TermOp::Add:
    return residue(Ops[0]) + residue(Ops[1]);
  case TermOp::Sub:
    return residue(Ops[0]) - residue(Ops[1]);
  case TermOp::Mul:
    if (Ops[1].isConstant())
      return residue(Ops[0]) * toInteger(Ops[1].value());
    return Node.Width > 64 ? productOfDwords(Ops[0], Ops[1])
                           : product(value(Ops[0]), value(Ops[1]));
  case TermOp::Ite: {
    const Sum Then = value(Ops[1]), Else = value(Ops[2]);
    const Bounds A = boundsOf(Then), B = boundsOf(Else);
    Sum Chosen = unknown({std::min(A.Min, B.Min), std::max(A.Max, B.Max)});
    Facts.push_back(
        Z3_mk_ite(Z3, truth(Ops[0]), equal(Chosen, Then), equal(Chosen, Else)));
    return Chosen;
  }
  case TermOp::Extract:
    return quotient(residue(Ops[0]), Node.Low);
  case TermOp::Concat:
    return value(Ops[1]).add(residue(Ops[0]), powerOf2(Ops[1].width()));
  case TermOp::SExt:
    return signedValue(Ops[0]);
  default:
    return function(":" + utostr(static_cast<unsigned>(Node.Op)), Node);
  }
}

/// That \p S equals \p T modulo 2^width.
Z3_ast IntegerTranslation::congruent(const Sum &S, const Term &T) {
  // Each register of a long product has a chain of carries of its own.
  if (HasLongProduct && T.op() == TermOp::Concat)
    return all({congruent(S, T.operand(1)),
                congruent(quotient(S, T.operand(1).width()), T.operand(0))});
  // What the sides share cancels before anything can wrap.
  const Sum Left = remainder(S - residue(T), T.width());
  return greatest(Left) <= 0 ? Z3_mk_true(Z3) : atMost(Left, Sum());
}

Z3_ast IntegerTranslation::logic(const TermNode &Node) {
  ArrayRef<Term> Ops = Node.Operands;
  if (Node.Width != 1)
    return nullptr;
  switch (Node.Op) {
  case TermOp::Not:
    return Z3_mk_not(Z3, truth(Ops[0]));
  case TermOp::And:
    return all({truth(Ops[0]), truth(Ops[1])});
  case TermOp::Or:
    return Z3_mk_implies(Z3, Z3_mk_not(Z3, truth(Ops[0])), truth(Ops[1]));
  case TermOp::Xor:
    return Z3_mk_xor(Z3, truth(Ops[0]), truth(Ops[1]));
  case TermOp::Ite:
    return Z3_mk_ite(Z3, truth(Ops[0]), truth(Ops[1]), truth(Ops[2]));
  case TermOp::Eq:
    if (Ops[1].isConstant())
      return equal(value(Ops[0]), value(Ops[1]));
    return Ops[0].op() == TermOp::Concat && HasLongProduct
               ? congruent(residue(Ops[1]), Ops[0])
               : congruent(residue(Ops[0]), Ops[1]);
  case TermOp::Ult:
    return atMost(value(Ops[0]) + Integer(1), value(Ops[1]));
  case TermOp::Slt:
    return atMost(signedValue(Ops[0]) + Integer(1), signedValue(Ops[1]));
  default:
    return nullptr;
  }
}

IntegerTranslation::IntegerTranslation(const Term &Formula)
    : HasLongProduct(hasLongProduct(Formula)) {
  forEachNode(Formula, [&](const TermNode &Node) {
    if (Node.Op == TermOp::Extract && Node.Operands[0].op() == TermOp::Variable)
      Cuts[Node.Operands[0].node()].insert({Node.Low, Node.Low + Node.Width});
  });
  forEachNode(Formula, [&](const TermNode &Node) {
    if (Z3_ast Condition = logic(Node))
      Truths.try_emplace(&Node, Condition);
    else
      Residues.try_emplace(&Node, arithmetic(Node));
  });
  Facts.push_back(truth(Formula));
  Root = all(Facts);
}

Model IntegerTranslation::read(Z3_model Z3Model) {
  Model Values;
  for (const TermNode *Variable : make_first_range(Cuts)) {
    Z3_ast Value;
    if (Z3_model_eval(Z3, Z3Model, express(Residues[Variable]),
                      /*model_completion=*/true, &Value))
      Values.set(Term(Variable),
                 APInt(Variable->Width, Z3_get_numeral_string(Z3, Value), 10));
  }
  return Values;
}

bool wavesel::hasLongProduct(const Term &Formula) {
  bool Found = false;
  forEachNode(Formula, [&](const TermNode &Node) {
    Found |= Node.Op == TermOp::Mul && Node.Width > 64;
  });
  return Found;
}

Solution wavesel::solveOverIntegers(const Term &Formula, unsigned Effort) {
  if (Formula.isConstant())
    return {Formula.isTrue() ? Satisfiable::Yes : Satisfiable::No, {}};
  IntegerTranslation Query(Formula);
  // Z3's older simplex is several times quicker on coefficients of 64 bits.
  return runSolver(Query.Z3, Z3_mk_simple_solver(Query.Z3),
                   {{"rlimit", Effort}, {"arith.solver", 2}, {"relevancy", 0}},
                   Query.Root, Formula,
                   [&](Z3_model M) { return Query.read(M); });
}

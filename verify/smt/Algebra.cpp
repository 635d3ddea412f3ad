//===- Algebra.cpp - Terms as integer polynomials -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Algebra.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace wavesel;

using Int = __int128;

/// Wider terms are atoms, which keeps coefficients inside Int.
static constexpr unsigned MaxWidth = 96;
/// Larger polynomials become atoms.
static constexpr unsigned MaxMonomials = 256;

static Int powerOfTwo(unsigned Exponent) { return Int(1) << Exponent; }

/// A kind of atom: an operation, and its width if the value depends on that.
static unsigned kindOf(TermOp Op, unsigned Width = 0) {
  return static_cast<unsigned>(Op) | Width << 8;
}

/// Of a value and its complement, this holds of exactly one, unless constant.
template <typename Value> static bool isNegated(const Value &V) {
  auto First = find_if(V.P, [](const auto &Part) { return Part.first != 0; });
  return First != V.P.end() && First->second < 0;
}

Algebra::Value Algebra::operation(unsigned Kind, ArrayRef<Value> Operands,
                                  Range Bounds) {
  std::vector<unsigned> Key{Kind};
  Atom New{Bounds, {}};
  for (const Value &V : Operands) {
    Key.push_back(number(V.P));
    New.Operands.push_back(V.P);
  }
  return atom(std::move(Key), std::move(New));
}

Algebra::Value Algebra::whole(const TermNode &Node) {
  Overflowed = false;
  return atom({kindOf(TermOp::Variable), Node.Id},
              {{0, powerOfTwo(Node.Width) - 1}, {}, 0, &Node});
}

Algebra::Value Algebra::product(const Value &A, const Value &B,
                                unsigned Width) {
  Int Limit = powerOfTwo(Width), Largest;
  bool Fits = !__builtin_mul_overflow(A.Bounds.High, B.Bounds.High, &Largest) &&
              Largest < Limit;
  Value Left = Fits ? A : reduce(A.P, Width),
        Right = Fits ? B : reduce(B.P, Width);
  if (Left.P.size() * Right.P.size() <= MaxMonomials) {
    Value Product = multiply(Left, Right);
    return wrap(Fits ? Product : reduce(Product.P, Width), Width);
  }
  bool InOrder = A.P < B.P;
  return operation(kindOf(TermOp::Mul, Width),
                   {InOrder ? A : B, InOrder ? B : A}, {0, Limit - 1});
}

Algebra::Value Algebra::bitwise(TermOp Op, const Value &A, const Value &B,
                                unsigned Width) {
  // The machine does it a register at a time.
  if (Width > 32)
    return add(bitwise(Op, wrap(A, 32), wrap(B, 32), 32),
               bitwise(Op, floor(A, 32), floor(B, 32), Width - 32),
               powerOfTwo(32));
  Value Ones = constant(powerOfTwo(Width) - 1);
  Int Span = NextPowerOf2(std::max(A.Bounds.High, B.Bounds.High)) - 1;
  auto AtMost = [](Value V, Int High) {
    V.Bounds = {std::max<Int>(V.Bounds.Low, 0), std::min(V.Bounds.High, High)};
    return V;
  };
  if (Op == TermOp::Or)
    return AtMost(add(add(A, B), bitwise(TermOp::And, A, B, Width), -1), Span);

  bool IsAnd = Op == TermOp::And;
  Int High = IsAnd ? std::min(A.Bounds.High, B.Bounds.High) : Span;
  for (auto [X, Y] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    if (X->P.empty())
      return IsAnd ? *X : *Y;
    if (X->P == Ones.P)
      return IsAnd ? *Y : add(Ones, *Y, -1);
    if (isNegated(*X))
      return AtMost(
          add(IsAnd ? *Y : Ones, bitwise(Op, add(Ones, *X, -1), *Y, Width), -1),
          High);
  }
  bool InOrder = A.P < B.P;
  return operation(kindOf(Op), {InOrder ? A : B, InOrder ? B : A}, {0, High});
}

Algebra::Value Algebra::choice(const Value &Condition, const Value &A,
                               const Value &B, unsigned Width) {
  if (Condition.Bounds.Low == Condition.Bounds.High || A.P == B.P)
    return Condition.Bounds.Low ? A : B;
  if (isNegated(Condition))
    return choice(add(constant(1), Condition, -1), B, A, Width);
  if (Width > 32)
    return add(choice(Condition, wrap(A, 32), wrap(B, 32), 32),
               choice(Condition, floor(A, 32), floor(B, 32), Width - 32),
               powerOfTwo(32));
  if (A.Bounds.Low == A.Bounds.High && B.Bounds.Low == B.Bounds.High)
    return add(B, Condition, A.Bounds.Low - B.Bounds.Low);
  return operation(kindOf(TermOp::Ite), {Condition, A, B},
                   {std::min(A.Bounds.Low, B.Bounds.Low),
                    std::max(A.Bounds.High, B.Bounds.High)});
}

Algebra::Value Algebra::equality(const Value &A, const Value &B,
                                 unsigned Width) {
  Value Difference = add(A, B, -1);
  if (Difference.Bounds.Low > 0 || Difference.Bounds.High < 0)
    return constant(0);
  Difference = reduce(Difference.P, Width);
  if (Difference.P.empty())
    return constant(1);
  if (isNegated(Difference))
    Difference = reduce(combine({}, Difference.P, -1), Width);
  return operation(kindOf(TermOp::Eq, Width), Difference, {0, 1});
}

/// A minimum or maximum, which does not depend on the order of its operands.
std::optional<Algebra::Value> Algebra::extremum(const TermNode &Node) {
  const Term &Test = Node.Operands[0];
  if (Test.op() != TermOp::Ult && Test.op() != TermOp::Slt)
    return std::nullopt;
  auto Chooses = [&](unsigned Then, unsigned Else) {
    return Node.Operands[1].isSame(Test.operand(Then)) &&
           Node.Operands[2].isSame(Test.operand(Else));
  };
  if (!Chooses(0, 1) && !Chooses(1, 0))
    return std::nullopt;
  auto Read = [&](const Term &T) {
    return Test.op() == TermOp::Slt ? signedValueOf(T) : valueOf(T);
  };
  Value A = Read(Test.operand(0)), B = Read(Test.operand(1));
  if (B.P < A.P)
    std::swap(A, B);
  auto Pick = [IsMin = Chooses(0, 1)](Int X, Int Y) {
    return IsMin ? std::min(X, Y) : std::max(X, Y);
  };
  return wrap(operation(kindOf(TermOp::Ite, Chooses(0, 1) ? 1 : 2), {A, B},
                        {Pick(A.Bounds.Low, B.Bounds.Low),
                         Pick(A.Bounds.High, B.Bounds.High)}),
              Node.Width);
}

Algebra::Value Algebra::signedValueOf(const Term &T, unsigned Depth) {
  Int Half = powerOfTwo(T.width() - 1);
  if (T.op() == TermOp::SExt)
    return signedValueOf(T.operand(0), Depth);
  if (T.op() == TermOp::Concat)
    return add(valueOf(T.operand(1)), signedValueOf(T.operand(0), Depth),
               powerOfTwo(T.operand(1).width()));
  // The wide side of a no-signed-wrap premise.
  if (!Depth && is_contained({TermOp::Add, TermOp::Sub, TermOp::Mul}, T.op())) {
    Value A = signedValueOf(T.operand(0), 1),
          B = signedValueOf(T.operand(1), 1);
    if (T.op() != TermOp::Mul ||
        (T.width() <= 64 && A.P.size() * B.P.size() <= MaxMonomials)) {
      bool Before = Overflowed;
      Value Exact = T.op() == TermOp::Mul
                        ? multiply(A, B)
                        : add(A, B, T.op() == TermOp::Add ? 1 : -1);
      if (!Overflowed && Exact.Bounds.Low >= -Half && Exact.Bounds.High < Half)
        return Exact;
      Overflowed = Before;
    }
  }
  Value Unsigned = valueOf(T);
  Value Signed = add(Unsigned, floor(Unsigned, T.width() - 1), -2 * Half);
  Signed.Bounds = {std::max(Signed.Bounds.Low, -Half),
                   std::min(Signed.Bounds.High, Half - 1)};
  return Signed;
}

Algebra::Value Algebra::translate(const TermNode &Node) {
  ArrayRef<Term> Ops = Node.Operands;
  unsigned Width = Node.Width;
  if (Node.Op == TermOp::Variable || Node.Op == TermOp::Apply ||
      any_of(Ops, [](const Term &T) { return T.width() > MaxWidth; }))
    return whole(Node);
  Value A = valueOf(Ops[0]), B = Ops.size() > 1 ? valueOf(Ops[1]) : constant(0);
  Int Largest = powerOfTwo(Width) - 1;
  switch (Node.Op) {
  case TermOp::Not:
    return add(constant(Largest), A, -1);
  case TermOp::And:
  case TermOp::Or:
  case TermOp::Xor:
    return bitwise(Node.Op, A, B, Width);
  case TermOp::Add:
    return wrap(add(A, B), Width);
  case TermOp::Sub:
    return wrap(add(A, B, -1), Width);
  case TermOp::Mul:
    return product(A, B, Width);
  case TermOp::Eq:
    return equality(A, B, Ops[0].width());
  case TermOp::Slt:
    A = signedValueOf(Ops[0]);
    B = signedValueOf(Ops[1]);
    [[fallthrough]];
  case TermOp::Ult:
    return add(constant(0), floor(add(A, B, -1), Ops[0].width()), -1);
  case TermOp::Ite:
    if (std::optional<Value> Extreme = extremum(Node))
      return *Extreme;
    return choice(A, B, valueOf(Ops[2]), Width);
  case TermOp::Extract:
    return wrap(floor(A, Node.Low), Width);
  case TermOp::Concat:
    return add(B, A, powerOfTwo(Ops[1].width()));
  case TermOp::SExt:
    return wrap(signedValueOf(Ops[0]), Width);
  case TermOp::LShr:
    return operation(kindOf(Node.Op), {A, B}, {0, A.Bounds.High});
  default:
    return operation(kindOf(Node.Op, Width), {A, B}, {0, Largest});
  }
}

Algebra::Value Algebra::valueOf(const Term &T) {
  if (T.isConstant()) {
    APInt Bits = T.value().zext(128);
    return constant(Int(Bits.extractBitsAsZExtValue(64, 64)) << 64 |
                    Bits.extractBitsAsZExtValue(64, 0));
  }
  SmallVector<const TermNode *> Stack{T.node()};
  while (!Stack.empty()) {
    const TermNode *Node = Stack.back();
    if (Values.contains(Node)) {
      Stack.pop_back();
      continue;
    }
    size_t Height = Stack.size();
    for (const Term &Operand : reverse(Node->Operands))
      if (Operand.node() && Operand.width() <= MaxWidth &&
          !Values.contains(Operand.node()))
        Stack.push_back(Operand.node());
    if (Stack.size() != Height)
      continue;
    bool Before = std::exchange(Overflowed, false);
    Value V = translate(*Node);
    if (Overflowed || V.P.size() > MaxMonomials)
      V = whole(*Node);
    Overflowed = Before;
    V.Bounds = {std::max<Int>(V.Bounds.Low, 0),
                std::min(V.Bounds.High, powerOfTwo(Node->Width) - 1)};
    Values[Node] = std::move(V);
  }
  return Values[T.node()];
}

unsigned Algebra::classOf(const Term &T) {
  if (T.width() <= MaxWidth)
    return number(valueOf(T).P);
  // No polynomial has this monomial.
  return number({{~0u, classOf(T.trunc(64))},
                 {~0u, classOf(T.extract(64, T.width() - 64))}});
}

bool Algebra::provesEqual(const Term &A, const Term &B) {
  if (A.isSame(B))
    return true;
  if (A.width() > MaxWidth)
    return classOf(A) == classOf(B);
  Overflowed = false;
  return reduce(combine(valueOf(A).P, valueOf(B).P, -1), A.width()).P.empty() &&
         !Overflowed;
}

unsigned Algebra::activeBits(const Term &T) {
  if (T.width() > 64)
    return T.width();
  return bit_width(static_cast<uint64_t>(valueOf(T).Bounds.High));
}

DenseSet<const TermNode *> Algebra::variablesOfDifference(const Term &A,
                                                          const Term &B) {
  SmallVector<Term> Roots;
  std::vector<Polynomial> Pending;
  Overflowed = false;
  if (A.width() <= MaxWidth)
    Pending.push_back(
        reduce(combine(valueOf(A).P, valueOf(B).P, -1), A.width()).P);
  if (Pending.empty() || Overflowed)
    Roots = {A, B};
  DenseSet<unsigned> Seen;
  while (!Pending.empty()) {
    Polynomial P = std::move(Pending.back());
    Pending.pop_back();
    for (unsigned Monomial : make_first_range(P)) {
      for (unsigned Factor : Monomials[Monomial]) {
        if (!Seen.insert(Factor).second)
          continue;
        append_range(Pending, Atoms[Factor].Operands);
        if (Atoms[Factor].Node)
          Roots.push_back(Term(Atoms[Factor].Node));
      }
    }
  }
  DenseSet<const TermNode *> Variables;
  forEachNode(Roots, [&](const TermNode &Node) {
    if (Node.Op == TermOp::Variable)
      Variables.insert(&Node);
  });
  return Variables;
}

static bool isSignExtended(const Term &T) {
  return (T.op() == TermOp::Concat ? T.operand(0) : T).op() == TermOp::SExt;
}

void Algebra::assume(const Term &Fact) {
  Overflowed = false;
  if (Fact.op() != TermOp::Eq || Fact.operand(0).width() > MaxWidth)
    return assumeZero(combine(valueOf(Fact).P, constant(1).P, -1));
  const Term &A = Fact.operand(0), &B = Fact.operand(1);
  if (isSignExtended(A) || isSignExtended(B))
    return assumeZero(combine(signedValueOf(A).P, signedValueOf(B).P, -1));
  assumeZero(combine(valueOf(A).P, valueOf(B).P, -1));
}

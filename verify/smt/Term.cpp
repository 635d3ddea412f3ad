//===- Term.cpp - Concrete or symbolic bit-vectors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each operation folds constants, then applies a few local identities. Shifts,
// masks and extensions by constants all become Extract and Concat, so that the
// many ways to move bits between registers end as the same node.
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Term.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct SameExpression : DenseMapInfo<const TermNode *> {
  static unsigned getHashValue(const TermNode *N) {
    hash_code Hash = hash_combine(N->Op, N->Width, N->Low, N->Name);
    for (const Term &T : N->Operands)
      Hash = T.node() ? hash_combine(Hash, T.node()->Id)
                      : hash_combine(Hash, T.value());
    return Hash;
  }
  static bool isEqual(const TermNode *A, const TermNode *B) {
    if (A == B || B == getEmptyKey() || B == getTombstoneKey() ||
        A == getEmptyKey() || A == getTombstoneKey())
      return A == B;
    return A->Op == B->Op && A->Width == B->Width && A->Low == B->Low &&
           A->Name == B->Name && A->Function == B->Function &&
           std::equal(A->Operands.begin(), A->Operands.end(),
                      B->Operands.begin(), B->Operands.end(),
                      [](const Term &X, const Term &Y) { return X.isSame(Y); });
  }
};
} // namespace

struct TermScope::Arena {
  SpecificBumpPtrAllocator<TermNode> Nodes;
  BumpPtrAllocator Names;
  DenseSet<const TermNode *, SameExpression> Known;
  bool IsMalformed = false;
};

static thread_local std::unique_ptr<TermScope::Arena> CurrentArena;

TermScope::TermScope() : Outer(std::move(CurrentArena)) {}
TermScope::~TermScope() { CurrentArena = std::move(Outer); }

static TermScope::Arena &currentArena() {
  if (!CurrentArena)
    CurrentArena = std::make_unique<TermScope::Arena>();
  return *CurrentArena;
}

bool TermScope::isMalformed() { return currentArena().IsMalformed; }

static Term malformed(unsigned Width) {
  currentArena().IsMalformed = true;
  return APInt::getZero(Width);
}

static Term make(TermOp Op, unsigned Width, ArrayRef<Term> Operands,
                 unsigned Low = 0, StringRef Name = "",
                 const TermFunction *Function = nullptr) {
  TermScope::Arena &Arena = currentArena();
  TermNode Key{Op,      Width,
               Low,     Arena.Known.size(),
               Name,    SmallVector<Term, 2>(Operands),
               Function};
  if (auto It = Arena.Known.find(&Key); It != Arena.Known.end())
    return Term(*It);
  if (!Name.empty() && !Function)
    Key.Name = StringSaver(Arena.Names).save(Name);
  Key.HasCall = Function || any_of(Operands, std::mem_fn(&Term::hasCall));
  Key.HasWideCall = (Function && Width > 1) ||
                    any_of(Operands, std::mem_fn(&Term::hasWideCall));
  auto *Node = new (Arena.Nodes.Allocate()) TermNode(std::move(Key));
  Arena.Known.insert(Node);
  return Term(Node);
}

static bool differInWidth(const Term &A, const Term &B) {
  return A.width() != B.width() || !A.isValid();
}

static bool bothConstant(const Term &A, const Term &B) {
  return A.isConstant() && B.isConstant();
}

/// Commutative operations keep the older operand first and a constant last.
static bool outOfOrder(const Term &A, const Term &B) {
  return A.isConstant() || (B.node() && B.node()->Id < A.node()->Id);
}

static bool areComplements(const Term &A, const Term &B) {
  return (A.op() == TermOp::Not && A.operand(0).isSame(B)) ||
         (B.op() == TermOp::Not && B.operand(0).isSame(A));
}

Term Term::variable(const Twine &Name, unsigned Width) {
  return make(TermOp::Variable, Width, {}, 0, Name.str());
}

Term Term::apply(const Twine &Name, unsigned Width, ArrayRef<Term> Arguments) {
  return make(TermOp::Apply, Width, Arguments, 0, Name.str());
}

Term Term::call(const TermFunction &F, unsigned Width,
                ArrayRef<Term> Arguments) {
  if (all_of(Arguments, std::mem_fn(&Term::isConstant)))
    return F.Body(Arguments, Width);
  SmallVector<Term, 4> Ordered(Arguments);
  if (F.Properties & TermFunction::Commutes &&
      outOfOrder(Ordered[0], Ordered[1]) &&
      !(bothConstant(Ordered[0], Ordered[1]) &&
        Ordered[0].value().ult(Ordered[1].value())))
    std::swap(Ordered[0], Ordered[1]);
  return make(TermOp::Apply, Width, Ordered, 0, F.Name, &F);
}

Term Term::extract(unsigned Low, unsigned Width) const {
  if (Low + Width > width())
    return malformed(Width);
  if (Width == width())
    return *this;
  if (!Width)
    return Term();
  if (!Node)
    return Value.extractBits(Width, Low);
  switch (op()) {
  case TermOp::Extract:
    return operand(0).extract(Node->Low + Low, Width);
  case TermOp::Concat: {
    unsigned Split = operand(1).width();
    if (Low >= Split)
      return operand(0).extract(Low - Split, Width);
    if (Low + Width <= Split)
      return operand(1).extract(Low, Width);
    return concat(operand(0).trunc(Low + Width - Split),
                  operand(1).extract(Low, Split - Low));
  }
  case TermOp::SExt: {
    unsigned Inner = operand(0).width(), From = std::min(Low, Inner - 1);
    return operand(0).extract(From, std::min(Width, Inner - From)).sext(Width);
  }
  case TermOp::Not:
    return ~operand(0).extract(Low, Width);
  default:
    return make(TermOp::Extract, Width, *this, Low);
  }
}

Term Term::zext(unsigned Width) const {
  if (Width == width())
    return *this;
  return Node ? concat(constant(Width - width(), 0), *this) : Value.zext(Width);
}

Term Term::sext(unsigned Width) const {
  if (Width == width())
    return *this;
  if (!Node)
    return Value.sext(Width);
  if (op() == TermOp::SExt)
    return operand(0).sext(Width);
  if (op() == TermOp::Concat)
    return concat(operand(0).sext(Width - operand(1).width()), operand(1));
  return make(TermOp::SExt, Width, *this);
}

Term Term::insert(unsigned Low, const Term &Field) const {
  unsigned End = Low + Field.width();
  return concat(extract(End, width() - End), concat(Field, trunc(Low)));
}

Term Term::shl(unsigned Amount) const {
  if (Amount >= width())
    return like(0);
  if (!Node)
    return Value.shl(Amount);
  return Amount ? concat(trunc(width() - Amount), constant(Amount, 0)) : *this;
}

Term Term::lshr(unsigned Amount) const {
  return Amount >= width() ? like(0)
                           : extract(Amount, width() - Amount).zext(width());
}

Term Term::ashr(unsigned Amount) const {
  Amount = std::min(Amount, width() - 1);
  return extract(Amount, width() - Amount).sext(width());
}

/// Two adjacent parts, neither a Concat, as one part if they are one.
static Term joined(const Term &High, const Term &Low) {
  unsigned Width = High.width() + Low.width();
  if (High.isConstant() && Low.isConstant())
    return High.value().concat(Low.value());
  if (High.op() == TermOp::Not && Low.op() == TermOp::Not) {
    Term Inner = joined(High.operand(0), Low.operand(0));
    return Inner.isValid() ? ~Inner : Inner;
  }
  const Term &Upper = High.op() == TermOp::SExt ? High.operand(0) : High;
  if (Upper.width() == 1 && Low.node() && Upper.isSame(Low.signBit()))
    return Low.sext(Width);
  if (Upper.op() == TermOp::Extract && Low.op() == TermOp::Extract &&
      Upper.operand(0).isSame(Low.operand(0)) &&
      Upper.node()->Low == Low.node()->Low + Low.width())
    return Low.operand(0)
        .extract(Low.node()->Low, Upper.width() + Low.width())
        .sext(Width);
  return Term();
}

Term wavesel::concat(const Term &High, const Term &Low) {
  if (!High.isValid() || !Low.isValid())
    return High.isValid() ? High : Low;
  // A chain leans towards its low end: the high operand is never a Concat.
  if (High.op() == TermOp::Concat)
    return concat(High.operand(0), concat(High.operand(1), Low));
  bool IsChain = Low.op() == TermOp::Concat;
  if (Term One = joined(High, IsChain ? Low.operand(0) : Low); One.isValid())
    return IsChain ? concat(One, Low.operand(1)) : One;
  return make(TermOp::Concat, High.width() + Low.width(), {High, Low});
}

Term wavesel::operator~(const Term &A) {
  if (A.isConstant())
    return ~A.value();
  if (A.op() == TermOp::Concat)
    return concat(~A.operand(0), ~A.operand(1));
  return A.op() == TermOp::Not ? A.operand(0) : make(TermOp::Not, A.width(), A);
}

/// Where a bitwise operation is better done in two parts, or 0.
static unsigned bitwiseSplit(const Term &A, const Term &B) {
  if (B.isConstant()) {
    const APInt &Mask = B.value();
    if (Mask.isShiftedMask() || (~Mask).isShiftedMask())
      return Mask[0] ? Mask.countr_one() : Mask.countr_zero();
  }
  for (const Term *T : {&A, &B})
    if (T->op() == TermOp::Concat)
      return T->operand(1).width();
  return 0;
}

static Term bitwise(TermOp Op, const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return Op == TermOp::And  ? A.value() & B.value()
           : Op == TermOp::Or ? A.value() | B.value()
                              : A.value() ^ B.value();
  if (outOfOrder(A, B))
    return bitwise(Op, B, A);
  if (B.isZero())
    return Op == TermOp::And ? B : A;
  if (B.isAllOnes())
    return Op == TermOp::And ? A : Op == TermOp::Or ? B : ~A;
  if (A.isSame(B))
    return Op == TermOp::Xor ? A.like(0) : A;
  if (areComplements(A, B))
    return A.like(Op == TermOp::And ? 0 : -1);
  if (Op == TermOp::Xor && (A.op() == TermOp::Not || B.op() == TermOp::Not))
    return ~(A.op() == TermOp::Not ? A.operand(0) ^ B : A ^ B.operand(0));
  if (unsigned Split = bitwiseSplit(A, B)) {
    unsigned Rest = A.width() - Split;
    return concat(bitwise(Op, A.extract(Split, Rest), B.extract(Split, Rest)),
                  bitwise(Op, A.trunc(Split), B.trunc(Split)));
  }
  return make(Op, A.width(), {A, B});
}

Term wavesel::operator&(const Term &A, const Term &B) {
  return bitwise(TermOp::And, A, B);
}
Term wavesel::operator|(const Term &A, const Term &B) {
  return bitwise(TermOp::Or, A, B);
}
Term wavesel::operator^(const Term &A, const Term &B) {
  return bitwise(TermOp::Xor, A, B);
}

Term wavesel::operator+(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return A.value() + B.value();
  if (outOfOrder(A, B))
    return B + A;
  if (B.isZero())
    return A;
  if (B.isConstant() && A.op() == TermOp::Add && A.operand(1).isConstant())
    return A.operand(0) + (A.operand(1) + B);
  return make(TermOp::Add, A.width(), {A, B});
}

Term wavesel::operator-(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return A.value() - B.value();
  if (B.isConstant())
    return A + -B.value();
  return A.isSame(B) ? A.like(0) : make(TermOp::Sub, A.width(), {A, B});
}

Term wavesel::operator-(const Term &A) { return A.like(0) - A; }

Term wavesel::operator*(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return A.value() * B.value();
  if (outOfOrder(A, B))
    return B * A;
  if (B.isZero())
    return B;
  if (B.isConstant() && B.value().isPowerOf2())
    return A.shl(B.value().logBase2());
  return make(TermOp::Mul, A.width(), {A, B});
}

Term wavesel::udiv(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return B.isZero() ? A.like(-1) : A.value().udiv(B.value());
  if (B.isConstant() && B.value().isPowerOf2())
    return A.lshr(B.value().logBase2());
  return make(TermOp::UDiv, A.width(), {A, B});
}

Term wavesel::urem(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(A.width());
  if (bothConstant(A, B))
    return B.isZero() ? A : A.value().urem(B.value());
  if (B.isConstant() && B.value().isPowerOf2())
    return A & (B.value() - 1);
  return make(TermOp::URem, A.width(), {A, B});
}

Term wavesel::sdiv(const Term &A, const Term &B) {
  Term Magnitude = udiv(abs(A), abs(B));
  return ite(A.signBit() ^ B.signBit(), -Magnitude, Magnitude);
}

Term wavesel::srem(const Term &A, const Term &B) {
  Term Magnitude = urem(abs(A), abs(B));
  return ite(A.signBit(), -Magnitude, Magnitude);
}

static Term shiftByTerm(TermOp Op, const Term &A, const Term &Amount) {
  if (A.isZero())
    return A;
  Term Limited = Amount.width() > A.width()
                     ? umin(Amount, Amount.like(A.width()))
                     : Amount;
  return make(Op, A.width(), {A, Limited.zextOrTrunc(A.width())});
}

Term wavesel::shl(const Term &A, const Term &Amount) {
  return Amount.isConstant() ? A.shl(Amount.value().getLimitedValue(A.width()))
                             : shiftByTerm(TermOp::Shl, A, Amount);
}

Term wavesel::lshr(const Term &A, const Term &Amount) {
  return Amount.isConstant() ? A.lshr(Amount.value().getLimitedValue(A.width()))
                             : shiftByTerm(TermOp::LShr, A, Amount);
}

Term wavesel::ashr(const Term &A, const Term &Amount) {
  return Amount.isConstant() ? A.ashr(Amount.value().getLimitedValue(A.width()))
                             : shiftByTerm(TermOp::AShr, A, Amount);
}

static bool choosesConstants(const Term &T) {
  return T.op() == TermOp::Ite && T.operand(1).isConstant() &&
         T.operand(2).isConstant();
}

Term wavesel::eq(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(1);
  if (bothConstant(A, B) || A.isSame(B))
    return Term::boolean(A.isSame(B));
  if (outOfOrder(A, B))
    return eq(B, A);
  if (A.width() == 1)
    return ~(A ^ B);
  if (B.isConstant() && choosesConstants(A))
    return ite(A.operand(0), eq(A.operand(1), B), eq(A.operand(2), B));
  if (B.isConstant() && A.op() == TermOp::SExt) {
    Term Narrow = B.trunc(A.operand(0).width());
    return eq(A.operand(0), Narrow) & eq(Narrow.sext(B.width()), B);
  }
  if (A.op() == TermOp::Concat) {
    unsigned Split = A.operand(1).width();
    if (B.isConstant() ||
        (B.op() == TermOp::Concat && B.operand(1).width() == Split))
      return eq(A.operand(0), B.extract(Split, B.width() - Split)) &
             eq(A.operand(1), B.trunc(Split));
  }
  return make(TermOp::Eq, 1, {A, B});
}

Term wavesel::ult(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(1);
  if (bothConstant(A, B))
    return Term::boolean(A.value().ult(B.value()));
  if (A.isSame(B) || B.isZero() || A.isAllOnes())
    return Term::boolean(false);
  return make(TermOp::Ult, 1, {A, B});
}

Term wavesel::slt(const Term &A, const Term &B) {
  if (differInWidth(A, B))
    return malformed(1);
  if (bothConstant(A, B))
    return Term::boolean(A.value().slt(B.value()));
  if (A.isSame(B))
    return Term::boolean(false);
  return B.isZero() ? A.signBit() : make(TermOp::Slt, 1, {A, B});
}

Term wavesel::ite(const Term &Condition, const Term &Then, const Term &Else) {
  bool Constants = bothConstant(Then, Else);
  if (Condition.width() != 1 || differInWidth(Then, Else))
    return malformed(Then.width());
  if (Condition.isConstant() || Then.isSame(Else))
    return Condition.isFalse() ? Else : Then;
  if (Condition.op() == TermOp::Not)
    return ite(Condition.operand(0), Else, Then);
  if (Then.width() == 1 && Then.isConstant())
    return Then.isTrue() ? Condition | Else : ~Condition & Else;
  if (Then.width() == 1 && Else.isConstant())
    return Else.isTrue() ? ~Condition | Then : Condition & Then;
  if (Constants && Else.isZero() && Then.value().isOne())
    return Condition.zext(Then.width());
  if (Constants && Else.isZero() && Then.isAllOnes())
    return Condition.sext(Then.width());
  return make(TermOp::Ite, Then.width(), {Condition, Then, Else});
}

Term wavesel::isAligned(const Term &A, uint64_t Alignment) {
  unsigned Bits = std::min(Log2_64(Alignment), A.width());
  return Bits ? isZero(A.trunc(Bits)) : Term::boolean(true);
}

Term wavesel::alignDown(const Term &A, uint64_t Alignment) {
  return A & A.like(-static_cast<int64_t>(Alignment));
}

Term wavesel::countLeadingZeros(const Term &A) {
  if (A.isConstant())
    return A.like(A.value().countl_zero());
  Term Count = A.like(A.width());
  for (unsigned I = 0; I != A.width(); ++I)
    Count = ite(A.bit(I), A.like(A.width() - 1 - I), Count);
  return Count;
}

Term wavesel::countTrailingZeros(const Term &A) {
  return countLeadingZeros(reverseBits(A));
}

Term wavesel::countOnes(const Term &A) {
  if (A.isConstant())
    return A.like(A.value().popcount());
  Term Count = A.like(0);
  for (unsigned I = 0; I != A.width(); ++I)
    Count = Count + A.bit(I).zext(A.width());
  return Count;
}

Term wavesel::reverseBits(const Term &A) {
  if (A.isConstant())
    return A.value().reverseBits();
  Term Reversed;
  for (unsigned I = A.width(); I--;)
    Reversed = concat(A.bit(I), Reversed);
  return Reversed;
}

Term wavesel::rebuild(const TermNode &Node, ArrayRef<Term> Ops) {
  switch (Node.Op) {
  case TermOp::Constant:
  case TermOp::Variable:
    return Term(&Node);
  case TermOp::Apply:
    return Node.Function ? Term::call(*Node.Function, Node.Width, Ops)
                         : make(TermOp::Apply, Node.Width, Ops, 0, Node.Name);
  case TermOp::Not:
    return ~Ops[0];
  case TermOp::And:
  case TermOp::Or:
  case TermOp::Xor:
    return bitwise(Node.Op, Ops[0], Ops[1]);
  case TermOp::Add:
    return Ops[0] + Ops[1];
  case TermOp::Sub:
    return Ops[0] - Ops[1];
  case TermOp::Mul:
    return Ops[0] * Ops[1];
  case TermOp::UDiv:
    return udiv(Ops[0], Ops[1]);
  case TermOp::URem:
    return urem(Ops[0], Ops[1]);
  case TermOp::Shl:
    return shl(Ops[0], Ops[1]);
  case TermOp::LShr:
    return lshr(Ops[0], Ops[1]);
  case TermOp::AShr:
    return ashr(Ops[0], Ops[1]);
  case TermOp::Eq:
    return eq(Ops[0], Ops[1]);
  case TermOp::Ult:
    return ult(Ops[0], Ops[1]);
  case TermOp::Slt:
    return slt(Ops[0], Ops[1]);
  case TermOp::Ite:
    return ite(Ops[0], Ops[1], Ops[2]);
  case TermOp::Extract:
    return Ops[0].extract(Node.Low, Node.Width);
  case TermOp::Concat:
    return concat(Ops[0], Ops[1]);
  case TermOp::SExt:
    return Ops[0].sext(Node.Width);
  }
  llvm_unreachable("covered switch");
}

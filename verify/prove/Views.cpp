//===- Views.cpp - Obligations of Fold, Move and Address ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// td/Shapes.td says what each view means. A chain of folds ends in one Address
// rule, so each step assumes the invariants of the view that it matches and
// proves those of the view that it leaves.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"
#include "verify/isa/Segments.h"
#include "verify/prove/Stages.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

namespace {
/// The bytes from First to Last, in which an access by pointer lies.
struct Object {
  Term First = Term::variable(".object.first", 64);
  Term Last = Term::variable(".object.last", 64);

  Term contains(const Term &Address) const {
    return ule(First, Address) & ule(Address, Last);
  }

  Term isGlobal(const OpenPoints &R) const {
    auto Avoids = [&](const Term &Aperture) {
      return ult(Aperture, First.extract(32, 32)) |
             ugt(Aperture, Last.extract(32, 32));
    };
    return isZero(Last.lshr(48)) & Avoids(R.SharedAperture) &
           Avoids(R.PrivateAperture);
  }

  Term isInAperture(const OpenPoints &R) const {
    return eq(First.extract(32, 32), Last.extract(32, 32)) &
           !isZero(R.apertureOf(First));
  }
};

struct Meaning {
  Side Touches;
  /// A pointer's address, or s.buffer.load's offset.
  Term Place;
  /// s.buffer.load's offset before it is cut to 32 bits.
  Term WideOffset;
  Term Rsrc;
  SmallVector<Claim, 4> Invariants;
};
} // namespace

static bool isPointer(View V) {
  return is_contained({View::Pointer, View::SignedPointer, View::ScaledPointer},
                      V);
}

static bool isData(View V) {
  return V == View::Stored || V == View::StoredHigh;
}

static Term laneNumber() { return Term::variable("lane", 6).zext(32); }

SmallVector<AccessShape> prove::shapesOf(const Pattern &P) {
  const View V = static_cast<View>(P.Match->Value);
  SmallVector<AccessShape> Shapes;
  auto Add = [&](AccessKind Kind, ArrayRef<unsigned> Sizes) {
    for (unsigned Bytes : Sizes)
      Shapes.push_back({Kind, Bytes});
  };
  // The widest goes first, as its proof covers the others' pieces. A load
  // stands for a store too: IsStore stays open.
  if (P.Emit->Kind == NodeKind::View &&
      static_cast<View>(P.Emit->Value) == View::ScaledPointer) {
    Add(AccessKind::Load, {64, 32, 16, 12, 8, 4, 2, 1});
  } else if (isPointer(V) || V == View::Segment) {
    Add(AccessKind::Load, {0u});
  } else if (isData(V)) {
    Add(AccessKind::Store, {16, 12, 8, 4, 2, 1});
  } else if (V == View::ScalarBuffer) {
    Add(AccessKind::Load, {64, 32, 16, 12, 8, 4, 2, 1});
  } else {
    Add(AccessKind::Load, {16, 12, 8, 4, 2, 1, 0});
    Add(AccessKind::Atomic, {8, 4});
  }
  return Shapes;
}

static Meaning pointerMeaning(View V, ArrayRef<Term> S, AccessShape Shape,
                              const Term &Size) {
  const Term Index = valueOrZero(S[1], 32);
  Meaning M;
  M.Place = S[0] +
            (V == View::Pointer         ? Index.zext(64)
             : V == View::SignedPointer ? Index.sext(64)
                                        : Index.sext(64) * Size) +
            S[2];
  M.Touches.Pieces = cutIntoPieces(Shape.Bytes, Shape.Kind, M.Place);
  M.Invariants.push_back({isZero(S[3]) | Object().contains(S[0]),
                          "the base need not be inside the object"});
  return M;
}

static Meaning segmentMeaning(ArrayRef<Term> S, AccessShape Shape) {
  const Term Base = valueOrZero(S[0], 32), Index = valueOrZero(S[1], 32);
  Meaning M;
  M.Place = Base + Index + S[2].trunc(32);
  M.Touches.Pieces =
      segmentAccess(M.Place, Shape.Bytes, /*Alignment=*/1, Shape.Kind).Pieces;
  M.Invariants = {
      {ult(M.Place, M.Place.like(SegmentLimit)), "the address is too large"},
      {eq(S[2], S[2].trunc(32).sext(64)), "the constant is not sign-extended"},
      {isZero(S[3]) | !(Base.signBit() | Index.signBit()),
       "a part of the address may be negative"}};
  return M;
}

static Meaning scalarBufferMeaning(const OpenPoints &R, ArrayRef<Term> S,
                                   AccessShape Shape) {
  const Term Offset = valueOrZero(S[1], 64) + S[2];
  Meaning M;
  M.Rsrc = S[0];
  M.WideOffset = Offset;
  M.Place = Offset.trunc(32);
  M.Touches.Pieces =
      scalarBufferAccess(R, M.Rsrc, M.Place, Term(), Shape.Bytes).Pieces;
  M.Invariants.push_back({isZero(S[2].lshr(32)) & isZero(Offset.lshr(32)),
                          "the offset is not below 2^32"});
  // A widened load may end beyond 2^32, so only its first dword is asked.
  M.Invariants.push_back({!scalarBufferAccess(R, M.Rsrc, M.Place, Term(),
                                              std::min(Shape.Bytes, 4u))
                               .Undefined,
                          "the offset is not aligned"});
  return M;
}

static Meaning bufferMeaning(Instance &I, ArrayRef<Term> S, AccessShape Shape) {
  const BufferOperands Operands = {
      S[0], S[1], valueOrZero(S[2], 32), S[3], Term(), laneNumber(), S[4]};
  OpenPoints Anywhere = I.C.R;
  Anywhere.Assumed.InBoundsBuffers = false;
  const Footprint A = bufferAccess(Anywhere, Operands, Shape.Bytes, Shape.Kind);
  const FieldRange &Range =
      I.C.Limits.Ranges[static_cast<unsigned>(Field::BufferOffset)];
  Meaning M;
  M.Rsrc = S[0];
  M.Touches.Pieces = A.Pieces;
  M.Invariants.push_back(
      {ule(S[4] - I.literal(Range.Min), I.literal(Range.Max - Range.Min)),
       "the constant does not fit the offset field"});
  M.Invariants.push_back(
      {!A.Undefined, "a part of an atomic's address is not aligned"});
  // The assumption says nothing of an access that is marked as swizzled.
  if (I.C.R.Assumed.InBoundsBuffers)
    M.Invariants.push_back(
        {I.holds(Word::IsSwizzled) |
             !bufferAccess(I.C.R, Operands, Shape.Bytes, AccessKind::Load)
                  .Undefined,
         "the parts of the offset no longer add up to a place in range"});
  return M;
}

static Meaning dataMeaning(View V, const Term &Data, AccessShape Shape) {
  const unsigned Low = V == View::StoredHigh ? 16 : 0, Bits = 8 * Shape.Bytes;
  Meaning M;
  M.Touches.Value = Data.zext(Data.width() + Low + Bits).extract(Low, Bits);
  M.Invariants.push_back({Term::boolean(Low + Bits <= Data.width()),
                          "the register has too few bytes"});
  return M;
}

/// The width of each operand of a view: 0 for any, negative if it may be None.
static SmallVector<int, 5> signatureOf(View V) {
  if (isPointer(V))
    return {64, -32, 64, 64};
  if (V == View::Segment)
    return {-32, -32, 64, 64};
  if (isData(V))
    return {0};
  if (V == View::ScalarBuffer)
    return {128, -32, 64};
  return {128, -32, -32, -32, 64};
}

/// \p Evaluate is Instance::match or Instance::emit.
static std::optional<Meaning>
meaningOf(Instance &I, const Node &N, AccessShape Shape,
          Datum (Instance::*Evaluate)(const Node &)) {
  const View V = static_cast<View>(N.Value);
  const SmallVector<int, 5> Widths = signatureOf(V);
  bool IsValid = N.Kind == NodeKind::View && N.NumChildren == Widths.size();
  SmallVector<Term, 5> S;
  Term Poison = Term::boolean(false);
  for (auto [Child, Width] : zip(N.children(), Widths)) {
    Datum D = (I.*Evaluate)(Child);
    const unsigned Bits = std::abs(Width);
    if (Bits && (D.IsImmediate ||
                 (Child.Kind == NodeKind::Constant && Child.Bits < Bits)))
      D = D.withWidth(Bits);
    IsValid &= D.isNone() ? Width < 0 : !Bits || D.Lane.width() == Bits;
    S.push_back(D.Lane);
    Poison |= D.Poison;
  }
  if (!IsValid)
    I.O.refuse("a view with these operands");
  if (!I.O.Unsupported.empty())
    return std::nullopt;

  Meaning M = isPointer(V) ? pointerMeaning(V, S, Shape, I.trait(Word::Size))
              : V == View::Segment      ? segmentMeaning(S, Shape)
              : isData(V)               ? dataMeaning(V, S[0], Shape)
              : V == View::ScalarBuffer ? scalarBufferMeaning(I.C.R, S, Shape)
                                        : bufferMeaning(I, S, Shape);
  M.Invariants.push_back({!Poison, "an operand is poison"});
  return M;
}

/// Matches the pattern, and assumes all that is known when the rule fires.
static std::optional<Meaning> assumeMatch(Instance &I, AccessShape Shape) {
  Obligation &O = I.O;
  const View V = static_cast<View>(I.P.Match->Value);
  if (Shape.Bytes)
    I.fix(Word::Size, Shape.Bytes);
  if (Shape.Kind == AccessKind::Atomic)
    I.fix(Word::IsAtomic, 1);
  std::optional<Meaning> M = meaningOf(I, *I.P.Match, Shape, &Instance::match);
  if (!M)
    return M;
  O.Source = M->Touches;
  for (const Claim &Invariant : M->Invariants)
    O.assume(Invariant.Holds);
  I.assumeGuards();

  if (isPointer(V)) {
    const Object Accessed;
    O.assume(Accessed.contains(M->Place));
    O.assume(Accessed.isGlobal(I.C.R) |
             (I.holds(Word::IsFlat) & Accessed.isInAperture(I.C.R)));
    for (const Instance::MarkedAdd &Add : I.MarkedAdds)
      O.assume(implies(Add.IsInBounds & Accessed.contains(Add.Sum),
                       Accessed.contains(Add.Base)));
  } else if (M->Rsrc.isValid()) {
    O.Given.push_back({"num_records", Descriptor(I.C.R.HW, M->Rsrc).Records});
  }
  return M;
}

static void claimSameEffect(Obligation &O) {
  if (O.Source.Value.isValid())
    return O.claim(eq(O.Source.Value, O.Result.Value),
                   "the stored value differs");
  if (O.Source.Pieces.size() != O.Result.Pieces.size())
    return O.claim(Term::boolean(false), "the size differs");
  O.Wishes.push_back(O.Source.Pieces.front().InBounds);
  for (auto [Old, New] : zip(O.Source.Pieces, O.Result.Pieces)) {
    O.claim(eq(Old.InBounds, New.InBounds), "the bounds verdict differs");
    O.claim(implies(Old.InBounds, eq(Old.Address, New.Address)),
            "the address differs");
  }
}

/// What else is known of an s.buffer.load that becomes a vector load.
static void assumeMovable(Instance &I, const Meaning &Source, unsigned Bytes) {
  const OpenPoints &R = I.C.R;
  I.O.assume(!scalarBufferAccess(R, Source.Rsrc, Source.Place, Term(), Bytes)
                  .Undefined);
  // On a plain descriptor it is a raw access, which in-bounds-buffers covers.
  if (R.Assumed.PlainDescriptor && R.Assumed.InBoundsBuffers)
    I.O.assume(!bufferAccess(R, {Source.Rsrc, Term(), Source.Place}, Bytes,
                             AccessKind::Load)
                    .Undefined);
}

void prove::requireSameView(Instance &I, AccessShape Shape) {
  const View From = static_cast<View>(I.P.Match->Value),
             To = static_cast<View>(I.P.Emit->Value);
  if (isPointer(From) != isPointer(To) ||
      (From == View::Segment) != (To == View::Segment) ||
      isData(From) != isData(To))
    return I.O.refuse("a change between these views");
  const std::optional<Meaning> Source = assumeMatch(I, Shape);
  if (!Source)
    return;
  if (From == View::ScalarBuffer && To == View::Buffer)
    assumeMovable(I, *Source, Shape.Bytes);
  std::optional<Meaning> Result =
      meaningOf(I, *I.P.Emit, Shape, &Instance::emit);
  if (!Result)
    return;
  I.O.Result = Result->Touches;
  if (Result->WideOffset.isValid())
    I.O.Given.push_back({"the new offset", Result->WideOffset});
  claimSameEffect(I.O);
  for (const Claim &Invariant : Result->Invariants)
    I.O.claim(Invariant.Holds, Invariant.Otherwise);
}

/// Puts each operand of the rule's Form where \p Inst's row names it.
static MemoryOperands placeOperands(Instance &I, const MemoryInstruction &Inst,
                                    Term &SecondOffset) {
  const InstructionInfo &Row = *Inst.Row;
  MemoryOperands Operands;
  Operands.Lane = laneNumber();
  Operands.CPol = I.trait(Word::Policy).trunc(32);
  for (auto [Name, Child] :
       zip(formInfo(Row.Takes).Operands, I.P.Emit->children())) {
    const unsigned Index = find(Row.Operands, Name) - Row.Operands.begin();
    const OperandSlot Slot = operandSlot(Row.Opcode, Index);
    Datum D = I.emit(Child);
    if (D.isNone() && Inst.Roles[Index] == Role::SOffset)
      D.Lane = D.Leader = Term::constant(32, 0);
    if (D.IsImmediate && Slot.Bits)
      D = D.withWidth(Slot.Bits);
    if (Slot.Bits ? D.Lane.width() != Slot.Bits : !D.IsImmediate)
      I.O.refuse(opcodeName(Row.Opcode) + " with this " +
                 operandNames()[static_cast<unsigned>(Name)]);
    I.O.claim(!D.Poison, "an operand is poison");
    if (Name == OperandName::offset1)
      SecondOffset = D.Lane;
    if (Name == OperandName::cpol) {
      D = D.withWidth(32);
      I.O.claim(eq(D.Lane.insert(ScaleOffsetBit, Term::boolean(false)),
                   Operands.CPol),
                "the cache policy differs");
    }
    Operands.set(Inst.Roles[Index], Slot.IsScalar ? D.Leader : D.Lane);
  }
  return Operands;
}

/// An LDS instruction with M0 all ones. Its offset has 16 bits, or a pair's two
/// have 8 each.
static Footprint localAccess(const OpenPoints &R, const MemoryOpcode &Op,
                             MemoryOperands Operands,
                             const Term &SecondOffset) {
  Operands.M0 = Term::constant(32, -1);
  auto At = [&](const Term &Field) {
    Operands.Offset = Op.PairUnit
                          ? Field.trunc(8).zext(32).shl(Log2_32(Op.PairUnit))
                          : Field.trunc(16).zext(32);
    return machineAccess(R, Op, Operands);
  };
  Footprint Both = At(Term(Operands.Offset));
  if (Op.PairUnit) {
    const Footprint Second = At(SecondOffset);
    append_range(Both.Pieces, Second.Pieces);
    Both.Undefined |= Second.Undefined;
  }
  return Both;
}

void prove::requireSameAccess(Instance &I, const MemoryInstruction &Inst) {
  Obligation &O = I.O;
  const MemoryOpcode &Op = Inst.Op;
  const ChipInfo &Limits = I.C.Limits;
  const Unit On = formInfo(Inst.Row->Takes).On;
  const View V = static_cast<View>(I.P.Match->Value);
  if (On == Unit::ScalarBufferUnit   ? V != View::ScalarBuffer
      : On == Unit::VectorBufferUnit ? V != View::Buffer
      : On == Unit::LocalUnit || On == Unit::ScratchUnit ? V != View::Segment
                                                         : !isPointer(V))
    return O.refuse("a form of another unit than the view's");

  I.fix(Word::Size, Inst.Row->Bits / 8);
  I.fix(Word::IsScalarUnit, Op.isScalar());
  I.fix(Word::Policy,
        contextVariable(Word::Policy) &
            I.literal(Op.isScalar()                 ? Limits.ScalarPolicy
                      : Op.Kind == AccessKind::Load ? Limits.LoadPolicy
                                                    : Limits.StorePolicy));
  if (Op.Kind != AccessKind::Atomic)
    I.fix(Word::IsStore, Op.Kind == AccessKind::Store);
  if (Op.isScalar())
    for (Word W : {Word::IsFlat, Word::IsAtomic, Word::IsVolatile})
      I.fix(W, 0);

  const std::optional<Meaning> Source =
      assumeMatch(I, {Op.Kind, Op.PairUnit ? 2 * Op.Bytes : Op.Bytes});
  if (!Source)
    return;
  if (isPointer(V)) {
    O.assume(isAlignedFor(I.C.R.HW, On, Source->Place, Op.Bytes));
    if (Op.Kind == AccessKind::Atomic)
      O.assume(isAligned(Source->Place, 4));
  }
  if (V == View::Segment) {
    // An alignment is a power of two.
    const Term Low = I.trait(Word::Alignment) - I.literal(1);
    O.assume(isZero(Low & I.trait(Word::Alignment)) &
             isZero(Low & Source->Place.zext(64)));
  }

  Term SecondOffset;
  const MemoryOperands Operands = placeOperands(I, Inst, SecondOffset);
  if (!O.Unsupported.empty())
    return;

  const Footprint Made =
      On == Unit::LocalUnit     ? localAccess(I.C.R, Op, Operands, SecondOffset)
      : On == Unit::ScratchUnit ? privateAccess(I.C.R, Op, Operands)
                                : machineAccess(I.C.R, Op, Operands);
  O.Result.Pieces = Made.Pieces;
  claimSameEffect(O);
  O.claim(!Made.Undefined, "the instruction is illegal or undefined");
  if (isPointer(V) && Op.Family != MemoryFamily::Flat)
    O.claim(!I.holds(Word::IsFlat) | isZero(I.C.R.apertureOf(Source->Place)),
            "the instruction cannot reach LDS or scratch");
}

void prove::requireLocalPair(Instance &I, const Rule &R) {
  Obligation &O = I.O;
  const ArrayRef<Node> From = I.P.Match->children();
  if (From.size() != 3 || I.P.Emit->Kind != NodeKind::Form)
    return O.refuse("a merge of this form");
  const Datum Base = I.match(From[0]);
  O.assume(!Base.Poison);
  const Term Offsets[] = {I.match(From[1]).Lane, I.match(From[2]).Lane};
  I.assumeGuards();

  const Processor &CPU = I.C.On.Proc;
  for (const Action Does : {Action::Load, Action::Store}) {
    const InstructionInfo *Row =
        findInstruction(CPU, static_cast<Form>(I.P.Emit->Value), Does,
                        16 * R.Bytes, Variant::Plain);
    if (!Row)
      return O.claim(Term::boolean(false), "the unit has no such instruction");
    const MemoryOpcode &Single =
        Opcode::get(findInstruction(CPU, Form::LocalSingle, Does, 8 * R.Bytes,
                                    Variant::Plain)
                        ->Opcode)
            .Memory;
    O.Source.Pieces.clear();
    for (const Term &Offset : Offsets) {
      MemoryOperands Operands;
      Operands.VAddr = Base.Lane;
      Operands.Offset = Offset;
      const Footprint Own = localAccess(I.C.R, Single, Operands, Term());
      O.assume(isZero(Offset.lshr(16)) & !Own.Undefined);
      append_range(O.Source.Pieces, Own.Pieces);
    }
    const MemoryInstruction Inst = *MemoryInstruction::of(*Row);
    Term SecondOffset;
    const MemoryOperands Operands = placeOperands(I, Inst, SecondOffset);
    if (!O.Unsupported.empty())
      return;
    const Footprint Made = localAccess(I.C.R, Inst.Op, Operands, SecondOffset);
    O.Result.Pieces = Made.Pieces;
    claimSameEffect(O);
    O.claim(!Made.Undefined, "the instruction is illegal or undefined");
  }
}

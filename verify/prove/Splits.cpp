//===- Splits.cpp - Obligations of Split ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"
#include "verify/prove/Stages.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

/// Memory faults by the page, and none is smaller than 4 KiB.
static constexpr unsigned PageBits = 12;

Term prove::isAlignedFor(const Hardware &HW, Unit On, const Term &Address,
                         unsigned Bytes) {
  if (On == Unit::VectorBufferUnit ||
      (On == Unit::VectorPointerUnit && HW.AllowsUnalignedAccess))
    return Term::boolean(true);
  return isAligned(Address, std::min(Bytes, 4u));
}

static bool hasInstruction(const Processor &P, const Rule &R, Action Does) {
  return any_of(instructionTable(), [&](const InstructionInfo &Row) {
    return Row.Does == Does && Row.Bits == 8 * R.Bytes &&
           formInfo(Row.Takes).On == R.On && Row.Where.holdsOn(P);
  });
}

/// The scalar load of \p R with nothing folded into it.
static Footprint scalarPiece(Instance &I, const Rule &R, const Term &Base,
                             const Term &Offset) {
  MemoryOpcode Op;
  Op.Family = R.On == Unit::ScalarBufferUnit ? MemoryFamily::ScalarBuffer
                                             : MemoryFamily::Scalar;
  Op.Bytes = R.Bytes;
  Op.HasSOffset = Offset.isValid();
  Op.HasImmediate = !Op.HasSOffset;
  MemoryOperands Operands;
  Operands.SBase = Base;
  Operands.SOffset = Offset;
  return machineAccess(I.C.R, Op, Operands);
}

static void claimReaches(Instance &I, SmallVector<Extent, 4> Wanted,
                         const Footprint &Made) {
  Obligation &O = I.O;
  O.Source.Pieces = std::move(Wanted);
  O.Result.Pieces = Made.Pieces;
  O.claim(!Made.Undefined, "the instruction is illegal or undefined");
  for (auto [Old, New] : zip(O.Source.Pieces, Made.Pieces)) {
    O.claim(eq(Old.Address, New.Address), "the address differs");
    O.claim(eq(Old.InBounds, New.InBounds), "the bounds verdict differs");
  }
}

/// A flat access may also reach scratch or LDS, which accept less.
static void claimFlatWorks(Instance &I, unsigned Bytes, const Term &Place) {
  const Hardware &HW = I.C.R.HW;
  const Term IsFlat = I.holds(Word::IsFlat);
  const Term IsPlainFlat = IsFlat & !I.holds(Word::IsAtomic);
  if (HW.Gen < Generation::Gfx9) {
    I.O.claim(implies(IsFlat, isAligned(Place, std::min(Bytes, 4u))),
              "scratch needs an aligned address");
    I.O.claim(implies(IsPlainFlat & !I.holds(Word::LacksFlatScratch),
                      Term::boolean(Bytes <= 4)),
              "in scratch the next dword belongs to another lane");
  }
  if (HW.LdsNeedsWholeAlignment && Bytes > 4)
    I.O.claim(implies(IsPlainFlat, isAligned(Place, PowerOf2Ceil(Bytes))),
              "LDS needs the whole access aligned");
}

void prove::requirePiece(Instance &I, const Rule &R) {
  Obligation &O = I.O;
  const bool IsScalarBuffer = R.On == Unit::ScalarBufferUnit;
  const bool IsScalar = IsScalarBuffer || R.On == Unit::ScalarPointerUnit;
  I.fix(Word::IsScalarUnit, IsScalar);
  if (IsScalarBuffer)
    for (Word W : {Word::IsStore, Word::IsAtomic, Word::IsVolatile})
      I.fix(W, 0);

  const Term Size = I.trait(Word::Size), Bytes = I.literal(R.Bytes),
             One = I.literal(1), Limit = I.literal(int64_t(1) << 32);
  const Term Alignment = I.trait(Word::Alignment);
  const Term Place = Term::variable(IsScalarBuffer ? "offset" : "address", 64);
  const Term IsStore = I.holds(Word::IsStore),
             IsAtomic = I.holds(Word::IsAtomic),
             IsVolatile = I.holds(Word::IsVolatile);
  O.Given.push_back({Place.str(), Place});
  O.assume(uge(Size, One) & ule(Size, Limit));
  O.assume(!isZero(Alignment) &
           isZero((Alignment | Place) & (Alignment - One)));
  I.assumeGuards();

  O.claim(ite(IsStore,
              Term::boolean(hasInstruction(I.C.On.Proc, R, Action::Store)),
              Term::boolean(hasInstruction(I.C.On.Proc, R, Action::Load))),
          "the unit has no such instruction");
  O.claim(implies(IsAtomic, eq(Size, Bytes)), "an atomic access changes size");
  const Term Widens = ult(Size, Bytes);
  O.claim(implies(Widens, !IsStore & !IsVolatile),
          "a store or a volatile load touches more bytes");

  // What lies beyond a buffer's end reads as zero, and cannot fault.
  if (R.On == Unit::VectorBufferUnit)
    return;
  SmallVector<Extent, 4> Leading =
      cutIntoPieces(R.Bytes, AccessKind::Load, Place);
  if (IsScalarBuffer) {
    const Term Rsrc = Term::variable("rsrc", 128);
    const Term Base = Descriptor(I.C.R.HW, Rsrc).Base;
    // The hardware ignores the low bits of the base for the source as well.
    O.assume(isAligned(Base, 4) & isZero(Place.lshr(32)) &
             ule(Place + Size, Limit));
    const Footprint Made = scalarPiece(I, R, Rsrc, Place.trunc(32));
    Leading = scalarBufferAccess(I.C.R, Rsrc, Place.trunc(32), Term(), R.Bytes)
                  .Pieces;
    // The semantics leave an unaligned offset undefined; a split cannot.
    Leading[0].Address = Base + Place;
    claimReaches(I, Leading, Made);
    O.claim(isZero(I.trait(Word::Policy) & ~I.literal(Made.PolicyMask)),
            "the cache policy is lost");
  } else if (IsScalar) {
    claimReaches(I, Leading, scalarPiece(I, R, Place, Term()));
    O.claim(!IsAtomic & !IsVolatile, "the scalar unit orders nothing");
    O.claim(I.holds(Word::IsUnwritten), "the scalar cache may be stale");
  } else {
    claimReaches(I, Leading,
                 {cutIntoPieces(R.Bytes, AccessKind::Load,
                                vectorAddress(I.C.R, Place, R.Bytes))});
    claimFlatWorks(I, R.Bytes, Place);
  }
  if (!IsScalarBuffer)
    O.claim(implies(Widens, eq((Place + Size - One).lshr(PageBits),
                               (Place + Bytes - One).lshr(PageBits))),
            "the longer load may fault on the next page");
  O.claim(isAlignedFor(I.C.R.HW, R.On, Place, R.Bytes),
          "the piece is less aligned than Address rules assume");
}

static void requireBufferWindow(Instance &I, const Rule &R) {
  Obligation &O = I.O;
  const ArrayRef<Node> From = I.P.Match->children(), To = I.P.Emit->children();
  if (From.size() != 2 || To.size() != 2)
    return O.refuse("a merge of this form");
  const Term Size = I.trait(Word::Size), Limit = I.literal(int64_t(1) << 32),
             Rsrc = Term::variable("rsrc", 128);
  const Term Offset = I.match(From[0]).Lane;
  I.match(From[1]);
  // Any one dword of the load.
  const Term Within = shl(Term::variable("dword", 30).zext(64), I.literal(2));
  O.assume(ule(Size, Limit) & ule(Offset, Limit - Size) & ult(Within, Size));
  I.assumeGuards();

  const Term Start = I.emit(To[0]).Lane, Dword = I.emit(To[1]).Lane;
  const Term Place = shl(Dword, I.literal(2)) + Within;
  const Footprint Made = scalarPiece(I, R, Rsrc, Start.trunc(32)),
                  Own = scalarBufferAccess(
                      I.C.R, Rsrc, (Offset + Within).trunc(32), Term(), 4);
  O.claim(Term::boolean(hasInstruction(I.C.On.Proc, R, Action::Load)),
          "the unit has no such instruction");
  O.claim(isZero(I.trait(Word::Policy)), "the cache policy is lost");
  O.claim(isAligned(Size | Offset, 4), "the load is not of whole dwords");
  O.claim(!Made.Undefined & ule(Start, Limit - I.literal(R.Bytes)),
          "the instruction is illegal or undefined");
  O.claim(ult(Dword, Limit) & ult(Place, I.literal(R.Bytes)),
          "the load is not within the window");
  for (auto [Index, New] : enumerate(Made.Pieces)) {
    const Term IsIt = eq(Place, I.literal(4 * Index));
    O.claim(implies(IsIt, eq(Own.Pieces[0].Address, New.Address)),
            "the address differs");
    O.claim(implies(IsIt, eq(Own.Pieces[0].InBounds, New.InBounds)),
            "the bounds verdict differs");
  }
}

void prove::requireWindow(Instance &I, const Rule &R) {
  if (R.On == Unit::ScalarBufferUnit)
    return requireBufferWindow(I, R);
  Obligation &O = I.O;
  const ArrayRef<Node> From = I.P.Match->children(), To = I.P.Emit->children();
  if (R.On != Unit::ScalarPointerUnit || From.size() != 4 || To.size() != 2)
    return O.refuse("a merge of this form");
  I.fix(Word::IsScalarUnit, 1);

  const Term Size = I.trait(Word::Size), Bytes = I.literal(R.Bytes),
             One = I.literal(1), Alignment = I.trait(Word::Alignment);
  const Term Anchor = Term::variable("address", 64);
  O.Given.push_back({Anchor.str(), Anchor});
  O.assume(uge(Size, One) & ule(Size, I.literal(int64_t(1) << 32)));
  O.assume(!isZero(Alignment) &
           isZero((Alignment | Anchor) & (Alignment - One)));
  SmallVector<Term, 4> Places;
  for (const Node &N : From)
    Places.push_back(Anchor + I.match(N).Lane);
  I.assumeGuards();
  const Term Start = Anchor + I.emit(To[0]).Lane, Dword = I.emit(To[1]).Lane;
  const Term Skipped = shl(Dword, I.literal(2));

  O.claim(Term::boolean(hasInstruction(I.C.On.Proc, R, Action::Load)),
          "the unit has no such instruction");
  O.claim(!I.holds(Word::IsStore) & !I.holds(Word::IsAtomic) &
              !I.holds(Word::IsVolatile),
          "the scalar unit orders nothing");
  O.claim(I.holds(Word::IsUnwritten), "the scalar cache may be stale");
  O.claim(ule(Dword, Bytes) & ule(Skipped + Size, Bytes),
          "the load is not within the window");
  O.claim(eq(Start + Skipped, Places[0]), "the address differs");
  claimReaches(I, cutIntoPieces(R.Bytes, AccessKind::Load, Start),
               scalarPiece(I, R, Start, Term()));
  O.claim(
      eq(Start.lshr(PageBits), Places[2].lshr(PageBits)) &
          eq((Start + Bytes - One).lshr(PageBits), Places[3].lshr(PageBits)),
      "the window may fault on another page");
}

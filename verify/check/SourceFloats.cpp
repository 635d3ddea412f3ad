//===- SourceFloats.cpp - The source's floating point ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists the forms that each operation may take: its plain meaning, what its
// flags allow, and its expansions.
//
//===----------------------------------------------------------------------===//

#include "support/host/Target.h"
#include "verify/check/SourceReader.h"
#include "verify/isa/Expansions.h"
#include "verify/isa/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

using namespace TargetOpcode;

class SourceReader::FormFinder {
public:
  FormFinder(SourceReader &Reader, const MachineInstr &MI, unsigned Width,
             ArrayRef<Term> S)
      : Reader(Reader), MI(MI), Mode(Reader.F.Env.Mode), Width(Width), S(S) {
    Op.GivesFloat = Op.IsCanonical = true;
    Op.IgnoresSignOfZero = MI.getFlag(MachineInstr::FmNsz);
  }

  /// For result number \p Which.
  void addForms(unsigned Which);
  void addExpansions();

  Operation Op;
  /// On ordinary numbers, only the first form is right.
  bool IsExact = true;
  /// A bit for each operand that is a float.
  unsigned FloatOperands = ~0u;

private:
  void add(const Term &Form, StringRef Expansion = "") {
    if (Form.isValid() && none_of(Op.Forms, [&](const Operation::Form &F) {
          return F.Value.isSame(Form);
        }))
      Op.Forms.push_back({Form, Expansion});
  }
  bool isCanonical(const Term &T, unsigned Depth = 0);
  void addUnchanged(const Term &T);
  void addSum(const Term &A, const Term &B);
  void addProduct(const Term &A, const Term &B);
  void addFused(const Term &A, const Term &B, const Term &C);
  void addExtremum(unsigned Opcode);
  void addConversion(unsigned Opcode);
  void addInstruction(Intrinsic::ID ID);

  SourceReader &Reader;
  const MachineInstr &MI;
  const FloatMode Mode;
  const unsigned Width;
  const ArrayRef<Term> S;
};

bool SourceReader::FormFinder::isCanonical(const Term &T, unsigned Depth) {
  if (T.isConstant())
    return floats::canonicalize(Mode, T).isSame(T);
  if (T.op() == TermOp::Ite)
    return Depth < 4 && isCanonical(T.operand(1), Depth + 1) &&
           isCanonical(T.operand(2), Depth + 1);
  const SymbolSet &Own = Reader.Table.in(floats::magnitude(T));
  const Operation *From =
      Own.empty() ? nullptr : Reader.Table[Own.find_first()].Op;
  return From && From->IsCanonical &&
         floats::magnitude(From->Value).isSame(floats::magnitude(T));
}

/// LLVM IR does not promise that an operation makes a NaN quiet.
void SourceReader::FormFinder::addUnchanged(const Term &T) {
  add(floats::canonicalize(Mode, T));
  add(T);
  Op.IsCanonical &= isCanonical(T);
}

void SourceReader::FormFinder::addProduct(const Term &A, const Term &B) {
  add(floats::multiply(Mode, A, B));
  if (floats::absolute(B).isSame(floats::constant(Width, 1)))
    addUnchanged(B.signBit().isTrue() ? floats::negate(A) : A);
}

void SourceReader::FormFinder::addFused(const Term &A, const Term &B,
                                        const Term &C) {
  using floats::negate;
  add(floats::fusedMultiplyAdd(Mode, A, B, C));
  if (Op.IgnoresSignOfZero)
    add(negate(floats::fusedMultiplyAdd(Mode, negate(A), B, negate(C))));
}

void SourceReader::FormFinder::addSum(const Term &A, const Term &B) {
  using floats::negate;
  add(floats::add(Mode, A, B));
  if (Op.IgnoresSignOfZero)
    add(negate(floats::add(Mode, negate(A), negate(B))));
  for (auto [Own, Other] : {std::pair(&A, &B), {&B, &A}}) {
    if (negate(*Own).isZero() || (Own->isZero() && Op.IgnoresSignOfZero))
      addUnchanged(*Other);
    const bool Contracts = MI.getFlag(MachineInstr::FmContract);
    IsExact &= !Contracts;
    for (bool Negates : {false, true})
      if (auto [X, Y, MayFuse] =
              Reader.Products.lookup((Negates ? negate(*Own) : *Own).node());
          X.isValid() && ((Contracts && MayFuse) ||
                          floats::fusesExactly(Mode, Y, *Other).isTrue()))
        addFused(Negates ? negate(X) : X, Y, *Other);
  }
}

void SourceReader::FormFinder::addExtremum(unsigned Opcode) {
  const bool IsMax = is_contained(
      {G_FMAXNUM, G_FMAXNUM_IEEE, G_FMAXIMUMNUM, G_FMAXIMUM}, Opcode);
  Op.IsExtremum = true;
  const bool Propagates = Opcode == G_FMAXIMUM || Opcode == G_FMINIMUM;
  if (Propagates)
    add((IsMax ? floats::maximum : floats::minimum)(Mode, S[0], S[1]));
  // Only these must take a signaling NaN for a quiet one.
  const bool MustQuiet = Mode.has(FloatMode::QuietsNaNs) &&
                         (Opcode == G_FMAXIMUMNUM || Opcode == G_FMINIMUMNUM);
  auto Variants = [&](const Term &T) {
    SmallVector<Term, 2> Both = {floats::canonicalize(Mode, T)};
    if (!MustQuiet || isCanonical(T))
      Both.insert(isCanonical(T) ? Both.begin() : Both.end(), T);
    return Both;
  };
  for (const Term &A : Variants(S[0]))
    for (const Term &B : Variants(S[1])) {
      const Term Number =
          (IsMax ? floats::maximumNumber : floats::minimumNumber)(Mode, A, B);
      add(Propagates
              ? ite(floats::compare(Mode, CmpInst::FCMP_ORD, S[0], S[1]),
                    Number,
                    APFloat::getQNaN(floats::format(Width)).bitcastToAPInt())
              : Number);
    }
}

void SourceReader::FormFinder::addConversion(unsigned Opcode) {
  const unsigned From = S[0].width();
  const bool IsSigned = Opcode == G_SITOFP || Opcode == G_FPTOSI;
  if (Opcode == G_SITOFP || Opcode == G_UITOFP) {
    FloatOperands = 0;
    add(floats::fromInteger(Mode, Width, IsSigned, S[0]));
    // An integer that a float must round is too large for a half.
    if (Width == 16)
      add(floats::convert(Mode, 16,
                          floats::fromInteger(Mode, 32, IsSigned, S[0])));
    if (From == 1)
      add(ite(S[0], floats::constant(Width, IsSigned ? -1 : 1),
              floats::constant(Width, 0)));
    return;
  }
  // A half widens exactly.
  const Term Wider = From == 16 ? floats::convert(Mode, 32, S[0]) : S[0];
  if (Opcode == G_FPEXT || Opcode == G_FPTRUNC) {
    add(floats::convert(Mode, Width, Width == 64 ? Wider : S[0]));
    return;
  }
  Op.GivesFloat = Op.IsCanonical = false;
  for (const Term &Value : {S[0], Wider})
    if (Width > 16 || Value.width() == 16)
      add(floats::toInteger(Mode, Width, IsSigned, Value));
    else
      add(floats::toInteger(Mode, 32, IsSigned, Value).trunc(Width));
  // Out of range, the result is poison.
  Op.Ordinary = floats::compare(Mode, CmpInst::FCMP_OLT,
                                IsSigned ? floats::absolute(S[0]) : S[0],
                                floats::constant(From, 100)) &
                (Term::boolean(IsSigned) | !S[0].signBit());
}

/// An intrinsic that is one instruction.
void SourceReader::FormFinder::addInstruction(Intrinsic::ID ID) {
  IsExact = false;
  const AluOp *Row = instructionOf(ID, S[0].width(), Width);
  if (!Row || Row->Kind == AluOp::OnIntegers)
    return;
  Op.GivesFloat = Op.IsCanonical = Row->Kind == AluOp::GivesFloat;
  add(Row->Evaluate({S, Mode}).Value);
}

void SourceReader::FormFinder::addForms(unsigned Which) {
  auto Round = [&](RoundingMode Toward) {
    add(floats::roundToIntegral(Mode, Toward, S[0]));
  };
  switch (const unsigned Opcode = MI.getOpcode()) {
  case G_FADD:
  case G_STRICT_FADD:
    return addSum(S[0], S[1]);
  case G_FSUB:
  case G_STRICT_FSUB:
    return addSum(S[0], floats::negate(S[1]));
  case G_FMUL:
  case G_STRICT_FMUL:
    return addProduct(S[0], S[1]);
  case G_FMA:
  case G_STRICT_FMA:
    return addFused(S[0], S[1], S[2]);
  case G_FMAD:
    return add(floats::add(Mode, floats::multiply(Mode, S[0], S[1]), S[2]));
  case G_FDIV:
    add(floats::divide(Mode, S[0], S[1]));
    // The same real number is rounded.
    if (APFloat Inverse(0.0);
        S[1].isConstant() && floats::read(Mode, S[1]).getExactInverse(&Inverse))
      addProduct(S[0], Inverse.bitcastToAPInt());
    return;
  case G_FCANONICALIZE:
    add(floats::canonicalize(Mode, S[0]));
    return add(isCanonical(S[0]) ? S[0] : Term());
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINNUM_IEEE:
  case G_FMAXNUM_IEEE:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
  case G_FMINIMUM:
  case G_FMAXIMUM:
    return addExtremum(Opcode);
  case G_FFLOOR:
    return Round(RoundingMode::TowardNegative);
  case G_FCEIL:
    return Round(RoundingMode::TowardPositive);
  case G_INTRINSIC_TRUNC:
    return Round(RoundingMode::TowardZero);
  case G_FRINT:
  case G_FNEARBYINT:
  case G_INTRINSIC_ROUNDEVEN:
    return Round(RoundingMode::NearestTiesToEven);
  case G_FLDEXP:
  case G_STRICT_FLDEXP:
    FloatOperands = 1;
    if (S[1].width() > 32)
      return;
    // A half's exponent is cut to 16 bits, which loses nothing.
    if (Width == 16 && S[1].width() == 32)
      add(floats::scale(
          Mode, S[0],
          smin(smax(S[1], S[1].like(INT16_MIN)), S[1].like(INT16_MAX))
              .trunc(16)));
    return add(floats::scale(Mode, S[0], S[1]));
  case G_FFREXP:
    Op.GivesFloat = Op.IsCanonical = !Which;
    return add(Which ? floats::exponent(Mode, S[0])
                     : floats::mantissa(Mode, S[0]));
  case G_SITOFP:
  case G_UITOFP:
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPEXT:
  case G_FPTRUNC:
    return addConversion(Opcode);
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    Op.GivesFloat = Op.IsCanonical = false;
    return add(floats::toInteger(Mode, Width, Opcode == G_FPTOSI_SAT, S[0]));
  case G_INTRINSIC_FPTRUNC_ROUND:
    Op.GivesFloat = Op.IsCanonical = false;
    FloatOperands = 1;
    return add(S[1].zextValue() == BFloatRounding ? floats::toBFloat(Mode, S[0])
                                                  : Term());
  default:
    IsExact = false;
    if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
      addInstruction(Call->getIntrinsicID());
  }
}

void SourceReader::FormFinder::addExpansions() {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  for (const Expansion &E : expansions())
    if ((Call ? Call->is(E.IntrinsicID) : MI.getOpcode() == E.Opcode) &&
        E.From == S[0].width() && E.To == Width)
      add(E.Build({Reader.R.HW, Mode, S, MI.getFlag(MachineInstr::FmAfn)}),
          E.Name);
}

/// Where a float breaks the promises of \p MI's flags.
static Term breaksFlags(const MachineInstr &MI, const Term &Value) {
  const FPClassTest Excluded =
      (MI.getFlag(MachineInstr::FmNoNans) ? fcNan : fcNone) |
      (MI.getFlag(MachineInstr::FmNoInfs) ? fcInf : fcNone);
  return floats::isFormat(Value.width()) ? floats::isInClass(Value, Excluded)
                                         : Term::boolean(false);
}

std::optional<Element>
SourceReader::operateOnFloats(const MachineInstr &MI, unsigned Which,
                              unsigned Width, ArrayRef<Element> Operands) {
  const auto S = map_to_vector(Operands, std::mem_fn(&Element::Bits));
  const unsigned Opcode = MI.getOpcode();
  const bool FromInteger = Opcode == G_SITOFP || Opcode == G_UITOFP,
             ToInteger = Opcode == G_FPTOSI || Opcode == G_FPTOUI;
  if (S.empty() || !floats::isFormat(FromInteger ? Width : S[0].width()))
    return std::nullopt;
  Term Poison = Term::boolean(false);
  for (const Element &E : Operands)
    Poison |= E.Poison;
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (const auto *Compare = dyn_cast<GFCmp>(&MI))
    return Element{
        floats::compare(F.Env.Mode, Compare->getCond(), S[0], S[1]).zext(Width),
        Poison | breaksFlags(MI, S[0]) | breaksFlags(MI, S[1])};
  if (Opcode == G_IS_FPCLASS || (Call && Call->is(Intrinsic::amdgcn_class)))
    return Element{floats::isInClass(S[0], S[1]).zext(Width), Poison};

  // A narrow integer is the low part of one that the hardware has.
  const unsigned Own = ToInteger ? std::max<unsigned>(PowerOf2Ceil(Width), 16)
                       : Which   ? 16
                                 : Width;
  if (!floats::isFormat(Own))
    return std::nullopt;
  FormFinder Finder(*this, MI, Own, S);
  Finder.addForms(Which);
  Finder.addExpansions();
  Operation &Op = Finder.Op;
  if (Op.Forms.empty())
    return std::nullopt;
  const Term Plain = Op.Forms[0].Value;
  if (Plain.isConstant())
    return Element{Plain.sextOrTrunc(Width), Poison};

  // Flags and flushing leave denormals, zeros and the specials open.
  Term Ordinary = Op.Ordinary.isValid() ? Op.Ordinary : Term::boolean(true);
  for (auto [Index, Value] : enumerate(S))
    if (Finder.FloatOperands >> Index & 1) {
      Poison |= breaksFlags(MI, Value);
      if (!Value.isConstant() && floats::isFormat(Value.width()))
        Ordinary &= floats::isInClass(Value, fcNormal);
    }
  if (Op.GivesFloat)
    Ordinary &= floats::isInClass(Plain, fcNormal);
  const uint32_t Loose =
      MachineInstr::FmAfn | MachineInstr::FmArcp | MachineInstr::FmReassoc;
  Op.Ordinary = Finder.IsExact && !(MI.getFlags() & Loose) && !F.ChangesMode
                    ? Ordinary
                    : Term();
  Op.Free = Op.GivesFloat ? Poison | breaksFlags(MI, Plain) : Poison;
  Op.ReadsInteger = FromInteger;
  Op.WidensHalf = Opcode == G_FPEXT && S[0].width() == 16;
  const Operation Made = Op;
  const Term Value =
      Table.computed(operationName(MI), std::move(Op), S, Block->MBB);
  if (Made.IsCanonical)
    for (unsigned Index : Table.in(Value))
      Table[Index].Fact = Made.Free | !floats::isInClass(Value, fcSNan);
  // gfx950 repeats an operand, which propagating_extremum proves idle.
  if (Opcode == G_FMINIMUM || Opcode == G_FMAXIMUM)
    for (const Term &Again : S)
      Table[Table.in(Value).find_first()].Op->Restatements.push_back(
          (Opcode == G_FMINIMUM ? floats::minimum
                                : floats::maximum)(F.Env.Mode, Value, Again));
  if (Opcode == G_FMUL)
    Products[Value.node()] = {S[S[0].isConstant()], S[!S[0].isConstant()],
                              MI.getFlag(MachineInstr::FmContract)};
  return Element{Value.sextOrTrunc(Width),
                 Made.GivesFloat ? Poison | breaksFlags(MI, Value) : Poison};
}

//===- Dots.cpp - Sums of products of packed integers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The terms of a sum come in any order and grouping, so no record can name it.
//
//===----------------------------------------------------------------------===//

#include "gisel/Dots.h"
#include "support/mir/Types.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace wavesel;

namespace {
/// Some bits of a dword, extended.
struct BitField {
  Register Of;
  unsigned Low, Width;
  bool IsSigned;
};

/// The same field of each element of a dword. Its lowest is the first's.
using Factor = std::tuple<Register, unsigned, unsigned, unsigned>;

/// The product of two fields, or their distance. A field alone is its distance
/// from one of no register.
struct Summand {
  std::array<BitField, 2> Fields;
  bool IsDistance;
};

/// The terms of a sum that one instruction would compute, by element.
struct Dot {
  Summand First;
  SmallVector<Register, 4> Terms;
};
} // namespace

static std::optional<BitField> fieldOf(Register Reg,
                                       const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  auto Constant = [&](unsigned Index) -> uint32_t {
    const MachineOperand &MO = Def.getOperand(Index);
    return MO.isImm() ? MO.getImm()
                      : getIConstantVRegSExtVal(MO.getReg(), MRI).value_or(-1);
  };
  BitField Field{
      {},
      0,
      0,
      is_contained<unsigned>({G_SEXT_INREG, G_SBFX, G_ASHR}, Def.getOpcode())};
  switch (Def.getOpcode()) {
  case G_AND:
    Field.Width = isMask_32(Constant(2)) ? popcount(Constant(2)) : 0;
    break;
  case G_SEXT_INREG:
    Field.Width = Constant(2);
    break;
  case G_LSHR:
  case G_ASHR:
    Field.Low = Constant(2);
    Field.Width = 32 - Field.Low;
    break;
  case G_UBFX:
  case G_SBFX:
    Field.Low = Constant(2);
    Field.Width = Constant(3);
    break;
  default:
    return std::nullopt;
  }
  Field.Of = Def.getOperand(1).getReg();
  if (Field.Low >= 32 || !Field.Width || Field.Width > 16 ||
      Field.Low + Field.Width > 32)
    return std::nullopt;
  // Bytes that are masked together lose that mask one by one.
  if (APInt Mask; mi_match(Field.Of, MRI, m_GAnd(m_Reg(), m_ICst(Mask))))
    if (const uint64_t Kept =
            Mask.lshr(Field.Low).trunc(Field.Width).getZExtValue();
        isMask_64(Kept) && unsigned(popcount(Kept)) < Field.Width)
      Field = {MRI.getVRegDef(Field.Of)->getOperand(1).getReg(), Field.Low,
               unsigned(popcount(Kept)), /*IsSigned=*/false};
  if (APInt Amount; mi_match(Field.Of, MRI, m_GLShr(m_Reg(), m_ICst(Amount))) &&
                    Amount.ule(32 - Field.Low - Field.Width)) {
    Field.Of = MRI.getVRegDef(Field.Of)->getOperand(1).getReg();
    Field.Low += Amount.getZExtValue();
  }
  return Field;
}

/// Whether the result of \p MI is only one operand of an add in its block.
static bool servesOneSum(const MachineInstr &MI,
                         const MachineRegisterInfo &MRI) {
  const MachineOperand *Use = MRI.getOneNonDBGUse(MI.getOperand(0).getReg());
  return Use && isa<GAdd>(Use->getParent()) &&
         Use->getParent()->getParent() == MI.getParent();
}

static std::optional<Summand> summandOf(Register Term,
                                        const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = MRI.getVRegDef(Term);
  if (const std::optional<BitField> Alone = fieldOf(Term, MRI))
    return Summand{{BitField{{}, Alone->Low, Alone->Width, false}, *Alone},
                   /*IsDistance=*/true};
  if (!servesOneSum(*Def, MRI))
    return std::nullopt;
  const Intrinsic::ID ID = intrinsicOf(*Def);
  const bool IsUnsigned = ID == Intrinsic::amdgcn_mul_u24,
             IsProduct = IsUnsigned || ID == Intrinsic::amdgcn_mul_i24 ||
                         Def->getOpcode() == G_MUL;
  if (!IsProduct)
    Def = Def->getOpcode() == G_ABS
              ? getOpcodeDef(G_SUB, Def->getOperand(1).getReg(), MRI)
              : nullptr;
  if (!Def)
    return std::nullopt;
  const unsigned Last = Def->getNumOperands() - 1;
  auto Left = fieldOf(Def->getOperand(Last - 1).getReg(), MRI),
       Right = fieldOf(Def->getOperand(Last).getReg(), MRI);
  if (!Left || !Right || (IsUnsigned && (Left->IsSigned || Right->IsSigned)))
    return std::nullopt;
  if (Right->Of < Left->Of)
    std::swap(Left, Right);
  return Summand{{*Left, *Right}, /*IsDistance=*/!IsProduct};
}

/// The intrinsic for such fields of elements of \p Bits bits, or zero. A field
/// that is masked to fewer bits reads the same with a sign.
static Intrinsic::ID intrinsicFor(const Summand &S, unsigned Bits,
                                  const Processor &CPU) {
  using namespace Intrinsic;
  const ArrayRef<BitField> Fields = S.Fields;
  if (any_of(Fields, [&](const BitField &F) {
        return F.Low + F.Width > Bits || (F.IsSigned && F.Width != Bits);
      }))
    return not_intrinsic;
  const bool IsUnsigned = none_of(Fields, std::mem_fn(&BitField::IsSigned)),
             IsSigned = all_of(Fields, [&](const BitField &F) {
               return F.IsSigned || F.Width < Bits;
             });
  if (S.IsDistance)
    return IsUnsigned && Bits == 8 ? amdgcn_sad_u8 : not_intrinsic;
  if (!CPU.has(Feature::ByteDots))
    return not_intrinsic;
  if (Bits == 16)
    return !CPU.has(Feature::HalfDots) ? not_intrinsic
           : IsUnsigned                ? amdgcn_udot2
           : IsSigned                  ? amdgcn_sdot2
                                       : not_intrinsic;
  if (IsUnsigned)
    return amdgcn_udot4;
  return CPU.has(Feature::MixedDots)                ? amdgcn_sudot4
         : IsSigned && CPU.has(Feature::SignedDots) ? amdgcn_sdot4
                                                    : not_intrinsic;
}

static Register buildDot(const Dot &D, Register Addend, const GCNTarget &T,
                         MachineIRBuilder &B) {
  const unsigned Bits = 32 / D.Terms.size();
  const auto Factors = map_to_vector(D.First.Fields, [&](const BitField &F) {
    Register Dword = F.Of;
    if (!Dword)
      return B.buildConstant(S32, 0).getReg(0);
    if (F.Low)
      Dword = B.buildLShr(S32, Dword, B.buildConstant(S32, F.Low)).getReg(0);
    if (F.Width != Bits)
      Dword = B.buildAnd(S32, Dword,
                         B.buildConstant(
                             S32, APInt::getSplat(
                                      32, APInt::getLowBitsSet(Bits, F.Width))))
                  .getReg(0);
    return Bits == 16 ? B.buildBitcast(V2S16, Dword).getReg(0) : Dword;
  });
  const Intrinsic::ID ID = intrinsicFor(D.First, Bits, T.CPU);
  const auto Call = B.buildIntrinsic(ID, {S32});
  for (auto [Field, Dword] : zip(D.First.Fields, Factors)) {
    // The translator writes a true immediate as all ones.
    if (ID == Intrinsic::amdgcn_sudot4)
      Call.addImm(-int(Field.IsSigned));
    Call.addUse(Dword);
  }
  Call.addUse(Addend);
  if (!D.First.IsDistance)
    Call.addImm(/*Saturates=*/0);
  return Call.getReg(0);
}

/// Moves the terms of each whole dot product out of \p Terms.
static SmallVector<Dot, 2> takeDots(SmallVectorImpl<Register> &Terms,
                                    const GCNTarget &T) {
  MapVector<std::tuple<Factor, Factor, unsigned>, Dot> Found;
  for (const Register Term : Terms) {
    std::optional<Summand> S = summandOf(Term, T.MRI);
    if (!S)
      continue;
    auto &[Left, Right] = S->Fields;
    const unsigned Bits = std::max(Left.Width, Right.Width) > 8 ? 16 : 8,
                   Element = Left.Low / Bits;
    if (Right.Low / Bits != Element)
      continue;
    auto Describe = [&](BitField &F) {
      return Factor(F.Of, F.Low %= Bits, F.Width, F.IsSigned);
    };
    Dot &D = Found[{Describe(Left), Describe(Right), S->IsDistance}];
    D.First = *S;
    D.Terms.resize(32 / Bits);
    D.Terms[Element] = Term;
  }
  SmallVector<Dot, 2> Whole;
  SmallDenseSet<Register, 8> Taken;
  for (const Dot &D : make_second_range(Found))
    if (!is_contained(D.Terms, Register()) &&
        intrinsicFor(D.First, 32 / D.Terms.size(), T.CPU)) {
      Whole.push_back(D);
      Taken.insert_range(D.Terms);
    }
  // A field may be added more than once.
  erase_if(Terms, [&](Register Term) { return Taken.erase(Term); });
  return Whole;
}

static bool isPartialSum(const MachineInstr &MI,
                         const MachineRegisterInfo &MRI) {
  return isa<GAdd>(MI) && servesOneSum(MI, MRI);
}

static bool rewriteSum(GAdd &Root, const GCNTarget &T) {
  SmallVector<Register, 8> Terms,
      Pending = {Root.getRHSReg(), Root.getLHSReg()};
  while (!Pending.empty())
    if (const MachineInstr &Def = *T.MRI.getVRegDef(Pending.back());
        isPartialSum(Def, T.MRI)) {
      Pending.back() = Def.getOperand(2).getReg();
      Pending.push_back(Def.getOperand(1).getReg());
    } else {
      Terms.push_back(Pending.pop_back_val());
    }
  const SmallVector<Dot, 2> Dots = takeDots(Terms, T);
  if (Dots.empty())
    return false;
  MachineIRBuilder B(Root);
  Register Sum = Terms.empty() ? B.buildConstant(S32, 0).getReg(0) : Terms[0];
  for (const Register Term : drop_begin(Terms, !Terms.empty()))
    Sum = B.buildAdd(S32, Sum, Term).getReg(0);
  for (const Dot &D : Dots)
    Sum = buildDot(D, Sum, T, B);
  T.MRI.getVRegDef(Sum)->getOperand(0).setReg(Root.getReg(0));
  Root.eraseFromParent();
  return true;
}

bool wavesel::formDotProducts(const GCNTarget &T, Uniformity &Uniform) {
  SmallVector<GAdd *> Roots;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (auto *Sum = dyn_cast<GAdd>(&MI);
          Sum && T.MRI.getType(Sum->getReg(0)) == S32 &&
          !isPartialSum(MI, T.MRI) && Uniform.isDivergent(Sum->getReg(0)))
        Roots.push_back(Sum);
  return count_if(Roots, [&](GAdd *Root) { return rewriteSum(*Root, T); });
}

//===- VectorLowerings.cpp - Lowerings for the vector unit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Lowerings.h"
#include "regbank/Rows.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

namespace {
struct Pair {
  Register Low, High;
};
} // namespace

static LLT halfOf(LLT Ty) { return Ty.isVector() ? Ty.divide(2) : S32; }

static Pair split(MachineIRBuilder &B, Register Value) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  if (const std::optional<APInt> Known = getIConstantVRegVal(Value, MRI))
    return {B.buildConstant(S32, Known->trunc(32)).getReg(0),
            B.buildConstant(S32, Known->extractBits(32, 32)).getReg(0)};
  if (const auto *Merge = dyn_cast<GMerge>(MRI.getVRegDef(Value));
      Merge && MRI.getType(Merge->getSourceReg(0)) == S32)
    return {Merge->getSourceReg(0), Merge->getSourceReg(1)};
  const LLT Half = halfOf(MRI.getType(Value));
  // A rule that names a value twice needs it in one register.
  constexpr unsigned MaxDistance = 24;
  auto Earlier = B.getInsertPt();
  for (unsigned Step = 0; Step != MaxDistance && Earlier != B.getMBB().begin();
       ++Step) {
    Earlier = prev_nodbg(Earlier, B.getMBB().begin());
    if (const auto *Same = dyn_cast<GUnmerge>(&*Earlier);
        Same && Same->getSourceReg() == Value &&
        MRI.getType(Same->getReg(0)) == Half)
      return {Same->getReg(0), Same->getReg(1)};
  }
  const auto Halves = B.buildUnmerge(Half, Value);
  return {Halves.getReg(0), Halves.getReg(1)};
}

static void merge(MachineInstr &MI, MachineIRBuilder &B, const SrcOp &Low,
                  const SrcOp &High) {
  B.buildMergeLikeInstr(MI.getOperand(0).getReg(),
                        {Low.getReg(), High.getReg()});
}

/// Defines the result of \p MI as an extension of the dword \p Low.
static void extend(unsigned Extension, MachineInstr &MI, MachineIRBuilder &B,
                   const SrcOp &Low) {
  merge(MI, B, Low,
        Extension == G_SEXT   ? B.buildAShr(S32, Low, B.buildConstant(S32, 31))
        : Extension == G_ZEXT ? B.buildConstant(S32, 0)
                              : B.buildUndef(S32));
}

void lowering::splitHalves(MachineInstr &MI, const GCNTarget &T,
                           MachineIRBuilder &B) {
  SmallVector<SrcOp, 3> Low, High;
  for (const MachineOperand &MO : MI.uses()) {
    const Register Reg = MO.getReg();
    const Pair Source =
        T.MRI.getType(Reg) == S1 ? Pair{Reg, Reg} : split(B, Reg);
    Low.push_back(Source.Low);
    High.push_back(Source.High);
  }
  const LLT Half = halfOf(T.MRI.getType(MI.getOperand(0).getReg()));
  // What the flags say of a double, they do not say of its dwords as floats.
  const auto First = B.buildInstr(MI.getOpcode(), {Half}, Low);
  merge(MI, B, First, B.buildInstr(MI.getOpcode(), {Half}, High));
}

void lowering::splitExtension(MachineInstr &MI, const GCNTarget &T,
                              MachineIRBuilder &B) {
  Register Low = MI.getOperand(1).getReg();
  if (T.MRI.getType(Low) != S32)
    Low = B.buildInstr(MI.getOpcode(), {S32}, {Low}).getReg(0);
  extend(MI.getOpcode(), MI, B, Low);
}

void lowering::splitSignExtension(MachineInstr &MI, const GCNTarget &,
                                  MachineIRBuilder &B) {
  const auto [Low, High] = split(B, MI.getOperand(1).getReg());
  const int64_t Bits = MI.getOperand(2).getImm();
  if (Bits > 32)
    return merge(MI, B, Low, B.buildSExtInReg(S32, High, Bits - 32));
  // Both halves must see the same sign, even of an undefined value.
  const auto Frozen = B.buildFreeze(S32, Low);
  extend(G_SEXT, MI, B,
         Bits == 32 ? Frozen : B.buildSExtInReg(S32, Frozen, Bits));
}

void lowering::splitBitCount(MachineInstr &MI, const GCNTarget &,
                             MachineIRBuilder &B) {
  const auto [Low, High] = split(B, MI.getOperand(1).getReg());
  const auto First = B.buildCTPOP(S32, Low);
  B.buildAdd(MI.getOperand(0).getReg(), B.buildCTPOP(S32, High), First);
}

void lowering::splitBitSearch(MachineInstr &MI, const GCNTarget &,
                              MachineIRBuilder &B) {
  auto [Near, Far] = split(B, MI.getOperand(1).getReg());
  const bool FromTop = is_contained<unsigned>(
      {G_CTLZ_ZERO_UNDEF, GCN::G_AMDGPU_FFBH_U32}, MI.getOpcode());
  if (FromTop)
    std::swap(Near, Far);
  const unsigned Search =
      FromTop ? GCN::G_AMDGPU_FFBH_U32 : GCN::G_AMDGPU_FFBL_B32;
  // A search gives 0 to 31, or all ones, which the or leaves as they are.
  const auto First = B.buildInstr(Search, {S32}, {Near});
  const auto Second = B.buildInstr(Search, {S32}, {Far});
  B.buildUMin(MI.getOperand(0).getReg(), First,
              B.buildOr(S32, Second, B.buildConstant(S32, 32)));
}

void lowering::splitReversal(MachineInstr &MI, const GCNTarget &,
                             MachineIRBuilder &B) {
  const auto [Low, High] = split(B, MI.getOperand(1).getReg());
  const auto First = B.buildBitReverse(S32, High);
  merge(MI, B, First, B.buildBitReverse(S32, Low));
}

/// The 64-bit product of two dwords.
static Register multiplyWide(unsigned Opcode, const DstOp &Result,
                             const SrcOp &Left, const SrcOp &Right,
                             MachineIRBuilder &B) {
  return B
      .buildInstr(Opcode, {Result, S1}, {Left, Right, B.buildConstant(S64, 0)})
      .getReg(0);
}

void lowering::splitProduct(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const Pair Left = split(B, MI.getOperand(1).getReg()),
             Right = split(B, MI.getOperand(2).getReg());
  auto [Low, High] = split(
      B, multiplyWide(GCN::G_AMDGPU_MAD_U64_U32, S64, Left.Low, Right.Low, B));
  for (auto [Lower, Upper] :
       {Pair{Left.Low, Right.High}, Pair{Right.Low, Left.High}})
    if (const auto Known = getIConstantVRegValWithLookThrough(Upper, T.MRI);
        !Known || !Known->Value.isZero())
      High = B.buildAdd(S32, High, B.buildMul(S32, Lower, Upper)).getReg(0);
  merge(MI, B, Low, High);
}

void lowering::wideningProduct(MachineInstr &MI, const GCNTarget &,
                               MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const auto First = B.buildTrunc(S32, Left);
  multiplyWide(MI.getOpcode() == GCN::G_AMDGPU_S_MUL_U64_U32
                   ? GCN::G_AMDGPU_MAD_U64_U32
                   : GCN::G_AMDGPU_MAD_I64_I32,
               Result, First, B.buildTrunc(S32, Right), B);
}

void lowering::splitBitField(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  const RegisterOperands Operands = registerOperands(MI);
  const bool IsSigned =
      MI.getOpcode() == G_SBFX || intrinsicOf(MI) == Intrinsic::amdgcn_sbfe;
  const unsigned Shift = IsSigned ? G_ASHR : G_LSHR;
  const Register Width = Operands[3]->getReg();
  const Register Moved =
      B.buildInstr(Shift, {S64}, {*Operands[1], *Operands[2]}).getReg(0);
  const auto Known = getIConstantVRegValWithLookThrough(Width, T.MRI);
  if (!Known) {
    const auto Spare = B.buildSub(S32, B.buildConstant(S32, 64), Width);
    B.buildInstr(Shift, {Operands[0]->getReg()},
                 {B.buildShl(S64, Moved, Spare), Spare});
    return;
  }
  auto Field = [&](Register Dword, unsigned Bits) {
    const auto Zero = B.buildConstant(S32, 0);
    return B.buildInstr(IsSigned ? G_SBFX : G_UBFX, {S32},
                        {Dword, Zero, B.buildConstant(S32, Bits)});
  };
  const auto [Low, High] = split(B, Moved);
  const unsigned Bits =
      Known->Value.getZExtValue() & (intrinsicOf(MI) ? 63 : 127);
  if (Bits > 32)
    return merge(MI, B, Low, Field(High, Bits - 32));
  extend(IsSigned ? G_SEXT : G_ZEXT, MI, B, Field(Low, Bits));
}

void lowering::shiftOutDword(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  const auto [Result, Source, Offset] = MI.getFirst3Regs();
  if (T.MRI.getType(Result) == S32)
    B.buildLShr(Result, Source, Offset);
  else
    extend(MI.getOpcode() == G_SBFX ? G_SEXT : G_ZEXT, MI, B,
           B.buildTrunc(S32, B.buildLShr(S64, Source, Offset)));
}

void lowering::selectConstants(MachineInstr &MI, const GCNTarget &T,
                               MachineIRBuilder &B) {
  const auto [Result, Mask] = MI.getFirst2Regs();
  const LLT Ty = T.MRI.getType(Result);
  const bool IsSigned = MI.getOpcode() == G_SEXT;
  const auto True = B.buildConstant(S32, IsSigned ? -1 : 1);
  const auto Dword = B.buildSelect(Ty == S32 ? DstOp(Result) : S32, Mask, True,
                                   B.buildConstant(S32, 0));
  if (Ty.getSizeInBits() < 32)
    B.buildTrunc(Result, Dword);
  else if (Ty == S64 && IsSigned)
    merge(MI, B, Dword, Dword);
  else if (Ty == S64)
    extend(MI.getOpcode(), MI, B, Dword);
}

void lowering::negateAndMax(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const auto [Result, Source] = MI.getFirst2Regs();
  const LLT Ty = T.MRI.getType(Result);
  B.buildSMax(Result, Source, B.buildSub(Ty, B.buildConstant(Ty, 0), Source));
}

//===- ScalarLowerings.cpp - Lowerings for the scalar unit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Lowerings.h"
#include "regbank/Rows.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

void lowering::widenConstant(MachineInstr &MI, const GCNTarget &,
                             MachineIRBuilder &B) {
  B.buildTrunc(MI.getOperand(0).getReg(),
               MI.getOpcode() == G_CONSTANT
                   ? B.buildConstant(S32, MI.getOperand(1).getCImm()->isOne())
                   : B.buildUndef(S32));
}

/// The extension of a source under which the low bits of the result stay.
static unsigned extensionFor(const MachineOperand &Source) {
  const unsigned Opcode = Source.getParent()->getOpcode();
  if (Source.getOperandNo() == 2 &&
      is_contained<unsigned>({G_SHL, G_LSHR, G_ASHR}, Opcode))
    return G_ZEXT;
  if (is_contained<unsigned>({G_ASHR, G_SMIN, G_SMAX, G_ABS}, Opcode))
    return G_SEXT;
  return is_contained<unsigned>({G_LSHR, G_UMIN, G_UMAX}, Opcode) ? G_ZEXT
                                                                  : G_ANYEXT;
}

void lowering::widen(MachineInstr &MI, const GCNTarget &, MachineIRBuilder &B) {
  SmallVector<SrcOp, 2> Sources;
  for (const MachineOperand &MO : MI.uses())
    Sources.push_back(
        B.getMRI()->getType(MO.getReg()) == S32
            ? MO.getReg()
            : B.buildInstr(extensionFor(MO), {S32}, {MO}).getReg(0));
  B.buildTrunc(MI.getOperand(0).getReg(),
               B.buildInstr(MI.getOpcode(), {S32}, Sources));
}

void lowering::packBitField(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const RegisterOperands Operands = registerOperands(MI);
  const Register Result = Operands[0]->getReg(), Offset = Operands[2]->getReg();
  Register Width = Operands[3]->getReg();
  const unsigned Bits = T.MRI.getType(Result).getSizeInBits();
  // The intrinsics are v_bfe, which reads fewer bits of the width.
  const unsigned WidthMask = intrinsicOf(MI) ? Bits - 1 : 127;
  const auto KnownOffset = getIConstantVRegSExtVal(Offset, T.MRI),
             KnownWidth = getIConstantVRegSExtVal(Width, T.MRI);
  Register Field;
  if (KnownOffset && KnownWidth) {
    Field = B.buildConstant(S32, (*KnownOffset & 63) | (*KnownWidth & WidthMask)
                                                           << 16)
                .getReg(0);
  } else {
    if (intrinsicOf(MI))
      Width = B.buildAnd(S32, Width, B.buildConstant(S32, WidthMask)).getReg(0);
    const auto Low = B.buildZExtInReg(S32, Offset, 6);
    Field =
        B.buildOr(S32, Low, B.buildShl(S32, Width, B.buildConstant(S32, 16)))
            .getReg(0);
  }
  T.MRI.setRegBank(Field, T.Sgpr);
  if (!T.bankOf(Result))
    T.MRI.setRegBank(Result, T.Sgpr);
  const bool IsSigned =
      MI.getOpcode() == G_SBFX || intrinsicOf(MI) == Intrinsic::amdgcn_sbfe;
  const unsigned Opcode = Bits == 32
                              ? (IsSigned ? GCN::S_BFE_I32 : GCN::S_BFE_U32)
                              : (IsSigned ? GCN::S_BFE_I64 : GCN::S_BFE_U64);
  constrainSelectedInstRegOperands(
      *B.buildInstr(Opcode, {Result}, {Operands[1]->getReg(), Field}), T.TII,
      T.TRI, T.RBI);
}

void lowering::scalarProduct(MachineInstr &MI, const GCNTarget &,
                             MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  B.buildMul(Result, Left, Right);
}

void lowering::expandProduct(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  const auto [Result, Carry, Left, Right, Addend] = MI.getFirst5Regs();
  const bool IsSigned = MI.getOpcode() == GCN::G_AMDGPU_MAD_I64_I32;
  Register Low = B.buildMul(S32, Left, Right).getReg(0);
  Register High =
      B.buildInstr(IsSigned ? G_SMULH : G_UMULH, {S32}, {Left, Right})
          .getReg(0);
  // The carry is bit 64 of the sum, to which signed terms add their signs.
  SmallVector<Register, 3> Carries;
  auto AddSign = [&](Register Top) {
    if (IsSigned && !T.MRI.use_empty(MI.getOperand(1).getReg()))
      Carries.push_back(
          B.buildICmp(CmpInst::ICMP_SLT, S1, Top, B.buildConstant(S32, 0))
              .getReg(0));
  };
  AddSign(High);
  if (getIConstantVRegSExtVal(Addend, T.MRI) != 0) {
    const auto Halves = B.buildUnmerge(S32, Addend);
    AddSign(Halves.getReg(1));
    const auto First = B.buildUAddo(S32, S1, Low, Halves.getReg(0));
    const auto Second =
        B.buildUAdde(S32, S1, High, Halves.getReg(1), First.getReg(1));
    Low = First.getReg(0);
    High = Second.getReg(0);
    Carries.push_back(Second.getReg(1));
  }
  B.buildMergeLikeInstr(Result, {Low, High});
  if (T.MRI.use_empty(Carry))
    return;
  Register Sum = Carries.empty() ? B.buildConstant(S1, 0).getReg(0)
                                 : Carries.pop_back_val();
  for (Register Term : Carries)
    Sum = B.buildXor(S1, Sum, Term).getReg(0);
  B.buildTrunc(Carry, B.buildZExt(S32, Sum));
}

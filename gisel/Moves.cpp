//===- Moves.cpp - Instructions that compute nothing ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Moves.h"
#include "support/mir/Classes.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace wavesel;

static unsigned bitsOf(const MachineOperand &MO, const GCNTarget &T) {
  return T.MRI.getType(MO.getReg()).getSizeInBits();
}

/// Gives each register of \p MI a class. Fails on a boolean, and on a value
/// that changes its bank.
static bool constrainAll(const MachineInstr &MI, const GCNTarget &T) {
  const RegisterBank *Bank = T.bankOf(MI.getOperand(0).getReg());
  auto Registers = make_filter_range(MI.explicit_operands(),
                                     std::mem_fn(&MachineOperand::isReg));
  return all_of(Registers,
                [&](const MachineOperand &MO) {
                  return T.MRI.getType(MO.getReg()).isValid() &&
                         bitsOf(MO, T) != 1 && T.bankOf(MO.getReg()) == Bank;
                }) &&
         all_of(Registers, [&](const MachineOperand &MO) {
           return constrainByBank(MO, T);
         });
}

static bool become(MachineInstr &MI, unsigned Opcode, const GCNTarget &T) {
  MI.setDesc(T.TII.get(Opcode));
  MI.setFlags(0);
  MI.addImplicitDefUseOperands(T.MF);
  return true;
}

/// Narrows the class of \p Reg to one that has the sub-register \p Index.
static bool requirePart(Register Reg, unsigned Index, const GCNTarget &T) {
  const TargetRegisterClass *Class =
      Index ? T.TRI.getSubClassWithSubReg(T.MRI.getRegClass(Reg), Index)
            : nullptr;
  return Class && T.MRI.constrainRegClass(Reg, Class);
}

/// The size of the register that holds a value.
static unsigned roomOf(const MachineOperand &MO, const GCNTarget &T) {
  return T.TRI.getRegSizeInBits(*T.MRI.getRegClass(MO.getReg()));
}

/// The size of the pieces in which \p Count parts of \p Size bits move to or
/// from \p Whole. A row of SGPRs cannot start just anywhere, but a dword can.
static unsigned pieceSize(Register Whole, unsigned Count, unsigned Size,
                          const GCNTarget &T) {
  return all_of(seq(Count),
                [&](unsigned Number) {
                  return requirePart(Whole,
                                     subRegisterAt(Number * Size, Size, T), T);
                })
             ? Size
             : 32;
}

static bool selectMerge(MachineInstr &MI, const GCNTarget &T) {
  const unsigned Size = bitsOf(MI.getOperand(1), T);
  if (Size % 32 || !constrainAll(MI, T))
    return false;
  const Register Whole = MI.getOperand(0).getReg();
  const unsigned Piece = pieceSize(Whole, MI.getNumOperands() - 1, Size, T);
  MachineInstrBuilder Sequence =
      MachineIRBuilder(MI).buildInstr(REG_SEQUENCE).addDef(Whole);
  for (auto [Number, Part] : enumerate(MI.uses()))
    for (unsigned At = 0; At != Size; At += Piece)
      Sequence
          .addUse(Part.getReg(), {},
                  Piece == Size ? 0 : subRegisterAt(At, Piece, T))
          .addImm(subRegisterAt(Number * Size + At, Piece, T));
  MI.eraseFromParent();
  return true;
}

static bool selectUnmerge(MachineInstr &MI, const GCNTarget &T) {
  const unsigned Size = bitsOf(MI.getOperand(0), T);
  if (Size % 32 || !constrainAll(MI, T))
    return false;
  const Register Whole = MI.getOperand(MI.getNumDefs()).getReg();
  const unsigned Piece = pieceSize(Whole, MI.getNumDefs(), Size, T);
  MachineIRBuilder B(MI);
  for (auto [Number, Part] : enumerate(MI.defs())) {
    MachineInstrBuilder Move =
        B.buildInstr(Piece == Size ? COPY : REG_SEQUENCE).addDef(Part.getReg());
    for (unsigned At = 0; At != Size; At += Piece) {
      Move.addUse(Whole, {}, subRegisterAt(Number * Size + At, Piece, T));
      if (Piece != Size)
        Move.addImm(subRegisterAt(At, Piece, T));
    }
  }
  MI.eraseFromParent();
  return true;
}

static bool selectTruncation(MachineInstr &MI, const GCNTarget &T) {
  MachineOperand &Source = MI.getOperand(1);
  if (T.MRI.getType(Source.getReg()).isVector() || !constrainAll(MI, T))
    return false;
  if (const unsigned Room = roomOf(MI.getOperand(0), T);
      Room != roomOf(Source, T)) {
    // The high half of a VGPR is a register too.
    Register Whole;
    const bool IsHigh =
        Room == 16 && bitsOf(Source, T) == 32 &&
        mi_match(Source.getReg(), T.MRI,
                 m_GLShr(m_Reg(Whole), m_any_of(m_SpecificICst(16),
                                                m_Copy(m_SpecificICst(16)))));
    if (IsHigh) {
      Source.setReg(Whole);
      constrainByBank(Source, T);
    }
    const unsigned Index = subRegisterAt(IsHigh ? 16 : 0, Room, T);
    if (!requirePart(Source.getReg(), Index, T))
      return false;
    Source.setSubReg(Index);
  }
  return become(MI, COPY, T);
}

/// An extension of a half whose new bits do not matter.
static bool selectWidening(MachineInstr &MI, const GCNTarget &T) {
  if (T.MRI.getType(MI.getOperand(0).getReg()) != LLT::scalar(32) ||
      !constrainAll(MI, T))
    return false;
  if (roomOf(MI.getOperand(1), T) == 32)
    return become(MI, COPY, T);
  const Register Rest =
      T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::VGPR_16RegClassID));
  MachineIRBuilder(MI).buildInstr(IMPLICIT_DEF).addDef(Rest);
  MachineInstrBuilder(T.MF, MI).addImm(GCN::lo16).addUse(Rest).addImm(
      GCN::hi16);
  return become(MI, REG_SEQUENCE, T);
}

static bool selectScalarBranch(MachineInstr &MI, const GCNTarget &T) {
  const Register Condition = MI.getOperand(0).getReg();
  if (!T.isSgpr(Condition) || bitsOf(MI.getOperand(0), T) != 32 ||
      !constrainByBank(MI.getOperand(0), T))
    return false;
  MachineIRBuilder(MI).buildCopy(Register(GCN::SCC), Condition);
  MI.removeOperand(0);
  return become(MI, GCN::S_CBRANCH_SCC1, T);
}

static bool selectRegionEnd(MachineInstr &MI, const GCNTarget &T) {
  if (const Register Mask = MI.getOperand(1).getReg();
      !T.MRI.getRegClassOrNull(Mask))
    T.MRI.setRegClass(Mask, T.laneMaskClass());
  MI.removeOperand(0);
  return become(MI, GCN::SI_END_CF, T);
}

bool wavesel::selectMove(MachineInstr &MI, const GCNTarget &T) {
  switch (MI.getOpcode()) {
  case G_PHI:
    return constrainAll(MI, T) && become(MI, PHI, T);
  case G_IMPLICIT_DEF:
    return constrainAll(MI, T) && become(MI, IMPLICIT_DEF, T);
  case G_BITCAST:
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_FREEZE:
    return constrainAll(MI, T) && become(MI, COPY, T);
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
    return selectMerge(MI, T);
  case G_UNMERGE_VALUES:
    return selectUnmerge(MI, T);
  case G_TRUNC:
    return selectTruncation(MI, T);
  case G_ANYEXT:
    return selectWidening(MI, T);
  case G_BR:
    return become(MI, GCN::S_BRANCH, T);
  case G_BRCOND:
    return selectScalarBranch(MI, T);
  case G_FENCE:
    return become(MI, GCN::ATOMIC_FENCE, T);
  default:
    return intrinsicOf(MI) == Intrinsic::amdgcn_end_cf &&
           selectRegionEnd(MI, T);
  }
}

void wavesel::nameLowHalves(const GCNTarget &T) {
  if (!T.CPU.has(Feature::True16))
    return;
  auto IsWhole = [&](const MachineOperand &MO, unsigned Bits) {
    return MO.getReg().isVirtual() && !MO.getSubReg() &&
           T.isVector(MO.getReg()) && roomOf(MO, T) == Bits;
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.isCopy() && IsWhole(MI.getOperand(0), 16) &&
          IsWhole(MI.getOperand(1), 32))
        MI.getOperand(1).setSubReg(GCN::lo16);
}

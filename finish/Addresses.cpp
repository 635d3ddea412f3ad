//===- Addresses.cpp - Bases that several accesses share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Classes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

void wavesel::shareAddresses(const GCNTarget &T) {
  SmallDenseSet<Register, 8> Shared;
  for (MachineBasicBlock &MBB : T.MF) {
    SmallDenseMap<std::tuple<unsigned, Register, int64_t>, Register, 8> Sums;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isCall() || MI.definesRegister(T.exec(), /*TRI=*/nullptr) ||
          MI.definesRegister(GCN::EXEC, /*TRI=*/nullptr))
        Sums.clear();
      if (!is_contained({GCN::S_ADD_U64_PSEUDO, GCN::V_ADD_U64_PSEUDO},
                        MI.getOpcode()) ||
          !all_of(MI.explicit_operands(), [](const MachineOperand &MO) {
            return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg();
          }))
        continue;
      const auto [Result, Base, Offset] = MI.getFirst3Regs();
      const MachineInstr &Constant = *T.MRI.getVRegDef(originOf(Offset, T.MRI));
      if (!Constant.isMoveImmediate() || !Constant.getOperand(1).isImm())
        continue;
      const auto [First, IsNew] =
          Sums.try_emplace({MI.getOpcode(), originOf(Base, T.MRI),
                            Constant.getOperand(1).getImm()},
                           Result);
      if (IsNew ||
          !T.MRI.constrainRegClass(First->second, T.MRI.getRegClass(Result)))
        continue;
      MI.eraseFromParent();
      T.MRI.replaceRegWith(Result, First->second);
      Shared.insert(First->second);
    }
  }
  for (const Register Reg : Shared)
    T.MRI.clearKillFlags(Reg);
}

/// The opcode that also adds an SGPR, if \p MI loads dwords from a scalar base
/// and an offset of whole dwords. It then drops the same low bits (U1).
static unsigned withScalarOffset(const MachineInstr &MI, const GCNTarget &T) {
  const auto [Stem, Rest] = T.TII.getName(MI.getOpcode()).split("_IMM");
  return Stem.starts_with("S_LOAD_DWORD") && !Stem.contains("_SGPR") &&
                 MI.getOperand(2).getImm() >= 0 &&
                 MI.getOperand(2).getImm() % 4 == 0
             ? T.findOpcode((Stem + "_SGPR_IMM" + Rest).str())
             : 0;
}

/// The high dword of \p Pair, if one s_bfm_b64 can make it.
static std::optional<uint32_t> highMaskOf(const MachineInstr &Pair,
                                          const GCNTarget &T) {
  if (!Pair.isRegSequence() || Pair.getNumOperands() != 5 ||
      Pair.getOperand(4).getImm() != GCN::sub1 ||
      Pair.getOperand(3).getSubReg())
    return std::nullopt;
  const MachineInstr *High =
      T.MRI.getVRegDef(originOf(Pair.getOperand(3).getReg(), T.MRI));
  if (!High || High->getOpcode() != GCN::S_MOV_B32 ||
      !High->getOperand(1).isImm())
    return std::nullopt;
  const uint32_t Value = High->getOperand(1).getImm();
  return !Value || isShiftedMask_32(Value) ? std::optional(Value)
                                           : std::nullopt;
}

void wavesel::shareHighDwords(const GCNTarget &T) {
  if (!T.CPU.has(Feature::Gfx9Insts))
    return;
  MapVector<uint32_t, SmallVector<MachineInstr *>> Pointers;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (const std::optional<uint32_t> High = highMaskOf(MI, T);
          High && !T.MRI.use_nodbg_empty(MI.getOperand(0).getReg()) &&
          all_of(T.MRI.use_nodbg_operands(MI.getOperand(0).getReg()),
                 [&](const MachineOperand &MO) {
                   return MO.getOperandNo() == 1 &&
                          withScalarOffset(*MO.getParent(), T);
                 }))
        Pointers[*High].push_back(&MI);

  for (const auto &[High, Pairs] : Pointers) {
    // One pointer's high dword takes one move too.
    if (Pairs.size() < 2)
      continue;
    MachineBasicBlock &Entry = T.MF.front();
    const Register Base =
        T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::SGPR_64RegClassID));
    BuildMI(Entry, find_if_not(Entry, std::mem_fn(&MachineInstr::isCopy)),
            DebugLoc(), T.TII.get(GCN::S_BFM_B64), Base)
        .addImm(popcount(High))
        .addImm(High ? 32 + countr_zero(High) : 0);
    for (MachineInstr *Pair : Pairs) {
      const Register Pointer = Pair->getOperand(0).getReg(),
                     Low = T.MRI.createVirtualRegister(
                         T.TRI.getRegClass(GCN::SGPR_32RegClassID));
      BuildMI(*Pair->getParent(), Pair, Pair->getDebugLoc(),
              T.TII.get(TargetOpcode::COPY), Low)
          .add(Pair->getOperand(1));
      for (MachineInstr &Load :
           make_early_inc_range(T.MRI.use_nodbg_instructions(Pointer))) {
        Load.setDesc(T.TII.get(withScalarOffset(Load, T)));
        Load.getOperand(1).ChangeToRegister(Base, /*isDef=*/false);
        Load.insert(Load.operands_begin() + 2,
                    MachineOperand::CreateReg(Low, /*isDef=*/false));
      }
      T.MRI.markUsesInDebugValueAsUndef(Pointer);
      Pair->eraseFromParent();
    }
  }
}

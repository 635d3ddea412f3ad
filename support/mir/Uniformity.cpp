//===- Uniformity.cpp - Which values differ between lanes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Uniformity.h"
#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::endsDivergently(const MachineBasicBlock &MBB) {
  return any_of(MBB.terminators(), [](const MachineInstr &MI) {
    return is_contained({GCN::SI_IF, GCN::SI_ELSE, GCN::SI_LOOP},
                        MI.getOpcode());
  });
}

Uniformity::Uniformity(const GCNTarget &T, const MachineDominatorTree &DT,
                       const MachineCycleInfo &Cycles)
    : T(T), Cycles(Cycles),
      Info(computeMachineUniformityInfo(T.MF, Cycles, DT,
                                        /*HasBranchDivergence=*/true)),
      Known(T.MRI.getNumVirtRegs(), true), Divergent(Known.size()) {
  SmallVector<const MachineInstr *> Sources;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      for (const MachineOperand &MO : MI.all_defs())
        if (MO.getReg().isVirtual() && Info.isDivergent(MO.getReg()))
          Divergent.set(MO.getReg().virtRegIndex());
      findExecMasks(MI);
      if (isMissedSource(MI))
        Sources.push_back(&MI);
    }
  for (Register Mask : ExecMasks)
    Divergent.reset(Mask.virtRegIndex());
  for (const MachineInstr *Source : Sources)
    spread(*Source);
}

void Uniformity::findExecMasks(const MachineInstr &MI) {
  unsigned Index;
  if (MI.getOpcode() == GCN::SI_LOOP)
    Index = 0;
  else if (MI.getOpcode() == GCN::SI_ELSE ||
           intrinsicOf(MI) == Intrinsic::amdgcn_end_cf)
    Index = 1;
  else if (intrinsicOf(MI) == Intrinsic::amdgcn_if_break)
    Index = 3;
  else
    return;

  SmallVector<Register> Worklist = {MI.getOperand(Index).getReg()};
  while (!Worklist.empty()) {
    const Register Reg = Worklist.pop_back_val();
    if (!Reg.isVirtual() || !ExecMasks.insert(Reg).second)
      continue;
    if (const MachineInstr *Def = T.MRI.getVRegDef(Reg);
        Def && (Def->isPHI() || Def->isCopy()))
      for (const MachineOperand &MO : Def->all_uses())
        Worklist.push_back(MO.getReg());
  }
}

/// Whether the results of \p MI may differ between lanes although its operands
/// do not, in a way that LLVM's analysis may overlook.
bool Uniformity::isMissedSource(MachineInstr &MI) const {
  if (MI.isInlineAsm() || intrinsicOf(MI) == Intrinsic::amdgcn_set_inactive ||
      (MI.isPreISelOpcode() && MI.getDesc().mayLoad() &&
       MI.getDesc().mayStore() && !isa<GIntrinsic>(MI)))
    return true;
  if (const auto *Load = dyn_cast<GAnyLoad>(&MI)) {
    const unsigned Space =
        T.MRI.getType(Load->getPointerReg()).getAddressSpace();
    return Space == AMDGPUAS::PRIVATE_ADDRESS ||
           Space == AMDGPUAS::FLAT_ADDRESS;
  }
  // Where lanes meet, a phi of one value and undef counts as uniform. But the
  // first lane may be one that brought the undef.
  if (MI.isPHI())
    return any_of(MI.all_uses(),
                  [&](const MachineOperand &MO) {
                    const MachineInstr *Def = T.MRI.getVRegDef(MO.getReg());
                    return Def->getOpcode() == TargetOpcode::G_IMPLICIT_DEF;
                  }) &&
           any_of(MI.getParent()->predecessors(),
                  [](const auto *Pred) { return endsDivergently(*Pred); });
  const std::optional<Access> A = Access::of(MI);
  return A && actionInfo(A->op().Does).Writes;
}

void Uniformity::spread(const MachineInstr &Source) {
  SmallVector<const MachineInstr *> Worklist = {&Source};
  while (!Worklist.empty())
    for (const MachineOperand &MO : Worklist.pop_back_val()->all_defs()) {
      const Register Reg = MO.getReg();
      if (!Reg.isVirtual() || Divergent.test(Reg.virtRegIndex()) ||
          isExecMask(Reg) || T.TRI.isUniformReg(T.MRI, T.RBI, Reg))
        continue;
      Divergent.set(Reg.virtRegIndex());
      for (const MachineInstr &User : T.MRI.use_nodbg_instructions(Reg))
        if (T.TII.getInstructionUniformity(User) !=
            InstructionUniformity::AlwaysUniform)
          Worklist.push_back(&User);
    }
}

void Uniformity::setDivergent(Register Reg, bool Is) {
  Known.resize(T.MRI.getNumVirtRegs());
  Divergent.resize(Known.size());
  Known.set(Reg.virtRegIndex());
  Divergent[Reg.virtRegIndex()] = Is;
}

bool Uniformity::isDivergent(Register Reg) {
  const unsigned Index = Reg.virtRegIndex();
  if (Index >= Known.size() || !Known.test(Index)) {
    // Marked first, in case the definition is a phi that leads back here.
    setDivergent(Reg, true);
    setDivergent(Reg,
                 !T.isSgpr(Reg) && any_of(T.MRI.getVRegDef(Reg)->all_uses(),
                                          [&](const MachineOperand &MO) {
                                            return !MO.getReg().isVirtual() ||
                                                   isDivergent(MO.getReg());
                                          }));
  }
  return Divergent.test(Index);
}

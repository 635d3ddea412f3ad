//===- Calls.cpp - Callers and callees ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Calls.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

/// With fewer, machine CSE is quick, and weighs what each sharing costs.
constexpr unsigned ManyCalls = 32;

void wavesel::shareCallOperands(const GCNTarget &T) {
  using namespace TargetOpcode;
  for (MachineBasicBlock &MBB : T.MF) {
    if (count_if(MBB, [](const MachineInstr &MI) { return MI.isCall(); }) <
        ManyCalls)
      continue;
    DenseSet<MachineInstr *, MachineInstrExpressionTrait> Seen;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained<unsigned>(
              {G_GLOBAL_VALUE, G_PTR_ADD, G_SHL, G_OR, COPY}, MI.getOpcode()) ||
          any_of(MI.operands(), [](const MachineOperand &MO) {
            return MO.isReg() && MO.getReg().isPhysical();
          }))
        continue;
      const MachineInstr &First = **Seen.insert(&MI).first;
      const Register Own = MI.getOperand(0).getReg(),
                     Shared = First.getOperand(0).getReg();
      if (&First == &MI || First.getFlags() != MI.getFlags() ||
          !canReplaceReg(Own, Shared, T.MRI))
        continue;
      MI.eraseFromParent();
      T.MRI.replaceRegWith(Own, Shared);
    }
  }
}

bool wavesel::redirectHiddenArguments(const GCNTarget &T) {
  if (T.CPU.has(Feature::Gfx9Insts) ||
      T.MF.getTarget().getTargetTriple().getOS() != Triple::AMDHSA ||
      !isCallableCC(T.MF.getFunction().getCallingConv()))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      // LLVM describes the kernel's arguments as a constant pool.
      auto *Load = dyn_cast<GLoad>(&MI);
      const PseudoSourceValue *Source =
          Load ? Load->getMMO().getPseudoValue() : nullptr;
      if (!Source || !Source->isConstantPool())
        continue;
      MachineIRBuilder B(MI);
      const LLT Ty = T.MRI.getType(Load->getPointerReg());
      const auto Hidden =
          B.buildIntrinsic(Intrinsic::amdgcn_implicitarg_ptr, {Ty});
      const auto Offset =
          B.buildConstant(LLT::scalar(64), Load->getMMO().getOffset());
      MI.getOperand(1).setReg(
          B.buildObjectPtrOffset(Ty, Hidden, Offset).getReg(0));
      Changed = true;
    }
  return Changed;
}

//===- Promises.cpp - Addresses promised to be uniform --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Promises.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

constexpr unsigned MaxDepth = 6;

/// LLVM also marks what is uniform inside a loop. After the loop it need not
/// be, so only a promise from the load's own block counts.
static bool isPromised(const GAnyLoad &Load) {
  const MachineMemOperand &MMO = Load.getMMO();
  const auto *Address = dyn_cast_or_null<Instruction>(MMO.getValue());
  return Address && Address->hasMetadata("amdgpu.uniform") &&
         Address->getParent() == Load.getParent()->getBasicBlock() &&
         AMDGPU::isConstantAddressSpace(MMO.getAddrSpace());
}

/// \p Reg as a uniform value. Where it is one-to-one in a single divergent
/// operand, that is uniform too, and its arithmetic goes to the scalar unit.
static Register makeUniform(Register Reg, MachineIRBuilder &B,
                            Uniformity &Uniform, unsigned Depth) {
  MachineRegisterInfo &MRI = *B.getMRI();
  MachineInstr &Def = *MRI.getVRegDef(Reg);
  auto IsDivergent = [&](const MachineOperand &MO) {
    return Uniform.isDivergent(MO.getReg());
  };
  if (Depth != MaxDepth && Def.getParent() == &B.getMBB() &&
      is_contained<unsigned>({G_PTR_ADD, G_ADD, G_INTTOPTR, G_PTRTOINT,
                              G_MERGE_VALUES, G_ZEXT, G_SEXT},
                             Def.getOpcode()) &&
      MRI.getType(Def.getOperand(1).getReg()).getSizeInBits() >= 32 &&
      count_if(Def.uses(), IsDivergent) == 1) {
    SmallVector<SrcOp, 2> Operands;
    for (const MachineOperand &MO : Def.uses())
      Operands.push_back(IsDivergent(MO)
                             ? makeUniform(MO.getReg(), B, Uniform, Depth + 1)
                             : MO.getReg());
    return B
        .buildInstr(Def.getOpcode(), {MRI.getType(Reg)}, Operands,
                    Def.getFlags())
        .getReg(0);
  }
  Dwords Parts = toDwords(B, Reg);
  for (Register &Part : Parts)
    Part = B.buildIntrinsic(Intrinsic::amdgcn_readfirstlane, {LLT::scalar(32)})
               .addUse(Part)
               .getReg(0);
  return fromDwords(B, MRI.getType(Reg), Parts);
}

bool wavesel::believeUniformAddresses(const GCNTarget &T, Uniformity &Uniform) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const auto *Load = dyn_cast<GAnyLoad>(&MI);
      if (!Load || !Uniform.isDivergent(Load->getPointerReg()) ||
          !isPromised(*Load))
        continue;
      MachineIRBuilder B(MI);
      MI.getOperand(1).setReg(
          makeUniform(Load->getPointerReg(), B, Uniform, 0));
      Changed = true;
    }
  return Changed;
}

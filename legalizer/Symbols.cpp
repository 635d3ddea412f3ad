//===- Symbols.cpp - Addresses of symbols ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Symbols.h"
#include "support/mir/Access.h"
#include "support/mir/Symbols.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

void wavesel::legalizeRelocConstant(MachineInstr &MI, const GCNTarget &T,
                                    MachineIRBuilder &B) {
  if (symbolOf(MI))
    return;
  const StringRef Name = relocationName(MI);
  if (T.MF.getFunction().getParent()->getNamedValue(Name))
    T.diagnose(MI, "llvm.amdgcn.reloc.constant: the relocation name '" + Name +
                       "' is already the name of a function or an alias");
  else
    T.diagnose(MI, "llvm.amdgcn.reloc.constant needs a metadata node that "
                   "starts with the symbol's name, such as !{!\"name\"}");
  discard(MI, B);
}

void wavesel::legalizeGlobalValue(MachineInstr &MI, const GCNTarget &T,
                                  MachineIRBuilder &B) {
  const Register Result = MI.getOperand(0).getReg();
  const GlobalValue *Symbol = MI.getOperand(1).getGlobal();
  const int64_t Offset = MI.getOperand(1).getOffset();
  const LLT Ty = T.MRI.getType(Result);
  const bool IsAbsolute = T.CPU.has(Feature::AbsoluteOS);
  const bool IsNarrow = Ty.getSizeInBits() == 32;
  const LLT ConstantPtr = LLT::pointer(AMDGPUAS::CONSTANT_ADDRESS, 64);

  if (Offset) {
    B.buildPtrAdd(Result, B.buildGlobalValue(Ty, Symbol),
                  B.buildConstant(LLT::scalar(Ty.getSizeInBits()), Offset));
    return MI.eraseFromParent();
  }
  if (IsAbsolute || (!IsNarrow && isLocalSymbol(*Symbol, T.MF.getTarget())))
    return;

  if (IsNarrow) {
    // A relative address has to be computed in full.
    const Register Wide = T.MRI.createGenericVirtualRegister(ConstantPtr);
    B.buildInstr(TargetOpcode::G_GLOBAL_VALUE)
        .addDef(Wide)
        .addGlobalAddress(Symbol);
    B.buildIntToPtr(Result, B.buildUnmerge(LLT::scalar(32), Wide).getReg(0));
    return MI.eraseFromParent();
  }

  const Register Slot = T.MRI.createVirtualRegister(
      {T.TRI.getRegClass(GCN::SReg_64RegClassID), ConstantPtr});
  if (T.CPU.has(Feature::Literal64))
    B.buildInstr(GCN::SI_PC_ADD_REL_OFFSET64)
        .addDef(Slot)
        .addGlobalAddress(Symbol, 0, GCN::GOTPREL64_FLAG);
  else
    B.buildInstr(GCN::SI_PC_ADD_REL_OFFSET)
        .addDef(Slot)
        .addGlobalAddress(Symbol, 0, GCN::GOTPREL32_LO_FLAG)
        .addGlobalAddress(Symbol, 0, GCN::GOTPREL32_HI_FLAG)
        .setOperandDead(3);
  B.buildLoad(Result, Slot, MachinePointerInfo::getGOT(T.MF), Align(8),
              MachineMemOperand::MODereferenceable |
                  MachineMemOperand::MOInvariant);
  MI.eraseFromParent();
}

void wavesel::foldStaticLdsSize(const GCNTarget &T) {
  // Elsewhere the size is a relocation.
  if (!is_contained({Triple::AMDHSA, Triple::AMDPAL},
                    T.MF.getTarget().getTargetTriple().getOS()))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (intrinsicOf(MI) != Intrinsic::amdgcn_groupstaticsize)
        continue;
      // Only the expansion of LLVM's own instruction tells its count.
      MachineIRBuilder B(MI);
      T.MF.getSubtarget().getTargetLowering()->EmitInstrWithCustomInserter(
          *B.buildInstr(GCN::GET_GROUPSTATICSIZE).add(MI.getOperand(0)), &MBB);
      MachineInstr &Move = *MI.getPrevNode();
      B.buildConstant(MI.getOperand(0), Move.getOperand(1).getImm());
      Move.eraseFromParent();
      MI.eraseFromParent();
    }
}

static bool isNamedBarrier(Type *Ty) {
  return Ty->isTargetExtTy() ||
         (Ty->isAggregateType() && any_of(Ty->subtypes(), isNamedBarrier));
}

bool wavesel::foldPlacedLds(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const GlobalValue &GV = *MI.getOperand(1).getGlobal();
  const std::optional<ConstantRange> Place = GV.getAbsoluteSymbolRange();
  // LLVM counts the LDS of a kernel or a shader, and each named barrier.
  if (GV.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS || !Place ||
      !Place->isSingleElement() || isNamedBarrier(GV.getValueType()) ||
      !is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold,
                     CallingConv::AMDGPU_Gfx_WholeWave},
                    T.MF.getFunction().getCallingConv()))
    return false;
  B.buildIntToPtr(
      MI.getOperand(0),
      B.buildConstant(LLT::scalar(32), Place->getLower().getZExtValue() +
                                           MI.getOperand(1).getOffset()));
  MI.eraseFromParent();
  return true;
}

bool wavesel::foldAlignedLds(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  const auto *GV = dyn_cast<GlobalVariable>(MI.getOperand(1).getGlobal());
  // Under the other systems LLVM lays out LDS itself, and has to count it.
  if (!GV || GV->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      !GV->hasExternalLinkage() || !T.CPU.has(Feature::Lds64K) ||
      GV->getAlign().valueOrOne() < 65536 ||
      is_contained({Triple::AMDHSA, Triple::AMDPAL},
                   T.MF.getTarget().getTargetTriple().getOS()))
    return false;
  B.buildIntToPtr(
      MI.getOperand(0),
      B.buildConstant(LLT::scalar(32), MI.getOperand(1).getOffset()));
  MI.eraseFromParent();
  return true;
}

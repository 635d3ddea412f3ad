//===- Images.cpp - Reading only the channels in use ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Images.h"
#include "support/mir/Dwords.h"
#include "support/mir/Images.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

/// Whether each bit of the mask of \p MI stands for one dword of its result. A
/// gather reads one channel of four texels, and so does a load of samples.
static bool hasChannelMask(MachineInstr &MI, const GCNTarget &T) {
  if (MI.getOpcode() != GCN::G_AMDGPU_INTRIN_IMAGE_LOAD ||
      MI.getNumExplicitDefs() != 1 ||
      any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isVolatile)))
    return false;
  const std::optional<ImageAccess> A = ImageAccess::of(MI);
  // A load with a status has one more dword.
  return A && A->Mask && !A->isGather() && !A->hasWord("msaa") &&
         is_contained(seq_inclusive(1, 15), A->Mask->getImm()) &&
         T.MRI.getType(MI.getOperand(0).getReg()) ==
             dwordType(popcount<uint64_t>(A->Mask->getImm()));
}

static bool trim(MachineInstr &MI, const GCNTarget &T) {
  const Register Texel = MI.getOperand(0).getReg();
  SmallVector<MachineInstr *, 2> Users(
      make_pointer_range(T.MRI.use_nodbg_instructions(Texel)));
  unsigned Used = 0;
  for (const MachineInstr *User : Users) {
    if (!isa<GUnmerge>(User) ||
        T.MRI.getType(User->getOperand(0).getReg()) != LLT::scalar(32))
      return false;
    for (auto [Index, Def] : enumerate(User->defs()))
      Used |= !T.MRI.use_nodbg_empty(Def.getReg()) << Index;
  }
  unsigned Mask = 0, Index = 0;
  for (unsigned Channel : seq(4))
    if (MI.getOperand(2).getImm() >> Channel & 1)
      Mask |= (Used >> Index++ & 1) << Channel;
  if (!Mask || Mask == MI.getOperand(2).getImm())
    return false;

  const LLT Ty = dwordType(popcount(Mask));
  T.MRI.markUsesInDebugValueAsUndef(Texel);
  T.MRI.setType(Texel, Ty);
  MI.getOperand(2).setImm(Mask);
  if (MI.hasOneMemOperand())
    MI.setMemRefs(T.MF, T.MF.getMachineMemOperand(MI.memoperands().front(),
                                                  /*Offset=*/0, Ty));
  for (MachineInstr *User : Users) {
    SmallVector<Register, 4> Kept;
    for (auto [Index, Def] : enumerate(User->defs()))
      if (Used >> Index & 1)
        Kept.push_back(Def.getReg());
      else
        T.MRI.markUsesInDebugValueAsUndef(Def.getReg());
    MachineIRBuilder B(*User);
    if (Ty.isVector())
      B.buildUnmerge(Kept, Texel);
    else
      B.buildCopy(Kept.front(), Texel);
    User->eraseFromParent();
  }
  return true;
}

bool wavesel::trimImageChannels(const GCNTarget &T) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      Changed |= hasChannelMask(MI, T) && trim(MI, T);
  return Changed;
}

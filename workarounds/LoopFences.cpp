//===- LoopFences.cpp - Waits for what comes round a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fence's waits are soft: si-insert-waitcnts erases those that it finds idle.
// It does so on its first visit to a block, before it has seen what a back edge
// brings. So a wait is made hard wherever an access of another block may reach
// it.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// The kinds of access that a fence may wait for.
enum Kind : unsigned { Local = 1, Loads = 2, Stores = 4, Samples = 8 };

struct SoftWait {
  unsigned Soft, Hard, Kinds;
};
} // namespace

static constexpr SoftWait SoftWaits[] = {
    {GCN::S_WAITCNT_soft, GCN::S_WAITCNT, 0},
    {GCN::S_WAITCNT_VSCNT_soft, GCN::S_WAITCNT_VSCNT, Stores},
    {GCN::S_WAIT_DSCNT_soft, GCN::S_WAIT_DSCNT, Local},
    {GCN::S_WAIT_LOADCNT_soft, GCN::S_WAIT_LOADCNT, Loads},
    {GCN::S_WAIT_STORECNT_soft, GCN::S_WAIT_STORECNT, Stores},
    {GCN::S_WAIT_SAMPLECNT_soft, GCN::S_WAIT_SAMPLECNT, Samples},
    {GCN::S_WAIT_BVHCNT_soft, GCN::S_WAIT_BVHCNT, Samples}};

static const SoftWait *softWaitOf(const MachineInstr &MI) {
  const SoftWait *Found = find_if(
      SoftWaits, [&](const SoftWait &W) { return W.Soft == MI.getOpcode(); });
  return Found == std::end(SoftWaits) ? nullptr : Found;
}

static unsigned kindsOf(const MachineInstr &MI, const GCNTarget &T) {
  if (MI.isCall())
    return Local | Loads | Stores;
  if (!MI.mayLoadOrStore() || MI.isBundle() || MI.isInlineAsm() ||
      isKind(MI, GCN::SALU_KIND | GCN::SMEM_KIND))
    return 0;
  const StringRef Name = T.TII.getName(MI.getOpcode());
  if (Name.starts_with("DS_"))
    return Local;
  return (Name.starts_with("FLAT_") ? Local : 0) |
         (Name.starts_with("IMAGE_") ? Samples : 0) |
         (MI.mayLoad() ? Loads : 0) | (MI.mayStore() ? Stores : 0);
}

/// What \p MI waits for, if it is a fence's wait.
static unsigned awaitedBy(const MachineInstr &MI, const GCNTarget &T) {
  const SoftWait *Wait = softWaitOf(MI);
  if (!Wait || Wait->Kinds)
    return Wait ? Wait->Kinds : 0;
  const bool IsLate = T.CPU.has(Feature::Gfx11Insts);
  auto IsZero = [&](int64_t Field) {
    return !(MI.getOperand(0).getImm() & Field);
  };
  return (IsZero(IsLate ? 0x3f0 : 0xf00) ? Local : 0) |
         (!IsZero(IsLate ? 0xfc00 : 0xf)   ? 0
          : T.CPU.has(Feature::Gfx10Insts) ? Loads
                                           : Loads | Stores);
}

/// Finds the waits of \p MBB that meet one of the kinds \p Entering. Returns
/// what may be pending at its end.
static unsigned follow(MachineBasicBlock &MBB, unsigned Entering,
                       SmallPtrSetImpl<MachineInstr *> &Needed,
                       const GCNTarget &T) {
  unsigned Pending = Entering;
  // Each of these returns in order, so the use of the last result ends all.
  SmallDenseMap<unsigned, Register, 2> LastResult;
  for (MachineInstr &MI : MBB.instrs()) {
    for (const unsigned Own : {Local, Loads})
      if (const Register Result = LastResult.lookup(Own);
          Result && !MI.isMetaInstruction() && !MI.isBundle() &&
          MI.readsRegister(Result, &T.TRI)) {
        Pending &= ~Own;
        Entering &= ~Own;
      }
    const unsigned Awaited = awaitedBy(MI, T), Started = kindsOf(MI, T);
    if (Awaited & Entering)
      Needed.insert(&MI);
    // Samples have two counters, so one wait does not end them.
    Entering &= ~Awaited | Samples;
    Pending = (Pending & (~Awaited | Samples)) | Started;
    for (const unsigned Own : {Local, Loads})
      if (Started & Own)
        LastResult[Own] = Started == Own && MI.getNumExplicitDefs()
                              ? MI.getOperand(0).getReg()
                              : Register();
  }
  return Pending;
}

void wavesel::keepFenceWaits(const GCNTarget &T) {
  if (T.MF.size() == 1 || none_of(T.MF, [&](const MachineBasicBlock &MBB) {
        return any_of(MBB,
                      [&](const MachineInstr &MI) { return awaitedBy(MI, T); });
      }))
    return;
  SmallVector<unsigned> Entering(T.MF.getNumBlockIDs());
  SmallPtrSet<MachineInstr *, 8> Needed;
  SetVector<MachineBasicBlock *> Worklist(from_range,
                                          make_pointer_range(reverse(T.MF)));
  while (!Worklist.empty()) {
    MachineBasicBlock &MBB = *Worklist.pop_back_val();
    const unsigned Leaving = follow(MBB, Entering[MBB.getNumber()], Needed, T);
    for (MachineBasicBlock *Next : MBB.successors())
      if (unsigned &Known = Entering[Next->getNumber()]; Leaving & ~Known) {
        Known |= Leaving;
        Worklist.insert(Next);
      }
  }
  for (MachineInstr *Wait : Needed)
    Wait->setDesc(T.TII.get(softWaitOf(*Wait)->Hard));
}

//===- MemoryPromises.cpp - What loads may rely on ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/MemoryPromises.h"
#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

//===----------------------------------------------------------------------===//
// Alignment
//===----------------------------------------------------------------------===//

/// Whether \p MI joins the registers in which a pointer arrives.
static bool isIncomingPointer(const MachineInstr &MI,
                              const MachineRegisterInfo &MRI) {
  if (MI.isCopy())
    return MI.getOperand(1).getReg().isPhysical();
  return isa<GMerge>(MI) && all_of(MI.uses(), [&](const MachineOperand &MO) {
           const MachineInstr &Part = *MRI.getVRegDef(MO.getReg());
           return Part.isCopy() && isIncomingPointer(Part, MRI);
         });
}

void wavesel::recoverArgumentAlignment(const GCNTarget &T) {
  constexpr unsigned MaxAdds = 16;
  if (none_of(T.MF.getFunction().args(),
              [](const Argument &A) { return A.getParamAlign().has_value(); }))
    return;

  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const auto *Load = dyn_cast<GAnyLoad>(&MI);
      if (!Load || !Load->getMMO().getValue())
        continue;
      // The adds of both the IR and the machine IR lead back to the argument.
      const Value *V = Load->getMMO().getValue();
      MachineInstr *Root = getDefIgnoringCopies(Load->getPointerReg(), T.MRI);
      for (unsigned Step = 0; Step != MaxAdds; ++Step) {
        if (const auto *GEP = dyn_cast<GEPOperator>(V))
          V = GEP->getPointerOperand();
        if (const auto *Add = dyn_cast<GPtrAdd>(Root))
          Root = getDefIgnoringCopies(Add->getBaseReg(), T.MRI);
      }
      const auto *Arg = dyn_cast<Argument>(V);
      if (!Arg || !Arg->getParamAlign() || !Root->getParent()->isEntryBlock() ||
          !isIncomingPointer(*Root, T.MRI))
        continue;

      const Register Aligned = Root->getOperand(0).getReg();
      const Register Incoming = T.MRI.cloneVirtualRegister(Aligned);
      Root->getOperand(0).setReg(Incoming);
      MachineIRBuilder(*Root->getParent(), std::next(Root->getIterator()))
          .buildAssertAlign(Aligned, Incoming, *Arg->getParamAlign());
    }
}

//===----------------------------------------------------------------------===//
// Acquires
//===----------------------------------------------------------------------===//

namespace {
/// Whose stores an instruction can make visible.
enum class Reach { Nobody, WorkGroup, Anybody };

/// Marks the instructions that can run after one for which a test holds.
class Followers {
public:
  Followers(MachineFunction &MF, function_ref<bool(const MachineInstr &)> Test);

  /// Calls \p Visit on each.
  void forEach(function_ref<void(MachineInstr &)> Visit) const;

private:
  MachineFunction &MF;
  function_ref<bool(const MachineInstr &)> Test;
  SmallPtrSet<const MachineBasicBlock *, 16> Entered;
};
} // namespace

Followers::Followers(MachineFunction &MF,
                     function_ref<bool(const MachineInstr &)> Test)
    : MF(MF), Test(Test) {
  SmallVector<const MachineBasicBlock *> Worklist;
  for (const MachineBasicBlock &MBB : MF)
    if (any_of(MBB, Test))
      Worklist.push_back(&MBB);
  while (!Worklist.empty())
    for (const MachineBasicBlock *Next : Worklist.pop_back_val()->successors())
      if (Entered.insert(Next).second)
        Worklist.push_back(Next);
}

void Followers::forEach(function_ref<void(MachineInstr &)> Visit) const {
  for (MachineBasicBlock &MBB : MF) {
    bool Follows = Entered.contains(&MBB);
    for (MachineInstr &MI : MBB) {
      if (Follows)
        Visit(MI);
      Follows = Follows || Test(MI);
    }
  }
}

/// The reach of \p MI if it has an ordering that \p IsOrdered accepts.
static Reach reachOf(const MachineInstr &MI,
                     bool (*IsOrdered)(AtomicOrdering)) {
  SyncScope::ID Scope;
  if (MI.getOpcode() == TargetOpcode::G_FENCE &&
      IsOrdered(AtomicOrdering(MI.getOperand(0).getImm())))
    Scope = MI.getOperand(1).getImm();
  else if (MI.hasOneMemOperand() &&
           IsOrdered(MI.memoperands().front()->getMergedOrdering()))
    Scope = MI.memoperands().front()->getSyncScopeID();
  else
    return Reach::Nobody;

  const StringRef Name =
      MI.getMF()->getFunction().getContext().getSyncScopeName(Scope).value_or(
          "");
  if (Name.starts_with("singlethread") || Name.starts_with("wavefront"))
    return Reach::Nobody;
  return Name.starts_with("workgroup") ? Reach::WorkGroup : Reach::Anybody;
}

static bool mayWriteGlobal(const MachineInstr &MI) {
  return MI.isCall() || (MI.isInlineAsm() && MI.mayStore()) ||
         any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
           return MMO->isStore() &&
                  MMO->getAddrSpace() != AMDGPUAS::LOCAL_ADDRESS &&
                  MMO->getAddrSpace() != AMDGPUAS::PRIVATE_ADDRESS;
         });
}

void wavesel::distrustAcquiredMemory(const GCNTarget &T) {
  if (none_of(T.MF, [](const MachineBasicBlock &MBB) {
        return any_of(MBB, [](const MachineInstr &MI) {
          return reachOf(MI, isAcquireOrStronger) != Reach::Nobody;
        });
      }))
    return;

  // The waves of a work-group run this same kernel. One of them has something
  // to pass on if it stores, or acquires from afar, and then releases.
  auto Learns = [](const MachineInstr &MI) {
    return mayWriteGlobal(MI) ||
           reachOf(MI, isAcquireOrStronger) == Reach::Anybody;
  };
  auto Releases = [](const MachineInstr &MI) {
    return MI.isCall() || reachOf(MI, isReleaseOrStronger) != Reach::Nobody;
  };
  bool Publishes = false;
  Followers(T.MF, Learns).forEach([&](const MachineInstr &MI) {
    Publishes |= Releases(MI);
  });
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB)
      Publishes |= Learns(MI) && Releases(MI);

  auto Acquires = [&](const MachineInstr &MI) {
    return reachOf(MI, isAcquireOrStronger) >=
           (Publishes ? Reach::WorkGroup : Reach::Anybody);
  };
  Followers(T.MF, Acquires).forEach([&](MachineInstr &MI) {
    const auto NoClobber = MachineMemOperand::Flags(GCN::NOCLOBBER_FLAG);
    const auto *Load = dyn_cast<GAnyLoad>(&MI);
    if (!Load || !(Load->getMMO().getFlags() & NoClobber))
      return;
    // The overload that takes only flags would make a scalar of a vector.
    const MachineMemOperand &Old = Load->getMMO();
    MI.setMemRefs(T.MF, T.MF.getMachineMemOperand(
                            Old.getPointerInfo(), Old.getFlags() & ~NoClobber,
                            Old.getMemoryType(), Old.getBaseAlign(),
                            Old.getAAInfo(), Old.getRanges(),
                            Old.getSyncScopeID(), Old.getSuccessOrdering()));
  });
}

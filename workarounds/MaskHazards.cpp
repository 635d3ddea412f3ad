//===- MaskHazards.cpp - A mask's hazard beyond a scalar load -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In gfx11's wave64, the scalar unit's write to SGPRs that the vector unit last
// read as a mask needs a wait. LLVM stops looking at any earlier write, which
// it expects to have had that wait. A scalar load has had none.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include <bitset>

using namespace llvm;
using namespace wavesel;

/// The operand of s_waitcnt_depctr that waits for the scalar unit's writes.
constexpr int64_t ScalarWrites = 0xfffe;

namespace {
/// By encoding, in which VCC follows the SGPRs.
using Sgprs = std::bitset<108>;

struct Masks {
  /// Those that were last read, and those of them that have been loaded since.
  Sgprs Read, Loaded;
};
} // namespace

template <typename Range>
static Sgprs sgprsIn(Range &&Operands, const GCNTarget &T) {
  Sgprs Found;
  for (const MachineOperand &MO : Operands)
    if (MO.getReg() && (!MO.isImplicit() || MO.getReg() == GCN::VCC))
      for (const MCPhysReg Part : T.TRI.subregs_inclusive(MO.getReg()))
        if (const unsigned Index = T.TRI.getEncodingValue(Part) & 0xff;
            T.TRI.getRegClass(GCN::SReg_32RegClassID)->contains(Part) &&
            Index < Found.size())
          Found.set(Index);
  return Found;
}

/// Follows \p State through \p MBB, and waits where it has to.
static Masks cover(MachineBasicBlock &MBB, Masks State, const GCNTarget &T) {
  for (MachineInstr &MI : MBB.instrs()) {
    if (MI.getOpcode() == GCN::S_WAITCNT_DEPCTR &&
        !(MI.getOperand(0).getImm() & ~ScalarWrites & 0xffff)) {
      State = {};
    } else if (isKind(MI, GCN::VALU_KIND)) {
      const StringRef Name = T.TII.getName(MI.getOpcode());
      if (const Sgprs Sources = sgprsIn(MI.all_uses(), T); Sources.any())
        State = {any_of(ArrayRef<StringRef>{"V_CNDMASK", "V_ADDC", "V_SUBB",
                                            "V_DIV_FMAS"},
                        [&](StringRef Stem) { return Name.starts_with(Stem); })
                     ? Sources
                     : Sgprs()};
    } else if (isKind(MI, GCN::SMEM_KIND) && State.Read.any()) {
      State.Loaded |= State.Read & sgprsIn(MI.all_defs(), T);
    } else if (isKind(MI, GCN::SALU_KIND) && State.Loaded.any() &&
               (State.Loaded & sgprsIn(MI.all_defs(), T)).any()) {
      BuildMI(MBB, *getBundleStart(MI.getIterator()), DebugLoc(),
              T.TII.get(GCN::S_WAITCNT_DEPCTR))
          .addImm(ScalarWrites);
      State = {};
    }
  }
  return State;
}

void wavesel::coverLoadedMasks(const GCNTarget &T) {
  if (!guardsMasks(T.CPU))
    return;
  SmallVector<Masks, 0> AtStart(T.MF.getNumBlockIDs());
  SetVector<MachineBasicBlock *> Pending;
  Pending.insert_range(make_pointer_range(reverse(T.MF)));
  while (!Pending.empty()) {
    MachineBasicBlock &MBB = *Pending.pop_back_val();
    const Masks AtEnd = cover(MBB, AtStart[MBB.getNumber()], T);
    for (MachineBasicBlock *Next : MBB.successors()) {
      Masks &Own = AtStart[Next->getNumber()];
      if ((AtEnd.Read & ~Own.Read).any() || (AtEnd.Loaded & ~Own.Loaded).any())
        Pending.insert(Next);
      Own = {Own.Read | AtEnd.Read, Own.Loaded | AtEnd.Loaded};
    }
  }
}

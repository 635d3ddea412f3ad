//===- Chains.cpp - Tuples that the coalescer would make too long ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tuples that share dwords at different places, as the windows of a table do,
// are coalesced into one that spans them all. The allocator never cuts a tuple,
// and must be able to copy it.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Pressure.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// The VGPRs that must be left beside two tuples, for an address and spills.
constexpr int Spare = 8;

namespace {
/// The registers that may be coalesced, each with its place among them.
class Chains {
public:
  Chains(const GCNTarget &T, int MaxLength) : T(T), MaxLength(MaxLength) {}

  /// Lets \p Part start \p Distance dwords into \p Whole. Fails if that makes
  /// too long a chain.
  bool link(Register Whole, Register Part, int Distance);

private:
  struct Place {
    Register Anchor;
    int Offset;
    /// Of a register that is its own anchor: the ends of its chain.
    int Begin, End;
  };
  Place &placeOf(Register Reg);

  const GCNTarget &T;
  const int MaxLength;
  std::map<Register, Place> Places;
};
} // namespace

/// Gives the place from the start of the chain's own anchor.
Chains::Place &Chains::placeOf(Register Reg) {
  const int Dwords = divideCeil(T.TRI.getRegSizeInBits(Reg, T.MRI), 32);
  Place &Own = Places.try_emplace(Reg, Place{Reg, 0, 0, Dwords}).first->second;
  for (const Place *Next = &Places[Own.Anchor]; Next->Anchor != Own.Anchor;
       Next = &Places[Own.Anchor]) {
    Own.Offset += Next->Offset;
    Own.Anchor = Next->Anchor;
  }
  return Own;
}

bool Chains::link(Register Whole, Register Part, int Distance) {
  const Place Outer = placeOf(Whole), Inner = placeOf(Part);
  if (Outer.Anchor == Inner.Anchor)
    return true;
  // The older chain stays the anchor, which keeps the ways to it short.
  Place &Old = Places[Inner.Anchor], &New = Places[Outer.Anchor];
  const int Shift = Inner.Offset - Distance - Outer.Offset,
            Begin = std::min(Old.Begin, New.Begin + Shift),
            End = std::max(Old.End, New.End + Shift);
  if (End - Begin >
      std::max({MaxLength, Old.End - Old.Begin, New.End - New.Begin}))
    return false;
  New = {Inner.Anchor, Shift, 0, 0};
  Old = {Inner.Anchor, 0, Begin, End};
  return true;
}

/// Gives \p Part a register of its own, which the coalescer cannot join.
static void moveApart(MachineOperand &Part, const GCNTarget &T) {
  MachineInstr &User = *Part.getParent();
  const MachineInstr &Def = *T.MRI.getVRegDef(Part.getReg());
  const Register Own =
      T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::VGPR_32RegClassID));
  T.MRI.clearKillFlags(Part.getReg());
  const bool IsConstant =
      Def.getOpcode() == GCN::V_MOV_B32_e32 && Def.getOperand(1).isImm();
  BuildMI(*User.getParent(), User, User.getDebugLoc(),
          T.TII.get(GCN::V_MOV_B32_e32), Own)
      .add(IsConstant ? Def.getOperand(1) : Part);
  Part.setReg(Own);
  Part.setSubReg(0);
}

void wavesel::breakTupleChains(const GCNTarget &T) {
  // Past 12 dwords, there are tuples only of 16 and 32.
  const int Room = (int(countAllocatable(T, Vgprs)) - Spare) / 2;
  if (Room >= 32)
    return;
  Chains Known(T, Room >= 16 ? 16 : std::min(Room, 12));
  auto DwordOf = [&](unsigned SubReg) -> int {
    return SubReg ? T.TRI.getSubRegIdxOffset(SubReg) / 32 : 0;
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isRegSequence() || !T.isVector(MI.getOperand(0).getReg()))
        continue;
      for (unsigned Index = 1; Index != MI.getNumOperands(); Index += 2) {
        MachineOperand &Part = MI.getOperand(Index);
        const unsigned Place = MI.getOperand(Index + 1).getImm();
        if (!Part.isUndef() && T.bankOf(Part.getReg()) == &T.Vgpr &&
            !Known.link(MI.getOperand(0).getReg(), Part.getReg(),
                        DwordOf(Place) - DwordOf(Part.getSubReg())) &&
            T.TRI.getSubRegIdxSize(Place) == 32)
          moveApart(Part, T);
      }
    }
}

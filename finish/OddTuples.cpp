//===- OddTuples.cpp - Dwords that pass through an odd place --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx90a, a tuple of VGPRs starts at an even one. A tuple that is cut from
// an odd place of another, or put in one, therefore takes a move for each
// dword. Where only its dwords are read, the tuple need not exist.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Classes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

constexpr unsigned MaxHops = 8;

namespace {
/// One dword of a register.
struct Dword {
  Register Reg;
  unsigned Index;
  /// Whether the way here led through a tuple at an odd place.
  bool IsPastOddTuple = false;
};

class PartTracer {
public:
  explicit PartTracer(const GCNTarget &T) : T(T) {}
  void shorten(MachineInstr &MI);

private:
  bool isVgpr(const MachineOperand &MO) const {
    return MO.isReg() && MO.getReg().isVirtual() && !MO.isUndef() &&
           T.bankOf(MO.getReg()) == &T.Vgpr;
  }
  unsigned startOf(unsigned SubReg) const {
    return SubReg ? T.TRI.getSubRegIdxOffset(SubReg) : 0;
  }
  unsigned bitsOf(const MachineOperand &MO) const {
    return MO.getSubReg() ? T.TRI.getSubRegIdxSize(MO.getSubReg())
                          : T.TRI.getRegSizeInBits(MO.getReg(), T.MRI);
  }
  SmallVector<std::pair<MachineOperand, unsigned>>
  partsOf(const MachineInstr &MI) const;
  Dword trace(const MachineOperand &Part, unsigned Place, unsigned Index,
              unsigned Hops = 0) const;
  MachineOperand read(Dword Own) const;

  const GCNTarget &T;
};
} // namespace

/// The operands of \p MI and the bit at which each lands, if it only moves
/// whole dwords between VGPRs.
SmallVector<std::pair<MachineOperand, unsigned>>
PartTracer::partsOf(const MachineInstr &MI) const {
  if ((!MI.isCopy() && !MI.isRegSequence()) || !isVgpr(MI.getOperand(0)))
    return {};
  SmallVector<std::pair<MachineOperand, unsigned>> Parts;
  for (unsigned At = 1; At < MI.getNumExplicitOperands(); At += 2) {
    const MachineOperand &Part = MI.getOperand(At);
    if (!isVgpr(Part) || bitsOf(Part) % 32)
      return {};
    Parts.push_back(
        {Part, MI.isCopy() ? 0 : startOf(MI.getOperand(At + 1).getImm())});
  }
  return Parts;
}

/// Where dword \p Index of \p Part, which lands at bit \p Place, is computed.
Dword PartTracer::trace(const MachineOperand &Part, unsigned Place,
                        unsigned Index, unsigned Hops) const {
  const unsigned Start = startOf(Part.getSubReg()), Bit = Start + 32 * Index;
  Dword Own{Part.getReg(), Bit / 32};
  const MachineInstr *Def = T.MRI.getUniqueVRegDef(Own.Reg);
  if (Def && Hops != MaxHops)
    for (const auto &[Earlier, Lands] : partsOf(*Def))
      if (Bit - Lands < bitsOf(Earlier))
        Own = trace(Earlier, Lands, (Bit - Lands) / 32, Hops + 1);
  Own.IsPastOddTuple |= bitsOf(Part) > 32 && (Start ^ Place) & 32;
  return Own;
}

MachineOperand PartTracer::read(Dword Own) const {
  T.MRI.clearKillFlags(Own.Reg);
  MachineOperand MO = MachineOperand::CreateReg(Own.Reg, /*isDef=*/false);
  if (bitsOf(MO) > 32)
    MO.setSubReg(subRegisterAt(32 * Own.Index, 32, T));
  return MO;
}

void PartTracer::shorten(MachineInstr &MI) {
  SmallVector<std::pair<Dword, unsigned>> Traced;
  for (const auto &[Part, Place] : partsOf(MI))
    for (const unsigned Index : seq(bitsOf(Part) / 32))
      Traced.push_back({trace(Part, Place, Index), Place + 32 * Index});
  if (none_of(make_first_range(Traced), std::mem_fn(&Dword::IsPastOddTuple)))
    return;
  const bool IsTuple = bitsOf(MI.getOperand(0)) > 32;
  const MachineInstrBuilder New = BuildMI(
      *MI.getParent(), MI, MI.getDebugLoc(),
      T.TII.get(IsTuple ? TargetOpcode::REG_SEQUENCE : TargetOpcode::COPY),
      MI.getOperand(0).getReg());
  for (const auto &[Own, Place] : Traced) {
    New.add(read(Own));
    if (IsTuple)
      New.addImm(subRegisterAt(Place, 32, T));
  }
  MI.eraseFromParent();
}

void wavesel::bypassOddTuples(const GCNTarget &T) {
  if (!T.CPU.has(Feature::EvenTuples))
    return;
  PartTracer Parts(T);
  // Backwards, so that each reader still finds the tuples before it.
  for (MachineBasicBlock &MBB : reverse(T.MF))
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB)))
      Parts.shorten(MI);
}

//===- ScalarRegisters.cpp - SGPRs without hazards ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On gfx12, once the vector unit has read a pair of SGPRs, each later write to
// the pair needs an s_wait_alu. In gfx11's wave64 that holds once it has read a
// mask. On gfx940 it cannot read a mask just after writing it, and while all
// masks share VCC, no other compare can fill the gap.
//
// SGPRs are plentiful on all three. This suggests one for each value, and
// LLVM's allocator takes a suggestion where it can.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/CallingConv.h"

using namespace llvm;
using namespace wavesel;

/// Times are in instructions from the function's start.
constexpr unsigned Never = UINT_MAX;
/// For so long after its last use, a register would hold back its next writer.
constexpr unsigned Cooling = 6;
/// For so long, a mask's register is avoided, and the longer ago the less.
constexpr unsigned MaskLife = 400;
/// Pairs that the vector unit has never read are not all given to it.
constexpr unsigned KeptPairs = 6;
/// With more SGPRs than this, gfx940 runs fewer waves.
constexpr unsigned NumSgprs = 92;

namespace {
struct ScalarValue {
  Register Reg;
  unsigned Start, End;
  /// The last write by an ALU, or zero.
  unsigned LastWrite = 0;
  /// From when on the vector unit may have read it.
  unsigned FirstRead = Never;
  bool IsVectorResult = false;
};

struct Pair {
  unsigned FirstRead = Never;
  /// The last write that counts on the pair's being unread.
  unsigned LastSafeWrite = 0;
  /// Until then, a write is likely to need a wait for a mask that was here.
  unsigned GuardedUntil = 0;
};

class Spreader {
public:
  Spreader(const GCNTarget &T, LiveIntervals &LIS)
      : T(T), LIS(LIS), TracksReads(T.CPU.has(Feature::Gfx12Insts)) {}
  void run();

private:
  unsigned timeOf(SlotIndex Index) const {
    return LIS.getSlotIndexes()->getZeroIndex().getApproxInstrDistance(Index);
  }
  std::optional<ScalarValue> describe(Register Reg);
  unsigned costOf(const ScalarValue &V, unsigned First, unsigned Count) const;
  MCRegister place(const ScalarValue &V);

  const GCNTarget &T;
  LiveIntervals &LIS;
  const bool TracksReads;
  /// For each block of a loop, the time at which its outermost loop starts.
  DenseMap<const MachineBasicBlock *, unsigned> LoopStart;
  /// By encoding, in which VCC follows the SGPRs.
  std::array<unsigned, 128> FreeFrom = {};
  std::array<Pair, 64> Pairs;
  unsigned Unread = NumSgprs / 2;
};
} // namespace

std::optional<ScalarValue> Spreader::describe(Register Reg) {
  if (T.MRI.reg_nodbg_empty(Reg) || T.isVector(Reg) ||
      LIS.getInterval(Reg).empty())
    return std::nullopt;
  const LiveInterval &Live = LIS.getInterval(Reg);
  ScalarValue V{Reg, timeOf(Live.beginIndex()), timeOf(Live.endIndex())};
  for (const MachineOperand &MO : T.MRI.reg_nodbg_operands(Reg)) {
    const MachineInstr &MI = *MO.getParent();
    const unsigned Time = timeOf(LIS.getInstructionIndex(MI));
    if (MO.isDef()) {
      // Such a result cannot take the register of a source that dies.
      if (MO.isEarlyClobber() && Time == V.Start)
        --V.Start;
      if (!MI.mayLoad())
        V.LastWrite = std::max(V.LastWrite, Time);
      V.IsVectorResult |= isKind(MI, GCN::VALU_KIND);
    } else if (isKind(MI, GCN::VALU_KIND) ||
               (MI.isCopy() && T.isVector(MI.getOperand(0).getReg()))) {
      V.FirstRead =
          std::min(V.FirstRead, LoopStart.lookup_or(MI.getParent(), Time));
    }
  }
  return V;
}

unsigned Spreader::costOf(const ScalarValue &V, unsigned First,
                          unsigned Count) const {
  enum { Spends = 2, Crowds = 3, Waits = 6, SpendsLast = 12 };
  unsigned Cost = 0;
  const bool IsRead = V.FirstRead != Never;
  const unsigned Free = *max_element(ArrayRef(FreeFrom).slice(First, Count));
  if (Free > V.Start)
    return Never;
  if (Free && Free + Cooling > V.Start && V.IsVectorResult && IsRead)
    Cost += Crowds;
  for (const Pair &P : ArrayRef(Pairs).slice(First / 2, divideCeil(Count, 2))) {
    if (V.LastWrite && P.GuardedUntil > V.Start)
      Cost += P.GuardedUntil - V.Start;
    if (!TracksReads)
      continue;
    if (std::min(P.FirstRead, V.FirstRead) <= V.LastWrite && V.LastWrite)
      Cost += Waits;
    if (V.FirstRead < P.LastSafeWrite)
      Cost += Waits;
    if (IsRead && P.FirstRead == Never)
      Cost += Unread > KeptPairs ? Spends : SpendsLast;
  }
  return Cost;
}

MCRegister Spreader::place(const ScalarValue &V) {
  const TargetRegisterClass &Class = *T.MRI.getRegClass(V.Reg);
  const unsigned Count = divideCeil(T.TRI.getRegSizeInBits(Class), 32);
  auto IndexOf = [&](MCRegister Reg) {
    return T.TRI.getEncodingValue(Reg) & 0xffU;
  };
  MCRegister Best;
  unsigned Least = Never;
  auto Try = [&](MCRegister Reg) {
    const unsigned Cost = costOf(V, IndexOf(Reg), Count);
    if (Cost < Least && !T.MRI.isReserved(Reg) &&
        none_of(
            T.TRI.regunits(Reg),
            [&](MCRegUnit Unit) {
              return LIS.getInterval(V.Reg).overlaps(LIS.getRegUnit(Unit));
            })) {
      Best = Reg;
      Least = Cost;
    }
  };
  // A copy to or from a fixed register is best left out.
  for (const MachineInstr &MI : T.MRI.reg_nodbg_instructions(V.Reg))
    if (MI.isFullCopy())
      for (const MachineOperand &MO : MI.explicit_operands())
        if (const Register Fixed = MO.getReg();
            Fixed.isPhysical() && Class.contains(Fixed) &&
            IndexOf(Fixed) + Count <= FreeFrom.size()) {
          Try(Fixed);
          Least = Best ? 0 : Least;
        }
  // A mask in VCC allows a short encoding.
  if (const Register Hint = T.MRI.getSimpleHint(V.Reg);
      Hint.isPhysical() && Class.contains(Hint))
    Try(Hint);
  for (const MCPhysReg Reg : Class) {
    if (!Least || IndexOf(Reg) + Count > NumSgprs)
      break;
    Try(Reg);
  }
  if (!Best)
    return Best;
  const unsigned First = IndexOf(Best);
  std::fill_n(&FreeFrom[First], Count, V.End);
  for (Pair &P :
       MutableArrayRef(Pairs).slice(First / 2, divideCeil(Count, 2))) {
    Unread -= First < NumSgprs && P.FirstRead == Never && V.FirstRead != Never;
    P.FirstRead = std::min(P.FirstRead, V.FirstRead);
    if (guardsMasks(T.CPU) && V.FirstRead != Never && Count == 2)
      P.GuardedUntil = V.End + MaskLife;
    if (V.LastWrite < P.FirstRead)
      P.LastSafeWrite = std::max(P.LastSafeWrite, V.LastWrite);
  }
  return Best;
}

void Spreader::run() {
  unsigned Start = Never;
  for (const MachineBasicBlock &MBB : reverse(T.MF)) {
    for (const MachineBasicBlock *Next : MBB.successors())
      Start = std::min(Start, timeOf(LIS.getMBBStartIdx(Next)));
    if (Start <= timeOf(LIS.getMBBStartIdx(&MBB)))
      LoopStart[&MBB] = Start;
  }
  SmallVector<ScalarValue, 0> Values;
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs()))
    if (const std::optional<ScalarValue> V =
            describe(Register::index2VirtReg(Index)))
      Values.push_back(*V);
  sort(Values, [](const ScalarValue &A, const ScalarValue &B) {
    return std::pair(A.Start, A.Reg.id()) < std::pair(B.Start, B.Reg.id());
  });
  const auto Places =
      map_to_vector(Values, [&](const ScalarValue &V) { return place(V); });
  // Where SGPRs are scarce, suggestions scatter them, and tuples then spill.
  // The few s_nop of gfx940 are not worth that.
  if (T.CPU.has(Feature::Gfx940Insts) && is_contained(Places, MCRegister()))
    return;
  for (const auto &[V, Place] : zip(Values, Places))
    if (Place)
      T.MRI.setSimpleHint(V.Reg, Place);
}

void wavesel::spreadScalars(const GCNTarget &T, LiveIntervals &LIS) {
  // A function that is called, or calls, would have to save what it adds.
  if ((T.CPU.has(Feature::Gfx940Insts) || T.CPU.has(Feature::Gfx12Insts) ||
       guardsMasks(T.CPU)) &&
      !T.CPU.has(Feature::Gfx1250Insts) && !T.MF.getFrameInfo().hasCalls() &&
      !isCallableCC(T.MF.getFunction().getCallingConv()))
    Spreader(T, LIS).run();
}

//===- VectorRegisters.cpp - VGPRs without holes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's allocator places each value once, and tuples leave holes that can add
// a fifth to a kernel's VGPRs. This tries several orders, and suggests the
// tightest packing. The allocator takes a suggestion only where it is free.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Pressure.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include <bitset>

using namespace llvm;
using namespace wavesel;

constexpr unsigned NumVgprs = 256;
/// How often each first order is changed and tried again.
constexpr unsigned MaxRounds = 5;
/// How often instructions are reordered for a packing that misses a step of
/// occupancy, and by how many VGPRs it may miss.
constexpr unsigned MaxRetries = 2, MaxExcess = 6;
/// Values take turns in registers only in a block with more instructions than
/// this. Short ones are better left alike, for LLVM to merge.
constexpr unsigned LongBlock = 128;
/// A register that has been free for so many values is as good as a new one.
constexpr unsigned MaxRest = 32;
/// A hint of a type that the target does not know is skipped, but keeps LLVM
/// from dropping the others in favour of copies.
constexpr unsigned UnknownHint = 99;

namespace {
using RegisterSet = std::bitset<NumVgprs>;

/// One dword of a value is alive from one point to just before another.
struct Span {
  unsigned Dword, From, To;
};

struct Tuple {
  Register Reg;
  unsigned Size, Alignment;
  SmallVector<Span, 2> Spans = {};
  /// The fixed register that it is copied from or to.
  std::optional<unsigned> Wish = {};
  unsigned Area = 0;
};

struct Packing {
  SmallVector<unsigned, 0> Places;
  unsigned Height = UINT_MAX;
};

class Packer {
public:
  Packer(const GCNTarget &T, LiveIntervals &LIS)
      : T(T), LIS(LIS), Singles(*T.TRI.getRegClass(GCN::VGPR_32RegClassID)) {}
  /// Finds a packing, and stops at one of \p Enough VGPRs. Returns its height.
  unsigned search(unsigned Enough);
  /// Moves each single dword to the register that has been free for longest.
  /// Later schedulers can then overlap what would have shared one.
  void rotate();
  void suggest() const;

private:
  bool collect();
  void addSpans(Tuple &Into, const LiveRange &Part, LaneBitmask Lanes) const;
  void numberPoints();
  Packing pack(ArrayRef<unsigned> Order) const;

  const GCNTarget &T;
  LiveIntervals &LIS;
  const TargetRegisterClass &Singles;
  SmallVector<Tuple, 0> Tuples;
  /// The VGPRs that the function names itself, as one tuple at the start.
  Tuple Fixed = {};
  unsigned NumPoints = 0;
  Packing Best;
};
} // namespace

static unsigned indexOf(MCRegister Reg, const GCNTarget &T) {
  return T.TRI.getEncodingValue(Reg) % NumVgprs;
}

void Packer::addSpans(Tuple &Into, const LiveRange &Part,
                      LaneBitmask Lanes) const {
  const SlotIndex Zero = LIS.getSlotIndexes()->getZeroIndex();
  for (unsigned Dword = 0; Dword != Into.Size; ++Dword)
    if (Lanes.getAsInteger() >> 2 * Dword & 3)
      for (const LiveRange::Segment &S : Part)
        Into.Spans.push_back({Dword, unsigned(Zero.distance(S.start)),
                              unsigned(Zero.distance(S.end))});
}

/// Fails on halves of registers, and where accumulator registers count too.
bool Packer::collect() {
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    if (T.MRI.reg_nodbg_empty(Reg) || !T.isVector(Reg))
      continue;
    const TargetRegisterClass &Class = *T.MRI.getRegClass(Reg);
    const unsigned Bits = T.TRI.getRegSizeInBits(Class);
    if (Bits < 32 || Class.getNumRegs() < 2 ||
        !T.TRI.regsOverlap(Class.getRegister(0), Singles.getRegister(0)))
      return false;
    Tuple &Own = Tuples.emplace_back(
        Tuple{Reg, Bits / 32, indexOf(Class.getRegister(1), T)});
    forEachPart(LIS.getInterval(Reg), T,
                [&](const LiveRange &Part, LaneBitmask Lanes) {
                  addSpans(Own, Part, Lanes);
                });
    for (const MachineInstr &MI : T.MRI.reg_nodbg_instructions(Reg))
      if (MI.isCopy())
        for (const unsigned Side : {0, 1}) {
          const Register Other = MI.getOperand(Side).getReg();
          const unsigned Part = MI.getOperand(!Side).getSubReg(),
                         Offset =
                             Part ? T.TRI.getSubRegIdxOffset(Part) / 32 : 0;
          if (Other.isPhysical() && Singles.contains(Other) &&
              indexOf(Other, T) >= Offset)
            Own.Wish = indexOf(Other, T) - Offset;
        }
  }
  for (const unsigned Index : seq(NumVgprs)) {
    const MCRegister Reg = Singles.getRegister(Index);
    if (!T.MRI.isLiveIn(Reg) && T.MRI.reg_nodbg_empty(Reg))
      continue;
    Tuple One = {Reg, 1, 1};
    addSpans(One, LIS.getRegUnit(*T.TRI.regunits(Reg).begin()),
             LaneBitmask::getAll());
    for (const Span &S : One.Spans)
      Fixed.Spans.push_back({Index, S.From, S.To});
  }
  return true;
}

/// Two spans overlap only if one starts within the other, so the starts are the
/// only points that matter.
void Packer::numberPoints() {
  SmallVector<unsigned, 0> Starts;
  auto All = concat<Tuple>(Tuples, MutableArrayRef(Fixed));
  for (const Tuple &Own : All)
    for (const Span &S : Own.Spans)
      Starts.push_back(S.From);
  sort(Starts);
  Starts.erase(unique(Starts), Starts.end());
  NumPoints = Starts.size();
  for (Tuple &Own : All)
    for (Span &S : Own.Spans) {
      for (unsigned *Point : {&S.From, &S.To})
        *Point = lower_bound(Starts, *Point) - Starts.begin();
      Own.Area += S.To - S.From;
    }
}

static void mark(MutableArrayRef<RegisterSet> Busy, const Tuple &Own,
                 unsigned Place, bool IsBusy) {
  for (const Span &S : Own.Spans)
    for (const unsigned Point : seq(S.From, S.To))
      Busy[Point][Place + S.Dword] = IsBusy;
}

/// Gives each tuple in turn its wish, or else the lowest place that is free.
Packing Packer::pack(ArrayRef<unsigned> Order) const {
  SmallVector<RegisterSet, 0> Busy(NumPoints);
  mark(Busy, Fixed, 0, true);
  Packing Result = {SmallVector<unsigned, 0>(Tuples.size()), 0};
  for (const unsigned Index : Order) {
    const Tuple &Own = Tuples[Index];
    RegisterSet Taken;
    for (const Span &S : Own.Spans) {
      RegisterSet During;
      for (const unsigned Point : seq(S.From, S.To))
        During |= Busy[Point];
      Taken |= During >> S.Dword;
    }
    unsigned Place = 0;
    if (Own.Wish && *Own.Wish % Own.Alignment == 0 && !Taken[*Own.Wish])
      Place = *Own.Wish;
    while (Place < NumVgprs && Taken[Place])
      Place += Own.Alignment;
    if (Place + Own.Size > NumVgprs)
      return {};
    mark(Busy, Own, Result.Places[Index] = Place, true);
    Result.Height = std::max(Result.Height, Place + Own.Size);
  }
  return Result;
}

void Packer::rotate() {
  SmallVector<RegisterSet, 0> Busy(NumPoints);
  SmallVector<unsigned, 0> Movable;
  BitVector IsLong(T.MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : T.MF)
    IsLong[MBB.getNumber()] = MBB.sizeWithoutDebugLargerThan(LongBlock);
  mark(Busy, Fixed, 0, true);
  for (const auto [Index, Own] : enumerate(Tuples)) {
    mark(Busy, Own, Best.Places[Index], true);
    if (Own.Size == 1 && !Own.Wish && !Own.Spans.empty() &&
        IsLong[T.MRI.reg_instr_nodbg_begin(Own.Reg)->getParent()->getNumber()])
      Movable.push_back(Index);
  }
  auto StartOf = [&](unsigned Index) {
    return Tuples[Index].Spans.front().From;
  };
  sort(Movable, [&](unsigned A, unsigned B) {
    return std::pair(StartOf(A), A) < std::pair(StartOf(B), B);
  });
  for (const unsigned Index : Movable) {
    const Tuple &Own = Tuples[Index];
    unsigned &Place = Best.Places[Index];
    mark(Busy, Own, Place, false);
    RegisterSet Free = ~(~RegisterSet() << Best.Height);
    for (const Span &S : Own.Spans)
      for (const unsigned Point : seq(S.From, S.To))
        Free &= ~Busy[Point];
    for (const RegisterSet &Earlier : reverse(
             ArrayRef(Busy).take_front(StartOf(Index)).take_back(MaxRest))) {
      if ((Free & ~Earlier).none())
        break;
      Free &= ~Earlier;
    }
    Place = *find_if(seq(NumVgprs), [&](unsigned Reg) { return Free[Reg]; });
    mark(Busy, Own, Place, true);
  }
}

void Packer::suggest() const {
  for (auto [Own, Place] : zip(Tuples, Best.Places)) {
    const MCRegister First = Singles.getRegister(Place);
    T.MRI.setRegAllocationHint(Own.Reg, UnknownHint, Register());
    T.MRI.addRegAllocationHint(
        Own.Reg, Own.Size == 1
                     ? First
                     : T.TRI.getMatchingSuperReg(First, GCN::sub0,
                                                 T.MRI.getRegClass(Own.Reg)));
  }
}

unsigned Packer::search(unsigned Enough) {
  if (!collect())
    return Best.Height;
  numberPoints();
  enum Criterion { BySize, ByArea, ByStart };
  for (const Criterion By : {BySize, ByArea, ByStart}) {
    auto Order = to_vector_of<unsigned, 0>(seq<unsigned>(Tuples.size()));
    auto Key = [&](unsigned Index) {
      const Tuple &Own = Tuples[Index];
      return std::tuple(!Own.Wish,
                        By == BySize   ? ~Own.Size
                        : By == ByArea ? ~Own.Area
                                       : 0,
                        Own.Spans.empty() ? 0 : Own.Spans.front().From, Index);
    };
    sort(Order, [&](unsigned A, unsigned B) { return Key(A) < Key(B); });
    for (unsigned Round = 0; Round != MaxRounds && Best.Height > Enough;
         ++Round) {
      Packing Tried = pack(Order);
      if (Tried.Places.empty())
        break;
      // What has ended up too high chooses first in the next round.
      SmallVector<unsigned, 0> Later;
      erase_if(Order, [&](unsigned Index) {
        const bool IsLow = !Tuples[Index].Wish &&
                           Tried.Places[Index] + Tuples[Index].Size <=
                               std::max(Enough, (Enough + Tried.Height) / 2);
        if (IsLow)
          Later.push_back(Index);
        return IsLow;
      });
      Order.append(Later);
      if (Tried.Height < Best.Height)
        Best = std::move(Tried);
    }
  }
  return Best.Height;
}

void wavesel::packVectors(const GCNTarget &T, LiveIntervals &LIS) {
  if (T.MF.getFrameInfo().hasCalls() ||
      isCallableCC(T.MF.getFunction().getCallingConv()))
    return;
  const SmallVector<unsigned> Budgets = vgprBudgets(T);
  for (unsigned Retries = 0;; ++Retries) {
    const unsigned Least =
        divideCeil(peakOf(measurePressure(T, LIS), Vgprs), 2);
    if (Least > Budgets.front())
      return;
    Packer Attempt(T, LIS);
    const unsigned Height = Attempt.search(Least);
    if (Height > NumVgprs)
      return;
    // Holes, or the registers that LLVM holds for a clause, may cost a wave.
    const unsigned *Missed =
        find_if(Budgets, [&](unsigned Budget) { return Budget < Height; });
    if (Retries == MaxRetries || Missed == Budgets.end() ||
        Height - *Missed > MaxExcess ||
        !lowerPressure(T, LIS, Least - std::min(Least, Height - *Missed))) {
      if (Height > Budgets.front())
        return;
      if (T.CPU.has(Feature::Gfx11Insts) && T.Asked.has(Tuning::FilledStalls))
        Attempt.rotate();
      Attempt.suggest();
      return;
    }
  }
}

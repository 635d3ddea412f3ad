//===- ScalarMerge.cpp - One scalar load for several ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This file proposes windows and places them. Whether a window may serve a
// load, and from which dword, is for the rules to say.
//
//===----------------------------------------------------------------------===//

#include "gisel/ScalarMerge.h"
#include "gisel/Placement.h"
#include "gisel/Windows.h"
#include "support/mir/Dwords.h"
#include "support/mir/Uniformity.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace wavesel;

/// With more bytes of constants than this, loading them early costs spills.
constexpr unsigned MaxHoistedBytes = 128;
constexpr unsigned MaxMembers = 32, MaxAdds = 4;

namespace {
class Merger {
public:
  Merger(const GCNTarget &T, Matcher &Rules, const MachineDominatorTree &DT,
         const MachineCycleInfo &Cycles)
      : T(T), Rules(Rules), DT(DT), Cycles(Cycles), B(T.MF) {}

  bool mergeGroup(Register Base, MutableArrayRef<WindowMember> Group);

private:
  bool tryWindow(Register Base, ArrayRef<WindowMember> Members, int64_t Start);
  void setInsertPoint(ArrayRef<WindowMember> Members);

  const GCNTarget &T;
  Matcher &Rules;
  const MachineDominatorTree &DT;
  const MachineCycleInfo &Cycles;
  MachineIRBuilder B;
  /// The offset of the group's best aligned load, and its alignment.
  int64_t Anchor = 0;
  Align AnchorAlign;
};
} // namespace

/// Before every member, and outside loops.
void Merger::setInsertPoint(ArrayRef<WindowMember> Members) {
  MachineBasicBlock *MBB = Members.front().Load.instr().getParent();
  for (const WindowMember &M : Members)
    MBB = DT.findNearestCommonDominator(MBB, M.Load.instr().getParent());
  while (Cycles.getCycle(MBB) && !MBB->isEntryBlock())
    MBB = DT.getNode(MBB)->getIDom()->getBlock();

  const WindowMember *First = nullptr;
  for (const WindowMember &M : Members)
    if (M.Load.instr().getParent() == MBB &&
        (!First || M.Position < First->Position))
      First = &M;
  B.setInsertPt(*MBB, First ? First->Load.instr().getIterator()
                            : MBB->getFirstTerminator());
  B.setDebugLoc(First ? First->Load.instr().getDebugLoc() : DebugLoc());
}

bool Merger::tryWindow(Register Base, ArrayRef<WindowMember> Members,
                       int64_t Start) {
  const std::optional<int64_t> Span = spanOf(Members, Start);
  if (!Span)
    return false;
  const unsigned Bytes = PowerOf2Ceil(*Span);

  auto FromAnchor = [&](int64_t At) {
    return RuleValue::constant(At - Anchor);
  };
  const std::optional<Window> Found =
      Window::find(Members, Rules, [&](const WindowMember &M) {
        AccessTraits Traits = M.Load.traits(T);
        Traits.Alignment = AnchorAlign.value();
        Rules.focus(M.Load.instr(), Traits);
        return Rules.findMerge(Bytes, {View::Neighbours,
                                       {FromAnchor(M.Offset), FromAnchor(Start),
                                        FromAnchor(Members.front().Offset),
                                        FromAnchor(Start + *Span - 1)}});
      });
  if (!Found)
    return false;

  setInsertPoint(Members);
  const int64_t At = Found->start();
  const LLT PointerTy = T.MRI.getType(Base), Ty = dwordType(Bytes / 4);
  Register Pointer;
  B.materializePtrAdd(Pointer, Base, LLT::scalar(64), Anchor + At);
  MachineMemOperand *Memory = T.MF.getMachineMemOperand(
      MachinePointerInfo(PointerTy.getAddressSpace()),
      MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
          MachineMemOperand::MODereferenceable,
      Ty, commonAlignment(AnchorAlign, At));
  Found->serve(*B.buildLoad(Ty, Pointer, *Memory), T);
  return true;
}

bool Merger::mergeGroup(Register Base, MutableArrayRef<WindowMember> Group) {
  // Of equally aligned loads, the lowest.
  auto Merit = [](const WindowMember &M) {
    return std::pair(M.Load.memory().getAlign(), -M.Offset);
  };
  const WindowMember &Best =
      *max_element(Group, [&](const WindowMember &A, const WindowMember &B) {
        return Merit(A) < Merit(B);
      });
  Anchor = Best.Offset;
  AnchorAlign = std::min(Merit(Best).first, Align(MaxWindowBytes));

  return coverWithWindows(Group, MaxMembers, [&](ArrayRef<WindowMember> Run) {
    return any_of(ArrayRef<int64_t>{0, 4, 8, 12}, [&](int64_t Slack) {
      return tryWindow(Base, Run, Run.front().Offset - Slack);
    });
  });
}

/// Whether \p Load gives the same dwords, without a fault, wherever it runs.
static bool canMove(GLoad &Load, const GCNTarget &T) {
  const MachineMemOperand &MMO = Load.getMMO();
  return MMO.isInvariant() && MMO.isDereferenceable() && !MMO.getRanges() &&
         !MMO.isNonTemporal() && MMO.getSize().getValue() % 4 == 0 &&
         MMO.getSizeInBits() ==
             T.MRI.getType(Load.getDstReg()).getSizeInBits() &&
         Access::of(Load);
}

/// Moves \p Load to the last block outside loops that comes before its uses.
static void postpone(MachineInstr &Load, const GCNTarget &T,
                     const MachineDominatorTree &DT,
                     const MachineCycleInfo &Cycles) {
  MachineBasicBlock *Home = Load.getParent(), *Target = nullptr;
  const Register Value = Load.getOperand(0).getReg();
  for (MachineInstr &User : T.MRI.use_nodbg_instructions(Value)) {
    MachineBasicBlock *At = User.getParent();
    if (User.isPHI() || !DT.isReachableFromEntry(At))
      return;
    Target = Target ? DT.findNearestCommonDominator(Target, At) : At;
  }
  while (Target && Target != Home && Cycles.getCycle(Target))
    Target = DT.getNode(Target)->getIDom()->getBlock();
  if (Target && Target != Home)
    sinkTo(Load, *Target, DT);
}

bool wavesel::mergeScalarLoads(const GCNTarget &T, Matcher &Rules,
                               Uniformity &Uniform,
                               const MachineDominatorTree &DT,
                               const MachineCycleInfo &Cycles) {
  SmallVector<std::pair<Register, WindowMember>, 16> Loads;
  uint64_t TotalBytes = 0;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      // A window would have to outlive the call in saved registers.
      if (MI.isCall())
        return false;
      auto *Load = dyn_cast<GLoad>(&MI);
      if (!Load || !canMove(*Load, T) || !DT.isReachableFromEntry(&MBB))
        continue;
      Register Base = getSrcRegIgnoringCopies(Load->getPointerReg(), T.MRI);
      int64_t Offset = 0;
      for (unsigned Step = 0; Step != MaxAdds; ++Step) {
        const auto *Add = dyn_cast<GPtrAdd>(T.MRI.getVRegDef(Base));
        const std::optional<int64_t> Distance =
            Add ? getIConstantVRegSExtVal(Add->getOffsetReg(), T.MRI)
                : std::nullopt;
        if (!Distance || !isInt<32>(*Distance))
          break;
        Offset += *Distance;
        Base = getSrcRegIgnoringCopies(Add->getBaseReg(), T.MRI);
      }
      if (Uniform.isDivergent(Base) ||
          !T.MRI.getVRegDef(Base)->getParent()->isEntryBlock())
        continue;
      TotalBytes += Load->getMemSize().getValue();
      Loads.push_back(
          {Base, {*Access::of(*Load), Offset, unsigned(Loads.size())}});
    }

  // Those from the entry keep their order, and come before a block's own.
  if (TotalBytes > MaxHoistedBytes)
    for (const auto &[Base, M] : reverse(Loads))
      if (M.Load.instr().getParent()->isEntryBlock())
        postpone(M.Load.instr(), T, DT, Cycles);
  MapVector<std::pair<Register, const MachineBasicBlock *>,
            SmallVector<WindowMember, 8>>
      Groups;
  for (const auto &[Base, M] : Loads)
    Groups[{Base, TotalBytes > MaxHoistedBytes ? M.Load.instr().getParent()
                                               : nullptr}]
        .push_back(M);

  Merger Windows(T, Rules, DT, Cycles);
  bool Changed = TotalBytes > MaxHoistedBytes;
  for (auto &[Key, Group] : Groups)
    Changed |= Windows.mergeGroup(Key.first, Group);
  return Changed;
}

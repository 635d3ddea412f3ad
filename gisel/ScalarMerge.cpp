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
#include "support/engine/Remarks.h"
#include "support/engine/RuleBuilder.h"
#include "support/engine/Statistics.h"
#include "support/mir/Dwords.h"
#include "support/mir/Uniformity.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace wavesel;

/// With more bytes of constants than this, loading them early costs spills.
constexpr unsigned MaxHoistedBytes = 128;
constexpr unsigned MaxWindowBytes = 64, MaxMembers = 32, MaxAdds = 4;

namespace {
/// A load at a constant distance from a base.
struct Member {
  GLoad *Load;
  int64_t Offset;
  /// Its place in the function's order.
  unsigned Position;

  int64_t end() const { return Offset + Load->getMemSize().getValue(); }
};

class Merger {
public:
  Merger(const GCNTarget &T, Matcher &Rules, const MachineDominatorTree &DT,
         const MachineCycleInfo &Cycles)
      : T(T), Rules(Rules), DT(DT), Cycles(Cycles), B(T.MF) {}

  bool mergeGroup(Register Base, MutableArrayRef<Member> Group);

private:
  bool tryWindow(Register Base, ArrayRef<Member> Members, int64_t Start);
  void setInsertPoint(ArrayRef<Member> Members);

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
void Merger::setInsertPoint(ArrayRef<Member> Members) {
  MachineBasicBlock *MBB = Members.front().Load->getParent();
  for (const Member &M : Members)
    MBB = DT.findNearestCommonDominator(MBB, M.Load->getParent());
  while (Cycles.getCycle(MBB) && !MBB->isEntryBlock())
    MBB = DT.getNode(MBB)->getIDom()->getBlock();

  const Member *First = nullptr;
  for (const Member &M : Members)
    if (M.Load->getParent() == MBB && (!First || M.Position < First->Position))
      First = &M;
  B.setInsertPt(*MBB,
                First ? First->Load->getIterator() : MBB->getFirstTerminator());
  B.setDebugLoc(First ? First->Load->getDebugLoc() : DebugLoc());
}

bool Merger::tryWindow(Register Base, ArrayRef<Member> Members, int64_t Start) {
  int64_t End = 0;
  for (const Member &M : Members) {
    // A 64-bit value must land in an even SGPR.
    if (M.end() - M.Offset > 4 && (M.Offset - Start) % 8)
      return false;
    End = std::max(End, M.end() - Start);
  }
  const unsigned Bytes = PowerOf2Ceil(End);
  auto FromAnchor = [&](int64_t At) {
    return RuleValue::constant(At - Anchor);
  };

  SmallVector<ViewState, 8> Windows;
  const Rule *By = nullptr;
  for (const Member &M : Members) {
    AccessTraits Traits = Access::of(*M.Load)->traits(T);
    Traits.Alignment = AnchorAlign.value();
    Rules.focus(*M.Load, Traits);
    std::optional<Match> Found =
        Rules.findMerge(Bytes, {View::Neighbours,
                                {FromAnchor(M.Offset), FromAnchor(Start),
                                 FromAnchor(Members.front().Offset),
                                 FromAnchor(Start + End - 1)}});
    if (!Found)
      return false;
    By = Found->Of;
    Windows.push_back(
        RuleBuilder(T, Rules, B, /*AssignBanks=*/false).view(*Found));
  }
  countRule(T, By->Name);

  setInsertPoint(Members);
  const int64_t At = *Windows.front().Operands[0].Constant;
  const LLT PointerTy = T.MRI.getType(Base), Ty = dwordType(Bytes / 4);
  Register Pointer;
  B.materializePtrAdd(Pointer, Base, LLT::scalar(64), Anchor + At);
  MachineMemOperand *Memory = T.MF.getMachineMemOperand(
      MachinePointerInfo(PointerTy.getAddressSpace()),
      MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
          MachineMemOperand::MODereferenceable,
      Ty, commonAlignment(AnchorAlign, At));
  const MachineInstrBuilder Wide = B.buildLoad(Ty, Pointer, *Memory);
  const Dwords Loaded = toDwords(B, Wide.getReg(0));
  for (auto [M, Window] : zip(Members, Windows)) {
    B.setInstrAndDebugLoc(*M.Load);
    fromDwords(B, M.Load->getDstReg(),
               ArrayRef(Loaded).drop_front(*Window.Operands[1].Constant));
    AccessRemarks(*M.Load, T).applied("Merged", *Wide, By->Name);
    M.Load->eraseFromParent();
  }
  return true;
}

bool Merger::mergeGroup(Register Base, MutableArrayRef<Member> Group) {
  sort(Group, [](const Member &A, const Member &B) {
    return std::tie(A.Offset, A.Position) < std::tie(B.Offset, B.Position);
  });
  const Member &Best =
      *max_element(Group, [](const Member &A, const Member &B) {
        return A.Load->getAlign() < B.Load->getAlign();
      });
  Anchor = Best.Offset;
  AnchorAlign = std::min(Best.Load->getAlign(), Align(MaxWindowBytes));

  // Each window takes as many of the next loads as it can.
  bool Changed = false;
  while (!Group.empty()) {
    const int64_t First = Group.front().Offset;
    size_t Count = Group.take_front(MaxMembers)
                       .take_while([&](const Member &M) {
                         return M.end() - First <= MaxWindowBytes;
                       })
                       .size();
    auto Serves = [&](int64_t Slack) {
      return tryWindow(Base, Group.take_front(Count), First - Slack);
    };
    while (Count > 1 && none_of(ArrayRef<int64_t>{0, 4, 8, 12}, Serves))
      --Count;
    Changed |= Count > 1;
    Group = Group.drop_front(std::max<size_t>(Count, 1));
  }
  return Changed;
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

bool wavesel::mergeScalarLoads(const GCNTarget &T, Matcher &Rules,
                               Uniformity &Uniform,
                               const MachineDominatorTree &DT,
                               const MachineCycleInfo &Cycles) {
  SmallVector<std::pair<Register, Member>, 16> Loads;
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
      Loads.push_back({Base, {Load, Offset, unsigned(Loads.size())}});
    }

  MapVector<std::pair<Register, const MachineBasicBlock *>,
            SmallVector<Member, 8>>
      Groups;
  for (const auto &[Base, M] : Loads)
    Groups[{Base, TotalBytes > MaxHoistedBytes ? M.Load->getParent() : nullptr}]
        .push_back(M);

  Merger Windows(T, Rules, DT, Cycles);
  bool Changed = false;
  for (auto &[Key, Group] : Groups)
    Changed |= Windows.mergeGroup(Key.first, Group);
  return Changed;
}

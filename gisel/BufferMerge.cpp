//===- BufferMerge.cpp - Windows over uniform blocks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/BufferMerge.h"
#include "support/engine/AccessBuilder.h"
#include "support/engine/Remarks.h"
#include "support/engine/RuleBuilder.h"
#include "support/engine/Statistics.h"
#include "support/mir/Dwords.h"
#include "support/mir/Uniformity.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

constexpr uint64_t MaxWindowBytes = 64, MaxMembers = 16;
/// With more bytes of constants than this in a block, gaps cost spills.
constexpr uint64_t MaxBlockBytes = 192;

namespace {
struct Member {
  Access Load;
  uint64_t Offset;
  /// Its place in the block.
  unsigned Position;

  uint64_t end() const { return Offset + Load.bits() / 8; }
};
} // namespace

static bool tryWindow(ArrayRef<Member> Members, const GCNTarget &T,
                      Matcher &Rules) {
  const uint64_t Start = Members.front().Offset;
  uint64_t End = 0, Used = 0;
  for (const Member &M : Members) {
    // A 64-bit value must land in an even SGPR.
    if (M.Load.bits() > 32 && (M.Offset - Start) % 8)
      return false;
    End = std::max(End, M.end() - Start);
    Used += M.Load.bits() / 8;
  }
  const uint64_t Bytes = PowerOf2Ceil(End);
  if (Bytes > MaxWindowBytes || 3 * Used < Bytes)
    return false;

  const Access &First =
      min_element(Members, [](const Member &A, const Member &B) {
        return A.Position < B.Position;
      })->Load;
  MachineIRBuilder B(First.instr());
  SmallVector<ViewState, 8> Windows;
  const Rule *By = nullptr;
  for (const Member &M : Members) {
    Rules.focus(M.Load.instr(), M.Load.traits(T));
    std::optional<Match> Found = Rules.findMerge(
        Bytes, {View::BufferNeighbours,
                {RuleValue::constant(M.Offset), RuleValue::constant(Start)}});
    if (!Found)
      return false;
    By = Found->Of;
    Windows.push_back(
        RuleBuilder(T, Rules, B, /*AssignBanks=*/false).view(*Found));
  }
  countRule(T, By->Name);

  const LLT Ty = dwordType(Bytes / 4);
  AccessBuilder Wide(First);
  Wide.reg(OperandName::dst) = T.MRI.createGenericVirtualRegister(Ty);
  Wide.reg(OperandName::voffset) =
      B.buildConstant(LLT::scalar(32),
                      APInt(32, *Windows.front().Operands[0].Constant))
          .getReg(0);
  Wide.Memory = T.MF.getMachineMemOperand(
      MachinePointerInfo(), Wide.Memory->getFlags(), Ty, Align(4));
  MachineInstr &Load = Wide.build(B);
  const Dwords Loaded = toDwords(B, Wide.reg(OperandName::dst));
  for (auto [M, Window] : zip(Members, Windows)) {
    B.setInstrAndDebugLoc(M.Load.instr());
    fromDwords(B, M.Load.value(),
               ArrayRef(Loaded).drop_front(*Window.Operands[1].Constant));
    AccessRemarks(M.Load.instr(), T).applied("Merged", Load, By->Name);
    M.Load.instr().eraseFromParent();
  }
  return true;
}

bool wavesel::mergeBufferLoads(const GCNTarget &T, Matcher &Rules,
                               Uniformity &Uniform) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF) {
    MapVector<Register, SmallVector<Member, 8>> Groups;
    uint64_t TotalBytes = 0;
    for (auto [Position, MI] : enumerate(MBB)) {
      const std::optional<Access> A = Access::of(MI);
      if (!A || A->op().On != Unit::ScalarBufferUnit || !A->isPlain() ||
          Uniform.isDivergent(A->reg(OperandName::rsrc)))
        continue;
      TotalBytes += A->bits() / 8;
      if (const auto Offset =
              getIConstantVRegVal(A->reg(OperandName::voffset), T.MRI))
        Groups[A->reg(OperandName::rsrc)].push_back(
            {*A, Offset->getZExtValue(), unsigned(Position)});
    }
    if (TotalBytes > MaxBlockBytes)
      continue;
    for (MutableArrayRef<Member> Group : make_second_range(Groups)) {
      sort(Group, [](const Member &A, const Member &B) {
        return std::tie(A.Offset, A.Position) < std::tie(B.Offset, B.Position);
      });
      // Each window takes as many of the next loads as it can.
      while (!Group.empty()) {
        size_t Count = std::min(Group.size(), MaxMembers);
        while (Count > 1 && !tryWindow(Group.take_front(Count), T, Rules))
          --Count;
        Changed |= Count > 1;
        Group = Group.drop_front(Count);
      }
    }
  }
  return Changed;
}

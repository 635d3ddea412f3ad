//===- BufferMerge.cpp - Windows over uniform blocks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/BufferMerge.h"
#include "gisel/Windows.h"
#include "support/engine/AccessBuilder.h"
#include "support/mir/Dwords.h"
#include "support/mir/Uniformity.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

constexpr unsigned MaxBufferMembers = 16;
/// With more bytes of constants than this in a block, gaps cost spills.
constexpr uint64_t MaxBlockBytes = 192;
/// Up to this many, windows that are three quarters full still pay.
constexpr uint64_t MaxDenseBytes = 320;

static bool tryWindow(ArrayRef<WindowMember> Members, const GCNTarget &T,
                      Matcher &Rules, bool MustBeDense) {
  const int64_t Start = Members.front().Offset;
  const std::optional<int64_t> Span = spanOf(Members, Start);
  if (!Span)
    return false;
  const uint64_t Bytes = PowerOf2Ceil(*Span);
  uint64_t Used = 0;
  for (const WindowMember &M : Members)
    Used += M.Load.bits() / 8;
  if (MustBeDense ? 4 * Used < 3 * Bytes : 3 * Used < Bytes)
    return false;

  const std::optional<Window> Found =
      Window::find(Members, Rules, [&](const WindowMember &M) {
        Rules.focus(M.Load.instr(), M.Load.traits(T));
        return Rules.findMerge(Bytes, {View::BufferNeighbours,
                                       {RuleValue::constant(M.Offset),
                                        RuleValue::constant(Start)}});
      });
  if (!Found)
    return false;

  const Access &First =
      min_element(Members, [](const WindowMember &A, const WindowMember &B) {
        return A.Position < B.Position;
      })->Load;
  MachineIRBuilder B(First.instr());
  const LLT Ty = dwordType(Bytes / 4);
  AccessBuilder Wide(First);
  Wide.reg(OperandName::dst) = T.MRI.createGenericVirtualRegister(Ty);
  Wide.reg(OperandName::voffset) =
      B.buildConstant(LLT::scalar(32), APInt(32, Found->start())).getReg(0);
  MachinePointerInfo Where = Wide.Memory->getPointerInfo();
  Where.Offset = Where.V ? Found->start() : 0;
  Wide.Memory =
      T.MF.getMachineMemOperand(Where, Wide.Memory->getFlags(), Ty, Align(4));
  Found->serve(Wide.build(B), T);
  return true;
}

bool wavesel::mergeBufferLoads(const GCNTarget &T, Matcher &Rules,
                               Uniformity &Uniform) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF) {
    MapVector<Register, SmallVector<WindowMember, 8>> Groups;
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
            {*A, int64_t(Offset->getZExtValue()), unsigned(Position)});
    }
    if (TotalBytes > MaxDenseBytes)
      continue;
    for (MutableArrayRef<WindowMember> Group : make_second_range(Groups))
      Changed |= coverWithWindows(
          Group, MaxBufferMembers, [&](ArrayRef<WindowMember> Run) {
            return tryWindow(Run, T, Rules, TotalBytes > MaxBlockBytes);
          });
  }
  return Changed;
}

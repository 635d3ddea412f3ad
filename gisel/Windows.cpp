//===- Windows.cpp - One wide scalar load for several ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Windows.h"
#include "support/engine/Remarks.h"
#include "support/engine/Statistics.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::coverWithWindows(
    MutableArrayRef<WindowMember> Group, unsigned MaxMembers,
    function_ref<bool(ArrayRef<WindowMember>)> TryWindow) {
  sort(Group, [](const WindowMember &A, const WindowMember &B) {
    return std::tie(A.Offset, A.Position) < std::tie(B.Offset, B.Position);
  });
  bool Changed = false;
  while (!Group.empty()) {
    size_t Count =
        Group.take_front(MaxMembers)
            .take_while([&](const WindowMember &M) {
              return M.end() - Group.front().Offset <= MaxWindowBytes;
            })
            .size();
    while (Count > 1 && !TryWindow(Group.take_front(Count)))
      --Count;
    Changed |= Count > 1;
    Group = Group.drop_front(std::max<size_t>(Count, 1));
  }
  return Changed;
}

std::optional<int64_t> wavesel::spanOf(ArrayRef<WindowMember> Members,
                                       int64_t Start) {
  int64_t Span = 0;
  for (const WindowMember &M : Members) {
    if (M.Load.bits() > 32 && (M.Offset - Start) % 8)
      return std::nullopt;
    Span = std::max(Span, M.end() - Start);
  }
  return Span;
}

std::optional<Window> Window::find(
    ArrayRef<WindowMember> Members, Matcher &Rules,
    function_ref<std::optional<Match>(const WindowMember &)> MatchFor) {
  Window W;
  W.Members = Members;
  for (const WindowMember &M : Members) {
    std::optional<Match> Found = MatchFor(M);
    if (!Found)
      return std::nullopt;
    const ArrayRef<Node> Place = Found->Shape->Emit->children();
    W.By = Found->Of;
    W.Start = Rules.evaluate(Place[0], *Found);
    W.FirstDwords.push_back(Rules.evaluate(Place[1], *Found));
  }
  return W;
}

void Window::serve(MachineInstr &Wide, const GCNTarget &T) const {
  countRule(T, By->Name);
  MachineIRBuilder B(*Wide.getParent(), std::next(Wide.getIterator()));
  B.setDebugLoc(Wide.getDebugLoc());
  const Dwords Loaded = toDwords(B, Wide.getOperand(0).getReg());
  for (auto [M, First] : zip(Members, FirstDwords)) {
    MachineInstr &Load = M.Load.instr();
    B.setInstrAndDebugLoc(Load);
    fromDwords(B, M.Load.value(), ArrayRef(Loaded).drop_front(First));
    AccessRemarks(Load, T).applied("Merged", Wide, By->Name);
    Load.eraseFromParent();
  }
}

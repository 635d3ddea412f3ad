//===- Halves.cpp - Accesses to half a register ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Program.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

/// Machine IR has a 16-bit register where the code has an opcode for each half.
static void nameHalf(Step &S, std::vector<Step> &Before, const Hardware &HW) {
  const MachineOp &I = *S.Op;
  const MemoryOpcode &M = I->Memory;
  if (I->Does != Effect::Access || M.isScalar() || M.Components || M.ToLDS ||
      M.HasStatus || M.Bytes > 2)
    return;
  const std::optional<unsigned> Index =
      M.Kind == AccessKind::Load ? std::optional(0U) : I->indexOf(Role::VData);
  if (!Index || S.Arguments[*Index].Half != RegisterHalf::Whole)
    return;
  Place &Data = S.Arguments[*Index];
  if (M.Kind == AccessKind::Store) {
    Data.Half = std::max(M.Half, RegisterHalf::Low);
    return;
  }
  if (M.Half == RegisterHalf::Whole || HW.ZeroesOtherHalf)
    return;
  for (unsigned Own : seq<unsigned>(1, S.Arguments.size()))
    if (I->Desc->getOperandConstraint(Own, MCOI::TIED_TO) == 0)
      if (const Place Kept = std::exchange(S.Arguments[Own], Place());
          Kept.Is != Place::Cells || Kept.First != Data.First) {
        // The address is read as the other half is written.
        Before.push_back({Step::Move,
                          std::nullopt,
                          {Data, Kept},
                          S.Origin,
                          /*JoinsNext=*/true});
      }
  Data.Half = M.Half;
}

void Program::nameHalves(const Hardware &HW) {
  if (HW.Gen < Generation::Gfx11)
    return;
  for (Block &B : Blocks)
    for (Step &S : std::exchange(B.Steps, {})) {
      if (S.Op) {
        for (const auto &[Index, A] : enumerate(S.Arguments))
          if (A.Half == RegisterHalf::High)
            S.Op->setHighHalf(Index);
        nameHalf(S, B.Steps, HW);
      }
      WritesHalves |=
          any_of(ArrayRef(S.Arguments).take_front(S.numResults()),
                 [](const Place &A) { return A.Half != RegisterHalf::Whole; });
      B.Steps.push_back(std::move(S));
    }
}

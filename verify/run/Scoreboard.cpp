//===- Scoreboard.cpp - Results that have not arrived ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Scoreboard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrDesc.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static bool hasResult(const DecodedInst &I) {
  return (*I.Op)->Desc->getNumDefs();
}

void Scoreboard::issue(const DecodedInst &I, Queues Counted, Queues Awaited,
                       std::vector<std::pair<uint64_t, uint64_t>> Fills) {
  Load New{&I, {}, std::move(Fills)};
  for (unsigned Index : seq(NumQueues)) {
    const auto Q = static_cast<Queue>(Index);
    if (!(Counted & bit(Q)))
      continue;
    ++Issued[Index];
    wait(Q, counterLimit(Q, HW));
    if (Awaited & bit(Q))
      New.Tickets[Index] = Issued[Index];
  }
  if (Awaited &&
      (hasResult(I) ? I.Operands[0].File != Operand::Null : !New.Fills.empty()))
    Pending.push_back(std::move(New));
}

void Scoreboard::wait(Queue Q, unsigned Left) {
  // Any scalar load may be among those that are left.
  if (Q == Queue::Scalar && Left)
    return;
  const unsigned Index = static_cast<unsigned>(Q);
  for (Load &L : Pending)
    if (L.Tickets[Index] + Left <= Issued[Index])
      L.Tickets[Index] = 0;
  erase_if(Pending,
           [](const Load &L) { return L.Tickets == decltype(L.Tickets)(); });
}

static bool overlap(const Operand &A, const Operand &B) {
  return A.File == B.File && A.Index < B.Index + B.Dwords &&
         B.Index < A.Index + A.Dwords &&
         (A.Half == B.Half || A.Half == RegisterHalf::Whole ||
          B.Half == RegisterHalf::Whole);
}

/// Whether the result of \p I is sure to arrive after that of \p L.
static bool follows(const DecodedInst &I, const Scoreboard::Load &L) {
  const Opcode &Op = I.Op->opcode();
  if (!Op.has(Opcode::VectorMemory) || !hasResult(I))
    return false;
  const bool IsLocal =
      Op.Does != Effect::Access || Op.Memory.Family == MemoryFamily::Local;
  return !L.Tickets[static_cast<unsigned>(IsLocal ? Queue::Vector
                                                  : Queue::Local)];
}

const Scoreboard::Load *Scoreboard::findRegisters(const DecodedInst &I) const {
  for (const Load &L : Pending)
    if (hasResult(*L.By))
      for (auto [R, Own] : zip((*I.Op)->Roles, I.Operands))
        if (overlap(Own, L.By->Operands[0]) &&
            !((R == Role::VDst || R == Role::VDstIn) && follows(I, L)))
          return &L;
  return nullptr;
}

const Scoreboard::Load *Scoreboard::findLocal(uint64_t Address,
                                              unsigned Bytes) const {
  for (const Load &L : Pending)
    for (auto [Start, End] : L.Fills)
      if (Address < End && Start < Address + Bytes)
        return &L;
  return nullptr;
}

std::string Scoreboard::waitFor(const Load &L) const {
  SmallVector<std::string, 2> Waits;
  for (auto [Index, Ticket] : enumerate(L.Tickets))
    if (const auto Q = static_cast<Queue>(Index); Ticket)
      Waits.push_back((counterName(Q, HW) + "(" +
                       Twine(Q == Queue::Scalar ? 0 : Issued[Index] - Ticket) +
                       ")")
                          .str());
  return join(Waits, " and ");
}

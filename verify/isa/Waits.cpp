//===- Waits.cpp - What a wait asks for -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Waits.h"

using namespace llvm;
using namespace wavesel;

StringRef wavesel::counterName(Queue Q, const Hardware &HW) {
  if (Q == Queue::Async)
    return "asynccnt";
  if (HW.Gen < Generation::Gfx12)
    return Q == Queue::Vector ? "vmcnt" : "lgkmcnt";
  return Q == Queue::Vector ? "loadcnt" : Q == Queue::Local ? "dscnt" : "kmcnt";
}

unsigned wavesel::counterLimit(Queue Q, const Hardware &HW) {
  return HW.Gen < (Q == Queue::Vector ? Generation::Gfx9 : Generation::Gfx10)
             ? 15
             : 63;
}

std::array<std::optional<unsigned>, NumQueues>
wavesel::waitsOf(const MachineOp &I, const Hardware &HW) {
  const unsigned Bits = I[Role::SImm16] & 0xffff;
  StringRef Name = I->Stem;
  if (Name == "S_WAITCNT" && HW.Gen < Generation::Gfx12) {
    const bool IsGfx11 = HW.Gen == Generation::Gfx11;
    const unsigned Vector =
                       IsGfx11 ? Bits >> 10 : (Bits & 15) | Bits >> 14 << 4,
                   Others = Bits >> (IsGfx11 ? 4 : 8) &
                            counterLimit(Queue::Local, HW);
    return {Vector & counterLimit(Queue::Vector, HW), Others, Others};
  }
  if (Name == "S_WAITCNT" || Name == "S_WAIT_IDLE")
    return {0, 0, 0, 0};
  if (Name == "S_WAITCNT_VMCNT" || Name == "S_WAIT_LOADCNT")
    return {Bits & 63};
  if (Name == "S_WAITCNT_LGKMCNT")
    return {std::nullopt, Bits & 63, Bits & 63};
  if (Name == "S_WAIT_ASYNCCNT")
    return {std::nullopt, std::nullopt, std::nullopt, Bits & 63};
  if (Name == "S_WAIT_KMCNT")
    return {std::nullopt, std::nullopt, Bits & 31};
  if (Name == "S_WAIT_LOADCNT_DSCNT")
    return {Bits >> 8 & 63, Bits & 63};
  if (Name.ends_with("_DSCNT"))
    return {std::nullopt, Bits & 63};
  return {};
}

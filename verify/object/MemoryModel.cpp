//===- MemoryModel.cpp - What an ordering asks of the code ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/MemoryModel.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static Reach reachOf(const Audience &Scope) {
  return StringSwitch<Reach>(Scope.Name)
      .Cases({"singlethread", "wavefront"}, Reach::Wave)
      .Case("workgroup", Reach::Group)
      .Case("agent", Reach::Agent)
      .Case("", Reach::System)
      .Default(Reach::Unknown);
}

static bool isVectorAccess(const Opcode &Op) {
  return Op.Does == Effect::Access && !Op.Memory.isScalar();
}

/// Triton orders its LDS with such waits of its own.
static bool awaitsOnlyLds(const MachineInstr &MI) {
  const StringRef Stem = Opcode::get(MI.getOpcode()).Stem;
  if (Stem != "S_WAITCNT")
    return Stem == "S_WAIT_DSCNT" && !MI.getOperand(0).getImm();
  const Generation Gen = Hardware::forSubtarget(MI.getMF()->getSubtarget()).Gen;
  return Gen >= Generation::Gfx9 &&
         uint16_t(MI.getOperand(0).getImm()) ==
             (Gen >= Generation::Gfx11 ? 0xfc07 : 0xc07f);
}

Ordering::Ordering(const MachineInstr &MI) {
  const Opcode &Op = Opcode::get(MI.getOpcode());
  if (Op.Does == Effect::Fence) {
    const Fence F(MI);
    Publishes = Releases = isReleaseOrStronger(F.Ordering);
    Acquires = isAcquireOrStronger(F.Ordering);
    OfLocal = F.OfLocal && F.Scope.CrossesSpaces;
    OfGlobal = F.OfGlobal;
    Scope = reachOf(F.Scope);
  }
  if (awaitsOnlyLds(MI)) {
    Releases = OfLocal = true;
    Scope = Reach::Group;
  }
  if (!isVectorAccess(Op))
    return;
  const bool IsLocal = Op.Memory.Family == MemoryFamily::Local;
  for (const MachineMemOperand *Access : MI.memoperands()) {
    IsVolatile |= Access->isVolatile() && !Access->isAtomic() && !IsLocal &&
                  Op.Memory.Kind != AccessKind::Atomic;
    if (!Access->isAtomic() ||
        Access->getAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS)
      continue;
    const Audience Of(*MI.getMF(), Access->getSyncScopeID());
    const AtomicOrdering Order = Access->getMergedOrdering();
    Releases |= isReleaseOrStronger(Order);
    Publishes = Releases && Op.Memory.Kind != AccessKind::Load;
    Acquires |=
        isAcquireOrStronger(Order) && Op.Memory.Kind != AccessKind::Store;
    OfLocal |= Of.CrossesSpaces;
    OfGlobal |= Of.CrossesSpaces || !IsLocal;
    // Only its own work-group can see LDS.
    Scope = std::max(Scope, IsLocal ? std::min(reachOf(Of), Reach::Group)
                                    : reachOf(Of));
  }
}

namespace {
/// The bits of the cache policy. gfx942 calls them SC0, NT and SC1.
enum : unsigned { Glc = 1, Slc = 2, Dlc = 4, Scc = 16 };
/// From gfx12, a temporal hint and a scope.
enum : unsigned { NonTemporal = 1, ScopeShift = 3 };
} // namespace

static unsigned scopeBits(AccessKind Kind, Reach Scope, Generation Gen,
                          bool IsCdna3) {
  if (Gen == Generation::Gfx12)
    return unsigned(Scope) << ScopeShift;
  // An update's first bit says whether it returns, and it is done in L2 anyway.
  if (IsCdna3 && Kind == AccessKind::Atomic)
    return Scope == Reach::System ? unsigned(Scc) : 0;
  if (IsCdna3)
    return (Scope == Reach::Group || Scope == Reach::System ? unsigned(Glc)
                                                            : 0) |
           (Scope >= Reach::Agent ? unsigned(Scc) : 0);
  if (Kind != AccessKind::Load ||
      Scope < (Gen >= Generation::Gfx10 ? Reach::Group : Reach::Agent))
    return 0;
  return Gen == Generation::Gfx10 && Scope >= Reach::Agent ? Glc | Dlc : Glc;
}

static unsigned streamingBits(AccessKind Kind, Generation Gen, bool IsCdna3) {
  if (Gen == Generation::Gfx12)
    return NonTemporal;
  return IsCdna3 || (Gen >= Generation::Gfx10 && Kind == AccessKind::Load)
             ? Slc
             : Glc | Slc;
}

std::optional<unsigned> code::cacheBitsOf(const MachineInstr &MI) {
  const Opcode &Op = Opcode::get(MI.getOpcode());
  const MCSubtargetInfo &Chip = MI.getMF()->getSubtarget();
  const Ordering O(MI);
  const bool Streams =
      any_of(MI.memoperands(), [](const MachineMemOperand *Own) {
        return Own->isNonTemporal() && !Own->isAtomic();
      });
  // The code must keep these, and they are not compared.
  if ((Op.Stem.starts_with("S_WAIT") && !O.Releases) ||
      (Op.Does == Effect::None && Op.Stem.contains("INV")))
    return std::nullopt;
  if (!O.IsVolatile && O.Scope == Reach::Wave && !Streams)
    return 0;
  const Hardware HW = Hardware::forSubtarget(Chip);
  const Generation Gen = HW.Gen;
  if (O.Scope == Reach::Unknown || Gen == Generation::Gfx1250 ||
      Chip.checkFeatures("+tgsplit") ||
      (Gen >= Generation::Gfx10 && Chip.checkFeatures("+cumode")))
    return std::nullopt;
  if (!isVectorAccess(Op) || Op.Memory.Family == MemoryFamily::Local)
    return 0;
  const AccessKind Kind = Op.Memory.Kind;
  const unsigned Hint = Streams && Kind != AccessKind::Atomic &&
                                (!O.IsVolatile || Gen == Generation::Gfx12)
                            ? streamingBits(Kind, Gen, HW.IsCdna3)
                            : 0;
  // On gfx11 the third bit keeps the line out of the last cache.
  return scopeBits(Kind, O.IsVolatile ? Reach::System : O.Scope, Gen,
                   HW.IsCdna3) |
         Hint |
         (Gen == Generation::Gfx11 && (Hint || O.IsVolatile) ? unsigned(Dlc)
                                                             : 0);
}

//===- Chip.cpp - LLVM's machine code layer for one chip ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Chip.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel::audit;

Chip::Chip(const Triple &TT, StringRef Name, StringRef Features) {
  std::string Unused;
  Target = TargetRegistry::lookupTarget(TT, Unused);
  Registers.reset(Target->createMCRegInfo(TT));
  Syntax.reset(Target->createMCAsmInfo(*Registers, TT, Options));
  Subtarget.reset(Target->createMCSubtargetInfo(TT, Name, Features));
  Opcodes.reset(Target->createMCInstrInfo());
}

Expected<TargetId> TargetId::parse(StringRef Text) {
  const auto [Name, Modes] = Text.split(':');
  const AMDGPU::GPUKind Kind = AMDGPU::parseArchAMDGCN(Name);
  if (Kind == AMDGPU::GK_NONE)
    return createStringError("unknown chip '" + Name + "'");
  TargetId Id{AMDGPU::getArchNameAMDGCN(Kind).str()};
  if (Modes.empty())
    return Id;
  for (StringRef Mode : split(Modes, ':')) {
    if (!is_contained({"xnack+", "xnack-", "sramecc+", "sramecc-"}, Mode))
      return createStringError("unknown mode '" + Mode + "' of " + Name);
    Id.Features += (Mode.take_back() + Mode.drop_back() + ",").str();
  }
  return Id;
}

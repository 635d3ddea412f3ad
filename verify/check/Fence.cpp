//===- Fence.cpp - What a fence orders ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Fence.h"
#include "support/mir/RoundTrip.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"

using namespace llvm;
using namespace wavesel;

Audience::Audience(const MachineFunction &MF, SyncScope::ID ID) {
  StringRef Whole =
      MF.getFunction().getContext().getSyncScopeName(ID).value_or("");
  CrossesSpaces = !Whole.consume_back("one-as");
  Name = Whole.rtrim('-');
}

Fence::Fence(const MachineInstr &MI)
    : Ordering(static_cast<AtomicOrdering>(MI.getOperand(0).getImm())),
      Scope(*MI.getMF(), MI.getOperand(1).getImm()) {
  const MMRAMetadata Tags(annotationsOf(MI));
  const bool NamesLocal = Tags.hasTag("amdgpu-synchronize-as", "local"),
             NamesGlobal = Tags.hasTag("amdgpu-synchronize-as", "global");
  if (NamesLocal || NamesGlobal) {
    OfLocal = NamesLocal;
    OfGlobal = NamesGlobal;
  }
}

bool Fence::covers(const Fence &Wanted) const {
  return Ordering == Wanted.Ordering && Scope.Name == Wanted.Scope.Name &&
         Scope.CrossesSpaces >= Wanted.Scope.CrossesSpaces &&
         OfLocal >= Wanted.OfLocal && OfGlobal >= Wanted.OfGlobal;
}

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

Fence::Fence(const MachineInstr &MI)
    : Ordering(static_cast<AtomicOrdering>(MI.getOperand(0).getImm())) {
  StringRef Name = MI.getMF()
                       ->getFunction()
                       .getContext()
                       .getSyncScopeName(MI.getOperand(1).getImm())
                       .value_or("");
  CrossesSpaces = !Name.consume_back("one-as");
  Scope = Name.rtrim('-');

  const MMRAMetadata Tags(annotationsOf(MI));
  const bool NamesLocal = Tags.hasTag("amdgpu-synchronize-as", "local"),
             NamesGlobal = Tags.hasTag("amdgpu-synchronize-as", "global");
  if (NamesLocal || NamesGlobal) {
    OfLocal = NamesLocal;
    OfGlobal = NamesGlobal;
  }
}

bool Fence::covers(const Fence &Wanted) const {
  return Ordering == Wanted.Ordering && Scope == Wanted.Scope &&
         CrossesSpaces >= Wanted.CrossesSpaces && OfLocal >= Wanted.OfLocal &&
         OfGlobal >= Wanted.OfGlobal;
}

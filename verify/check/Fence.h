//===- Fence.h - What a fence orders ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_FENCE_H
#define WAVESEL_VERIFY_CHECK_FENCE_H

#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

struct Fence {
  /// Of a G_FENCE or an ATOMIC_FENCE.
  explicit Fence(const llvm::MachineInstr &MI);

  /// Whether it orders all that \p Wanted does.
  bool covers(const Fence &Wanted) const;

  llvm::AtomicOrdering Ordering;
  /// Without its suffix "one-as". The system's is empty.
  std::string Scope;
  /// It orders accesses to one address space with those to others.
  bool CrossesSpaces;
  bool OfLocal = true, OfGlobal = true;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_FENCE_H

//===- Fence.h - What a fence orders ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_FENCE_H
#define WAVESEL_VERIFY_CHECK_FENCE_H

#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

/// With whom a fence or an atomic access synchronizes.
struct Audience {
  Audience(const llvm::MachineFunction &MF, llvm::SyncScope::ID ID);

  /// Without its suffix "one-as". The system's is empty.
  std::string Name;
  /// It orders accesses to one address space with those to others.
  bool CrossesSpaces;
};

struct Fence {
  /// Of a G_FENCE or an ATOMIC_FENCE.
  explicit Fence(const llvm::MachineInstr &MI);

  /// Whether it orders all that \p Wanted does.
  bool covers(const Fence &Wanted) const;

  llvm::AtomicOrdering Ordering;
  Audience Scope;
  bool OfLocal = true, OfGlobal = true;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_FENCE_H

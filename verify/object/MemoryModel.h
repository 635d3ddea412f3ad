//===- MemoryModel.h - What an ordering asks of the code --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The facts are those of the memory model's code sequences in LLVM's
// AMDGPUUsage.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_MEMORYMODEL_H
#define WAVESEL_VERIFY_OBJECT_MEMORYMODEL_H

#include "verify/check/Fence.h"

namespace wavesel::code {

/// The threads that must see an access, or a fence's order.
enum class Reach { Wave, Group, Agent, System, Unknown };

/// What a fence or an access asks for, beyond its own instruction.
struct Ordering {
  explicit Ordering(const llvm::MachineInstr &MI);

  /// Earlier accesses must be done before it, and later ones must wait for it.
  bool Releases = false, Acquires = false;
  /// Earlier stores must also have left the caches.
  bool Publishes = false;
  /// It must be done before the next access.
  bool IsVolatile = false;
  bool OfLocal = false, OfGlobal = false;
  Reach Scope = Reach::Wave;
};

/// The cache bits that \p MI gets after selection. Fails if those, or the waits
/// that it needs, are not known here.
std::optional<unsigned> cacheBitsOf(const llvm::MachineInstr &MI);

inline bool needsWaits(const llvm::MachineInstr &MI) {
  const Ordering O(MI);
  return O.IsVolatile || (O.Scope != Reach::Wave && (O.Releases || O.Acquires));
}

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_MEMORYMODEL_H

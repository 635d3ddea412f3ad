//===- Memory.h - Bytes that know who has touched them ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_MEMORY_H
#define WAVESEL_VERIFY_INTERPRET_MEMORY_H

#include "verify/interpret/Operations.h"

namespace wavesel::interpret {

/// When an access is made, and by whom.
struct Moment {
  /// In place of a number: nobody yet, and more than one.
  enum : uint32_t { Never = ~0u, Several = ~1u };

  /// Whether the program orders this before \p Now.
  bool precedes(const Moment &Now) const;
  void join(const Moment &Now);

  uint32_t Group = Never, Wave = 0, Item = 0;
  /// How many the wave has passed.
  uint32_t Barriers = 0, Fences = 0;
};

struct Access {
  /// The flat form of \p Pointer, which must be defined.
  static uint64_t flatAddress(const Datum &Pointer, unsigned Space, Halt &Stop);

  uint64_t Address;
  llvm::Align Alignment;
  Moment When;
  /// An atomic or volatile access takes part in no race.
  bool IsOrdered = false;
  /// The bound of its buffer, past which the chips differ.
  uint64_t End = UINT64_MAX;
};

class Memory {
public:
  Memory(run::AddressSpace &Regions, uint64_t LocalBytes, Halt &Stop);

  /// A pointer to new bytes in an address space, far from all others.
  uint64_t allocate(unsigned Space, uint64_t Bytes, const llvm::Twine &Name);
  Scalar load(const Access &A, uint64_t Bytes);
  void store(const Access &A, const Scalar &Bits);
  /// Makes the region at \p A undefined, in the scratch of its work-item.
  void forget(const Access &A);
  /// Forgets LDS and scratch.
  void endGroup();
  /// Faults if a byte of a buffer has an undefined value.
  void checkResults();

private:
  struct Byte {
    /// As in a Scalar.
    uint8_t Zero = 0, One = 0;
    Moment Written, Read;
  };
  /// By the address and, in scratch, the work-item.
  using Bytes = llvm::DenseMap<std::pair<uint64_t, uint32_t>, Byte>;

  run::Region *find(const Access &A, uint64_t Size, bool Writes);
  Byte &byteAt(const run::Region &R, const Access &A, uint64_t Offset);

  run::AddressSpace &Regions;
  Halt &Stop;
  Bytes Global, Transient;
  /// The next free pointer.
  uint64_t NextLocal, NextPrivate = 0, NextGlobal = run::layout::Program;
  uint64_t Allocated = 0;
};

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_MEMORY_H

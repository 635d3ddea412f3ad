//===- MemoryOpcode.h - Memory opcodes, by name -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An opcode's name spells out its family, size and address mode.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_MEMORYOPCODE_H
#define WAVESEL_VERIFY_ISA_MEMORYOPCODE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace wavesel {

enum class MemoryFamily {
  Scalar,
  ScalarBuffer,
  Buffer,
  TypedBuffer,
  Flat,
  Global,
  Local,
  Scratch
};

enum class AccessKind { Load, Store, Atomic };

enum class AtomicOp {
  None,
  Swap,
  CmpSwap,
  Add,
  Sub,
  SMin,
  UMin,
  SMax,
  UMax,
  And,
  Or,
  Xor,
  Inc,
  Dec,
  /// Subtracts, but not below zero.
  SubClamp,
  /// Subtracts only if the result is not below zero.
  CondSub,
  FAdd,
  FMin,
  FMax,
  FCmpSwap,
  PackedAddF16,
  PackedAddBF16,
  /// gfx12's add that waits for its turn, whose effect is not modelled.
  OrderedAdd,
  /// Subtracts the old value from the data.
  ReverseSub
};

/// The half of a register that a D16 access uses. A load keeps the other.
enum class RegisterHalf { Whole, Low, High };

struct MemoryOpcode {
  /// Reads the name of a pseudo, like GLOBAL_LOAD_DWORD_SADDR, or of a real
  /// instruction, like S_LOAD_B64_IMM_gfx11. Fails on every other opcode.
  static std::optional<MemoryOpcode> parse(llvm::StringRef Name);

  bool isScalar() const { return Family <= MemoryFamily::ScalarBuffer; }
  bool isVectorBuffer() const {
    return Family == MemoryFamily::Buffer ||
           Family == MemoryFamily::TypedBuffer;
  }

  MemoryFamily Family = MemoryFamily::Scalar;
  AccessKind Kind = AccessKind::Load;
  AtomicOp Atomic = AtomicOp::None;
  /// Bytes of memory. A format access has 0: its format decides.
  unsigned Bytes = 0;
  /// Components of a format access.
  unsigned Components = 0;
  bool SignExtends = false;
  RegisterHalf Half = RegisterHalf::Whole;
  /// A format access of 16-bit components, two to a register unless unpacked.
  bool FormatD16 = false, UnpackedD16 = false;
  /// An atomic gives back the old value.
  bool Returns = false;
  /// A load writes a status dword after its data.
  bool HasStatus = false;
  /// A true16 pseudo, whose data register has 16 bits.
  bool True16 = false;

  /// Scalar forms. The literal is gfx7's 32-bit immediate.
  bool HasImmediate = true, HasSOffset = false, HasLiteral = false;
  /// Buffer forms.
  bool OffEn = false, IdxEn = false, Addr64 = false;
  /// Flat and global forms.
  bool HasSAddr = false;
  /// The data goes to LDS, and not to a register.
  bool ToLDS = false;
  /// If so, each lane names its place in LDS, and asynccnt counts the load.
  bool IsAsync = false;
  /// If not 0, the lanes exchange the loaded elements, which have so many bits.
  unsigned TransposedBits = 0;

  /// LDS forms. If not 0, there are two elements, whose offsets count units of
  /// this many bytes.
  unsigned PairUnit = 0;
  /// Of a compare-and-swap's two data operands.
  bool ExpectedComesFirst = false;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_MEMORYOPCODE_H

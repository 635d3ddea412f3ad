//===- Instruction.h - An instruction's classes and registers ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_INSTRUCTION_H
#define WAVESEL_VERIFY_AUDIT_INSTRUCTION_H

#include "verify/audit/Tables.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCInst.h"
#include <bitset>

namespace wavesel::audit {

/// Scalar registers have the numbers that encode them on gfx10, so that one
/// bitset holds them all.
namespace scalar {
enum : unsigned {
  Vcc = 106,
  Temporaries = 108,
  FlatScratch = 124,
  XnackMask = 126,
  Count = 128
};
} // namespace scalar

/// Adjacent registers, counted in halves of 16 bits.
struct Operand {
  /// Where the register of LLVM's that has this name lies, if it is storage.
  static std::optional<Operand> named(llvm::StringRef Name);

  bool isIn(Operands Set) const {
    return Set.Uses.has(Does) && Set.Files.has(In);
  }
  bool writes() const {
    return Does == Usage::Result || Does == Usage::ImplicitResult;
  }
  bool overlaps(const Operand &O) const {
    return In == O.In && Begin < O.End && O.Begin < End;
  }
  bool contains(const Operand &O) const {
    return In == O.In && Begin <= O.Begin && O.End <= End;
  }
  unsigned first() const { return Begin / 2; }
  unsigned last() const { return (End - 1) / 2; }
  /// The part that \p O has too, as the assembler writes it.
  std::string nameWithin(const Operand &O) const;

  Usage Does;
  File In;
  uint16_t Begin, End;
  /// Among the operands of the MCInst, if it is explicit.
  int8_t Index = -1;
};

struct Decoded {
  bool is(Is Class) const { return Classes[unsigned(Class)]; }
  auto operands(Operands Set) const {
    return llvm::make_filter_range(
        Registers, [Set](const Operand &O) { return O.isIn(Set); });
  }
  bool has(Operands Set) const { return !operands(Set).empty(); }
  /// A digest of its registers in \p Set.
  uint64_t digest(Operands Set) const {
    llvm::hash_code Hash = 0;
    for (const Operand &O : operands(Set))
      Hash = llvm::hash_combine(Hash, O.In, O.Begin, O.End);
    return Hash;
  }
  const Operand *registerAt(unsigned Index) const;
  std::optional<int64_t> immediateAt(unsigned Index) const;

  uint64_t Address = 0;
  unsigned Bytes = 0;
  llvm::MCInst Machine;
  llvm::StringRef Mnemonic;
  std::bitset<NumIs> Classes;
  llvm::SmallVector<Operand, 6> Registers;
  /// The last immediate, or the target of an export.
  unsigned Immediate = 0;
  /// What a memory instruction adds to its address.
  unsigned Offset = 0;
  uint8_t WaitStates = 1;
  /// Of a matrix instruction: 0 to 3 for 2, 4, 8 and 16 passes.
  uint8_t PassIndex = 0;
  /// How many vector instructions may be unfinished as it starts.
  uint8_t OwnWait = 0;
};

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_INSTRUCTION_H

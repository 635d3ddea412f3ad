//===- Tables.h - The records of td/Hazards.td ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// td/HazardLanguage.td says what each field means.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_TABLES_H
#define WAVESEL_VERIFY_AUDIT_TABLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace wavesel::audit {

#define GET_ENUMS
#include "td/Hazards.inc"

template <typename Enum> struct SetOf {
  constexpr SetOf(std::initializer_list<Enum> Members = {}) {
    for (Enum Member : Members)
      insert(Member);
  }
  constexpr void insert(Enum Member, bool IsIn = true) {
    Bits |= unsigned(IsIn) << unsigned(Member);
  }
  constexpr bool has(Enum Member) const { return Bits >> unsigned(Member) & 1; }

  unsigned Bits = 0;
};

struct Operands {
  SetOf<Usage> Uses;
  SetOf<File> Files;
};

struct IsRow {
  Test How;
  llvm::StringRef Text;
  SetOf<Trait> Traits;
  Operands With;
  unsigned Mask, Value;
  llvm::SmallVector<Is, 4> Of;
};

struct CounterRow {
  llvm::StringRef Chips, Name;
  unsigned Limit;
  const char *Syntax;
};

struct WaitRow {
  /// What a wait with this immediate leaves in the counter.
  unsigned countIn(unsigned Immediate) const {
    auto Field = [&](unsigned Low, unsigned Bits) {
      return Immediate >> Low & ((1u << Bits) - 1);
    };
    return Field(Shift, Width) | Field(HighShift, HighWidth) << Width;
  }

  Counter For;
  Is By;
  unsigned Shift, Width, HighShift, HighWidth;
};

struct QueueRow {
  Counter For;
  Is Members;
  Operands Held;
  bool Reads;
  Is Followers, MayOverwrite;
};

struct PrimerRow {
  Is By;
  Operands Reads;
  bool ByPair;
  Is EndedBy;
  bool CrossesCalls;
};

struct HazardRow {
  llvm::StringRef Chips;
  Is First;
  Operands FirstOperands;
  Is Second;
  Operands SecondOperands;
  llvm::SmallVector<unsigned, 4> States;
  llvm::StringRef Source;
  Meeting Meets;
  Likeness Alike;
  Is Counted, EndedBy, EndedByTwo, Between;
  unsigned PartnerWithin;
  Primer After;
  bool HasOwnWait;
  llvm::StringRef Fix, Doubt, Name;
};

llvm::ArrayRef<IsRow> classTable();
llvm::ArrayRef<WaitRow> waitTable();
llvm::ArrayRef<QueueRow> queueTable();
llvm::ArrayRef<HazardRow> hazardTable();
const CounterRow &rowOf(Counter C);
const PrimerRow &rowOf(Primer P);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_TABLES_H

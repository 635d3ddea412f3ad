//===- Emitter.h - Writing td/Tables.inc ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_GEN_EMITTER_H
#define WAVESEL_TD_GEN_EMITTER_H

#include "td/gen/HostNames.h"
#include "llvm/TableGen/Record.h"

namespace wavesel {

/// What the table writers share.
struct Emitter {
  const llvm::RecordKeeper &Records;
  HostNames &Host;
  llvm::raw_ostream &OS;

  /// The records of a class, in the order of their definitions.
  std::vector<const llvm::Record *> all(llvm::StringRef Class) const;
  /// A record's value in the enumeration of \p Class.
  unsigned index(llvm::StringRef Class, const llvm::Record *R) const;
  /// Initializers of an EnumSet, an Availability, and of a file and a line.
  std::string set(llvm::StringRef Class,
                  llvm::ArrayRef<const llvm::Record *> Members) const;
  std::string availability(const llvm::Record *R,
                           const llvm::Record *Part = nullptr) const;
  static std::string place(const llvm::Record *R);
  static std::string quote(llvm::StringRef Text);
  /// The enumerator that field \p Field of \p R holds.
  static std::string member(const llvm::Record *R, llvm::StringRef Field,
                            llvm::StringRef Class);
  /// The count and the array of the enumerators in a list of \p R.
  static std::string operands(const llvm::Record *R,
                              llvm::StringRef Class = "OperandName",
                              llvm::StringRef Field = "Operands");

  template <typename RowFn>
  void table(llvm::StringRef Declaration,
             llvm::ArrayRef<const llvm::Record *> Rows, RowFn Row) const {
    OS << "constexpr " << Declaration << "[] = {\n";
    for (const llvm::Record *R : Rows)
      OS << "  " << Row(R) << ",\n";
    OS << "};\n";
  }
};

void emitEnums(const Emitter &E);
void emitChips(const Emitter &E);
void emitAccesses(const Emitter &E);
void emitImages(const Emitter &E);
void emitBanks(const Emitter &E);
void emitRules(const Emitter &E);
void emitReference(const Emitter &E);

} // namespace wavesel

#endif // WAVESEL_TD_GEN_EMITTER_H

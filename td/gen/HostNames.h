//===- HostNames.h - Numbers from libLLVM -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_GEN_HOSTNAMES_H
#define WAVESEL_TD_GEN_HOSTNAMES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include <set>

namespace llvm {
class MCInstrDesc;
class Record;
} // namespace llvm

namespace wavesel {

/// Looks up the AMDGPU target's names. An unknown name is a fatal error at the
/// record that uses it.
class HostNames {
public:
  HostNames();

  unsigned opcode(const llvm::Record *User, llvm::StringRef Name);
  /// An opcode, or an intrinsic if \p Name has a dot.
  unsigned number(const llvm::Record *User, llvm::StringRef Name);
  bool readsScc(unsigned Opcode) const;
  unsigned operandFlag(const llvm::Record *User, llvm::StringRef Name) const;
  void checkFeature(const llvm::Record *User, llvm::StringRef Name) const;
  const llvm::MCInstrDesc &describe(unsigned Opcode) const;

  /// Writes namespace GCN, with the names that \p Host lists.
  void emitNames(const llvm::Record *Host, llvm::raw_ostream &OS);
  /// Writes the opcodes looked up so far, and their fingerprint.
  void emitFingerprint(llvm::raw_ostream &OS) const;

private:
  llvm::LLVMContext Context;
  llvm::Module M;
  std::unique_ptr<llvm::TargetMachine> TM;
  const llvm::TargetSubtargetInfo *STI;
  llvm::StringMap<unsigned> Opcodes;
  std::set<uint16_t> Used;
};

} // namespace wavesel

#endif // WAVESEL_TD_GEN_HOSTNAMES_H

//===- Audit.h - Auditing machine code without its source -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_AUDIT_H
#define WAVESEL_VERIFY_AUDIT_AUDIT_H

#include "verify/audit/Routine.h"

namespace wavesel::audit {

struct AuditOptions {
  /// Of assembly that names none. Of a bundle, only its code is audited.
  std::optional<TargetId> Chip;
  /// Of functions that have no descriptor, or 0 to tell it from their code.
  unsigned WaveSize = 0;
  std::optional<uint64_t> DynamicLds;
};

struct Place {
  /// As "function+0x1c".
  std::string Address;
  std::string Text;
  /// In the file, if that is assembly.
  unsigned Line = 0;
  /// file:line:column, if there is debug information.
  std::string Source;
};

struct Finding {
  Severity Level;
  std::string Rule, Function, Message, Fix;
  /// The manual that asks for it.
  std::string Citation;
  std::optional<Place> First, Second;
  /// The first instruction of each block that is entered between the two.
  std::vector<Place> Path;
};

struct ObjectReport {
  /// Where it lies in its file, or empty if it is the file.
  std::string Name;
  std::string Chip;
  std::vector<std::string> Functions;
  uint64_t Instructions = 0;
  std::vector<Finding> Findings;
};

/// Audits a code object, a container of them, or assembly. Fails on bad input,
/// with a message that names \p File. Threads may call this at the same time.
llvm::Expected<std::vector<ObjectReport>>
auditFile(llvm::MemoryBufferRef File, const AuditOptions &Options);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_AUDIT_H

//===- CheckReport.h - The output of wavesel check --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_CHECKREPORT_H
#define WAVESEL_TOOLS_WAVESEL_CHECKREPORT_H

#include "tools/wavesel/Command.h"
#include "verify/check/Check.h"

namespace wavesel {

struct FileResult : CheckResult {
  std::string Name, Chip;
  std::vector<std::string> Assumed;
};

llvm::json::Value toJSON(const FileResult &Result);
/// Reads what a worker knows: the findings, or the failure.
bool fromJSON(const llvm::json::Value &V, FileResult &Result,
              llvm::json::Path P);

struct CheckReport {
  void print() const;
  llvm::json::Object asJson() const;
  ExitCode exitCode() const;

  Selector By;
  bool CountsFunctions;
  std::vector<FileResult> Files;
};

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_CHECKREPORT_H

//===- Reports.h - Verdicts as JUnit and SARIF ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both formats are made from a command's JSON, so that a report that was
// stored, or merged from shards, gives the same as the run itself.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_REPORTS_H
#define WAVESEL_TOOLS_WAVESEL_REPORTS_H

#include "tools/wavesel/Command.h"
#include "llvm/Support/JSON.h"

namespace wavesel {

/// --junit and --sarif, for one command.
struct ReportOptions {
  explicit ReportOptions(Command &Of);

  /// Fails if a file cannot be written, so that this is known before the work.
  llvm::Error check() const;
  /// \p Reports are what prove, check or audit print for --json.
  llvm::Error write(llvm::ArrayRef<llvm::json::Value> Reports) const;

  llvm::cl::opt<std::string> JUnit, Sarif;
};

/// A finding of any command.
struct Remark {
  ExitCode Outcome;
  std::string Rule, Message;
  /// More lines about it.
  std::string Detail;
  /// As file, file:line or file:line:column. The last place is the finding's,
  /// and the others lead to it.
  std::vector<std::pair<std::string, std::string>> Places;
};

/// A rule or a function, with the findings that are no plain pass.
struct TestCase {
  ExitCode outcome() const;

  std::string Command, Suite, Name;
  std::vector<Remark> Remarks;
};

/// "prove", "check" or "audit", or nothing if \p Report is none of theirs.
llvm::StringRef commandOf(const llvm::json::Value &Report);
std::vector<TestCase> casesOf(const llvm::json::Value &Report);
/// The exit code of a run with both outcomes.
ExitCode worseOf(ExitCode A, ExitCode B);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_REPORTS_H

//===- Report.h - What the validator finds ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_REPORT_H
#define WAVESEL_VERIFY_CHECK_REPORT_H

#include "verify/smt/Verdict.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace wavesel {

struct NamedValue {
  std::string Name, Value;
};

/// A verdict, and why it is not Proved.
struct Judgement {
  static Judgement unsupported(const llvm::Twine &Reason) {
    return {Verdict::Unsupported, Reason.str()};
  }

  bool isProved() const { return Result == Verdict::Proved; }
  /// Keeps the first counterexample, or else the first failure or guess.
  void merge(Judgement Other) {
    if (isProved() ||
        (Result == Verdict::Assumed && !Other.isProved() &&
         Other.Result != Result) ||
        (Other.Result == Verdict::Wrong && Result != Verdict::Wrong))
      *this = std::move(Other);
  }

  Verdict Result = Verdict::Proved;
  std::string Reason;
  /// A counterexample: the inputs, and what each side makes of them.
  std::vector<NamedValue> Inputs, SourceValues, MachineValues;
};

/// The verdict on one access of the source, or a failure that belongs to none.
struct Finding : Judgement {
  std::string Function, Block;
  /// file:line:column, if the input has debug information.
  std::string Location;
  /// Instructions, as text.
  std::string Source, Machine;
  bool IsAccess = true;
  /// The names of the expansions that its address or data rests on.
  std::vector<std::string> Expansions;
  /// It relies on a promise of uniformity that cannot be shown.
  bool UsesPromise = false;
};

llvm::json::Value toJSON(const Finding &F);
bool fromJSON(const llvm::json::Value &V, Finding &F, llvm::json::Path P);

/// Prints \p F as a diagnostic about \p File.
void printFinding(llvm::raw_ostream &OS, llvm::StringRef File,
                  const Finding &F);

/// \p MI on one line, without its memory operands.
std::string describe(const llvm::MachineInstr &MI);

/// \p Text as a JSON string, whatever bytes it holds.
llvm::json::Value jsonText(llvm::StringRef Text);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_REPORT_H

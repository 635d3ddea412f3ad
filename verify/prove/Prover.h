//===- Prover.h - Proving the records of td/ --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_PROVER_H
#define WAVESEL_VERIFY_PROVE_PROVER_H

#include "verify/prove/Host.h"
#include "verify/semantics/Float.h"
#include "verify/smt/Verdict.h"
#include <chrono>
#include <optional>

namespace wavesel::prove {

/// Where rules are proved.
struct Scope {
  llvm::ArrayRef<Setting> Settings;
  llvm::ArrayRef<ChipInfo> Limits = chipTable();
  /// One set of assumptions, in place of every set.
  std::optional<EnumSet<Assumption>> Assumed;
  /// For each query.
  std::chrono::milliseconds Timeout;
  /// All chips and assumptions are here, so every rule must apply somewhere.
  bool IsComplete = false;
  /// Whether a wrong rule's report gets a counterexample.
  bool Explains = true;
};

struct Counterexample {
  /// The processor, with its OS and modes if they matter.
  std::string Chip;
  /// The opcode or the size that was tried.
  std::string Access;
  std::vector<std::string> Assumed, Guards;
  std::vector<std::pair<std::string, std::string>> Given;
  std::string Source, Result;
  /// A satisfiable query, and a function on which the rule fires.
  std::string SmtLib, MachineIR;
};

struct Report {
  llvm::StringRef Name, File;
  unsigned Line = 0;
  Verdict Outcome = Verdict::Proved;
  /// What is wrong, or what has no semantics.
  std::string Problem;
  /// Its guards can hold within the scope.
  bool Applies = false;
  /// Those that a guard relies on. The rule is right without the others.
  std::vector<std::string> Assumptions;
  unsigned Cases = 0, Queries = 0;
  std::optional<Counterexample> Example;
};

/// These stop at the first case that is wrong. Threads may call them at once.
Report proveRule(const Rule &R, const Scope &S);
Report proveWaterfall(const WaterfallLoop &Loop, const Scope &S);
Report checkInstructionTable(llvm::ArrayRef<InstructionInfo> Rows,
                             const Scope &S);
Report checkImages(const ImageForm &Form, llvm::ArrayRef<ImageShape> Shapes,
                   const Scope &S);
Report checkImmediateRanges(const Scope &S);
Report checkCachePolicies(const Scope &S);
using FloatLaw = decltype(&floats::fusesExactly);
Report proveFloatLaw(FloatLaw Law, const Scope &S);

inline constexpr llvm::StringLiteral InstructionTableName = "instruction_table",
                                     RangesName = "ranges",
                                     CachePoliciesName = "cache_policies",
                                     FloatLawName = "exact_fusing";

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_PROVER_H

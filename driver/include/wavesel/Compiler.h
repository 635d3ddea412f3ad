//===- Compiler.h - The C++ interface ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nothing here reads a flag, and threads may call at the same time with
// different options.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_COMPILER_H
#define WAVESEL_COMPILER_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#define WAVESEL_API __attribute__((visibility("default")))

namespace wavesel {

struct Options {
  /// Such as "gfx1030". A function's own "target-cpu" comes first.
  std::string Chip;
  /// By default the module's, or else amdgcn-amd-amdhsa.
  std::string Triple;
  /// As for llc's -mattr, such as "+wavefrontsize64".
  std::string Features;
  /// From 0 to 3.
  unsigned OptLevel = 2;
  /// Whether to give assembly instead of a relocatable ELF object.
  bool EmitsAssembly = false;
  /// The hardware assumptions, in place of the chip's defaults.
  std::optional<std::vector<std::string>> Assumptions;
  /// Names from docs/rules.md.
  std::vector<std::string> DisabledRules, DisabledWorkarounds, DisabledTunings;
  /// For one query of the solver, in check().
  unsigned TimeoutMilliseconds = 10000;
  /// Whether compile() leaves to SelectionDAG, with a warning, each function
  /// that wavesel cannot compile.
  bool FallsBack = false;
};

/// The exit statuses of the wavesel command.
enum class Status { Success, Wrong, BadInput, Undecided };

struct Result {
  Status Outcome = Status::BadInput;
  /// The code from compile(), or the findings from check() as a JSON array.
  /// Empty after bad input.
  std::string Output;
  /// Errors and warnings, one to a line.
  std::string Diagnostics;
  /// What -wavesel-stats would write.
  std::string Statistics;
};

/// Compiles \p Module, which is LLVM IR as text or as bitcode.
WAVESEL_API Result compile(std::string_view Module, const Options &Asked);

/// Proves the code that is selected for \p Module, as `wavesel check` does.
WAVESEL_API Result check(std::string_view Module, const Options &Asked);

} // namespace wavesel

#endif // WAVESEL_COMPILER_H

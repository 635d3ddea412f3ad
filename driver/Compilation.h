//===- Compilation.h - From IR to code in this process ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_COMPILATION_H
#define WAVESEL_DRIVER_COMPILATION_H

#include "support/engine/Statistics.h"
#include "support/host/Settings.h"
#include "wavesel/Compiler.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

enum class Selector { Wavesel, GlobalISel, SelectionDAG };

/// A part of a selector's pipeline. Passes go by LLVM's names, which also stand
/// for ours in their places.
struct Stretch {
  Selector By = Selector::Wavesel;
  /// The input is machine IR, and not IR.
  bool ReadsMachineIR = false;
  /// At most one is given. With neither, it starts at the beginning.
  llvm::StringRef StartBefore = "", StartAfter = "";
  /// If not given, code is emitted.
  llvm::StringRef StopAfter = "";
  /// Sees the module before any pass does.
  std::function<void(llvm::Module &)> OnLoad = nullptr;
  /// Sees each function after StopAfter, until there is an error. Its machine
  /// IR is then not kept.
  std::function<void(const llvm::MachineFunction &)> OnFunction = nullptr;
  RewriteObserver *Observer = nullptr;
  bool IgnoresPreferences = false;
};

/// One run of the compiler, and all that it leaves.
class Compilation : public Result {
public:
  Compilation(llvm::StringRef Input, const Options &Asked, const Stretch &Part);
  ~Compilation();

  /// These are there if it has succeeded; the machine IR, if it was stopped.
  const llvm::Module &module() const { return *M; }
  const llvm::MachineFunction *machineFunction(const llvm::Function &F) const;

private:
  llvm::Error run(llvm::StringRef Input, const Options &Asked,
                  const Stretch &Part);

  llvm::LLVMContext Context;
  wavesel::Statistics Counts;
  Settings Own;
  std::unique_ptr<llvm::Module> M;
  std::unique_ptr<llvm::TargetMachine> TM;
  /// Owns the machine IR.
  std::unique_ptr<llvm::legacy::PassManager> Passes;
  llvm::MachineModuleInfo *Machine = nullptr;
};

} // namespace wavesel

#endif // WAVESEL_DRIVER_COMPILATION_H

//===- Remarks.h - Why an access has its form -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_REMARKS_H
#define WAVESEL_SUPPORT_ENGINE_REMARKS_H

#include "support/engine/Matcher.h"

namespace llvm {
class DiagnosticInfoMIROptimization;
} // namespace llvm

namespace wavesel {

/// Writes the optimization remarks about one access. Unless remarks named
/// `wavesel` are on, it does nothing.
class AccessRemarks {
public:
  /// \p MI and its memory operand must be as earlier passes left them.
  AccessRemarks(const llvm::MachineInstr &MI, const GCNTarget &T)
      : Labels(T.Asked.LabelsAccesses) {
    if (T.HasRemarks)
      describe(MI);
  }

  explicit operator bool() const { return Block; }

  /// For Matcher::recordRefusals.
  llvm::SmallVectorImpl<Refusal> *refusals() {
    return Block ? &Refused : nullptr;
  }

  /// \p Rules have made \p Result, or a part of it, from the access. \p Name is
  /// a participle, such as "Selected".
  void applied(llvm::StringRef Name, const llvm::MachineInstr &Result,
               llvm::ArrayRef<const char *> Rules,
               EnumSet<Assumption> Assumed = {},
               llvm::StringRef Reason = "") const {
    if (Block)
      emitApplied(Name, Result, Rules, Assumed, Reason);
  }

  /// The refusals so far stood in the way of a better \p Result.
  void refused(const llvm::MachineInstr &Result) const {
    if (!Refused.empty())
      emitRefusals(Result);
  }

private:
  void describe(const llvm::MachineInstr &MI);
  void emitApplied(llvm::StringRef Name, const llvm::MachineInstr &Result,
                   llvm::ArrayRef<const char *> Rules,
                   EnumSet<Assumption> Assumed, llvm::StringRef Reason) const;
  void emitRefusals(const llvm::MachineInstr &Result) const;
  void emit(llvm::DiagnosticInfoMIROptimization &Remark,
            const llvm::MachineInstr &Result) const;

  const bool Labels;
  const llvm::MachineBasicBlock *Block = nullptr;
  const llvm::DILocation *Location = nullptr;
  const llvm::MachineMemOperand *Memory = nullptr;
  llvm::SmallVector<Refusal, 0> Refused;
};

/// Reports that the Combine rule \p Name rewrites \p MI.
void remarkCombine(const llvm::MachineInstr &MI, llvm::StringRef Name,
                   const GCNTarget &T);

/// "FUNCTION_ADDRESS", which is unique in the module.
std::string accessName(const llvm::MachineFunction &MF,
                       const llvm::MachineMemOperand *Memory);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_REMARKS_H

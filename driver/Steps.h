//===- Steps.h - A function as a pass ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_STEPS_H
#define WAVESEL_DRIVER_STEPS_H

#include "support/host/Target.h"

namespace llvm {
class LiveIntervals;
} // namespace llvm

namespace wavesel {

using MachineStep = std::function<void(const GCNTarget &, llvm::Pass &Self)>;

/// A pass that runs \p Step, which keeps every analysis up to date.
llvm::Pass *createStepPass(const Settings &Asked, MachineStep Step);

using IntervalStep = void (*)(const GCNTarget &, llvm::LiveIntervals &);

/// Likewise, for a step that needs live intervals.
llvm::Pass *createIntervalStepPass(const Settings &Asked, IntervalStep Step);

/// Like the first, but also for a function on which GlobalISel has given up.
llvm::Pass *createStepPass(std::function<void(llvm::MachineFunction &)> Step);

using IRStep = std::function<bool(llvm::Function &, const Processor &)>;

/// A pass that runs \p Step, which keeps the blocks and says whether it changed
/// the function.
llvm::Pass *createStepPass(IRStep Step);

/// A pass that only looks at each function.
llvm::Pass *
createViewPass(std::function<void(llvm::Function &, const Processor &)> View);

} // namespace wavesel

#endif // WAVESEL_DRIVER_STEPS_H

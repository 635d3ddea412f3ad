//===- LocalAnalyses.h - Analyses that few functions need -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_LOCALANALYSES_H
#define WAVESEL_IR_LOCALANALYSES_H

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// Computes an analysis when it is asked for. One that a pass requires is
/// computed for every function.
struct LocalAnalyses : llvm::FunctionAnalysisManager {
  explicit LocalAnalyses(const llvm::TargetMachine &TM) {
    using namespace llvm;
    registerPass([] { return PassInstrumentationAnalysis(); });
    registerPass([] { return DominatorTreeAnalysis(); });
    registerPass([] { return PostDominatorTreeAnalysis(); });
    registerPass([] { return CycleAnalysis(); });
    registerPass([] { return UniformityInfoAnalysis(); });
    registerPass([&] { return TM.getTargetIRAnalysis(); });
  }
};

} // namespace wavesel

#endif // WAVESEL_IR_LOCALANALYSES_H

//===- Wrappers.h - A pass around another -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_WRAPPERS_H
#define WAVESEL_DRIVER_WRAPPERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Pass.h"
#include <functional>

namespace llvm {
class Loop;
} // namespace llvm

namespace wavesel {

/// Decides whether the inner pass runs, and says whether anything changed.
using Around = std::function<bool(llvm::Function &, llvm::Pass &Self,
                                  llvm::function_ref<bool()> RunInner)>;

/// A pass that owns \p Inner and stands for it, under its name. \p Inner works
/// on functions, machine functions, loops or regions.
llvm::Pass *wrapPass(llvm::Pass *Inner, Around Run);

/// Likewise, for a pass over loops or modules that runs where it is needed.
llvm::Pass *onlyIf(llvm::Pass *Inner, bool (*Needs)(const llvm::Loop &));
llvm::Pass *onlyIf(llvm::Pass *Inner, bool (*Needs)(const llvm::Module &));

} // namespace wavesel

#endif // WAVESEL_DRIVER_WRAPPERS_H

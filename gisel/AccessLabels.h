//===- AccessLabels.h - Tying remarks to the final code ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `wavesel explain` must find each access after LLVM has moved, copied and
// bundled it. Debug locations do not survive that, but memory operands do. So
// under -wavesel-label-accesses each remark names a memory operand, as
// `Access`, and the one that it came from, as `From`; and in the assembly each
// access follows a label .Lwavesel.SERIAL.LINE.ACCESS[.ACCESS...].
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_ACCESSLABELS_H
#define WAVESEL_GISEL_ACCESSLABELS_H

#include <string>

namespace llvm {
class MachineFunction;
class MachineMemOperand;
class Pass;
class StringRef;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace wavesel {

/// Whether -wavesel-label-accesses is given.
bool labelsAccesses();

/// "FUNCTION_ADDRESS", which is unique in the module.
std::string accessName(const llvm::MachineFunction &MF,
                       const llvm::MachineMemOperand *Memory);

/// Adds LLVM's pass \p P, with those of ours that must run beside it.
void addWithLabels(llvm::legacy::PassManagerBase &PM, llvm::StringRef Name,
                   llvm::Pass *P);

} // namespace wavesel

#endif // WAVESEL_GISEL_ACCESSLABELS_H

//===- IdlePasses.cpp - Passes that have nothing to do --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/IdlePasses.h"
#include "driver/Wrappers.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

/// The pass builds a subtarget for each function that is only declared.
static bool mayPreload(const Module &M) {
  const cl::Option *Count =
      cl::getRegisteredOptions().lookup("amdgpu-kernarg-preload-count");
  return !Count || Count->getNumOccurrences() ||
         any_of(M, [](const Function &F) {
           return F.getCallingConv() == CallingConv::AMDGPU_KERNEL &&
                  any_of(F.args(), std::mem_fn(&Argument::hasInRegAttr));
         });
}

/// Triton's code has source lines, and no variables.
static bool ifHasVariables(Function &F, Pass &Self, function_ref<bool()> Run) {
  const MachineFunction *MF = Self.getAnalysis<MachineModuleInfoWrapperPass>()
                                  .getMMI()
                                  .getMachineFunction(F);
  return MF &&
         any_of(*MF,
                [](const MachineBasicBlock &MBB) {
                  return any_of(MBB.instrs(),
                                std::mem_fn(&MachineInstr::isDebugInstr));
                }) &&
         Run();
}

Pass *wavesel::skipWhenIdle(Pass *Stock, StringRef Name) {
  if (Name == "amdgpu-preload-kernel-arguments")
    return onlyIf(Stock, mayPreload);
  return Name == "livedebugvalues" ? wrapPass(Stock, ifHasVariables) : Stock;
}

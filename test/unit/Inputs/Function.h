//===- Function.h - A machine function to build in --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TEST_UNIT_INPUTS_FUNCTION_H
#define WAVESEL_TEST_UNIT_INPUTS_FUNCTION_H

#include "support/host/Target.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel::test {

inline llvm::TargetMachine *createMachine(llvm::StringRef Chip) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  const llvm::Triple TT("amdgcn-amd-amdhsa");
  std::string Problem;
  return llvm::TargetRegistry::lookupTarget(TT, Problem)
      ->createTargetMachine(TT, Chip, "", {}, std::nullopt);
}

/// An empty function, with a builder in its first block.
struct Scratch {
  explicit Scratch(llvm::StringRef Chip)
      : TM(createMachine(Chip)), M("test", Context), Functions(TM.get()),
        MF(Functions.getOrCreateMachineFunction(*llvm::Function::Create(
            llvm::FunctionType::get(llvm::Type::getVoidTy(Context), false),
            llvm::GlobalValue::ExternalLinkage, "f", M))),
        B(MF) {
    B.setMBB(addBlock());
  }

  llvm::MachineBasicBlock &addBlock() {
    MF.push_back(MF.CreateMachineBasicBlock());
    return MF.back();
  }
  /// A value of which nothing is known.
  llvm::Register unknown(llvm::LLT Ty) {
    return B.buildFreeze(Ty, B.buildUndef(Ty)).getReg(0);
  }

  llvm::LLVMContext Context;
  std::unique_ptr<llvm::TargetMachine> TM;
  llvm::Module M;
  llvm::MachineModuleInfo Functions;
  llvm::MachineFunction &MF;
  llvm::MachineIRBuilder B;
};

} // namespace wavesel::test

#endif // WAVESEL_TEST_UNIT_INPUTS_FUNCTION_H

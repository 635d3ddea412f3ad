//===- ModuleChip.cpp - The chip in a file's header -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/plugin/ModuleChip.h"
#include "tools/plugin/Expose.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

template struct wavesel::Expose<MCSubtargetInfo, std::string,
                                &MCSubtargetInfo::CPU>;

void wavesel::adoptChipOfFunctions(const Module &M, const TargetMachine &TM) {
  const StringRef Given = TM.getTargetCPU();
  if (!Given.empty() && !Given.starts_with("generic"))
    return;
  SmallVector<StringRef> Chips;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Chips.push_back(F.getFnAttribute("target-cpu").getValueAsString());
  // The streamer already refers to this one, so it is changed in place.
  auto &STI = const_cast<MCSubtargetInfo &>(*TM.getMCSubtargetInfo());
  const StringRef Chip =
      !Chips.empty() && all_equal(Chips) && STI.isCPUStringValid(Chips.front())
          ? Chips.front()
          : Given;
  STI.*Exposed<MCSubtargetInfo, std::string> = Chip;
  STI.setDefaultFeatures(Chip, Chip, TM.getTargetFeatureString());
}

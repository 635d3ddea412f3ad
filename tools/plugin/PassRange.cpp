//===- PassRange.cpp - Our passes in debugging flags ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/plugin/PassRange.h"
#include "driver/Pipeline.h"
#include "driver/Steps.h"
#include "legalizer/Preload.h"
#include "support/mir/RoundTrip.h"
#include "tools/plugin/Flags.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/CallGraphSCCPass.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace wavesel;

static bool isOurs(StringRef Name) { return Name.starts_with("wavesel-"); }

static StringRef replacedBy(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("wavesel-legalize", "legalizer")
      .Case("wavesel-regbank", "regbankselect")
      .Case("wavesel-select", "instruction-select")
      .Default("");
}

PassRange::PassRange(legacy::PassManagerBase &PM, CodeGenOptLevel Level)
    : PM(PM) {
  // TargetPassConfig has already refused flags that contradict each other.
  PassInstrumentationCallbacks Unused;
  Ends = cantFail(TargetPassConfig::getStartStopInfo(Unused));
  Started = !isOurs(Ends.StartPass);
  for (auto [Name, Instance] :
       {std::pair(Ends.StartPass, Ends.StartInstanceNum),
        {Ends.StopPass, Ends.StopInstanceNum}}) {
    if (Name == "wavesel-combine" && Level == CodeGenOptLevel::None)
      reportFatalUsageError("wavesel-combine does not run at -O0");
    if (isOurs(Name) && Instance > 1)
      reportFatalUsageError(Name + " runs only once");
  }
}

void PassRange::run(Pass *P) {
  const bool IsOnMachineIR = dynamic_cast<MachineFunctionPass *>(P);
  IsInCallOrder |= P->getPassKind() == PT_CallGraphSCC;
  const bool Resumes =
      IsOnMachineIR && !NumMachinePasses && !Ends.StartPass.empty();
  // An uninterrupted run emits callees first.
  if (Resumes && !IsInCallOrder && Ends.StopPass.empty())
    PM.add(new DummyCGSCCPass());
  if (Resumes)
    PM.add(createStepPass([](MachineFunction &MF) {
      restoreAnnotations(MF);
      forgetClobbers(MF);
      restoreUserSgprPadding(MF);
    }));
  PM.add(P);
  NumMachinePasses += IsOnMachineIR;
  // LLVM does not say when it has added the last pass before the printer.
  if (IsOnMachineIR && !Ends.StopPass.empty())
    PM.add(createStepPass([this, Own = NumMachinePasses](MachineFunction &MF) {
      if (Own == NumMachinePasses)
        makeParseable(MF);
    }));
}

void PassRange::add(Pass *P) {
  const StringRef Name = passName(*P);
  // This one breaks large phis only for SelectionDAG, and asks the flag.
  if (Name == "amdgpu-codegenprepare" && flagSettings().FallsBack)
    P = withoutSelectorFlag(P);
  const bool Starts = isOurs(Name) && Name == Ends.StartPass,
             Stops = isOurs(Name) && Name == Ends.StopPass;
  Started |= Starts && !Ends.StartAfter;
  Stopped |= Stops && !Ends.StopAfter;

  // The schedulers ask the alias analyses, which are among the first passes.
  if ((Started || P->getAsImmutablePass()) && !Stopped) {
    const StringRef Alias = replacedBy(Name);
    auto Printer = [&](StringRef When, ArrayRef<std::string> Named) {
      return Alias.empty() || !is_contained(Named, Alias)
                 ? nullptr
                 : P->createPrinterPass(dbgs(), ("*** IR Dump " + When + " " +
                                                 P->getPassName() + " (" +
                                                 Name + ") ***")
                                                    .str());
    };
    for (Pass *Next : {Printer("Before", printBeforePasses()), P,
                       Printer("After", printAfterPasses())})
      if (Next)
        run(Next);
  } else {
    delete P;
  }

  Started |= Starts;
  Stopped |= Stops;
  if (Stopped && !Started)
    reportFatalUsageError("cannot stop at " + Ends.StopPass +
                          ", which comes before " + Ends.StartPass);
}

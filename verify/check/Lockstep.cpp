//===- Lockstep.cpp - Checking one function at a time ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Lockstep.h"
#include "verify/isa/Opcode.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/thread.h"
#include <condition_variable>

using namespace llvm;
using namespace wavesel;

namespace {
/// A pass manager cannot be paused, so one runs in a thread and waits here.
class Turnstile {
public:
  /// Returns when the other side has done with \p MF.
  void offer(const MachineFunction &MF) {
    std::unique_lock Guard(Lock);
    Offered = &MF;
    Changed.notify_all();
    Changed.wait(Guard, [&] { return !Offered || IsClosed; });
  }
  /// Lets the last function go, and waits for the next. Null at the end.
  const MachineFunction *next() {
    std::unique_lock Guard(Lock);
    if (std::exchange(IsTaken, true))
      Offered = nullptr;
    Changed.notify_all();
    Changed.wait(Guard, [&] { return Offered || IsClosed; });
    return IsClosed ? nullptr : Offered;
  }
  void close() {
    const std::scoped_lock Guard(Lock);
    IsClosed = true;
    Changed.notify_all();
  }

private:
  std::mutex Lock;
  std::condition_variable Changed;
  const MachineFunction *Offered = nullptr;
  bool IsTaken = false, IsClosed = false;
};
} // namespace

LockstepResult wavesel::validateInLockstep(StringRef Module,
                                           const Options &Target,
                                           Stretch Generic, Stretch Selected,
                                           const ValidatorOptions &Asked) {
  LockstepResult Out;
  Turnstile Sources;
  Generic.OnFunction = [&](const MachineFunction &MF) { Sources.offer(MF); };
  // As much as a main thread has.
  constexpr unsigned StackBytes = 8 << 20;
  llvm::thread Translator(std::optional<unsigned>(StackBytes), [&] {
    Out.Generic = std::make_unique<MirFile>(Module, Target, Generic);
    Sources.close();
  });

  StringMap<std::vector<Finding>> Found;
  Selected.OnFunction = [&](const MachineFunction &MF) {
    // Both take the functions in one order. One that cannot be selected is
    // skipped.
    const MachineFunction *Source = Sources.next();
    while (Source && Source->getName() != MF.getName())
      Source = Sources.next();
    if (!Out.Invalid.empty())
      return;
    if (!Source) {
      Out.Invalid = ("@" + MF.getName() + " has no generic form").str();
      return;
    }
    const MirFunction Before(*Source), After(MF);
    if (Error E = joinErrors(Opcode::checkHost(), After.verify()))
      Out.Invalid = toString(std::move(E));
    else
      Found[MF.getName()] = validateFunction(Before, After, Asked);
  };
  Out.Selected = std::make_unique<MirFile>(Module, Target, Selected);
  Sources.close();
  Translator.join();

  if (Out.Selected->Made.Outcome == Status::Success)
    for (const Function &F : Out.Selected->Made.module())
      append_range(Out.Findings, Found.lookup(F.getName()));
  return Out;
}

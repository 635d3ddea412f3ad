//===- Remarks.cpp - Why an access has its form ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/engine/Remarks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

static constexpr const char *PassName = "wavesel";

std::string wavesel::accessName(const MachineFunction &MF,
                                const MachineMemOperand *Memory) {
  return utostr(MF.getFunctionNumber()) + "_" +
         utohexstr(reinterpret_cast<uintptr_t>(Memory));
}

static const MachineMemOperand *memoryOf(const MachineInstr &MI) {
  return MI.memoperands_empty() ? nullptr : MI.memoperands().front();
}

/// LLVM gives such a load the location of the kernel's first statement.
static bool isKernelArgument(const MachineMemOperand *Memory) {
  const Value *Pointer = Memory ? Memory->getValue() : nullptr;
  const auto *Base =
      Pointer ? dyn_cast<IntrinsicInst>(getUnderlyingObject(Pointer)) : nullptr;
  return Base &&
         Base->getIntrinsicID() == Intrinsic::amdgcn_kernarg_segment_ptr;
}

static SmallVector<StringRef, 2> namesOf(EnumSet<Assumption> Set) {
  SmallVector<StringRef, 2> Names;
  for (auto [Index, Name] : enumerate(assumptionNames()))
    if (Set.contains(static_cast<Assumption>(Index)))
      Names.push_back(Name);
  return Names;
}

/// The immediate field that \p N compares with, if there is one.
static std::optional<unsigned> fieldOf(const Node &N) {
  if (N.Kind == NodeKind::Word && static_cast<Word>(N.Value) == Word::FieldMax)
    return N.children().front().Value;
  for (const Node &Child : N.children())
    if (std::optional<unsigned> Found = fieldOf(Child))
      return Found;
  return std::nullopt;
}

/// What would let the guard hold.
static std::string remedyFor(const Refusal &No, const Processor &CPU) {
  std::string Text = No.Failed->Hint;
  if (const std::optional<unsigned> F = fieldOf(*No.Failed->Condition)) {
    const FieldRange &Range = CPU.info().Ranges[*F];
    Text += " of " + itostr(Range.Min) + " to " + itostr(Range.Max);
    if (Range.Shift)
      Text += " in steps of " + utostr(1 << Range.Shift);
  }
  for (StringRef Name : namesOf(No.HoldsUnder))
    Text += (Text.empty() ? "assume " : ", or assume ") + Name.str();
  return Text;
}

void AccessRemarks::describe(const MachineInstr &MI) {
  Block = MI.getParent();
  Location = MI.getDebugLoc();
  Memory = memoryOf(MI);
}

void AccessRemarks::emit(DiagnosticInfoMIROptimization &Remark,
                         const MachineInstr &Result) const {
  const MachineFunction &MF = *Block->getParent();
  if (isKernelArgument(Memory))
    Remark << " (" << ore::NV("Source", "kernel argument") << ")";
  if (Labels)
    Remark << DiagnosticInfoOptimizationBase::setExtraArgs()
           << ore::NV("Access", accessName(MF, memoryOf(Result)))
           << ore::NV("From", accessName(MF, Memory));
  MF.getFunction().getContext().diagnose(Remark);
}

void AccessRemarks::emitApplied(StringRef Name, const MachineInstr &Result,
                                ArrayRef<const char *> Rules,
                                EnumSet<Assumption> Assumed,
                                StringRef Reason) const {
  MachineOptimizationRemark Remark(PassName, Name, DebugLoc(Location), Block);
  Remark << Name.lower();
  for (auto [Index, Rule] : enumerate(Rules))
    Remark << (Index ? ", " : " by ") << ore::NV("Rule", Rule);
  for (auto [Index, Assumption] : enumerate(namesOf(Assumed)))
    Remark << (Index ? ", " : "; assuming ")
           << ore::NV("Assumption", Assumption);
  if (!Reason.empty())
    Remark << ": " << ore::NV("Reason", Reason);
  emit(Remark, Result);
}

void AccessRemarks::emitRefusals(const MachineInstr &Result) const {
  const Processor CPU(Block->getParent()->getSubtarget());
  // Rules are tried from the best, and many fail for one reason.
  StringSet<> Given;
  for (const Refusal &No : Refused) {
    const std::string Remedy = remedyFor(No, CPU);
    if (!Given.insert(Remedy).second)
      continue;
    MachineOptimizationRemarkMissed Remark(PassName, "Refused",
                                           DebugLoc(Location), Block);
    Remark << "refused " << ore::NV("Rule", No.Of->Name) << ", which needs "
           << ore::NV("Guard", No.Failed->Text) << ": "
           << ore::NV("Remedy", Remedy);
    emit(Remark, Result);
  }
}

void wavesel::remarkCombine(const MachineInstr &MI, StringRef Name,
                            const GCNTarget &T) {
  if (T.HasRemarks)
    T.MF.getFunction().getContext().diagnose(
        MachineOptimizationRemark(PassName, "Combined", MI.getDebugLoc(),
                                  MI.getParent())
        << "combined by " << ore::NV("Rule", Name));
}

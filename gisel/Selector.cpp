//===- Selector.cpp - wavesel-select --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tries our rules on each instruction, and gives the rest to LLVM's selector.
//
//===----------------------------------------------------------------------===//

#include "gisel/AccessSelector.h"
#include "gisel/BFloat.h"
#include "gisel/ImageSelector.h"
#include "gisel/LocalPairs.h"
#include "gisel/Moves.h"
#include "gisel/PackedFloats.h"
#include "gisel/Passes.h"
#include "gisel/Permutes.h"
#include "gisel/Placement.h"
#include "gisel/ScalarOperands.h"
#include "gisel/SelectionFaults.h"
#include "support/engine/Statistics.h"
#include "support/mir/RoundTrip.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavesel;

namespace {
class Selector final : public InstructionSelector {
public:
  Selector(MachineFunction &MF, const Settings &Asked)
      : T(MF, Asked), Rules(T),
        Stock(*MF.getSubtarget().getInstructionSelector()) {}

  void setupGeneratedPerFunctionState(MachineFunction &MF) override {
    Stock.setupMF(MF, VT, CoverageInfo, PSI, BFI);
  }
  bool select(MachineInstr &MI) override;
  const GCNTarget &target() const { return T; }

private:
  bool selectGeneric(MachineInstr &MI, bool IsOriginal);
  bool selectByRule(MachineInstr &MI, RuleBuilder &Results,
                    MachineIRBuilder &B);
  void noteDelegation(const MachineInstr &MI);

  const GCNTarget T;
  Matcher Rules;
  InstructionSelector &Stock;
  /// Whether LLVM selected any part of the present instruction.
  bool UsedStock = false;
};

class SelectPass final : public InstructionSelect {
public:
  static char ID;

  SelectPass(const Settings &Asked, CodeGenOptLevel Level)
      : InstructionSelect(Level, ID), Asked(Asked), Level(Level) {}

  StringRef getPassName() const override { return "wavesel selector"; }
  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(Module &M) override {
    if (Asked.OnSelected)
      Asked.OnSelected(M.getContext());
    return false;
  }

private:
  const Settings &Asked;
  const CodeGenOptLevel Level;
};
} // namespace

/// Whether \p MI reaches memory of ours by an opcode that no table lists.
static bool isUnlistedAccess(const MachineInstr &MI,
                             const MachineRegisterInfo &MRI) {
  return intrinsicOf(MI) && !MI.memoperands_empty() &&
         any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
           const LLT Ty = MO.isReg() ? MRI.getType(MO.getReg()) : LLT();
           return Ty.isPointer() && isOwnedAddressSpace(Ty.getAddressSpace());
         });
}

/// The intrinsic has the instruction's offset, so nothing folds.
static void selectBufferPrefetch(MachineInstr &MI, const GCNTarget &T,
                                 MachineIRBuilder &B) {
  MachineInstrBuilder MIB = B.buildInstr(GCN::S_BUFFER_PREFETCH_DATA)
                                .add(MI.getOperand(0))
                                .add(MI.getOperand(1))
                                .cloneMemRefs(MI);
  addPrefetchLength(MIB, MI.getOperand(2).getReg(), T.MRI);
  constrainSelectedInstRegOperands(*MIB, T.TII, T.TRI, T.RBI);
}

/// A tensor's descriptors hold all of its addresses, so the instruction has the
/// intrinsic's name and operands, but for a bit that shortens a descriptor.
static bool selectTensorCopy(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  StringRef Name = Intrinsic::getBaseName(intrinsicOf(MI));
  Name.consume_front("llvm.amdgcn.");
  std::string Opcode = Name.upper();
  replace(Opcode, '.', '_');
  const auto Operands = to_vector(drop_begin(MI.explicit_uses()));
  if (!T.CPU.has(Feature::Gfx1250Insts))
    return false;
  constrainSelectedInstRegOperands(*B.buildInstr(T.findOpcode(Opcode))
                                        .add(ArrayRef(Operands).drop_back())
                                        .addImm(0)
                                        .add(Operands.back())
                                        .cloneMemRefs(MI),
                                   T.TII, T.TRI, T.RBI);
  return true;
}

void Selector::noteDelegation(const MachineInstr &MI) {
  countDelegated(T);
  MORE->emit([&] {
    return MachineOptimizationRemarkMissed("wavesel", "Delegated",
                                           MI.getDebugLoc(), MI.getParent())
           << "no rule applies; LLVM selects this access";
  });
}

bool Selector::selectByRule(MachineInstr &MI, RuleBuilder &Results,
                            MachineIRBuilder &B) {
  auto Count = [&](bool IsSelected) {
    IsSelected ? countSelected(T) : noteDelegation(MI);
    return IsSelected;
  };
  if (const std::optional<Access> A = Access::anywhere(MI))
    return Count(AccessSelector(T, Rules, Results, B, *A).select());
  if (const std::optional<ImageAccess> A = ImageAccess::of(MI))
    return Count(selectImage(MI, *A, T));
  if (is_contained<unsigned>({Intrinsic::amdgcn_tensor_load_to_lds,
                              Intrinsic::amdgcn_tensor_load_to_lds_d2,
                              Intrinsic::amdgcn_tensor_store_from_lds,
                              Intrinsic::amdgcn_tensor_store_from_lds_d2},
                             intrinsicOf(MI)))
    return Count(selectTensorCopy(MI, T, B));
  if (MI.getOpcode() == GCN::G_AMDGPU_S_BUFFER_PREFETCH) {
    selectBufferPrefetch(MI, T, B);
    countSelected(T);
    return true;
  }
  if (isUnlistedAccess(MI, T.MRI))
    noteDelegation(MI);

  Rules.focus(MI);
  std::optional<Match> M = Rules.find(Stage::Select);
  // These come between the first rank of rules and the rest.
  if ((!M || M->Of->Rank) && (selectWhereLLVMFails(MI, T, B) ||
                              selectPermute(MI, T, *VT, Results.Generic) ||
                              selectPackedFloats(MI, T, Results.Generic)))
    return true;
  if (!M)
    return false;
  Results.define(MI.getOperand(0).getReg(), *M);
  countRule(T, M->Of->Name);
  return true;
}

bool Selector::selectGeneric(MachineInstr &MI, bool IsOriginal) {
  if (!MI.isPreISelOpcode())
    return Stock.select(MI);

  MachineIRBuilder B(MI);
  RuleBuilder Results(T, Rules, B, /*AssignBanks=*/true);
  if (selectByRule(MI, Results, B)) {
    // What the rule took in must not count as a use, when its result is
    // matched.
    if (IsOriginal && !Results.Generic.empty())
      eraseInstr(MI, T.MRI);
    else
      MI.eraseFromParent();
  } else if (!selectMove(MI, T)) {
    UsedStock = true;
    if ((addsBFloats(MI) || !Stock.select(MI)) &&
        !selectForBFloats(MI, T, Stock))
      return false;
  }

  // The driver has already stepped past what the rules built.
  for (MachineInstr *New : reverse(Results.Generic)) {
    if (isTriviallyDead(*New, T.MRI))
      New->eraseFromParent();
    else if (!selectGeneric(*New, /*IsOriginal=*/false))
      return false;
  }
  return true;
}

bool Selector::select(MachineInstr &MI) {
  Stock.CurMBB = CurMBB;
  Stock.MORE = MORE;
  Stock.AllObservers = AllObservers;
  const bool IsGeneric = MI.isPreISelOpcode();
  UsedStock = false;
  if (!selectGeneric(MI, /*IsOriginal=*/true))
    return false;
  if (IsGeneric)
    countInstruction(T, /*IsOurs=*/!UsedStock);
  return true;
}

/// A debug value of a register that a rewrite has removed would stay generic,
/// which the verifier refuses.
static void forgetRemovedValues(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue() &&
          any_of(MI.debug_operands(), [&](const MachineOperand &MO) {
            return MO.isReg() && MO.getReg().isVirtual() &&
                   MRI.def_empty(MO.getReg());
          }))
        MI.setDebugValueUndef();
}

bool SelectPass::runOnMachineFunction(MachineFunction &MF) {
  if (!GCNTarget::covers(MF))
    return false;
  Selector Ours(MF, Asked);
  setInstructionSelector(&Ours);
  const bool Optimizes = Ours.target().isOptimized();
  OptLevel = Optimizes ? Level : CodeGenOptLevel::None;
  VT = &getAnalysis<GISelValueTrackingAnalysisLegacy>().get(MF);
  auto Avoid = [&](Workaround Fault, void (*Step)(const GCNTarget &)) {
    if (Asked.has(Fault) && !MF.getProperties().hasFailedISel())
      Step(Ours.target());
  };
  auto Tune = [&](Tuning For, void (*Step)(const GCNTarget &)) {
    if (Asked.has(For) && Optimizes)
      Step(Ours.target());
  };
  Tune(Tuning::SinkByPressure, sinkArithmetic);
  Tune(Tuning::LateSteps, delaySteps);
  Tune(Tuning::LikelyRegions, expectRegionsEntered);
  Avoid(Workaround::IntegerModifiers, hideSignsFromIntegers);
  Avoid(Workaround::FlushedMix, hideHalvesFromMix);
  Avoid(Workaround::NegativeIndex, keepIndicesWhole);
  Avoid(Workaround::ScalarClamp, copyClampedScalars);
  Avoid(Workaround::MedianOfNaN, hideUnsafeMedians);
  Avoid(Workaround::LateReconvergence, hoistReconvergence);
  Avoid(Workaround::StaleLanes, maskEarlierConditions);
  const bool Changed = selectMachineFunction(MF);
  Avoid(Workaround::CrowdedBus, relieveConstantBus);
  Avoid(Workaround::NegatedKill, maskKilledLanes);
  if (Optimizes && !MF.getProperties().hasFailedISel()) {
    nameLowHalves(Ours.target());
    pairLocalAccesses(Ours.target());
    shareScalarCopies(Ours.target());
    readConstantsFromSgprs(Ours.target());
    shareVectorConstants(Ours.target());
  }
  if (!MF.getProperties().hasFailedISel())
    pinScalarCopies(Ours.target());
  Avoid(Workaround::MixedZero, keepSignOfMixedProducts);
  Avoid(Workaround::RegionSize, completeRegionAccesses);
  forgetRemovedValues(MF);
  settleAsIfParsed(MF);
  return Changed;
}

char SelectPass::ID = 0;

Pass *wavesel::createSelectPass(const Settings &Asked, CodeGenOptLevel Level) {
  return new SelectPass(Asked, Level);
}

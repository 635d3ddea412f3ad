//===- Legalizer.cpp - wavesel-legalize -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs LLVM's legalizer with the subtarget's rules, except for our opcodes.
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "legalizer/Buffers.h"
#include "legalizer/Calls.h"
#include "legalizer/Carries.h"
#include "legalizer/Images.h"
#include "legalizer/LongIntegers.h"
#include "legalizer/MemoryPromises.h"
#include "legalizer/Passes.h"
#include "legalizer/Pointers.h"
#include "legalizer/Repairs.h"
#include "legalizer/Retype.h"
#include "legalizer/Rounding.h"
#include "legalizer/Stack.h"
#include "legalizer/Symbols.h"
#include "legalizer/Vectors.h"
#include "support/engine/Combiner.h"
#include "support/mir/Dwords.h"
#include "support/mir/Floats.h"
#include "support/mir/ResourceIdentity.h"
#include "support/mir/RoundTrip.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/CSEMIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// To reuse an instruction, LLVM's builder walks its block from the start. With
/// a longer block than this, sharing is left to the passes after selection.
constexpr unsigned MaxSharingBlock = 4096;

namespace {
class Legality final : public LegalizerInfo {
public:
  Legality(const LegalizerInfo &Stock, const Settings &Asked,
           const Processor &CPU);

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &Locations) const override;
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

  /// The function being legalized.
  const GCNTarget *T = nullptr;
  Matcher *Rules = nullptr;

private:
  void intercept(unsigned Opcode, std::initializer_list<LLT> Legal = {});
  /// Returns false, and changes nothing, where LLVM's own rules serve.
  bool legalizeDifferently(LegalizerHelper &Helper, MachineInstr &MI) const;

  const LegalizerInfo &Stock;
  SmallDenseSet<unsigned, 16> InterceptedRuleSets;
};

class LegalizePass final : public MachineFunctionPass {
public:
  static char ID;

  explicit LegalizePass(const Settings &Asked)
      : MachineFunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel legalizer"; }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setLegalized();
  }
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setNoPHIs().setNoVRegs();
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();

    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(Module &) override {
    BySubtarget.clear();
    return false;
  }

private:
  MachineInstr *legalize(MachineFunction &MF, const Legality &Info);

  DenseMap<const LegalizerInfo *, std::unique_ptr<Legality>> BySubtarget;
  const Settings &Asked;
};
} // namespace

Legality::Legality(const LegalizerInfo &Stock, const Settings &Asked,
                   const Processor &CPU)
    : LegalizerInfo(Stock), Stock(Stock) {
  for (const AccessOp &Op : accessOpTable())
    if (isPreISelGenericOpcode(Op.Opcode))
      intercept(Op.Opcode);
  intercept(TargetOpcode::G_GLOBAL_VALUE);
  intercept(TargetOpcode::G_PTRMASK);

  // Addresses are found in 64-bit adds, so these stay whole until selection.
  intercept(TargetOpcode::G_ADD, {LLT::scalar(32), LLT::scalar(64)});

  intercept(TargetOpcode::G_AND,
            {LLT::scalar(1), LLT::scalar(32), LLT::scalar(64)});
  intercept(TargetOpcode::G_UMULH, {LLT::scalar(32)});
  intercept(TargetOpcode::G_FMINNUM);
  intercept(TargetOpcode::G_FMINIMUMNUM);
  intercept(TargetOpcode::G_FSUB, {LLT::scalar(32)});
  getActionDefinitionsBuilder(
      {TargetOpcode::G_FPTOSI_SAT, TargetOpcode::G_FPTOUI_SAT})
      .legalFor({{S32, S32}, {S32, S64}})
      .scalarize(0);
  if (CPU.has(Feature::Gfx8Insts)) {
    intercept(TargetOpcode::G_SITOFP);
    intercept(TargetOpcode::G_FPTOSI);
  }
  if (CPU.has(Feature::Gfx8Insts))
    intercept(TargetOpcode::G_UADDSAT);
  // gfx950 has these with three operands only, which LLVM overlooks.
  if (CPU.has(Feature::Gfx950Insts))
    intercept(TargetOpcode::G_FMINIMUM,
              {LLT::scalar(32), LLT::fixed_vector(2, 16)});
  else if (Asked.has(Workaround::MinimumOfNaN))
    intercept(TargetOpcode::G_FMINIMUM);
  if (Asked.has(Workaround::WholeDoubles) && !CPU.has(Feature::Gfx7Insts)) {
    intercept(TargetOpcode::G_FFLOOR);
    // G_FCEIL and G_INTRINSIC_ROUNDEVEN share the rules of this one.
    intercept(TargetOpcode::G_INTRINSIC_TRUNC);
  }
  if (Asked.has(Workaround::WidenedHalves) && !CPU.has(Feature::Gfx8Insts)) {
    intercept(TargetOpcode::G_FCANONICALIZE);
    intercept(TargetOpcode::G_FMA);
  }
  if (Asked.has(Workaround::StackPointer))
    for (unsigned Opcode : StackOperations)
      intercept(Opcode);
  if (Asked.has(Workaround::ThreeWayCompare))
    for (unsigned Opcode : {TargetOpcode::G_UCMP, TargetOpcode::G_SCMP})
      getActionDefinitionsBuilder(Opcode).lower();
  if (Asked.has(Workaround::OddIntegers))
    intercept(TargetOpcode::G_SEXT_INREG, {LLT::scalar(32), LLT::scalar(64)});
  if (Asked.has(Workaround::FoldBarrier))
    intercept(TargetOpcode::G_CONSTANT_FOLD_BARRIER);
}

/// Sends \p Opcode, and those that share its rules, to legalizeCustom, unless
/// its type is one of \p Legal.
void Legality::intercept(unsigned Opcode, std::initializer_list<LLT> Legal) {
  InterceptedRuleSets.insert(getActionDefinitionsIdx(Opcode));
  (getActionDefinitionsBuilder(Opcode) = LegalizeRuleSet())
      .legalFor(Legal)
      .custom();
}

/// Whether \p MI accesses two LDS dwords that LLVM 22 calls legal on gfx6,
/// although it selects the paired instruction only from gfx7.
static bool isUnselectableLocalPair(const MachineInstr &MI,
                                    const GCNTarget &T) {
  const auto *Pair = dyn_cast<GLoadStore>(&MI);
  return Pair && T.has(Workaround::LocalPair) &&
         !T.CPU.has(Feature::Gfx7Insts) &&
         Pair->getMMO().getAddrSpace() == AMDGPUAS::LOCAL_ADDRESS &&
         Pair->getMemSize() == 8 && Pair->getAlign() < 8;
}

/// The combiner joins a load of a dword or more to its extension. That hides
/// the extension from our rules, and the legalizer cannot part the wider ones.
static void separateExtensions(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Load = dyn_cast<GExtLoad>(&MI);
      if (!Load || Load->getMemSize().getValue() < 4)
        continue;
      MachineIRBuilder B(MI);
      B.buildInstr(isa<GSExtLoad>(Load) ? TargetOpcode::G_SEXT
                                        : TargetOpcode::G_ZEXT,
                   {Load->getDstReg()},
                   {B.buildLoad(Load->getMMO().getMemoryType(),
                                Load->getPointerReg(), Load->getMMO())});
      MI.eraseFromParent();
    }
}

/// Whether \p MI is a minimum or a maximum that needs no operand made quiet.
/// minnum may give a quiet NaN for a signaling one, and gfx12 ignores both.
static bool takesSignalingNaNs(const MachineInstr &MI, const GCNTarget &T) {
  return isFloatExtremum(MI) ||
         (T.CPU.has(Feature::Gfx12Insts) &&
          is_contained<unsigned>(
              {TargetOpcode::G_FMINIMUMNUM, TargetOpcode::G_FMAXIMUMNUM},
              MI.getOpcode()));
}

/// LLVM leaves out the test for a NaN as soon as one operand is none. v_min and
/// v_max already order the two zeros.
static void lowerMinimumOrMaximum(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const MachineRegisterInfo &MRI = *B.getMRI();
  const LLT Ty = MRI.getType(Result);
  const Register Ordered =
      B.buildInstr(MI.getOpcode() == TargetOpcode::G_FMINIMUM
                       ? TargetOpcode::G_FMINNUM_IEEE
                       : TargetOpcode::G_FMAXNUM_IEEE,
                   {Ty}, {Left, Right}, MI.getFlags())
          .getReg(0);
  if (MI.getFlag(MachineInstr::FmNoNans) ||
      (isKnownNumber(Left, MRI) && isKnownNumber(Right, MRI)))
    B.buildCopy(Result, Ordered);
  else
    B.buildSelect(
        Result,
        B.buildFCmp(CmpInst::FCMP_ORD, Ty.changeElementSize(1), Left, Right),
        Ordered,
        B.buildFConstant(
            Ty, APFloat::getQNaN(getFltSemanticForLLT(Ty.getScalarType()))));
  MI.eraseFromParent();
}

/// A whole product becomes a chain of multiply-adds, whose carries need no
/// registers.
static void lowerHighProduct(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const LLT Wide = LLT::scalar(128);
  const auto First = B.buildZExt(Wide, Left);
  B.buildUnmerge({B.getMRI()->cloneVirtualRegister(Result), Result},
                 B.buildMul(Wide, First, B.buildZExt(Wide, Right)));
  MI.eraseFromParent();
}

/// Read as unsigned, a negative factor adds the other to the high half.
static void lowerSignedHighProduct(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const LLT Ty = LLT::scalar(64);
  auto Excess = [&](Register Signed, Register Other) {
    return B.buildAnd(
        Ty, B.buildAShr(Ty, Signed, B.buildConstant(LLT::scalar(32), 63)),
        Other);
  };
  const auto High = B.buildUMulH(Ty, Left, Right);
  const auto Less = B.buildSub(Ty, High, Excess(Left, Right));
  B.buildSub(Result, Less, Excess(Right, Left));
  MI.eraseFromParent();
}

/// LLVM would shift each byte to the top of a half, and the result back.
static void saturateBytes(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const LLT Half = LLT::scalar(16);
  const auto X = B.buildZExt(Half, Left), Y = B.buildZExt(Half, Right);
  if (MI.getOpcode() == TargetOpcode::G_USUBSAT) {
    B.buildTrunc(Result, B.buildInstr(MI.getOpcode(), {Half}, {X, Y}));
  } else {
    const auto Sum = B.buildAdd(Half, X, Y);
    B.buildTrunc(Result, B.buildUMin(Half, Sum, B.buildConstant(Half, 255)));
  }
  MI.eraseFromParent();
}

/// LLVM would make each operand quiet first.
static void keepSignalingNaNs(MachineInstr &MI, const GCNTarget &T,
                              GISelChangeObserver &Observer) {
  using namespace TargetOpcode;
  if (isFloatExtremum(MI) && !quietsNaNs(T))
    return;
  const bool IsMinimum =
      is_contained<unsigned>({G_FMINNUM, G_FMINIMUMNUM}, MI.getOpcode());
  Observer.changingInstr(MI);
  MI.setDesc(T.TII.get(IsMinimum ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE));
  Observer.changedInstr(MI);
}

/// Spares LLVM the search for a signaling NaN where that would take too long.
static void quietNetworks(MachineInstr &MI, MachineIRBuilder &B,
                          GISelChangeObserver &Observer) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Observer.changingInstr(MI);
  for (MachineOperand &MO : MI.explicit_uses())
    if (!hasFewPathsToNaN(MO.getReg(), MRI))
      MO.setReg(B.buildFCanonicalize(MRI.getType(MO.getReg()), MO).getReg(0));
  Observer.changedInstr(MI);
}

bool Legality::legalizeDifferently(LegalizerHelper &Helper,
                                   MachineInstr &MI) const {
  using namespace TargetOpcode;
  MachineIRBuilder &B = Helper.MIRBuilder;
  const LLT Ty = T->MRI.getType(MI.getOperand(0).getReg());
  const bool HasDwords =
      Ty.isVector() && Ty.getElementType() == LLT::scalar(32);
  auto StockAction = [&] { return Stock.getAction(MI, T->MRI).Action; };
  switch (MI.getOpcode()) {
  case G_GLOBAL_VALUE:
    if (!isOwnedAddressSpace(Ty.getAddressSpace()))
      return (T->has(Workaround::CalleeLds) && foldPlacedLds(MI, *T, B)) ||
             foldAlignedLds(MI, *T, B);
    legalizeGlobalValue(MI, *T, B);
    return true;
  case G_PTRMASK:
    if (!Ty.isPointer() || Ty.getAddressSpace() != AMDGPUAS::BUFFER_RESOURCE)
      return false;
    legalizeResourceMask(MI, B);
    return true;
  case G_SEXT_INREG:
    // A signext result is extended to whole dwords, and LLVM cuts it in pairs.
    return Ty.isScalar() && Ty.getSizeInBits() > 64 &&
           Ty.getSizeInBits() % 64 &&
           Helper.widenScalar(MI, 0,
                              LLT::scalar(alignTo(Ty.getSizeInBits(), 64))) ==
               LegalizerHelper::Legalized;
  case G_CONSTANT_FOLD_BARRIER:
    B.buildCopy(MI.getOperand(0), MI.getOperand(1));
    MI.eraseFromParent();
    return true;
  case G_FMINIMUM:
  case G_FMAXIMUM:
    if (StockAction() != LegalizeActions::Lower)
      return false;
    lowerMinimumOrMaximum(MI, B);
    return true;
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
    if (StockAction() != LegalizeActions::Custom)
      return false;
    if (takesSignalingNaNs(MI, *T)) {
      keepSignalingNaNs(MI, *T, Helper.Observer);
      return true;
    }
    if (quietsNaNs(*T))
      quietNetworks(MI, B, Helper.Observer);
    return false;
  case G_DYN_STACKALLOC:
  case G_STACKSAVE:
  case G_STACKRESTORE:
    legalizeStackOperation(MI, *T, B);
    return true;
  case G_FSUB:
    // There is no packed subtraction, but the add can negate.
    return (HasDwords ? hasPackedFloats(*T)
                      : Ty.isVector() && Ty.getScalarSizeInBits() == 16 &&
                            T->CPU.has(Feature::Gfx9Insts)) &&
           Helper.lower(MI, 0, Ty) == LegalizerHelper::Legalized;
  case G_AND:
  case G_OR:
  case G_XOR:
    // Only single dwords fuse with a shift or with other logic.
    return HasDwords &&
           Helper.fewerElementsVector(MI, 0, Ty.getElementType()) ==
               LegalizerHelper::Legalized;
  case G_FFLOOR:
  case G_FCEIL:
  case G_INTRINSIC_ROUNDEVEN:
    if (Ty != LLT::scalar(64))
      return false;
    lowerWholeDouble(MI, B);
    return true;
  case G_FCANONICALIZE:
  case G_FMA:
    if (Ty != LLT::scalar(16))
      return false;
    lowerOnHalves(MI, B);
    return true;
  // Between bytes and halves, LLVM would go by way of a float. For an unsigned
  // source its combiner still does.
  case G_SITOFP:
  case G_UITOFP:
  case G_FPTOSI:
  case G_FPTOUI: {
    const unsigned Integer =
        MI.getOpcode() == G_SITOFP || MI.getOpcode() == G_UITOFP;
    const auto TypeOf = [&](unsigned Index) {
      return T->MRI.getType(MI.getOperand(Index).getReg());
    };
    if (TypeOf(Integer).getScalarSizeInBits() != 8 ||
        TypeOf(!Integer).getScalarSizeInBits() != 16)
      return false;
    return (Ty.isVector()
                ? Helper.fewerElementsVector(MI, 0, Ty.getElementType())
                : Helper.widenScalar(MI, Integer, LLT::scalar(16))) ==
           LegalizerHelper::Legalized;
  }
  case G_UADDSAT:
  case G_USUBSAT:
    if (Ty.getScalarSizeInBits() != 8)
      return false;
    if (Ty.isVector())
      return Helper.fewerElementsVector(MI, 0, Ty.getElementType()) ==
             LegalizerHelper::Legalized;
    saturateBytes(MI, B);
    return true;
  case G_SMULH:
  case G_UMULH:
    // LLVM would cut four bytes into pairs by truncating their dword.
    if (Ty.isVector() && Ty.getScalarSizeInBits() == 8 &&
        T->has(Workaround::PairedBytes))
      return Helper.fewerElementsVector(MI, 0, Ty.getElementType()) ==
             LegalizerHelper::Legalized;
    if (Ty != LLT::scalar(64))
      return false;
    (MI.getOpcode() == G_SMULH ? lowerSignedHighProduct : lowerHighProduct)(MI,
                                                                            B);
    return true;
  case G_LOAD:
  case G_STORE:
    return isUnselectableLocalPair(MI, *T) && Stock.isLegal(MI, T->MRI) &&
           Helper.reduceLoadStoreWidth(cast<GLoadStore>(MI), 0,
                                       Ty.isVector() ? Ty.divide(2)
                                                     : LLT::scalar(32)) ==
               LegalizerHelper::Legalized;
  default:
    return false;
  }
}

bool Legality::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                              LostDebugLocObserver &Locations) const {
  if (!InterceptedRuleSets.contains(getActionDefinitionsIdx(MI.getOpcode())))
    return Stock.legalizeCustom(Helper, MI, Locations);
  if (const std::optional<Access> A = Access::of(MI)) {
    legalizePointerAccess(*A, *T, *Rules, Helper);
    return true;
  }
  return legalizeDifferently(Helper, MI) ||
         LegalizerHelper(T->MF, Stock, Helper.Observer, Helper.MIRBuilder,
                         Helper.getValueTracking())
                 .legalizeInstrStep(MI, Locations) !=
             LegalizerHelper::UnableToLegalize;
}

/// The offset of a copy to or from LDS counts in both addresses, so only its
/// field can hold it. LLVM would drop the high bits.
static bool refuseFarCopy(MachineInstr &MI, const GCNTarget &T,
                          MachineIRBuilder &B) {
  const std::optional<Access> A = Access::anywhere(MI);
  if (!A || !A->find(OperandName::lds))
    return false;
  const int64_t Offset = A->imm(OperandName::offset);
  const auto &Range = T.CPU.info().Ranges[unsigned(Field::GlobalOffset)];
  if (!Offset || (Range.Min <= Offset && Offset <= Range.Max))
    return false;
  T.diagnose(MI,
             unsupportedMessage(
                 Intrinsic::getBaseName(intrinsicOf(MI)), "void",
                 T.MF.getSubtarget(),
                 formatv("the offset {0} does not fit the instruction", Offset)
                     .str()));
  discard(MI, B);
  return true;
}

bool Legality::legalizeIntrinsic(LegalizerHelper &Helper,
                                 MachineInstr &MI) const {
  MachineIRBuilder &B = Helper.MIRBuilder;
  if (const std::optional<Access> A = Access::of(MI)) {
    (A->isByPointer() ? legalizePointerAccess
                      : legalizeBufferAccess)(*A, *T, *Rules, Helper);
    return true;
  }
  if (refuseFarCopy(MI, *T, B))
    return true;
  if (const std::optional<ImageAccess> A = ImageAccess::of(MI))
    return legalizeImage(MI, *A, *T, Helper,
                         [&] { return Stock.legalizeIntrinsic(Helper, MI); });
  switch (intrinsicOf(MI)) {
  case Intrinsic::amdgcn_reloc_constant:
    legalizeRelocConstant(MI, *T, B);
    return true;
  case Intrinsic::amdgcn_make_buffer_rsrc:
    legalizeMakeResource(MI, *T, B);
    return true;
  case Intrinsic::amdgcn_s_buffer_prefetch_data:
    legalizeBufferPrefetch(MI, *T, B);
    return true;
  default:
    return Stock.legalizeIntrinsic(Helper, MI);
  }
}

/// Returns the instruction on which LLVM's legalizer gave up, if any.
MachineInstr *LegalizePass::legalize(MachineFunction &MF,
                                     const Legality &Info) {
  // Only what legalization builds is shared; the rest was when it was built.
  GISelCSEInfo CSE;
  CSE.setMF(MF);
  if (all_of(MF, [](const MachineBasicBlock &MBB) {
        return MBB.size() <= MaxSharingBlock;
      }))
    CSE.setCSEConfig(getAnalysis<TargetPassConfig>().getCSEConfig());
  else
    CSE.setCSEConfig(std::make_unique<CSEConfigBase>());
  CSEMIRBuilder B;
  B.setCSEInfo(&CSE);
  LostDebugLocObserver Locations("wavesel");
  GISelValueTracking Tracking(MF);
  return const_cast<MachineInstr *>(
      Legalizer::legalizeMachineFunction(MF, Info, {&CSE}, Locations, B,
                                         &Tracking)
          .FailedOn);
}

bool LegalizePass::runOnMachineFunction(MachineFunction &MF) {
  if (!GCNTarget::covers(MF))
    return false;
  const GCNTarget T(MF, Asked);
  retypeUnusedInputs(MF);
  alignArgumentsAsFrame(MF);
  recoverArgumentAlignment(T);
  nameScalarResources(MF);
  if (T.has(Workaround::AcquiredMemory))
    distrustAcquiredMemory(T);
  if (T.has(Workaround::OddVectors))
    splitLongFreezes(T);
  const bool Optimizes =
      MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
      !skipFunction(MF.getFunction());
  if (Optimizes) {
    shareCallOperands(T);
    if (Asked.has(Tuning::CarryChains))
      chainCarries(T);
    if (Asked.has(Tuning::IndexBits)) {
      joinElementRuns(T);
      shiftToElements(T);
    }
    splitLongIntegers(T);
    cutOddAccesses(T);
    retypeNarrowLogic(T);
    regroupVectors(T);
  }
  retypeMovedVectors(T);
  if (T.has(Workaround::ResourceOperations))
    retypeResourceOperations(T);
  if (T.has(Workaround::PointerElements))
    retypePointerVectors(T);
  if (T.has(Workaround::WideFloats))
    retypeWideFloats(T);
  if (T.has(Workaround::OddIntegers))
    separateExtensions(MF);
  if (Optimizes) {
    Matcher Early(T);
    combine(T, Early, /*IsEarly=*/true);
  }

  const LegalizerInfo *Stock = MF.getSubtarget().getLegalizerInfo();
  std::unique_ptr<Legality> &Info = BySubtarget[Stock];
  if (!Info)
    Info = std::make_unique<Legality>(*Stock, Asked, T.CPU);
  Matcher Rules(T);
  Info->T = &T;
  Info->Rules = &Rules;

  MachineInstr *Refused = legalize(MF, *Info);
  while (Refused && T.has(Workaround::DeadArtifact) &&
         eraseWithDeadCopies(*Refused, T.MRI))
    Refused = legalize(MF, *Info);
  if (!Refused && T.has(Workaround::CalleeAperture) &&
      redirectHiddenArguments(T))
    Refused = legalize(MF, *Info);
  if (Refused) {
    MachineOptimizationRemarkEmitter Remarks(MF, /*MBFI=*/nullptr);
    reportGISelFailure(MF, Remarks, "wavesel", "unable to legalize instruction",
                       *Refused);
    return true;
  }
  foldStaticLdsSize(T);
  if (T.has(Workaround::MissingAddend))
    supplyMissingAddends(MF);
  if (T.has(Workaround::MergedHalves) && T.CPU.has(Feature::True16))
    pairMergedHalves(MF);
  if (Optimizes && T.CPU.has(Feature::True16))
    retypeUnmergedHalves(T);
  if (T.has(Workaround::MistypedCopy)) {
    castMistypedCopies(MF);
    castRemergedValues(MF);
    castMixedParts(MF);
  }
  if (T.has(Workaround::UnmergedPointer))
    castUnmergedPointers(MF);
  return true;
}

char LegalizePass::ID = 0;

Pass *wavesel::createLegalizePass(const Settings &Asked) {
  return new LegalizePass(Asked);
}

//===- Prepare.cpp - wavesel-prepare --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Does what needs IR types or IR values, just before the IR translator.
//
//===----------------------------------------------------------------------===//

#include "ir/BFloat.h"
#include "ir/Expand.h"
#include "ir/InlineAsm.h"
#include "ir/OddTypes.h"
#include "ir/Passes.h"
#include "support/host/Target.h"
#include "support/mir/BufferSupport.h"
#include "support/mir/ResourceIdentity.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {
class PreparePass final : public FunctionPass {
public:
  static char ID;

  explicit PreparePass(const Settings &Asked)
      : FunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel IR preparation"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addPreserved<StackProtector>();
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;

private:
  const Settings &Asked;
};
} // namespace

/// Reports \p Call as an error and erases it, so that later passes go on.
static void refuse(CallInst &Call, const Twine &Message) {
  Call.getContext().diagnose(DiagnosticInfoUnsupported(
      *Call.getFunction(), Message, Call.getDebugLoc()));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}

/// Refuses \p Call and returns false if the chip cannot make it. The legalizer
/// checks again, but only here are the user's name and type still known.
static bool checkSupport(CallInst &Call, const AccessOp &Op,
                         const MCSubtargetInfo &STI) {
  auto Immediate = [&](OperandName Name) -> int64_t {
    const Use *Argument = findArgument(Call, Op, Name);
    return Argument ? cast<ConstantInt>(*Argument)->getSExtValue() : 0;
  };
  const Use *Data = findArgument(Call, Op, OperandName::data);
  Type *Written = Data ? Data->get()->getType() : Call.getType();

  BufferCall Summary{Op};
  Type *Ty = Written;
  if (auto *Pair = dyn_cast<StructType>(Ty);
      Pair && !Data && Pair->getNumElements() == 2 &&
      Pair->getElementType(1)->isIntegerTy(32)) {
    Summary.HasStatus = true;
    Ty = Pair->getElementType(0);
  }
  const DataLayout &DL = Call.getDataLayout();
  if (Op.Does == Action::LoadToLDS) {
    Summary.Bits = 8 * Immediate(OperandName::size);
  } else if (Ty->isSized() && !Ty->isAggregateType() && !Ty->isScalableTy()) {
    Summary.Bits = DL.getTypeSizeInBits(Ty);
    Summary.ElementBits = DL.getTypeSizeInBits(Ty->getScalarType());
  }
  Summary.IsBFloat = Ty->getScalarType()->isBFloatTy();
  Summary.IsResultUsed = !Call.use_empty();
  Summary.Aux = Immediate(OperandName::aux);
  Summary.Offset = Immediate(OperandName::offset);

  const std::string Reason = Summary.whyUnsupported(Processor(STI));
  if (Reason.empty())
    return true;
  refuse(Call, unsupportedMessage(Call.getCalledFunction()->getName(),
                                  Op.Does == Action::LoadToLDS
                                      ? "i" + utostr(Summary.Bits)
                                      : to_string(*Written),
                                  STI, Reason));
  return false;
}

/// Naming turns a call into its twin on a pointer. This one's twin takes only
/// floats, and LLVM would declare it for others without its immediates.
static bool hasPointerTwin(const IntrinsicInst &Call) {
  return Call.getIntrinsicID() != Intrinsic::amdgcn_raw_buffer_load_format ||
         Call.getType()->isFPOrFPVectorTy();
}

/// LLVM's combiner would join the two, and then divide as by a variable.
static bool deriveRemainder(Instruction &Remainder) {
  const bool IsSigned = Remainder.getOpcode() == Instruction::SRem;
  if ((!IsSigned && Remainder.getOpcode() != Instruction::URem) ||
      !isa<Constant>(Remainder.getOperand(1)) ||
      isa<Constant>(Remainder.getOperand(0)))
    return false;
  Value *Dividend = Remainder.getOperand(0), *Divisor = Remainder.getOperand(1);
  const auto Divide = IsSigned ? Instruction::SDiv : Instruction::UDiv;
  if (none_of(Dividend->users(), [&](const User *U) {
        const auto *Other = dyn_cast<BinaryOperator>(U);
        return Other && Other->getOpcode() == Divide &&
               Other->getOperand(1) == Divisor &&
               Other->getParent() == Remainder.getParent();
      }))
    return false;
  IRBuilder<> B(&Remainder);
  Remainder.replaceAllUsesWith(B.CreateSub(
      Dividend,
      B.CreateMul(B.CreateBinOp(Divide, Dividend, Divisor), Divisor)));
  Remainder.eraseFromParent();
  return true;
}

/// On these chips a permute reaches half of a wave64. LLVM crashes on the way
/// to the other half, or takes the wrong one.
static bool refuseShuffle(IntrinsicInst &Call, const MCSubtargetInfo &STI) {
  const Processor CPU(STI);
  if (!CPU.has(Feature::Gfx10Insts) || CPU.has(Feature::Gfx12Insts) ||
      CPU.has(Feature::Wave32))
    return false;
  refuse(Call,
         unsupportedMessage(Call.getCalledFunction()->getName(),
                            to_string(*Call.getType()), STI,
                            "a permute reaches only half of a wave64 here"));
  return true;
}

/// A misspelt intrinsic, or one of another LLVM, would crash the legalizer.
static bool refuseUnknownIntrinsic(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || Call->getIntrinsicID())
    return false;
  refuse(*Call,
         "LLVM 22 has no intrinsic " + Call->getCalledFunction()->getName());
  return true;
}

bool PreparePass::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (!TM.getTargetTriple().isAMDGCN())
    return false;

  const MCSubtargetInfo &STI = *TM.getSubtargetImpl(F);
  bool Changed = false;
  // Each may leave work for those after it.
  auto Run = [&](Workaround W, function_ref<bool()> Step) {
    if (!Asked.has(W) || !Step())
      return false;
    Asked.endStep(F, W);
    return Changed = true;
  };
  Run(Workaround::AsmOperands, [&] { return simplifyInlineAsm(F, TM); });
  Run(Workaround::IntrinsicForms, [&] { return normalizeIntrinsics(F, STI); });
  ResourceNamer Resources;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // wavesel-prestructurize leaves these, and lane masks merge better without.
    if (isa<FreezeInst>(I) && isa<ConstantInt>(I.getOperand(0))) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
      Changed = true;
      continue;
    }
    if (refuseUnknownIntrinsic(I) ||
        (Asked.has(Workaround::ConstantRemainder) && deriveRemainder(I))) {
      Changed = true;
      continue;
    }
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getIntrinsicID() == Intrinsic::amdgcn_wave_shuffle &&
        refuseShuffle(*Call, STI)) {
      Changed = true;
      continue;
    }
    const AccessOp *Op =
        Call ? findAccessOp(0, Call->getIntrinsicID()) : nullptr;
    if (!Op || Op->On == Unit::VectorPointerUnit)
      continue;
    Changed = true;
    if (!checkSupport(*Call, *Op, STI))
      Resources = {};
    else if (hasPointerTwin(*Call))
      Resources.name(*Call, *Op);
  }
  Asked.endStep(F, getPassName());
  auto Scalarize = [&] { return scalarizeOddVectors(F, Asked); };
  Run(Workaround::MissingExpansions, [&] { return expandOperations(F); });
  Run(Workaround::MissingExpansions, [&] { return expandEnvironment(F, STI); });
  Run(Workaround::OddVectors,
      [&] { return Asked.has(Tuning::WideCopies) && copyArraysAsVectors(F); });
  Run(Workaround::OddVectors, [&] { return splitOddAggregates(F, Asked); });
  Run(Workaround::OddVectors, Scalarize);
  Run(Workaround::BFloatOperations,
      [&] { return lowerBFloat(F, convertsBFloats(Processor(STI))); });
  if (Run(Workaround::OddIntegers, [&] { return splitOddIntegers(F, Asked); }))
    Run(Workaround::OddVectors, Scalarize);
  return Changed;
}

char PreparePass::ID = 0;

Pass *wavesel::createPreparePass(const Settings &Asked) {
  return new PreparePass(Asked);
}

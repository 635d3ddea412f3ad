//===- Translator.cpp - LLVM's IR translator, given more ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Some calls have a right form in machine IR but none in IR that the translator
// accepts. They are disguised while it runs, and the IR is restored afterwards.
//
//===----------------------------------------------------------------------===//

#include "ir/BFloat.h"
#include "ir/LocalAnalyses.h"
#include "ir/Passes.h"
#include "ir/Signatures.h"
#include "support/mir/Access.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

namespace {
class Translator final : public IRTranslator {
public:
  Translator(const Settings &Asked, CodeGenOptLevel Level)
      : IRTranslator(Level), Asked(Asked) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  void disguiseBFloats(Instruction &I);
  void disguiseRounding(FPTruncInst &I);
  void disguiseCallee(CallInst &Call);
  void disguiseTailCalls(ArrayRef<CallInst *> Calls, const TargetMachine &TM);
  CallInst &reserveDescriptor(CallInst &Call);
  void restoreCallees(MachineFunction &MF);

  const Settings &Asked;
  /// Run in reverse, these restore the IR.
  SmallVector<std::function<void()>> Undo;
  SmallPtrSet<const GlobalValue *, 2> StandIns;
};
} // namespace

static void eraseWithDeclaration(CallInst &Call) {
  Function *Declaration = Call.getCalledFunction();
  Call.eraseFromParent();
  if (Declaration->use_empty())
    Declaration->eraseFromParent();
}

/// The translator refuses bfloat, which machine IR cannot tell from half. What
/// is left of it here names its format otherwise: by its intrinsic, or by a
/// tag.
void Translator::disguiseBFloats(Instruction &I) {
  auto AsIntegers = [&](const Value *V) {
    return V->getType()->getWithNewType(Type::getInt16Ty(I.getContext()));
  };
  for (Use &Operand : I.operands()) {
    if (!isBFloat(Operand))
      continue;
    auto *Cast =
        new BitCastInst(Operand, AsIntegers(Operand), "", I.getIterator());
    Operand = Cast;
    Undo.push_back([Cast] {
      Cast->getSingleUndroppableUse()->set(Cast->getOperand(0));
      Cast->eraseFromParent();
    });
  }
  if (!isBFloat(&I))
    return;
  Type *Ty = I.getType();
  auto *Cast = new BitCastInst(PoisonValue::get(AsIntegers(&I)), Ty, "",
                               std::next(I.getIterator()));
  I.replaceAllUsesWith(Cast);
  I.mutateType(AsIntegers(&I));
  Cast->setOperand(0, &I);
  Undo.push_back([&I, Cast, Ty] {
    I.mutateType(Ty);
    Cast->replaceAllUsesWith(&I);
    Cast->eraseFromParent();
  });
}

void Translator::disguiseRounding(FPTruncInst &I) {
  IRBuilder<> B(&I);
  LLVMContext &Context = I.getContext();
  Value *Source = I.getOperand(0);
  CallInst *Call = B.CreateIntrinsic(
      I.getType()->getWithNewType(B.getHalfTy()), Intrinsic::fptrunc_round,
      {Source, MetadataAsValue::get(
                   Context,
                   MDString::get(Context, *convertRoundingModeToStr(
                                              RoundingMode(BFloatRounding))))});
  auto *Cast = cast<Instruction>(B.CreateBitCast(Call, I.getType()));
  I.replaceAllUsesWith(Cast);
  I.removeFromParent();
  Undo.push_back([&I, Call, Cast] {
    I.insertBefore(Call->getIterator());
    Cast->replaceAllUsesWith(&I);
    Cast->eraseFromParent();
    eraseWithDeclaration(*Call);
  });
}

/// Calls a stand-in, and passes the real callee to a fake use just before.
void Translator::disguiseCallee(CallInst &Call) {
  Value *Callee = Call.getCalledOperand();
  Function *StandIn = Function::Create(
      Call.getFunctionType(), GlobalValue::ExternalLinkage,
      Callee->getType()->getPointerAddressSpace(), "", Call.getModule());
  StandIn->setCallingConv(Call.getCallingConv());
  StandIns.insert(StandIn);
  CallInst *Carrier =
      IRBuilder<>(&Call).CreateIntrinsic(Intrinsic::fake_use, {}, Callee);
  Call.setCalledOperand(StandIn);
  Undo.push_back([&Call, Callee, StandIn, Carrier] {
    Call.setCalledOperand(Callee);
    StandIn->eraseFromParent();
    eraseWithDeclaration(*Carrier);
  });
}

/// LLVM makes no indirect call a tail call, since it does not know here whether
/// all lanes go to one place.
void Translator::disguiseTailCalls(ArrayRef<CallInst *> Calls,
                                   const TargetMachine &TM) {
  Function &F = *Calls.front()->getFunction();
  LocalAnalyses Analyses(TM);
  const UniformityInfo &Uniform = Analyses.getResult<UniformityInfoAnalysis>(F);
  for (CallInst *Call : Calls) {
    if (!Uniform.isDivergentUse(Call->getCalledOperandUse())) {
      disguiseCallee(*Call);
    } else if (Call->isMustTailCall()) {
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F, "a musttail call needs a callee that is the same in all lanes",
          Call->getDebugLoc()));
      Call->setTailCallKind(CallInst::TCK_None);
    }
  }
}

void Translator::restoreCallees(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF) {
    MachineInstr *Carrier = nullptr;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isFakeUse())
        Carrier = &MI;
      for (MachineOperand &MO : MI.operands()) {
        if (!MO.isGlobal() || !StandIns.contains(MO.getGlobal()))
          continue;
        if (MI.isCall()) {
          MO.ChangeToImmediate(0);
          Carrier->eraseFromParent();
        } else {
          MO.ChangeToRegister(Carrier->getOperand(0).getReg(), /*isDef=*/false);
          MI.setDesc(MF.getSubtarget().getInstrInfo()->get(TargetOpcode::COPY));
        }
      }
    }
  }
}

/// Whether \p Call passes an argument in SGPRs beside the implicit ones.
static bool passesScalars(const CallInst &Call) {
  return !isa<IntrinsicInst>(Call) && !Call.isInlineAsm() &&
         is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold},
                      Call.getCallingConv()) &&
         any_of(seq(Call.arg_size()), [&](unsigned Index) {
           return Call.paramHasAttr(Index, Attribute::InReg);
         });
}

/// Without flat scratch, s[0:3] hold the stack's descriptor and a callee takes
/// its arguments from the SGPRs after them. LLVM's caller puts them there all
/// the same. A first argument takes their place, which is then not passed.
CallInst &Translator::reserveDescriptor(CallInst &Call) {
  LLVMContext &Context = Call.getContext();
  Type *Descriptor = FixedVectorType::get(Type::getInt32Ty(Context), 4);
  SmallVector<Value *> Arguments = {PoisonValue::get(Descriptor)};
  SmallVector<Type *> Parameters = {Descriptor};
  append_range(Arguments, Call.args());
  append_range(Parameters, Call.getFunctionType()->params());
  SmallVector<AttributeSet> Attributes = {
      AttributeSet().addAttribute(Context, Attribute::InReg)};
  for (unsigned Index : seq(Call.arg_size())) {
    AttributeSet Own = Call.getParamAttributes(Index);
    if (const Function *Callee = Call.getCalledFunction())
      Own = Own.addAttributes(Context,
                              Callee->getAttributes().getParamAttrs(Index));
    Attributes.push_back(Own);
  }
  CallInst *New =
      cloneCall(Call,
                FunctionType::get(Call.getType(), Parameters,
                                  Call.getFunctionType()->isVarArg()),
                Arguments,
                AttributeList::get(Context, Call.getAttributes().getFnAttrs(),
                                   Call.getRetAttributes(), Attributes));
  New->setTailCallKind(Call.getTailCallKind());
  Call.replaceAllUsesWith(New);
  Call.removeFromParent();
  Undo.push_back([&Call, New] {
    Call.insertBefore(New->getIterator());
    New->replaceAllUsesWith(&Call);
    New->eraseFromParent();
  });
  return *New;
}

/// Removes what the calls pass in the registers of the stack's descriptor.
static void keepDescriptor(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto IsPart = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isPhysical() &&
           TRI.isSubRegister(GCN::SGPR0_SGPR1_SGPR2_SGPR3, MO.getReg());
  };
  for (MachineBasicBlock &MBB : MF) {
    bool Reserves = false;
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
      if (MI.isCall())
        Reserves =
            MI.hasRegisterImplicitUseOperand(GCN::SGPR0_SGPR1_SGPR2_SGPR3);
      if (Reserves && MI.isCall()) {
        for (unsigned Index : reverse(seq(MI.getNumOperands())))
          if (IsPart(MI.getOperand(Index)) && MI.getOperand(Index).isUse())
            MI.removeOperand(Index);
      } else if (Reserves && MI.isCopy() && IsPart(MI.getOperand(0))) {
        MI.eraseFromParent();
      }
    }
  }
}

bool Translator::runOnMachineFunction(MachineFunction &MF) {
  dropLdsSizeRequest(MF.getFunction());
  SmallVector<Instruction *> OnBFloats;
  SmallVector<CallInst *> TailCalls;
  bool Reserves = false;
  for (Instruction &I : make_early_inc_range(instructions(MF.getFunction()))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call && Asked.has(Workaround::ScalarArguments) &&
        passesScalars(*Call) && !hasFlatScratch(Processor(MF.getSubtarget()))) {
      Call = &reserveDescriptor(*Call);
      Reserves = true;
    }
    if (Call && Call->isTailCall() && Call->isIndirectCall())
      TailCalls.push_back(Call);
    else if (isa<FPTruncInst>(I) && isBFloat(&I) &&
             Asked.has(Workaround::BFloatOperations))
      disguiseRounding(cast<FPTruncInst>(I));
    else if (isa<IntrinsicInst, AtomicRMWInst>(I) &&
             (isBFloat(&I) || any_of(I.operand_values(), isBFloat)) &&
             (!Call || Intrinsic::isTargetIntrinsic(Call->getIntrinsicID())))
      OnBFloats.push_back(&I);
  }
  if (!TailCalls.empty() && Asked.has(Workaround::IndirectTailCalls))
    disguiseTailCalls(TailCalls, MF.getTarget());
  if (Asked.has(Workaround::BFloatInstructions))
    for (Instruction *I : OnBFloats)
      disguiseBFloats(*I);

  const bool Changed = IRTranslator::runOnMachineFunction(MF);
  if (Reserves)
    keepDescriptor(MF);
  if (!StandIns.empty())
    restoreCallees(MF);
  StandIns.clear();
  while (!Undo.empty())
    Undo.pop_back_val()();
  return Changed;
}

Pass *wavesel::createTranslatorPass(const Settings &Asked,
                                    CodeGenOptLevel Level) {
  return new Translator(Asked, Level);
}

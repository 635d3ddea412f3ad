//===- Upgrade.cpp - wavesel-upgrade --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM has removed llvm.amdgcn.buffer.* and llvm.amdgcn.tbuffer.*, and takes
// their calls for calls of external functions. This rewrites them to the raw
// and struct intrinsics.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "ir/InlineAsm.h"
#include "ir/Names.h"
#include "ir/OddTypes.h"
#include "ir/Passes.h"
#include "ir/Signatures.h"
#include "support/host/Target.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {
class UpgradePass final : public ModulePass {
public:
  static char ID;

  explicit UpgradePass(const Settings &Asked) : ModulePass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel intrinsic upgrade"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;

private:
  const Settings &Asked;
};
} // namespace

/// The format operand for an old data format and numeric format.
static Expected<unsigned> formatOperand(uint64_t Data, uint64_t Numeric,
                                        const Processor &CPU) {
  if (Data > 15 || Numeric > 7)
    return createStringError("the format is out of range");
  if (CPU.Class < Chip::gfx101)
    return Data | Numeric << 4;

  // From gfx10 one number counts through the pairs that exist. For each data
  // format, these are the numeric formats that it has.
  constexpr uint8_t Fixed = 0x3f, Any = 0xbf, Wide = 0xb0, Float = 0x80;
  uint8_t Exists[16] = {0,     Fixed, Any,   Fixed, Wide, Any,  Any,  Any,
                        Fixed, Fixed, Fixed, Wide,  Any,  Wide, Wide, 0};
  if (CPU.has(Feature::Gfx11Insts)) {
    Exists[6] = Exists[7] = Float;
    Exists[8] = 0x33;
  }
  if (!(Exists[Data] >> Numeric & 1))
    return createStringError("the chip has no such format");
  unsigned Format = 1 + popcount(Exists[Data] & ((1u << Numeric) - 1));
  for (uint8_t Earlier : ArrayRef(Exists).take_front(Data))
    Format += popcount(Earlier);
  return Format;
}

/// Builds today's call for \p Call, whose name after "llvm.amdgcn." is \p Name.
/// The old arguments are the values, the resource, the index, an offset, for
/// tbuffer soffset, an immediate and two formats, and then [glc,] slc.
static Expected<Value *> upgrade(CallInst &Call, StringRef Name,
                                 const Processor &CPU) {
  const bool IsTyped = Name.starts_with("tbuffer.");
  const bool IsAtomic = Name.starts_with("buffer.atomic.");
  const unsigned NumValues =
      Name.contains(".cmpswap") ? 2 : IsAtomic || Name.contains(".store");
  const unsigned FirstConstant = NumValues + (IsTyped ? 4 : 3);
  if (Call.arg_size() != FirstConstant + (IsTyped ? 5 : IsAtomic ? 1 : 2))
    return createStringError("it has the wrong number of arguments");
  SmallVector<uint64_t, 5> Constants;
  for (Value *Argument : drop_begin(Call.args(), FirstConstant)) {
    const auto *Constant = dyn_cast<ConstantInt>(Argument);
    if (!Constant)
      return createStringError("an immediate argument is not a constant");
    Constants.push_back(Constant->getLimitedValue());
  }

  IRBuilder<> B(&Call);
  SmallVector<Value *, 8> Arguments(Call.arg_begin(),
                                    Call.arg_begin() + FirstConstant);
  if (Arguments[NumValues + 2]->getType() != B.getInt32Ty())
    return createStringError("its offset is not an i32");
  if (IsTyped) {
    Expected<unsigned> Format = formatOperand(Constants[1], Constants[2], CPU);
    if (!Format)
      return Format.takeError();
    Value *&Offset = Arguments[NumValues + 2];
    if (Constants[0])
      Offset = B.CreateAdd(Offset, B.getInt32(uint32_t(Constants[0])));
    Arguments.push_back(B.getInt32(*Format));
  } else {
    Arguments.push_back(B.getInt32(0));
  }
  const bool Slc = Constants.pop_back_val(),
             Glc = !IsAtomic && Constants.back();
  // gfx12's hints have no glc and slc, but a device scope and a non-temporal.
  Arguments.push_back(B.getInt32(CPU.has(Feature::Gfx12Insts)
                                     ? Glc << 4 | Slc << IsAtomic
                                     : Glc | Slc << 1));

  // A constant index of zero meant no index.
  const bool IsRaw = match(Arguments[NumValues + 1], PatternMatch::m_ZeroInt());
  if (IsRaw)
    Arguments.erase(Arguments.begin() + NumValues + 1);
  const Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(
      (Twine(IsRaw ? "llvm.amdgcn.raw." : "llvm.amdgcn.struct.") +
       (Name.starts_with("buffer.atomic.csub") ? "buffer.atomic.sub.clamp.u32"
                                               : Name))
          .str());

  // The oldest float add returned nothing.
  Type *ResultTy = IsAtomic ? Arguments.front()->getType() : Call.getType();
  const auto Parameters =
      to_vector(map_range(Arguments, [](Value *V) { return V->getType(); }));
  SmallVector<Type *, 2> Overloads;
  if (!ID || (ResultTy != Call.getType() && !Call.getType()->isVoidTy()) ||
      !Intrinsic::getIntrinsicSignature(
          ID, FunctionType::get(ResultTy, Parameters, false), Overloads))
    return createStringError("no intrinsic has had this name and type");
  return B.CreateIntrinsic(ID, Overloads, Arguments);
}

bool UpgradePass::runOnModule(Module &M) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  bool Changed = dropUnusableBodies(M, Asked);
  Changed |= Asked.has(Workaround::UnnamedFunctions) && nameUnnamedFunctions(M);
  for (Function &Old : make_early_inc_range(M)) {
    StringRef Name = Old.getName();
    if (Old.getIntrinsicID() || !Name.consume_front("llvm.amdgcn.") ||
        !(Name.starts_with("buffer.") || Name.starts_with("tbuffer.")))
      continue;

    for (User *U : make_early_inc_range(Old.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledOperand() != &Old)
        continue;
      const Function &F = *Call->getFunction();
      Expected<Value *> New =
          upgrade(*Call, Name, Processor(*TM.getSubtargetImpl(F)));
      const bool Succeeded = bool(New);
      if (!Succeeded)
        M.getContext().diagnose(DiagnosticInfoUnsupported(
            F,
            "cannot upgrade " + Old.getName() + " for " +
                processorName(*TM.getSubtargetImpl(F)) + ": " +
                toString(New.takeError()),
            Call->getDebugLoc()));
      if (!Call->use_empty())
        Call->replaceAllUsesWith(Succeeded ? *New
                                           : PoisonValue::get(Call->getType()));
      Call->eraseFromParent();
      Changed = true;
    }
    if (Old.use_empty())
      Old.eraseFromParent();
  }
  Changed |= Asked.has(Workaround::PrintedStrings) && padPrintedStrings(M);
  // The validator has no meaning for the removed intrinsics, or for a format.
  if (Changed && Asked.Observer)
    for (Function &F : M)
      Asked.Observer->watch(F);
  for (Function &F : M) {
    if (isLeftToDAG(F, Asked))
      continue;
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL &&
        Asked.has(Workaround::SpirKernel)) {
      F.setCallingConv(CallingConv::AMDGPU_KERNEL);
      Changed = true;
    }
    Changed |= Asked.has(Workaround::AsmGoto) && lowerAsmGotos(F);
    Asked.endStep(F, Workaround::AsmGoto);
    Changed |= Asked.has(Workaround::UnevenCast) && splitUnevenCasts(F);
    Asked.endStep(F, Workaround::UnevenCast);
    Changed |= Asked.has(Workaround::WideExponent) && narrowExponents(F);
    Asked.endStep(F, Workaround::WideExponent);
  }
  Changed |= Asked.has(Workaround::OddVectors) &&
             returnLongResultsInMemory(M, TM, Asked);
  Changed |= Asked.has(Workaround::NarrowFloatArguments) &&
             retypeArguments(M, TM, Asked);
  return Changed;
}

char UpgradePass::ID = 0;

Pass *wavesel::createUpgradePass(const Settings &Asked) {
  return new UpgradePass(Asked);
}

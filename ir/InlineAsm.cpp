//===- InlineAsm.cpp - Inline assembly in its plain forms -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/InlineAsm.h"
#include "ir/Parts.h"
#include "td/Tables.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

/// The text for the operand with a number and a modifier, which may be empty.
using Speller = function_ref<std::string(unsigned, StringRef)>;

static std::string reference(unsigned Number, StringRef Modifier) {
  return "${" + utostr(Number) + (Modifier.empty() ? "" : ":") +
         Modifier.str() + "}";
}

/// \p Text with each $N, ${N} and ${N:MODIFIER} spelled anew.
static std::string respell(StringRef Text, Speller Spell) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Rest = Text, Modifier;
    unsigned Number;
    const bool IsBraced = Rest.consume_front("${");
    if (!(IsBraced || Rest.consume_front("$")) ||
        Rest.consumeInteger(10, Number)) {
      const size_t Length = Text.starts_with("$$") ? 2 : 1;
      Result += Text.take_front(Length);
      Text = Text.drop_front(Length);
      continue;
    }
    if (IsBraced)
      std::tie(Modifier, Rest) = Rest.split('}');
    Result += Spell(Number, Modifier.ltrim(':'));
    Text = Rest;
  }
  return Result;
}

static SmallVector<Type *> resultTypes(const CallBase &Call) {
  if (Call.getType()->isVoidTy())
    return {};
  if (const auto *Several = dyn_cast<StructType>(Call.getType()))
    return to_vector(Several->elements());
  return {Call.getType()};
}

/// Builds a call like \p Old, and gives its results one by one.
static SmallVector<Value *>
buildAsm(IRBuilder<> &B, const CallBase &Old, StringRef Text,
         ArrayRef<std::string> Constraints, ArrayRef<Type *> Results,
         ArrayRef<Value *> Arguments, ArrayRef<AttributeSet> Attributes) {
  const auto &Asm = *cast<InlineAsm>(Old.getCalledOperand());
  Type *Ty = Results.empty()       ? B.getVoidTy()
             : Results.size() == 1 ? Results.front()
                                   : StructType::get(B.getContext(), Results);
  SmallVector<OperandBundleDef> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(
      InlineAsm::get(FunctionType::get(
                         Ty,
                         map_to_vector(Arguments, std::mem_fn(&Value::getType)),
                         /*isVarArg=*/false),
                     Text, join(Constraints, ","),
                     Asm.hasSideEffects() || isa<CallBrInst>(Old),
                     Asm.isAlignStack(), Asm.getDialect(), Asm.canThrow()),
      Arguments, Bundles);
  New->setAttributes(AttributeList::get(
      B.getContext(), Old.getAttributes().getFnAttrs(), {}, Attributes));
  New->copyMetadata(
      Old, {LLVMContext::MD_dbg, B.getContext().getMDKindID("srcloc")});
  if (Results.size() == 1)
    return {New};
  return map_to_vector(seq<unsigned>(Results.size()), [&](unsigned Index) {
    return B.CreateExtractValue(New, Index);
  });
}

static void replaceResults(CallBase &Old, ArrayRef<Value *> Results,
                           IRBuilder<> &B) {
  if (Old.getType()->isStructTy()) {
    Value *Whole = PoisonValue::get(Old.getType());
    for (auto [Index, Result] : enumerate(Results))
      Whole = B.CreateInsertValue(Whole, Result, Index);
    Old.replaceAllUsesWith(Whole);
  } else if (!Results.empty()) {
    Old.replaceAllUsesWith(Results.front());
  }
}

static SmallVector<std::string> constraintTexts(const CallBase &Call) {
  SmallVector<StringRef> Texts;
  cast<InlineAsm>(Call.getCalledOperand())
      ->getConstraintString()
      .split(Texts, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return SmallVector<std::string>(Texts.begin(), Texts.end());
}

//===----------------------------------------------------------------------===//
// asm goto
//===----------------------------------------------------------------------===//

static void lowerAsmGoto(CallBrInst &Goto) {
  SmallVector<std::string> Constraints = constraintTexts(Goto);
  erase_if(Constraints, [](StringRef Text) { return Text.starts_with("!"); });
  auto CountOf = [&](StringRef Prefix) -> unsigned {
    return count_if(Constraints,
                    [&](StringRef Text) { return Text.starts_with(Prefix); });
  };
  const unsigned Taken = CountOf("="),
                 FirstLabel = Constraints.size() - CountOf("~");
  Constraints.insert(Constraints.begin() + Taken, "=s");

  auto Label = [](unsigned Number) {
    return "${:private}goto${:uid}_" + utostr(Number);
  };
  std::string Text =
      respell(cast<InlineAsm>(Goto.getCalledOperand())->getAsmString(),
              [&](unsigned Number, StringRef Modifier) {
                return Number >= FirstLabel
                           ? Label(Number - FirstLabel + 1)
                           : reference(Number + (Number >= Taken), Modifier);
              });
  const unsigned Count = Goto.getNumSuccessors();
  for (unsigned Way : seq(Count))
    Text += formatv("\n{0}:\n\ts_mov_b32 {1}, {2}\n\ts_branch {3}", Label(Way),
                    reference(Taken, ""), Way, Label(Count));
  Text += "\n" + Label(Count) + ":";

  IRBuilder<> B(&Goto);
  SmallVector<Type *> Types = resultTypes(Goto);
  Types.push_back(B.getInt32Ty());
  SmallVector<Value *> Results = buildAsm(
      B, Goto, Text, Constraints, Types, SmallVector<Value *>(Goto.args()),
      map_to_vector(seq(Goto.arg_size()), [&](unsigned Index) {
        return Goto.getParamAttributes(Index);
      }));
  Value *Way = Results.pop_back_val();
  replaceResults(Goto, Results, B);
  SwitchInst *Switch = B.CreateSwitch(Way, Goto.getDefaultDest());
  for (unsigned Way : seq(1U, Count))
    Switch->addCase(B.getInt32(Way), Goto.getSuccessor(Way));
  Goto.eraseFromParent();
}

bool wavesel::lowerAsmGotos(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    if (auto *Goto = dyn_cast<CallBrInst>(BB.getTerminator());
        Goto && Goto->isInlineAsm()) {
      lowerAsmGoto(*Goto);
      Changed = true;
    }
  return Changed;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static bool isInlineInteger(const APInt &Bits) {
  return Bits.sge(-16) && Bits.sle(64);
}

/// Whether an instruction has a code for \p Bits as a number of \p Format.
static bool isInlineConstant(const APInt &Bits, const fltSemantics &Format,
                             const Processor &CPU) {
  auto Is = [&](APFloat Value) {
    bool Inexact;
    Value.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
    return Value.bitcastToAPInt() == Bits;
  };
  // The hardware has 1 / (2 * pi) one place low as a double and as a bfloat.
  const bool IsInverseTurn =
      Bits.getBitWidth() == 64        ? Bits == 0x3fc45f306dc9c882
      : &Format == &APFloat::BFloat() ? Bits == 0x3e22
                                      : Is(APFloat(0.5 * numbers::inv_pi));
  return isInlineInteger(Bits) ||
         (IsInverseTurn && CPU.has(Feature::Gfx8Insts)) ||
         any_of(ArrayRef({0.5, 1.0, 2.0, 4.0}), [&](double Value) {
           return Is(APFloat(Value)) || Is(APFloat(-Value));
         });
}

/// The immediate that \p V is under the constraint \p Code, if it meets that.
static std::optional<int64_t> asImmediate(Value *V, StringRef Code,
                                          const Processor &CPU) {
  Type *Element = V->getType()->getScalarType();
  if (auto *Pair = dyn_cast<Constant>(V);
      Pair && V->getType()->isVectorTy() &&
      V->getType()->getPrimitiveSizeInBits() == 32 &&
      Element->getPrimitiveSizeInBits() == 16)
    V = Pair->getSplatValue();
  APInt Bits;
  if (const auto *Integer = dyn_cast_or_null<ConstantInt>(V))
    Bits = Integer->getValue();
  else if (const auto *Float = dyn_cast_or_null<ConstantFP>(V))
    Bits = Float->getValueAPF().bitcastToAPInt();
  else if (isa_and_present<ConstantPointerNull>(V))
    Bits = APInt(64, 0);
  else
    return std::nullopt;
  if (!Bits.isSignedIntN(64))
    return std::nullopt;
  if (Code == "i" || Code == "n" || Code == "X")
    return Bits.getBitWidth() == 1 ? Bits.getZExtValue() : Bits.getSExtValue();

  const unsigned Width = Bits.getBitWidth();
  auto IsInline = [&](const APInt &Part) {
    const unsigned Size = Part.getBitWidth();
    if (Size != 16 && Size != 32 && Size != 64)
      return isInlineInteger(Part);
    return isInlineConstant(Part,
                            Size == Width && Element->isFloatingPointTy()
                                ? Element->getFltSemantics()
                                : getFltSemanticForLLT(LLT::scalar(Size)),
                            CPU);
  };
  const bool Meets = Code == "I"   ? isInlineInteger(Bits)
                     : Code == "J" ? Bits.isSignedIntN(16)
                     : Code == "A" ? IsInline(Bits)
                     : Code == "B" ? Bits.isSignedIntN(32)
                     : Code == "C" ? Bits.isIntN(32) || isInlineInteger(Bits)
                     : Code == "DA"
                         ? (Width == 64 ? IsInline(Bits.trunc(32)) &&
                                              IsInline(Bits.extractBits(32, 32))
                                        : IsInline(Bits))
                         : Code == "DB";
  if (!Meets)
    return std::nullopt;
  return isInlineInteger(Bits) ? Bits.getSExtValue()
                               : Bits.zextOrTrunc(64).getZExtValue();
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

namespace {
/// Rewrites one call.
class Simplifier {
public:
  Simplifier(CallInst &Call, const TargetMachine &TM)
      : Call(Call), TM(TM), STI(*TM.getSubtargetImpl(*Call.getFunction())),
        DL(Call.getDataLayout()), CPU(STI), B(&Call) {}

  Error run();

private:
  /// How a value travels in a register.
  struct Carrier {
    Type *Ty;
    bool IsLaneMask = false;
  };

  bool namesRegisters(StringRef Code) const {
    return is_contained(
        {TargetLowering::C_Register, TargetLowering::C_RegisterClass},
        STI.getTargetLowering()->getConstraintType(Code));
  }
  Expected<Carrier> carrierOf(Type *Ty, StringRef Code);
  Value *toBits(Value *V);
  Value *pack(Value *V, const Carrier &In);
  Value *unpack(Value *V, const Carrier &In, Type *Ty);
  std::optional<std::string> symbolText(Value *V);
  Error addInput(const TargetLowering::AsmOperandInfo &Info);

  CallInst &Call;
  const TargetMachine &TM;
  const TargetSubtargetInfo &STI;
  const DataLayout &DL;
  const Processor CPU;
  IRBuilder<> B;
  SmallVector<std::string> Constraints;
  SmallVector<Value *> Arguments;
  SmallVector<Carrier> Outputs;
  /// The text of each operand that is the address of a symbol, or SCC.
  SmallDenseMap<unsigned, std::string> Symbols;
  /// What sets SCC, if that is an input.
  std::string Prologue;
};
} // namespace

Expected<Simplifier::Carrier> Simplifier::carrierOf(Type *Ty, StringRef Code) {
  const unsigned Lanes = CPU.waveSize();
  if (Ty->isIntegerTy(1) &&
      (Code == "s" || Code.starts_with("{vcc") || Code.starts_with("{exec")))
    return Carrier{B.getIntNTy(Lanes), /*IsLaneMask=*/true};
  if (Code == "{scc}")
    return Carrier{Ty};
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  const unsigned Bits = DL.getTypeSizeInBits(Ty);
  // A value takes the next register that exists; one that is named has its own
  // size.
  for (unsigned Size : {Bits == 16 ? 16U : 32U, 32U, 64U, 96U, 128U, 160U, 192U,
                        224U, 256U, 288U, 320U, 352U, 384U, 512U, 1024U}) {
    if (Size < Bits)
      continue;
    Type *Own = B.getIntNTy(Size);
    if (Size > 64)
      Own = FixedVectorType::get(B.getInt32Ty(), Size / 32);
    const auto [Named, Class] =
        STI.getTargetLowering()->getRegForInlineAsmConstraint(&TRI, Code,
                                                              MVT::getVT(Own));
    if (!Class)
      continue;
    const unsigned Held = TRI.getRegSizeInBits(*Class);
    if (Held < Size)
      return Carrier{B.getIntNTy(Held)};
    // Before gfx8 no register has the type i16.
    return Carrier{Size == 16 && Held == 32 ? B.getInt32Ty() : Own};
  }
  return createStringError("no register of the constraint '" + Code +
                           "' holds a value of " + Twine(Bits) + " bits");
}

/// \p V as one integer, with the fields of an aggregate where memory has them.
Value *Simplifier::toBits(Value *V) {
  Type *Ty = V->getType(), *Whole = B.getIntNTy(DL.getTypeSizeInBits(Ty));
  if (Ty->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(Ty));
  if (!Ty->isAggregateType())
    return B.CreateBitCast(V, Whole);
  Value *Bits = Constant::getNullValue(Whole);
  for (unsigned Index : seq(countFields(Ty)))
    Bits = B.CreateOr(
        B.CreateShl(B.CreateZExt(toBits(B.CreateExtractValue(V, Index)), Whole),
                    8 * DL.getIndexedOffsetInType(
                            Ty, {B.getInt32(0), B.getInt32(Index)})),
        Bits);
  return Bits;
}

Value *Simplifier::pack(Value *V, const Carrier &In) {
  if (In.IsLaneMask)
    return B.CreateIntrinsic(In.Ty, Intrinsic::amdgcn_ballot, V);
  if (CastInst::isBitCastable(V->getType(), In.Ty))
    return B.CreateBitCast(V, In.Ty);
  return B.CreateBitCast(
      B.CreateZExtOrTrunc(toBits(V), B.getIntNTy(DL.getTypeSizeInBits(In.Ty))),
      In.Ty);
}

Value *Simplifier::unpack(Value *V, const Carrier &In, Type *Ty) {
  if (In.IsLaneMask)
    return B.CreateIntrinsic(Ty, Intrinsic::amdgcn_inverse_ballot, V);
  if (CastInst::isBitCastable(In.Ty, Ty))
    return B.CreateBitCast(V, Ty);
  const unsigned Bits = DL.getTypeSizeInBits(Ty);
  // What a named register is too small for is undefined.
  if (In.Ty->isIntegerTy(32) && Bits > 32)
    V = B.CreateInsertElement(FixedVectorType::get(In.Ty, divideCeil(Bits, 32)),
                              V, uint64_t(0));
  V = B.CreateZExtOrTrunc(toBits(V), B.getIntNTy(Bits));
  return Ty->isPtrOrPtrVectorTy()
             ? B.CreateIntToPtr(B.CreateBitCast(V, DL.getIntPtrType(Ty)), Ty)
             : B.CreateBitCast(V, Ty);
}

/// The assembler's expression for \p V, if it is a symbol plus a constant.
std::optional<std::string> Simplifier::symbolText(Value *V) {
  GlobalValue *Global;
  APInt Offset;
  if (!isa<Constant>(V) ||
      !IsConstantOffsetFromGlobal(cast<Constant>(V), Global, Offset, DL))
    return std::nullopt;
  std::string Plain, Escaped;
  raw_string_ostream OS(Plain);
  TM.getSymbol(Global)->print(OS, TM.getMCAsmInfo());
  if (!Offset.isZero())
    OS << (Offset.isNegative() ? "" : "+") << Offset;
  for (char C : Plain)
    Escaped.append(C == '$' ? 2 : 1, C);
  return Escaped;
}

Error Simplifier::addInput(const TargetLowering::AsmOperandInfo &Info) {
  Value *V = Info.CallOperandVal;
  auto Add = [&](Value *Argument, StringRef Constraint) {
    Arguments.push_back(Argument);
    Constraints.push_back(Constraint.str());
    return Error::success();
  };
  for (StringRef Code : Info.Codes) {
    if (const std::optional<int64_t> Immediate = asImmediate(V, Code, CPU))
      return Add(B.getInt64(*Immediate), "i");
    if (std::optional<std::string> Text =
            Code == "i" || Code == "X" ? symbolText(V) : std::nullopt) {
      Symbols[Constraints.size()] = *Text;
      return Add(B.getInt64(0), "i");
    }
  }
  for (StringRef Code : Info.Codes) {
    if (unsigned Tied; to_integer(Code, Tied))
      return Add(pack(V, Outputs[Tied]), Code);
    if (Code == "X")
      Code = "v";
    // No virtual register can be copied to SCC, so the text sets it.
    if (Code == "{scc}" && V->getType()->isIntegerTy()) {
      Prologue =
          "s_cmp_lg_u32 " + reference(Constraints.size(), "") + ", 0\n\t";
      Symbols[Constraints.size()] = "scc";
      return Add(B.CreateZExt(B.CreateIsNotNull(V), B.getInt32Ty()), "s");
    }
    if (!namesRegisters(Code))
      continue;
    Expected<Carrier> In = carrierOf(V->getType(), Code);
    if (!In)
      return In.takeError();
    return Add(pack(V, *In), (Code.size() == 2 ? "^" : "") + Code.str());
  }
  return createStringError("operand " + Twine(Constraints.size()) +
                           " does not meet the constraint '" +
                           join(Info.Codes, "") + "'");
}

Error Simplifier::run() {
  const TargetLowering &TLI = *STI.getTargetLowering();
  const SmallVector<std::string> Given = constraintTexts(Call);
  const SmallVector<Type *> Returned = resultTypes(Call);
  // For each output, its type and perhaps the place to store it.
  SmallVector<std::pair<Type *, Value *>> Targets;
  unsigned NumArguments = 0, NumReturned = 0;
  for (auto [Index, Parsed] : enumerate(
           cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints())) {
    TargetLowering::AsmOperandInfo Info(Parsed);
    if (Info.isMultipleAlternative)
      Info.selectAlternative(0);
    if (Info.hasArg())
      Info.CallOperandVal = Call.getArgOperand(NumArguments++);
    if (Info.Type == InlineAsm::isClobber) {
      Constraints.push_back(Given[Index]);
      continue;
    }
    auto Code =
        find_if(Info.Codes, [&](StringRef Own) { return namesRegisters(Own); });
    if (Code == Info.Codes.end())
      Code = find_if(Info.Codes, [&](StringRef Own) {
        return TLI.getConstraintType(Own) != TargetLowering::C_Memory;
      });
    if (Code == Info.Codes.end())
      return createStringError("AMDGPU has no memory operands, as '" +
                               Given[Index] + "' asks; pass the address");
    Type *Pointee =
        Info.isIndirect ? Call.getParamElementType(NumArguments - 1) : nullptr;
    if (Info.Type == InlineAsm::isInput) {
      if (Pointee)
        Info.CallOperandVal = B.CreateLoad(Pointee, Info.CallOperandVal);
      if (Error E = addInput(Info))
        return E;
      continue;
    }
    Type *Ty = Pointee ? Pointee : Returned[NumReturned++];
    Targets.push_back({Ty, Info.CallOperandVal});
    // An aggregate is stored as the integer that it fills.
    if (Pointee && Ty->isAggregateType())
      Ty = Targets.back().first = B.getIntNTy(DL.getTypeSizeInBits(Ty));
    if (Error E = carrierOf(Ty, *Code).moveInto(Outputs.emplace_back()))
      return E;
    Constraints.push_back((Info.isEarlyClobber ? "=&" : "=") +
                          std::string(Code->size() == 2 ? "^" : "") + *Code);
  }

  if (!Prologue.empty())
    Constraints.push_back("~{scc}");
  const SmallVector<Value *> Raw = buildAsm(
      B, Call,
      Prologue +
          respell(cast<InlineAsm>(Call.getCalledOperand())->getAsmString(),
                  [&](unsigned Number, StringRef Modifier) {
                    return Symbols.contains(Number)
                               ? Symbols[Number]
                               : reference(Number, Modifier);
                  }),
      Constraints, map_to_vector(Outputs, std::mem_fn(&Carrier::Ty)), Arguments,
      {});
  SmallVector<Value *> Results;
  for (auto [Value, In, Target] : zip(Raw, Outputs, Targets)) {
    Results.push_back(unpack(Value, In, Target.first));
    if (Target.second)
      B.CreateStore(Results.pop_back_val(), Target.second);
  }
  replaceResults(Call, Results, B);
  return Error::success();
}

bool wavesel::simplifyInlineAsm(Function &F, const TargetMachine &TM) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm())
      continue;
    if (Error E = Simplifier(*Call, TM).run()) {
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F, "invalid inline assembly: " + toString(std::move(E)),
          Call->getDebugLoc()));
      if (!Call->use_empty())
        Call->replaceAllUsesWith(PoisonValue::get(Call->getType()));
    }
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

//===- Interpreter.cpp - Executing a kernel's IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Interpreter.h"
#include "verify/interpret/Lanes.h"
#include "verify/interpret/Machine.h"
#include "verify/isa/Instruction.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;
using run::Dimensions, run::RunResult, run::RunStatus;
namespace layout = run::layout;

static constexpr unsigned StepsPerTurn = 1000;

Machine::Machine(const Function &Kernel, const Schedule &Order,
                 const run::Dispatch &D, run::AddressSpace &Regions)
    : Kernel(Kernel), DL(Kernel.getDataLayout()), Order(Order), D(D),
      Bytes(Regions, D.localBytes(), Stop) {}

const Datum &Machine::valueOf(const Constant &C) {
  const auto [Entry, IsNew] = Constants.try_emplace(&C);
  Datum &Own = Entry->second;
  if (!IsNew)
    return Own;
  Type *Ty = C.getType();
  Own = filled(Ty, DL, [&](unsigned Width) {
    return isa<PoisonValue>(C) ? poison(Width)
           : C.isNullValue()   ? known(Width, 0)
                               : Scalar(Width);
  });
  if (isa<UndefValue>(C) || C.isNullValue())
    return Own;
  if (const auto *Variable = dyn_cast<GlobalVariable>(&C)) {
    const uint64_t Address = place(*Variable);
    Own = {known(Own[0].getBitWidth(), Address)};
    if (Variable->hasInitializer() &&
        Variable->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      initialize(Address, *Variable->getInitializer());
  } else if (isa<ConstantExpr>(C)) {
    const auto In = map_to_vector(C.operand_values(), [&](const Value *V) {
      return &valueOf(*cast<Constant>(V));
    });
    Own =
        compute(cast<Operator>(C), In, {Kernel, DL, D.hardware(), Stop, Folds});
  } else if (Ty->isVectorTy() || Ty->isAggregateType()) {
    Own.clear();
    for (unsigned Index = 0;
         const Constant *Part = C.getAggregateElement(Index); ++Index)
      append_range(Own, valueOf(*Part));
  } else if (isa<ConstantInt, ConstantFP>(C)) {
    Own = {known(isa<ConstantInt>(C)
                     ? C.getUniqueInteger()
                     : cast<ConstantFP>(C).getValue().bitcastToAPInt())};
  } else {
    Stop.unknown();
  }
  return Own;
}

const Datum &Machine::valueOf(const Item &In, const Value *V) {
  static const Datum Nothing;
  if (const auto *Known = dyn_cast<Constant>(V))
    return valueOf(*Known);
  return isa<Instruction, Argument>(V) ? In.Slots[Order.Slots.at(V)] : Nothing;
}

/// What an intrinsic tells of the launch.
std::optional<uint64_t> Machine::launchValue(const Wave &W,
                                             const CallBase &Call) const {
  switch (const Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_workitem_id_x:
  case Intrinsic::amdgcn_workitem_id_y:
  case Intrinsic::amdgcn_workitem_id_z:
    return W.Items[Lane].Id[ID - Intrinsic::amdgcn_workitem_id_x];
  case Intrinsic::amdgcn_workgroup_id_x:
  case Intrinsic::amdgcn_workgroup_id_y:
  case Intrinsic::amdgcn_workgroup_id_z:
    return GroupId[ID - Intrinsic::amdgcn_workgroup_id_x];
  case Intrinsic::amdgcn_wavefrontsize:
    return W.Env.HW.WaveSize;
  case Intrinsic::amdgcn_dispatch_ptr:
    return layout::DispatchPacket;
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return layout::KernelArguments;
  case Intrinsic::amdgcn_implicitarg_ptr:
    return layout::KernelArguments +
           alignTo(D.kernel().Descriptor.kernarg_size, 8);
  case Intrinsic::read_register: {
    const auto *Node = cast<MDNode>(
        cast<MetadataAsValue>(Call.getArgOperand(0))->getMetadata());
    const Metadata *Name =
        Node->getNumOperands() ? Node->getOperand(0).get() : nullptr;
    if (isa_and_nonnull<MDString>(Name) &&
        is_contained({"exec", "exec_lo"}, cast<MDString>(Name)->getString()))
      return W.Active;
    return std::nullopt;
  }
  default:
    return std::nullopt;
  }
}

std::optional<Datum> Machine::callForEffect(Wave &W, const CallBase &Call,
                                            Operands In) {
  // An empty statement hides its operand from the optimizer.
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
      Assembly && Assembly->getAsmString().empty() &&
      Assembly->getConstraintString() == "=v,0" &&
      Call.getType() == Call.getArgOperand(0)->getType())
    return *In[0];
  // The field of s_setreg for bit 23 of MODE.
  switch (Call.getIntrinsicID()) {
  case Intrinsic::assume:
    if (!Stop.need(*In[0], "what it assumes"))
      Stop.fault("what it assumes is false");
    return Datum();
  case Intrinsic::trap:
    Stop.fault("it traps");
    return Datum();
  case Intrinsic::amdgcn_s_setreg:
    if (In[0]->front().One != RegisterField::OverflowBit)
      return std::nullopt;
    W.Env.ClampsOverflow = Stop.need(*In[1], "the mode") & 1;
    return Datum();
  case Intrinsic::amdgcn_s_barrier:
  case Intrinsic::amdgcn_wave_barrier:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_s_sleep:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::donothing:
    return Datum();
  default:
    return std::nullopt;
  }
}

static void keepRange(const std::optional<ConstantRange> &Range, Datum &Value) {
  for (Scalar &Own : Value)
    if (Range && isDefined(Own) && !Range->contains(Own.One))
      Own.setAllConflict();
}

/// A value outside its range is poison, as is one that nnan or ninf forbids.
static void keepPromises(const Instruction &I, Operands In, Datum &Result) {
  if (const MDNode *Range = I.getMetadata(LLVMContext::MD_range))
    keepRange(getConstantRangeFromMetadata(*Range), Result);
  if (const auto *Call = dyn_cast<CallBase>(&I))
    keepRange(Call->getRange(), Result);
  if (!isa<FPMathOperator>(I) || !(I.hasNoNaNs() || I.hasNoInfs()))
    return;
  auto Check = [&](const Type *Ty, const Datum &Value) {
    for (auto [Own, Into] : zip(Value, Result)) {
      if (!Ty->isFPOrFPVectorTy() || !isDefined(Own))
        continue;
      const APFloat Number(Ty->getScalarType()->getFltSemantics(), Own.One);
      if ((I.hasNoNaNs() && Number.isNaN()) ||
          (I.hasNoInfs() && Number.isInfinity()))
        Into.setAllConflict();
    }
  };
  Check(I.getType(), Result);
  if (!isa<SelectInst>(I))
    for (auto [Operand, Value] : zip(I.operand_values(), In))
      Check(Operand->getType(), *Value);
}

/// For the current lane.
Datum Machine::execute(Wave &W, const Instruction &I, Operands In) {
  if (std::optional<Datum> Loaded = access(W, I, In))
    return std::move(*Loaded);
  if (isa<FenceInst>(I))
    return {};
  const auto *Call = dyn_cast<CallBase>(&I);
  if (const auto Number = Call ? launchValue(W, *Call) : std::nullopt)
    return {known(DL.getTypeSizeInBits(I.getType()), *Number)};
  if (auto Given = Call ? callForEffect(W, *Call, In) : std::nullopt)
    return std::move(*Given);
  return Call ? computeCall(*Call, In, W.Env)
              : compute(cast<Operator>(I), In, W.Env);
}

void Machine::branch(Wave &W, const Instruction &I) {
  Item &Own = W.Items[Lane];
  if (isa<ReturnInst>(I)) {
    Own.Stop = Item::Ended;
    return;
  }
  if (!isa<BranchInst, SwitchInst>(I))
    return isa<UnreachableInst>(I) ? Stop.fault("it is reached")
                                   : Stop.unknown();
  const BasicBlock *To = I.getSuccessor(0);
  if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    const Datum &Choice = valueOf(Own, Switch->getCondition());
    Stop.need(Choice, "the condition");
    for (const auto &Case : Switch->cases())
      if (!Stop && Case.getCaseValue()->getValue() == Choice[0].One)
        To = Case.getCaseSuccessor();
  } else if (I.getNumSuccessors() == 2 &&
             !Stop.need(valueOf(Own, I.getOperand(0)), "the condition")) {
    To = I.getSuccessor(1);
  }
  SmallVector<std::pair<unsigned, Datum>> Moves;
  for (const PHINode &Phi : To->phis())
    if (!Phi.use_empty())
      Moves.emplace_back(
          Order.Slots.at(&Phi),
          valueOf(Own, Phi.getIncomingValueForBlock(I.getParent())));
  for (auto &[Slot, Value] : Moves)
    Own.Slots[Slot] = std::move(Value);
  Own.Stop = Order.stopOf(*I.getParent(), *To);
}

void Machine::step(Wave &W, const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto Inputs = Call ? Call->args() : I.operands();
  for (const Value *Operand : Inputs)
    valueOf(W.Items[Lane], Operand);
  std::optional<std::vector<Datum>> Shared;
  if (Call && !Stop)
    Shared = computeAcrossLanes(
        {*Call, W.Active,
         [&](unsigned Own, unsigned Number) -> const Datum & {
           return valueOf(W.Items[Own], I.getOperand(Number));
         },
         W.Env});
  if (Call && !Stop && !Shared)
    Shared = loadTransposed(W, *Call);
  SmallVector<const Datum *, 8> In;
  for (unsigned Own : W.activeLanes()) {
    if (Stop)
      return;
    Lane = Own;
    if (I.isTerminator()) {
      branch(W, I);
      continue;
    }
    In.clear();
    for (const Value *Operand : Inputs)
      In.push_back(&valueOf(W.Items[Lane], Operand));
    Datum Value = Shared ? std::move((*Shared)[Lane]) : execute(W, I, In);
    keepPromises(I, In, Value);
    if (!I.use_empty())
      W.Items[Lane].Slots[Order.Slots.at(&I)] = std::move(Value);
  }
}

void Machine::report(const Wave &W, const Instruction &I) {
  std::string Text;
  raw_string_ostream(Text) << I;
  Result.Message =
      formatv("{0}: '{1}' in work-group {2:$[,]}, wave {3}, lane {4}: ",
              Kernel.getName(), StringRef(Text).trim().split('\n').first,
              iterator_range(GroupId), W.Now.Wave, Lane);
}

/// Runs \p W until it ends, stops, passes a barrier, or has had its share.
void Machine::takeTurn(Wave &W) {
  for (unsigned Count = 0; Count != StepsPerTurn; ++Count) {
    if (!W.Next) {
      const unsigned First = *min_element(
          map_range(W.Items, [](const Item &Own) { return Own.Stop; }));
      if (First == Item::Ended)
        return;
      W.Active = 0;
      for (auto [Own, Waiting] : enumerate(W.Items))
        W.Active |= uint64_t(Waiting.Stop == First) << Own;
      W.Next = &*Order.Stops[First]->getFirstNonPHIIt();
    }
    const Instruction &I = *std::exchange(W.Next, W.Next->getNextNode());
    Lane = countr_zero(W.Active);
    if (Result.Counts.total() == D.maxSteps()) {
      Stop.because(RunStatus::StepLimit, "the run passed the limit of " +
                                             Twine(D.maxSteps()) + " steps");
    } else {
      ++(I.mayReadOrWriteMemory() ? Result.Counts.Memory
                                  : Result.Counts.Vector);
      step(W, I);
    }
    if (Stop)
      return report(W, I);
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    const Intrinsic::ID ID = Call ? Call->getIntrinsicID() : 0;
    W.Now.Fences += isa<FenceInst>(I) || ID == Intrinsic::amdgcn_wave_barrier ||
                    ID == Intrinsic::amdgcn_s_waitcnt;
    if (ID == Intrinsic::amdgcn_s_barrier) {
      ++W.Now.Barriers;
      return;
    }
  }
}

Wave Machine::startWave(unsigned Group, unsigned Number,
                        const Dimensions &Size) {
  const unsigned WaveSize = D.hardware().WaveSize, First = Number * WaveSize;
  Wave W{{}, {Group, Number, First}, {Kernel, DL, D.hardware(), Stop, Folds}};
  std::vector<Datum> Slots(Order.NumSlots);
  for (auto [A, P] : zip(Kernel.args(), D.kernel().Explicit)) {
    const uint64_t Address = layout::KernelArguments + P.Offset;
    Datum &Own = Slots[Order.Slots.at(&A)];
    Own = A.hasByRefAttr()
              ? Datum{known(DL.getTypeSizeInBits(A.getType()), Address)}
              : load({Address, Align(), W.Now}, A.getType());
    keepRange(A.getRange(), Own);
  }
  for (unsigned N :
       seq(First, std::min(First + WaveSize, Size[0] * Size[1] * Size[2])))
    W.Items.push_back(
        {{N % Size[0], N / Size[0] % Size[1], N / Size[0] / Size[1]},
         0,
         Slots});
  return W;
}

/// The waves take turns, so that one that spins on another's store gets to see
/// it.
void Machine::runGroup(unsigned Number) {
  const auto [Id, Size] = D.group(Number);
  GroupId = Id;
  std::vector<Wave> Waves;
  while (Waves.size() * D.hardware().WaveSize < Size[0] * Size[1] * Size[2])
    Waves.push_back(startWave(Number, Waves.size(), Size));
  while (!Stop) {
    // A barrier does not wait for waves that have ended.
    uint32_t Passed = UINT32_MAX;
    for (const Wave &W : Waves)
      if (!W.hasEnded())
        Passed = std::min(Passed, W.Now.Barriers);
    if (Passed == UINT32_MAX)
      break;
    for (Wave &W : Waves)
      if (W.Now.Barriers == Passed && !Stop)
        takeTurn(W);
  }
  Bytes.endGroup();
}

RunResult Machine::run() {
  for (uint32_t Number = 0; Number != D.countGroups() && !Stop; ++Number)
    runGroup(Number);
  if (!Stop) {
    Result.Message = (Kernel.getName() + ": ").str();
    Bytes.checkResults();
  }
  Result.Status = Stop.Status;
  Result.Message += Stop.Cause;
  return Result;
}

RunResult interpret::execute(Module &M, const run::Dispatch &D,
                             run::AddressSpace &Regions) {
  Function &Kernel = *M.getFunction(D.kernel().Name);
  Expected<Schedule> Order = Schedule::of(Kernel);
  if (!Order)
    return {RunStatus::Unsupported,
            D.kernel().Name + ": " + toString(Order.takeError())};
  return Machine(Kernel, *Order, D, Regions).run();
}

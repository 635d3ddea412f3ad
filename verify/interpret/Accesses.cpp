//===- Accesses.cpp - Instructions that reach memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Machine.h"
#include "verify/semantics/Shuffles.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

/// An array of LDS that has no size starts the dynamic LDS.
uint64_t Machine::place(const GlobalVariable &Variable) {
  const unsigned Space = Variable.getAddressSpace();
  const uint64_t Size =
      Variable.getValueType()->isSized()
          ? DL.getTypeAllocSize(Variable.getValueType()).getKnownMinValue()
          : 0;
  if (Space == AMDGPUAS::LOCAL_ADDRESS && !Size)
    return 0;
  if (Space != AMDGPUAS::LOCAL_ADDRESS && !Variable.hasInitializer())
    Stop.because(run::RunStatus::Unsupported,
                 "@" + Variable.getName() + " is defined elsewhere");
  return Bytes.allocate(Space, Size, "@" + Variable.getName());
}

void Machine::initialize(uint64_t Address, const Constant &C) {
  Type *Ty = C.getType();
  if (C.isNullValue() || Stop)
    return;
  if (!Ty->isAggregateType())
    return store({Address, Align(), {}, /*IsOrdered=*/true}, valueOf(C), Ty);
  auto *Fields = dyn_cast<StructType>(Ty);
  for (unsigned Index = 0; const Constant *Part = C.getAggregateElement(Index);
       ++Index)
    initialize(Address +
                   (Fields ? DL.getStructLayout(Fields)->getElementOffset(Index)
                           : Index * DL.getTypeAllocSize(Part->getType())),
               *Part);
}

uint64_t Machine::place(const AllocaInst &Variable) {
  if (!Variable.isStaticAlloca() ||
      Variable.getAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS) {
    Stop.unknown();
    return 0;
  }
  const auto [Entry, IsNew] = Allocas.try_emplace(&Variable);
  if (IsNew)
    Entry->second = Bytes.allocate(AMDGPUAS::PRIVATE_ADDRESS,
                                   Variable.getAllocationSize(DL)
                                       .value_or(TypeSize::getFixed(UINT64_MAX))
                                       .getKnownMinValue(),
                                   "an alloca");
  return Entry->second;
}

Access Machine::accessAt(const Wave &W, uint64_t Address, MaybeAlign Alignment,
                         bool IsOrdered) {
  Access A{Address, Alignment.valueOrOne(), W.Now, IsOrdered};
  A.When.Item += Lane;
  return A;
}

namespace {
struct Descriptor {
  Descriptor(const Scalar &Bits, Halt &Stop) {
    auto Field = [&](unsigned Low, unsigned Width) {
      return Stop.need({Bits.extractBits(Width, Low)}, "the descriptor");
    };
    Base = run::layout::canonical(Field(0, 48));
    HasStride = Field(48, 16);
    Bound = Field(64, 32);
  }

  uint64_t Base, Bound;
  bool HasStride;
};
} // namespace

Access Machine::accessOf(const Wave &W, const Value *Pointer, const Datum &Bits,
                         MaybeAlign Alignment, bool IsOrdered) {
  const unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (Space != AMDGPUAS::BUFFER_FAT_POINTER ||
      W.Env.HW.Gen == Generation::Gfx1250)
    return accessAt(W, Access::flatAddress(Bits, Space, Stop), Alignment,
                    IsOrdered);
  const Descriptor Buffer(Bits.front().extractBits(128, 32), Stop);
  Access A = accessAt(
      W, Buffer.Base + Stop.need({Bits.front().trunc(32)}, "the offset"),
      Alignment, IsOrdered);
  A.End = Buffer.HasStride ? 0 : Buffer.Base + Buffer.Bound;
  return A;
}

Datum Machine::load(const Access &A, Type *Ty) {
  return unpack(Bytes.load(A, DL.getTypeStoreSize(Ty)), Ty, DL);
}

void Machine::store(const Access &A, const Datum &Value, Type *Ty) {
  Bytes.store(A, pack(Value, Ty, DL).zext(DL.getTypeStoreSizeInBits(Ty)));
}

static std::optional<APInt> updatedInteger(AtomicRMWInst::BinOp Op,
                                           const APInt &Old, const APInt &By) {
  switch (Op) {
  case AtomicRMWInst::Add:
    return Old + By;
  case AtomicRMWInst::Sub:
    return Old - By;
  case AtomicRMWInst::And:
    return Old & By;
  case AtomicRMWInst::Nand:
    return ~(Old & By);
  case AtomicRMWInst::Or:
    return Old | By;
  case AtomicRMWInst::Xor:
    return Old ^ By;
  case AtomicRMWInst::Max:
    return APIntOps::smax(Old, By);
  case AtomicRMWInst::Min:
    return APIntOps::smin(Old, By);
  case AtomicRMWInst::UMax:
    return APIntOps::umax(Old, By);
  case AtomicRMWInst::UMin:
    return APIntOps::umin(Old, By);
  case AtomicRMWInst::UIncWrap:
    return Old.uge(By) ? APInt::getZero(Old.getBitWidth()) : Old + 1;
  case AtomicRMWInst::UDecWrap:
    return Old.isZero() || Old.ugt(By) ? By : Old - 1;
  case AtomicRMWInst::USubCond:
    return Old.uge(By) ? Old - By : Old;
  case AtomicRMWInst::USubSat:
    return Old.usub_sat(By);
  default:
    return std::nullopt;
  }
}

static std::optional<APFloat>
updatedFloat(AtomicRMWInst::BinOp Op, const APFloat &Old, const APFloat &By) {
  switch (Op) {
  case AtomicRMWInst::FAdd:
    return Old + By;
  case AtomicRMWInst::FSub:
    return Old - By;
  case AtomicRMWInst::FMax:
    return maxnum(Old, By);
  case AtomicRMWInst::FMin:
    return minnum(Old, By);
  case AtomicRMWInst::FMaximum:
    return maximum(Old, By);
  case AtomicRMWInst::FMinimum:
    return minimum(Old, By);
  default:
    return std::nullopt;
  }
}

Datum Machine::update(const Wave &W, Access A, AtomicRMWInst::BinOp Op,
                      const Datum &Operand, Type *Ty) {
  A.IsOrdered = true;
  Datum Old = load(A, Ty), New = Operand;
  for (auto [Own, Before] : zip(New, Old)) {
    if (Op == AtomicRMWInst::Xchg)
      break;
    if (!isDefined(Own) || !isDefined(Before))
      Own = poison(Own.getBitWidth());
    else if (const auto Integer = updatedInteger(Op, Before.One, Own.One))
      Own = known(*Integer);
    else if (const auto Float = updatedFloat(Op, W.Env.readFloat(Ty, Before),
                                             W.Env.readFloat(Ty, Own)))
      Own = W.Env.writeFloat(*Float);
    else
      Stop.unknown();
  }
  store(A, New, Ty);
  return Old;
}

void Machine::copyBytes(const Wave &W, const MemIntrinsic &Call, Operands In) {
  const uint64_t Size = Stop.need(*In[2], "the length");
  Access To = accessOf(W, Call.getRawDest(), *In[0], std::nullopt,
                       Call.isVolatile()),
         From = To;
  const auto *Copy = dyn_cast<MemTransferInst>(&Call);
  if (Copy)
    From = accessOf(W, Copy->getRawSource(), *In[1], std::nullopt,
                    Call.isVolatile());
  // The source may overlap the destination.
  const bool RunsBackward = To.Address > From.Address;
  for (uint64_t Count = 0; Count != Size && !Stop; ++Count) {
    Access Read = From, Write = To;
    for (Access *Own : {&Read, &Write})
      Own->Address += RunsBackward ? Size - 1 - Count : Count;
    Bytes.store(Write, Copy ? Bytes.load(Read, 1) : In[1]->front());
  }
}

static bool isMasked(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         is_contained({Intrinsic::masked_load, Intrinsic::masked_store,
                       Intrinsic::masked_gather, Intrinsic::masked_scatter},
                      Call->getIntrinsicID());
}

std::optional<Datum> Machine::accessMasked(const Wave &W, const CallBase &Call,
                                           Operands In) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const bool Stores =
      ID == Intrinsic::masked_store || ID == Intrinsic::masked_scatter;
  const unsigned Data = Stores ? 0 : 2;
  const Value *Pointer = Call.getArgOperand(Stores);
  Type *Ty = Call.getArgOperand(Data)->getType()->getScalarType();
  if (!DL.typeSizeEqualsStoreSize(Ty))
    return std::nullopt;
  const bool IsScattered = Pointer->getType()->isVectorTy();
  Datum Elements = *In[Data];
  for (auto [Index, Own] : enumerate(Elements)) {
    if (!Stop.need({(*In[Stores + 1])[Index]}, "the mask"))
      continue;
    const uint64_t Offset = IsScattered ? 0 : Index * DL.getTypeStoreSize(Ty);
    Access A = accessOf(
        W, Pointer, {(*In[Stores])[IsScattered ? Index : 0]},
        commonAlignment(Call.getParamAlign(Stores).valueOrOne(), Offset));
    A.Address += Offset;
    if (Stores)
      store(A, {Own}, Ty);
    else
      Own = load(A, Ty).front();
  }
  return Stores ? Datum() : Elements;
}

/// Raw accesses through a descriptor with no stride, which are wholly inside or
/// wholly outside its bounds under every reading.
std::optional<Datum> Machine::accessBuffer(const Wave &W, const CallBase &Call,
                                           Operands In) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if (W.Env.HW.Gen == Generation::Gfx1250)
    return std::nullopt;
  if (ID == Intrinsic::amdgcn_make_buffer_rsrc) {
    const Scalar Bits = In[3]
                            ->front()
                            .concat(In[2]->front().trunc(32))
                            .concat(In[1]->front())
                            .concat(In[0]->front().zextOrTrunc(48));
    // A fat pointer has its offset below the descriptor.
    if (Call.getType()->getPointerAddressSpace() ==
        AMDGPUAS::BUFFER_FAT_POINTER)
      return Datum{Bits.concat(known(32, 0))};
    if (DL.getTypeSizeInBits(Call.getType()) == 128)
      return Datum{Bits};
  }
  const bool Loads = ID == Intrinsic::amdgcn_raw_ptr_buffer_load,
             Stores = ID == Intrinsic::amdgcn_raw_ptr_buffer_store,
             AddsFloats = ID == Intrinsic::amdgcn_raw_ptr_buffer_atomic_fadd;
  if (!Loads && !Stores && !AddsFloats &&
      ID != Intrinsic::amdgcn_raw_ptr_buffer_atomic_add)
    return std::nullopt;
  Type *Ty = Loads ? Call.getType() : Call.getArgOperand(0)->getType();
  const Operands Place = In.drop_front(!Loads);
  const Descriptor Buffer(Place[0]->front(), Stop);
  const uint64_t Offset = Stop.need(*Place[1], "the offset"),
                 Whole = Offset + Stop.need(*Place[2], "the offset");
  if (Buffer.HasStride)
    return std::nullopt;
  if (Offset >= Buffer.Bound)
    return zeroed(Call.getType(), DL);
  Access A = accessAt(W, Buffer.Base + Whole);
  A.End = Buffer.Base + Buffer.Bound;
  if (Loads)
    return load(A, Ty);
  if (!Stores)
    return update(W, A, AddsFloats ? AtomicRMWInst::FAdd : AtomicRMWInst::Add,
                  *In[0], Ty);
  store(A, *In[0], Ty);
  return Datum();
}

std::optional<Datum> Machine::access(const Wave &W, const Instruction &I,
                                     Operands In) {
  auto At = [&](unsigned Number, MaybeAlign Alignment) {
    return accessOf(W, I.getOperand(Number), *In[Number], Alignment,
                    I.isAtomic() || I.isVolatile());
  };
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return load(At(0, Load->getAlign()), I.getType());
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    return Datum{known(DL.getTypeSizeInBits(I.getType()), place(*Variable))};
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return update(W, At(0, Update->getAlign()), Update->getOperation(), *In[1],
                  I.getType());
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Type *Ty = Swap->getNewValOperand()->getType();
    const Access A = At(0, Swap->getAlign());
    Datum Old = load(A, Ty);
    Stop.need(Old, "what it compares");
    Stop.need(*In[1], "what it compares");
    const bool IsEqual = Old[0].One == In[1]->front().One;
    if (IsEqual)
      store(A, *In[2], Ty);
    Old.push_back(known(1, IsEqual));
    return Old;
  }
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    store(At(1, Store->getAlign()), *In[0],
          Store->getValueOperand()->getType());
  else if (const auto *Copy = dyn_cast<MemIntrinsic>(&I);
           Copy && !isa<MemSetPatternInst>(I))
    copyBytes(W, *Copy, In);
  else if (isa<LifetimeIntrinsic>(I) && isDefined(In[0]->front()))
    Bytes.forget(At(0, std::nullopt));
  else if (!isa<LifetimeIntrinsic>(I))
    return !isa<CallBase>(I) ? std::nullopt
           : isMasked(I)     ? accessMasked(W, cast<CallBase>(I), In)
                             : accessBuffer(W, cast<CallBase>(I), In);
  return Datum();
}

std::optional<std::vector<Datum>>
Machine::loadTransposed(const Wave &W, const CallBase &Call) {
  const unsigned Bits =
      Call.getIntrinsicID() == Intrinsic::amdgcn_ds_read_tr16_b64  ? 16
      : Call.getIntrinsicID() == Intrinsic::amdgcn_ds_read_tr8_b64 ? 8
                                                                   : 0;
  if (!Bits || W.Active != maskTrailingOnes<uint64_t>(W.Env.HW.WaveSize))
    return std::nullopt;
  const Value *Pointer = Call.getArgOperand(0);
  SmallVector<APInt, 0> Zeros, Ones;
  for (unsigned Own : W.activeLanes()) {
    Lane = Own;
    const Scalar Row = Bytes.load(
        accessOf(W, Pointer, valueOf(W.Items[Own], Pointer), std::nullopt), 8);
    Zeros.push_back(Row.Zero);
    Ones.push_back(Row.One);
  }
  std::vector<Datum> Results;
  for (unsigned Own : W.activeLanes()) {
    Scalar Column;
    Column.Zero = transposedColumn(W.Env.HW, Zeros, Bits, Own);
    Column.One = transposedColumn(W.Env.HW, Ones, Bits, Own);
    Results.push_back(unpack(Column, Call.getType(), DL));
  }
  return Results;
}

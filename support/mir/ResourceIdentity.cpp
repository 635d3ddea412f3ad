//===- ResourceIdentity.cpp - Buffers in memory operands ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/ResourceIdentity.h"
#include "support/mir/Access.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavesel;

bool wavesel::hasKnownOffset(const AccessOp &Op) {
  // An index is scaled by a stride, and a format sets the size in memory.
  return !is_contained(Op.Operands, OperandName::vindex) &&
         !is_contained({Action::LoadFormat, Action::StoreFormat,
                        Action::LoadTyped, Action::StoreTyped},
                       Op.Does);
}

bool wavesel::isAccessAnchor(const Value *V) {
  const auto *GEP = dyn_cast_if_present<GetElementPtrInst>(V);
  return GEP && GEP->hasAllZeroIndices() && GEP->hasOneUse();
}

Use *wavesel::findArgument(CallInst &Call, const AccessOp &Op,
                           OperandName Name) {
  const OperandName *Found = find(Op.Operands, Name);
  if (Found == Op.Operands.end())
    return nullptr;
  return &Call.getArgOperandUse(Found - Op.Operands.begin() -
                                is_contained(Op.Operands, OperandName::dst));
}

static bool isResource(const Value *V) {
  return V->getType() ==
         PointerType::get(V->getContext(), AMDGPUAS::BUFFER_RESOURCE);
}

/// The resource of which \p Descriptor is a cast, if there is one.
static Value *castFrom(Value *Descriptor) {
  Value *Pointer = nullptr;
  return match(Descriptor, m_BitCast(m_PtrToInt(m_Value(Pointer)))) &&
                 isResource(Pointer)
             ? Pointer
             : nullptr;
}

Value *ResourceNamer::asPointer(Value *Descriptor, CallInst &User) {
  if (Value *Pointer = castFrom(Descriptor))
    return Pointer;
  Type *Ty = PointerType::get(User.getContext(), AMDGPUAS::BUFFER_RESOURCE);

  Value *&Known = Pointers[Descriptor];
  if (Known)
    return Known;
  auto *Def = dyn_cast<Instruction>(Descriptor);
  IRBuilder<NoFolder> B(User.getContext());
  B.SetInsertPoint(
      Def ? *Def->getInsertionPointAfterDef()
          : User.getFunction()->front().getFirstNonPHIOrDbgOrAlloca());
  return Known = B.CreateIntToPtr(B.CreateBitCast(Descriptor, B.getInt128Ty()),
                                  Ty, Descriptor->getName() + ".rsrc");
}

void ResourceNamer::name(CallInst &Call, const AccessOp &Op) {
  // It has no twin that takes a pointer, so nameScalarResources finds this one.
  if (Op.On == Unit::ScalarBufferUnit && !isa<Constant>(Call.getArgOperand(0)))
    asPointer(Call.getArgOperand(0), Call);
  // A load to LDS is named by its target.
  if (Op.On != Unit::VectorBufferUnit || Op.Does == Action::LoadToLDS)
    return;

  Use &Resource = *findArgument(Call, Op, OperandName::rsrc);
  Value *Pointer = Resource;
  const bool IsVector = Pointer->getType()->isVectorTy();
  if (IsVector)
    Pointer = asPointer(Pointer, Call);
  if (!hasKnownOffset(Op) ||
      !isa<ConstantInt>(*findArgument(Call, Op, OperandName::voffset)) ||
      !match(findArgument(Call, Op, OperandName::soffset)->get(), m_Zero())) {
    IRBuilder<NoFolder> B(&Call);
    const DataLayout &DL = Call.getDataLayout();
    Pointer = B.CreatePtrAdd(
        Pointer, Constant::getNullValue(DL.getIndexType(Pointer->getType())),
        Pointer->getName() + ".at");
  }
  Resource = Pointer;
  if (!IsVector)
    return;

  // "llvm.amdgcn.raw.X" has a twin "llvm.amdgcn.raw.ptr.X".
  std::string Name = Intrinsic::getBaseName(Op.IntrinsicID).str();
  Name.insert(Name.find('.', strlen("llvm.amdgcn.")), ".ptr");
  SmallVector<Type *, 2> Overloads;
  Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Overloads);
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Intrinsic::lookupIntrinsicID(Name), Overloads));
}

/// The resource that is a cast of \p Descriptor, if there is one.
static const Value *castTo(const Value *Descriptor) {
  if (isa<Constant>(Descriptor))
    return nullptr;
  for (const User *Bits : Descriptor->users())
    if (isa<BitCastInst>(Bits))
      for (const User *Pointer : Bits->users())
        if (isa<IntToPtrInst>(Pointer) && isResource(Pointer))
          return Pointer;
  return nullptr;
}

void wavesel::nameScalarResources(MachineFunction &MF) {
  constexpr Intrinsic::ID ID = Intrinsic::amdgcn_s_buffer_load;
  DenseMap<Value *, const Value *> Resources;
  for (MachineBasicBlock &MBB : MF) {
    const auto Loads = to_vector(make_pointer_range(make_filter_range(
        MBB, [](const MachineInstr &MI) { return intrinsicOf(MI) == ID; })));
    if (Loads.empty() || !MBB.getBasicBlock())
      continue;
    SmallVector<Value *> Descriptors;
    for (const Instruction &I : *MBB.getBasicBlock())
      if (Value *Descriptor; match(&I, m_Intrinsic<ID>(m_Value(Descriptor))))
        Descriptors.push_back(Descriptor);
    // Loads keep their order, but one that is dead may be gone.
    if (Descriptors.size() != Loads.size())
      continue;
    for (auto [Load, Descriptor] : zip(Loads, Descriptors)) {
      const auto [Known, IsNew] =
          Resources.try_emplace(Descriptor, castFrom(Descriptor));
      if (IsNew && !Known->second)
        Known->second = castTo(Descriptor);
      if (Known->second)
        Access::of(*Load)->memory().setValue(Known->second);
    }
  }
}

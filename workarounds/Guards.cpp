//===- Guards.cpp - LLVM's passes over IR, kept from what they get wrong --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Guards.h"
#include "support/mir/Division.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavesel;

namespace {
/// Hides from a pass what is known of some operands, for as long as it lives.
class Disguises {
public:
  /// An integer then seems to be any one of \p Bits, which it must fit.
  void hide(Use &Operand, unsigned Bits = 0, bool IsSigned = false);
  ~Disguises();

private:
  SmallVector<std::pair<WeakVH, WeakTrackingVH>> Made;
};
} // namespace

void Disguises::hide(Use &Operand, unsigned Bits, bool IsSigned) {
  IRBuilder<> B(cast<Instruction>(Operand.getUser()));
  Type *Ty = Operand->getType(),
       *Narrow = Bits ? Ty->getWithNewBitWidth(Bits) : Ty;
  Value *Opaque = B.CreateCall(
      InlineAsm::get(FunctionType::get(Narrow, Ty, false), "", "=v,v",
                     /*hasSideEffects=*/false),
      Operand.get());
  Made.emplace_back(Bits ? B.CreateIntCast(Opaque, Ty, IsSigned) : Opaque,
                    Operand.get());
  Operand = Made.back().first;
}

Disguises::~Disguises() {
  for (auto &[Disguise, Original] : Made) {
    auto *Last = cast_if_present<Instruction>(Disguise);
    if (!Last)
      continue;
    Last->replaceAllUsesWith(Original);
    auto *Opaque =
        isa<CastInst>(Last) ? cast<Instruction>(Last->getOperand(0)) : nullptr;
    Last->eraseFromParent();
    if (Opaque)
      Opaque->eraseFromParent();
  }
}

bool wavesel::guardDivisions(Function &F, function_ref<bool()> Run) {
  Disguises Hidden;
  for (Instruction &I : instructions(F))
    if (const std::optional<unsigned> Bits = safeWidthOf(I);
        Bits && *Bits <= std::min(I.getType()->getScalarSizeInBits(), 32U))
      Hidden.hide(I.getOperandUse(0), *Bits, isSignedDivision(I));
  return Run();
}

/// Whether \p V matters only where \p X is no infinity.
static bool isOnlyForFinite(const Instruction &V, const Value *X,
                            unsigned Depth = 3) {
  return Depth && all_of(V.uses(), [&](const Use &U) {
           const auto &Reader = *cast<Instruction>(U.getUser());
           CmpPredicate Is;
           Value *Tested;
           if (match(&Reader, m_Select(m_FCmp(Is, m_Value(Tested),
                                              m_SpecificFP(INFINITY)),
                                       m_Value(), m_Value())) &&
               (match(Tested, m_FAbs(m_Specific(X))) ||
                (Tested == X &&
                 cannotBeOrderedLessThanZero(X, V.getDataLayout()))))
             return U.getOperandNo() == (Is & CmpInst::FCMP_OEQ ? 2U : 1U);
           return isa<SelectInst, BinaryOperator>(Reader) &&
                  isOnlyForFinite(Reader, X, Depth - 1);
         });
}

bool wavesel::guardFractions(Function &F, function_ref<bool()> Run) {
  Disguises Hidden;
  for (Instruction &I : instructions(F)) {
    Value *X;
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call &&
        is_contained({Intrinsic::minnum, Intrinsic::minimumnum},
                     Call->getIntrinsicID()) &&
        match(I.getOperand(0), m_FSub(m_Value(X), m_Intrinsic<Intrinsic::floor>(
                                                      m_Deferred(X)))) &&
        !I.hasNoNaNs() && !isKnownNeverInfinity(X, F.getDataLayout()) &&
        !isOnlyForFinite(I, X))
      Hidden.hide(I.getOperandUse(1));
  }
  return Run();
}

bool wavesel::guardCastSelects(Function &F, function_ref<bool()> Run) {
  Disguises Hidden;
  for (Instruction &I : instructions(F))
    if (Value *Condition;
        match(&I, m_BitCast(m_Select(m_Value(Condition), m_Constant(),
                                     m_Constant()))) &&
        Condition->getType()->isVectorTy() &&
        I.getType()->getScalarSizeInBits() !=
            I.getOperand(0)->getType()->getScalarSizeInBits())
      Hidden.hide(I.getOperandUse(0));
  return Run();
}

bool wavesel::guardLaneIntrinsics(Function &F, function_ref<bool()> Run) {
  const auto Ballot = m_Intrinsic<Intrinsic::amdgcn_ballot>();
  return none_of(instructions(F),
                 [&](Instruction &I) {
                   return match(
                              &I,
                              m_Intrinsic<Intrinsic::amdgcn_set_inactive>()) ||
                          (match(&I, m_ICmp(Ballot, m_Zero())) &&
                           I.isUsedOutsideOfBlock(I.getParent()) &&
                           any_of(I.users(), [](const User *U) {
                             return isa<IntrinsicInst>(U);
                           }));
                 }) &&
         Run();
}

static bool isVolatileAtomic(const Instruction &I) {
  if (isa<AtomicRMWInst>(I))
    return I.isVolatile();
  // The top bit of a buffer access's last argument says so.
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         Call->getCalledFunction()->getName().contains(".buffer.atomic.") &&
         match(Call->getArgOperand(Call->arg_size() - 1), m_Negative());
}

bool wavesel::guardVolatileAtomics(Function &F, function_ref<bool()> Run) {
  return none_of(instructions(F), isVolatileAtomic) && Run();
}

bool wavesel::guardVolatileUpdates(Function &F, function_ref<bool()> Run) {
  Disguises Hidden;
  for (Instruction &I : instructions(F))
    if (isa<AtomicRMWInst>(I) && I.isVolatile() &&
        match(I.getOperand(1), m_CombineOr(m_ZeroInt(), m_AllOnes())))
      Hidden.hide(I.getOperandUse(1));
  return Run();
}

bool wavesel::guardSampleLoads(Function &F, function_ref<bool()> Run) {
  SmallPtrSet<const Value *, 2> Masks;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && is_contained({Intrinsic::amdgcn_image_load_2dmsaa,
                              Intrinsic::amdgcn_image_load_2darraymsaa},
                             Call->getIntrinsicID()))
      Masks.insert(Call->getArgOperand(0));
  return Masks.size() == 1 && Run();
}

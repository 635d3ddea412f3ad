//===- Meaning.cpp - What IR computes of vectors and aggregates -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Meaning.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

SmallVector<Type *> meaning::scalarTypesOf(Type *Ty) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return SmallVector<Type *>(Vector->getNumElements(), Ty->getScalarType());
  if (Ty->isIntOrPtrTy() || Ty->isFloatingPointTy())
    return {Ty};
  SmallVector<Type *> All;
  for (uint64_t Count = Ty->isArrayTy() ? Ty->getArrayNumElements()
                                        : Ty->isStructTy();
       Count--;)
    for (Type *Part : Ty->subtypes())
      append_range(All, scalarTypesOf(Part));
  return All;
}

Term meaning::undefined(unsigned Width) {
  return Term::variable("undef", Width);
}

Term meaning::unknown(const Twine &Name, unsigned Width,
                      ArrayRef<Term> Operands) {
  return Term::variable(
      "?" + Twine(Term::apply(Name, Width, Operands).node()->Id), Width);
}

bool meaning::isUnknown(const Term &Variable) {
  return Variable.node()->Name.starts_with('?');
}

Scalars meaning::recast(ArrayRef<Scalar> From, Type *Ty, const DataLayout &DL) {
  Scalars To;
  unsigned Used = 0;
  for (Type *Part : scalarTypesOf(Ty)) {
    Scalar &Own = To.emplace_back();
    for (unsigned Left = DL.getTypeSizeInBits(Part); Left;) {
      const Scalar Next = From.empty() ? Scalar{undefined(Left)} : From.front();
      const unsigned Taken = std::min(Left, Next.Bits.width() - Used);
      Own.Bits = concat(Next.Bits.extract(Used, Taken), Own.Bits);
      Own.Poison |= Next.Poison;
      Left -= Taken;
      Used = (Used + Taken) % Next.Bits.width();
      From = From.drop_front(!Used && !From.empty());
    }
  }
  return To;
}

bool meaning::isPure(const Instruction &I) {
  // No instruction traps, and the rounding mode is the default.
  if (isa<ConstrainedFPIntrinsic>(I))
    return true;
  // OpenCL marks every call convergent, so only the intrinsic itself tells.
  const auto *Call = dyn_cast<CallBase>(&I);
  return !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
         !I.isTerminator() && !isa<PHINode, AllocaInst>(I) &&
         (!Call || (isa<IntrinsicInst>(Call) &&
                    !Call->getCalledFunction()->isConvergent() &&
                    Call->getCalledFunction()->doesNotAccessMemory()));
}

bool meaning::isMove(const Instruction &I) {
  return isa<BitCastInst, PtrToIntInst, IntToPtrInst, ShuffleVectorInst,
             ExtractValueInst, InsertValueInst>(I) ||
         (isa<ExtractElementInst, InsertElementInst>(I) &&
          isa<Constant>(I.getOperand(I.getNumOperands() - 1)));
}

namespace {
class Evaluation {
public:
  Evaluation(const Operator &Op, ArrayRef<Scalars> S, const DataLayout &DL);

  Scalars run();

private:
  Scalars indexed(const Scalar &Index, const Scalar *Inserted);
  Scalars ofFields(ArrayRef<unsigned> Indices);
  Scalars address();
  std::optional<Scalars> acrossElements();
  Scalars elementwise();
  Scalars opaque();
  Scalar combine(unsigned Opcode, Intrinsic::ID ID, const Scalar &A,
                 const Scalar &B) const {
    Type *Element = Ty->getScalarType();
    Step Own{Opcode, ID, Element, {Element, Element}};
    Own.Flags = Each.Flags;
    return Own.apply({A, B}, DL);
  }
  Term zero() const {
    return APInt::getZero(DL.getTypeSizeInBits(Ty->getScalarType()));
  }

  const Operator &Op;
  ArrayRef<Scalars> S;
  const DataLayout &DL;
  Type *const Ty;
  const unsigned Count;
  Step Each;
};
} // namespace

/// What a constrained operation is in the default mode.
static void unconstrain(Step &Each) {
  switch (Each.ID) {
#define INSTRUCTION(Name, Arguments, Rounds, Own)                              \
  case Intrinsic::Own:                                                         \
    Each = {Instruction::Name};                                                \
    return;
#define FUNCTION(Name, Arguments, Rounds, Own)                                 \
  case Intrinsic::Own:                                                         \
    Each.ID = Intrinsic::Name == Intrinsic::fmuladd ? Intrinsic::fma           \
                                                    : Intrinsic::Name;         \
    return;
#include "llvm/IR/ConstrainedOps.def"
  default:
    return;
  }
}

Evaluation::Evaluation(const Operator &Op, ArrayRef<Scalars> S,
                       const DataLayout &DL)
    : Op(Op), S(S), DL(DL), Ty(Op.getType()), Count(scalarTypesOf(Ty).size()),
      Each{Op.getOpcode()} {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&Op))
    Each.ID = Call->getIntrinsicID();
  if (const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&Op)) {
    unconstrain(Each);
    this->S = S.take_front(Strict->getNonMetadataArgCount());
  }
  if (const auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Op))
    Each.Predicate = Compare->getPredicate();
  if (const auto *Compare = dyn_cast<CmpInst>(&Op))
    Each.Predicate = Compare->getPredicate();
  if (const auto *I = dyn_cast<Instruction>(&Op))
    Each.Flags = MachineInstr::copyFlagsFromInstruction(*I);
  for (unsigned Index : seq(this->S.size()))
    Each.From.push_back(Op.getOperand(Index)->getType()->getScalarType());
}

Scalars Evaluation::indexed(const Scalar &Index, const Scalar *Inserted) {
  const Term At = Index.Bits.zext(std::max(Index.Bits.width(), 32u));
  Scalars Own = Inserted ? S[0] : Scalars{S[0].front()};
  for (auto [Next, Element] : enumerate(S[0])) {
    const Term IsNext = eq(At, At.like(Next));
    const Scalar &From = Inserted ? *Inserted : Element;
    Scalar &To = Own[Inserted ? Next : 0];
    To = {ite(IsNext, From.Bits, To.Bits), ite(IsNext, From.Poison, To.Poison)};
  }
  for (Scalar &Element : Own)
    Element.Poison |= Index.Poison | uge(At, At.like(S[0].size()));
  return Own;
}

Scalars Evaluation::ofFields(ArrayRef<unsigned> Indices) {
  unsigned First = 0;
  Type *Whole = Op.getOperand(0)->getType();
  for (unsigned Index : Indices) {
    if (Whole->isArrayTy())
      First += Index * scalarTypesOf(Whole->getArrayElementType()).size();
    else
      for (Type *Earlier : Whole->subtypes().take_front(Index))
        First += scalarTypesOf(Earlier).size();
    Whole = ExtractValueInst::getIndexedType(Whole, Index);
  }
  if (S.size() == 1)
    return Scalars(ArrayRef(S[0]).slice(First, Count));
  Scalars Own = S[0];
  copy(S[1], Own.begin() + First);
  return Own;
}

Scalars Evaluation::address() {
  const auto &GEP = cast<GEPOperator>(Op);
  const unsigned Width = DL.getIndexTypeSizeInBits(Ty->getScalarType());
  Scalars All;
  for (unsigned Element : seq(Count)) {
    auto At = [&](const Scalars &Own) { return Own[Element % Own.size()]; };
    auto [Base, Poison] = At(S[0]);
    Term Offset = Term::constant(Width, 0);
    gep_type_iterator Level = gep_type_begin(GEP);
    for (const Scalar &Index : map_range(S.drop_front(), At)) {
      Poison |= Index.Poison;
      if (StructType *Fields = Level.getStructTypeOrNull())
        Offset =
            Offset + Offset.like(DL.getStructLayout(Fields)->getElementOffset(
                         Index.Bits.zextValue()));
      else
        Offset = Offset + Index.Bits.sextOrTrunc(Width) *
                              Offset.like(Level.getSequentialElementStride(DL));
      ++Level;
    }
    if (const unsigned Flags = GEP.getNoWrapFlags().getRaw();
        Flags && !Offset.isZero())
      Poison |= unknown("bounds " + Twine(Flags), 1, {Base, Offset});
    All.push_back({Base.insert(0, Base.trunc(Width) + Offset), Poison});
  }
  return All;
}

std::optional<Scalars> Evaluation::acrossElements() {
  auto Immediate = [&](unsigned Index) { return S[Index][0].Bits.zextValue(); };
  auto Tabulate = [&](function_ref<Scalar(unsigned)> Element) {
    return Scalars(map_range(seq(Count), Element));
  };
  switch (Each.ID) {
  case Intrinsic::stepvector:
    return Tabulate([&](unsigned At) { return Scalar{zero().like(At)}; });
  case Intrinsic::vector_reverse:
    return Scalars(reverse(S[0]));
  case Intrinsic::vector_extract:
    return Tabulate([&](unsigned At) { return S[0][Immediate(1) + At]; });
  case Intrinsic::vector_insert:
    return Tabulate([&](unsigned At) {
      return At - Immediate(2) < S[1].size() ? S[1][At - Immediate(2)]
                                             : S[0][At];
    });
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right:
    return Tabulate([&](unsigned At) {
      At += Each.ID == Intrinsic::vector_splice_left ? Immediate(2)
                                                     : Count - Immediate(2);
      return S[At / Count][At % Count];
    });
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd:
    // Which terms go to which element is open.
    return Tabulate([&](unsigned At) {
      Scalar Sum = S[0][At];
      for (; At < S[1].size(); At += Count)
        Sum = combine(Ty->isFPOrFPVectorTy() ? Instruction::FAdd
                                             : Instruction::Add,
                      0, Sum, S[1][At]);
      return Sum;
    });
  case Intrinsic::get_active_lane_mask:
    return Tabulate([&](unsigned At) {
      const Term Base = S[0][0].Bits.zext(S[0][0].Bits.width() + 32);
      return Scalar{ult(Base + Base.like(At), S[1][0].Bits.zext(Base.width())),
                    S[0][0].Poison | S[1][0].Poison};
    });
  case Intrinsic::experimental_cttz_elts: {
    Scalar Zeros{zero().like(S[0].size()), Term::boolean(Immediate(1))};
    for (size_t At : reverse(seq(S[0].size()))) {
      const Term IsZero = eq(S[0][At].Bits, S[0][At].Bits.like(0));
      Zeros = {ite(IsZero, Zeros.Bits, zero().like(At)),
               S[0][At].Poison | (IsZero & Zeros.Poison)};
    }
    return Scalars{Zeros};
  }
  case Intrinsic::experimental_get_vector_length: {
    if (Immediate(2))
      break;
    const Term Asked = S[0][0].Bits.zext(S[0][0].Bits.width() + 32);
    return Scalars{{ite(ult(Asked, Asked.like(Immediate(1))), Asked.trunc(32),
                        S[1][0].Bits),
                    S[0][0].Poison}};
  }
  case Intrinsic::experimental_vector_compress: {
    // From the last element on, each chosen one pushes the others up.
    Scalars Packed(Count, {zero()});
    Term Chosen = Term::constant(32, 0), Poison = Term::boolean(false);
    for (unsigned From : reverse(seq(Count))) {
      const Term Takes = S[1][From].Bits;
      for (unsigned To : reverse(seq(Count))) {
        const Scalar &Next = To ? Packed[To - 1] : S[0][From];
        Packed[To] = {ite(Takes, Next.Bits, Packed[To].Bits),
                      ite(Takes, Next.Poison, Packed[To].Poison)};
      }
      Chosen = Chosen + Takes.zext(32);
      Poison |= S[1][From].Poison;
    }
    return Tabulate([&](unsigned At) {
      const Term IsPacked = ult(Chosen.like(At), Chosen);
      return Scalar{ite(IsPacked, Packed[At].Bits, S[2][At].Bits),
                    Poison | ite(IsPacked, Packed[At].Poison, S[2][At].Poison)};
    });
  }
  case Intrinsic::experimental_vector_match:
    return Tabulate([&](unsigned At) {
      Scalar Found{Term::boolean(false), S[0][At].Poison | S[2][At].Poison};
      for (const Scalar &Other : S[1])
        Found = {Found.Bits | (S[2][At].Bits & eq(S[0][At].Bits, Other.Bits)),
                 Found.Poison | Other.Poison};
      return Found;
    });
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask:
    return Tabulate([&](unsigned At) {
      Term Gap = S[1][0].Bits - S[0][0].Bits;
      if (Each.ID == Intrinsic::loop_dependence_raw_mask)
        Gap = ite(slt(Gap, Gap.like(0)), Gap.like(0) - Gap, Gap);
      return Scalar{slt(Gap, Gap.like(1)) |
                        slt(Gap.like(At * Immediate(2)), Gap),
                    S[0][0].Poison | S[1][0].Poison};
    });
  default:
    break;
  }
  if (!Each.ID ||
      !Intrinsic::getBaseName(Each.ID).starts_with("llvm.vector.reduce."))
    return std::nullopt;
  const unsigned Opcode = getArithmeticReductionInstruction(Each.ID);
  const bool IsBinary = Instruction::isBinaryOp(Opcode);
  std::optional<Scalar> Total;
  for (const Scalars &Terms : S)
    for (const Scalar &Next : Terms)
      Total = !Total     ? Next
              : IsBinary ? combine(Opcode, 0, *Total, Next)
                         : combine(Instruction::Call,
                                   getMinMaxReductionIntrinsicOp(Each.ID),
                                   *Total, Next);
  return Scalars{*Total};
}

Scalars Evaluation::elementwise() {
  Scalars All;
  for (Type *Field : Ty->isStructTy() ? Ty->subtypes() : ArrayRef(Ty)) {
    Each.Ty = Field->getScalarType();
    for (unsigned At : seq(scalarTypesOf(Field).size()))
      All.push_back(Each.apply(
          map_to_vector(
              S, [&](const Scalars &Own) { return Own[At % Own.size()]; }),
          DL));
    ++Each.Field;
  }
  return All;
}

/// A function of all the bits of all the operands.
Scalars Evaluation::opaque() {
  Scalar Whole;
  SmallVector<Term> Inputs;
  for (const Scalars &Operand : S) {
    Term &Bits = Inputs.emplace_back();
    for (const Scalar &Part : Operand)
      Bits = concat(Part.Bits, Bits);
  }
  erase_if(Inputs, [](const Term &Bits) { return !Bits.isValid(); });
  unsigned Width = 0;
  for (Type *Part : scalarTypesOf(Ty))
    Width += DL.getTypeSizeInBits(Part);
  if (!Width)
    return {};
  const Function &Callee = *cast<CallInst>(Op).getCalledFunction();
  Whole.Bits =
      unknown(Callee.isTargetIntrinsic() ? Intrinsic::getBaseName(Each.ID)
                                         : Callee.getName(),
              Width, Inputs);
  return recast(Whole, Ty, DL);
}

Scalars Evaluation::run() {
  switch (Each.Opcode) {
  case Instruction::BitCast:
    return recast(S[0], Ty, DL);
  case Instruction::ExtractElement:
    return indexed(S[1][0], nullptr);
  case Instruction::InsertElement:
    return indexed(S[2][0], &S[1][0]);
  case Instruction::ExtractValue:
    return ofFields(cast<ExtractValueInst>(Op).getIndices());
  case Instruction::InsertValue:
    return ofFields(cast<InsertValueInst>(Op).getIndices());
  case Instruction::GetElementPtr:
    return address();
  case Instruction::ShuffleVector: {
    Scalars Own;
    const auto *I = dyn_cast<ShuffleVectorInst>(&Op);
    for (int At :
         I ? I->getShuffleMask() : cast<ConstantExpr>(Op).getShuffleMask())
      Own.push_back(At < 0 ? Scalar{zero(), Term::boolean(true)}
                           : S[At / S[0].size()][At % S[0].size()]);
    return Own;
  }
  case Instruction::Freeze:
  case Instruction::Select: {
    // These take aggregates too.
    Scalars Own;
    for (auto [At, Part] : enumerate(scalarTypesOf(Ty))) {
      Each.Ty = Part;
      Own.push_back(
          Each.apply(map_to_vector(S,
                                   [At = At](const Scalars &Operand) {
                                     return Operand[At % Operand.size()];
                                   }),
                     DL));
    }
    return Own;
  }
  case Instruction::Call:
    if (std::optional<Scalars> Own = acrossElements())
      return *Own;
    if ((Intrinsic::isTargetIntrinsic(Each.ID) &&
         !is_contained({Intrinsic::amdgcn_frexp_exp,
                        Intrinsic::amdgcn_frexp_mant, Intrinsic::amdgcn_rcp,
                        Intrinsic::amdgcn_rsq},
                       Each.ID)) ||
        any_of(S, std::mem_fn(&Scalars::empty)) ||
        !(isTriviallyScalarizable(Each.ID, /*TTI=*/nullptr) ||
          is_contained({Intrinsic::ptrmask, Intrinsic::clmul,
                        Intrinsic::arithmetic_fence, Intrinsic::sshl_sat,
                        Intrinsic::ushl_sat},
                       Each.ID) ||
          Intrinsic::getBaseName(Each.ID).contains(".fix") || Count == 1))
      return opaque();
    [[fallthrough]];
  default:
    return elementwise();
  }
}

Scalars meaning::evaluate(const Operator &Op, ArrayRef<Scalars> Operands,
                          const DataLayout &DL) {
  return Evaluation(Op, Operands, DL).run();
}

//===- Values.cpp - Validating a change of instructions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both functions have the same blocks. In each, they must have the same effects
// in the same order, on operands that are proved to agree. What an effect, a
// phi or an unchanged operation gives is a variable that both share, and is
// taken to be no poison.
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Claims.h"
#include "verify/rewrite/LongDivision.h"
#include "verify/rewrite/Routes.h"
#include "verify/rewrite/Valuation.h"
#include "verify/semantics/Quotient.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

namespace {
/// What an instruction that is not pure does, in one spelling.
struct Effect {
  std::string Name;
  SmallVector<Scalars> Operands;
};

/// The memory that a load, a store or one end of a copy touches.
struct Span {
  const Instruction &Of;
  unsigned Opcode;
  const Value *Pointer;
  Align Alignment;
};

class ValueComparison : Valuation {
public:
  ValueComparison(const Snapshot &Old, const Function &New, unsigned WaveSize,
                  std::chrono::milliseconds Timeout)
      : Valuation(Old, New, /*MayBePoison=*/false), WaveSize(WaveSize),
        Proofs(Timeout) {}

  Doubts run();

private:
  Effect effectOf(const Instruction &I, bool IsReplaced);

  bool refines(ArrayRef<Scalar> Before, ArrayRef<Scalar> After,
               const Twine &What, const Instruction &At, const Value *Became,
               ArrayRef<Type *> Formats = {});
  bool differs(const Twine &What, const Instruction &At, const Value *Became);
  bool bindArguments();
  void bindPhi(const PHINode &Phi);
  void admitQuotients(const Instruction &Division, Scalars &Before,
                      ArrayRef<Scalar> After);
  void admitDigits(const Instruction &Division, Scalar &Before,
                   const Scalar &After);
  void comparePure(const Instruction &I);
  bool matchPieces(const Span &Whole, unsigned First, unsigned End,
                   ArrayRef<const Instruction *> &Rest, Scalars &Memory);
  bool compareAccess(const Instruction &I, ArrayRef<const Instruction *> &Rest);
  bool compareCopy(const MemTransferInst &Copy,
                   ArrayRef<const Instruction *> &Rest);
  bool compareEffect(const Instruction &I, const Instruction &Own);
  bool compareBlock(const BasicBlock &BB);
  void compareEdge(const BasicBlock &From, const BasicBlock &To);

  const unsigned WaveSize;
  Claims Proofs;
  DenseSet<const Value *> Kept;
  /// A proved entry for each expansion that was accepted.
  Doubts Accepted;
};
} // namespace

bool ValueComparison::refines(ArrayRef<Scalar> Before, ArrayRef<Scalar> After,
                              const Twine &What, const Instruction &At,
                              const Value *Became, ArrayRef<Type *> Formats) {
  return all_of(seq(Before.size()), [&](size_t Index) {
    return Proofs.refines(Before[Index], After[Index], What, At, Became,
                          Formats.empty() ? nullptr : Formats[Index]);
  });
}

bool ValueComparison::differs(const Twine &What, const Instruction &At,
                              const Value *Became) {
  const auto *Call = dyn_cast<CallBase>(&At);
  if (Call && Call->isInlineAsm())
    Proofs.doubt(Verdict::Assumed,
                 "it rests on inline assembly, which is not modelled", &At);
  else
    Proofs.doubt(Verdict::Unsupported, "cannot rule out that " + What, &At,
                 Became);
  return false;
}

/// Whether a \p New holds the bits of an \p Old, with padding after an integer.
static bool holdsBitsOf(Type *New, Type *Old, const DataLayout &DL) {
  if (New == Old)
    return true;
  if (New->isAggregateType() || Old->isAggregateType())
    return equal(New->subtypes(), Old->subtypes(), [&](Type *A, Type *B) {
      return holdsBitsOf(A, B, DL) && B->getScalarSizeInBits() <= 64;
    });
  return New->isSized() && Old->isSized() &&
         (DL.getTypeSizeInBits(New) == DL.getTypeSizeInBits(Old) ||
          (Old->isIntegerTy() &&
           DL.getTypeSizeInBits(New) > DL.getTypeSizeInBits(Old)));
}

static bool passesSameBits(FunctionType *New, FunctionType *Old,
                           const DataLayout &DL) {
  return equal(New->subtypes(), Old->subtypes(),
               [&](Type *A, Type *B) { return holdsBitsOf(A, B, DL); });
}

static constexpr StringLiteral OtherConvention =
    "it rests on a calling convention that passes a value in another form";

bool ValueComparison::bindArguments() {
  if (!passesSameBits(New.getFunctionType(), Old.before().getFunctionType(),
                      DL)) {
    Proofs.doubt(Verdict::Assumed, OtherConvention, nullptr);
    return false;
  }
  for (auto [Before, After] : zip(Old.before().args(), New.args())) {
    const Scalars Own = recast(valueOf(&After), Before.getType(), DL);
    Known[&Before] = Own;
  }
  return true;
}

/// The old phi is what has replaced it. compareEdge() confirms that.
void ValueComparison::bindPhi(const PHINode &Phi) {
  const Value *Own = Old.replacementOf(&Phi);
  const Scalars Guess = Own && Own->getType() == Phi.getType()
                            ? valueOf(Own)
                            : fresh(Phi, Phi.getType());
  Known[&Phi] = Guess;
}

/// Whether each element of \p V is from 2^-126 to 2^126, unless it is zero or
/// not finite.
static bool isModerate(const Value &V) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    return Call->getIntrinsicID() == Intrinsic::sqrt;
  const auto *Cast = dyn_cast<CastInst>(&V);
  return Cast && (isa<SIToFPInst, UIToFPInst>(V)
                      ? Cast->getSrcTy()->getScalarSizeInBits() <= 126
                      : isa<FPExtInst>(V) &&
                            Cast->getSrcTy()->getScalarType()->isHalfTy());
}

/// What \p Division divides by the root of, if both may be approximate and
/// fuse.
static const Value *looseRadicand(const Instruction &Division) {
  const auto *Root = dyn_cast<IntrinsicInst>(Division.getOperand(1));
  if (!Root || Root->getIntrinsicID() != Intrinsic::sqrt ||
      !Root->getType()->isFloatTy())
    return nullptr;
  const FastMathFlags Both =
      Division.getFastMathFlags() & Root->getFastMathFlags();
  return Both.approxFunc() && Both.allowContract() ? Root->getArgOperand(0)
                                                   : nullptr;
}

/// Where a division may be inexact, lets the form that it has become stand for
/// its value.
void ValueComparison::admitQuotients(const Instruction &Division,
                                     Scalars &Before, ArrayRef<Scalar> After) {
  auto Admit = [&](Scalar &Own, const Scalar &Became,
                   const floats::LooseQuotient &Form) {
    if (!Form.Value.isSame(Became.Bits))
      return;
    Own.Bits = Form.Value;
    Accepted.emplace_back(Verdict::Proved, "", nullptr).Expansion = Form.Name;
  };
  if (const Value *Radicand = looseRadicand(Division))
    Admit(Before.front(), After.front(),
          floats::rootQuotient(Exactly,
                               valueOf(Division.getOperand(0)).front().Bits,
                               valueOf(Radicand).front().Bits));
  if (!Division.getType()->getScalarType()->isFloatTy() ||
      cast<FPMathOperator>(Division).getFPAccuracy() < floats::LooseError)
    return;
  const bool KeepsDenormals =
      New.getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE();
  const Value &Divisor = *Division.getOperand(1);
  for (const auto &[Own, Became, Above, Below] :
       zip(Before, After, valueOf(Division.getOperand(0)), valueOf(&Divisor)))
    for (const floats::LooseQuotient &Form :
         floats::looseQuotients(Exactly, Above.Bits, Below.Bits,
                                isModerate(Divisor), KeepsDenormals))
      Admit(Own, Became, Form);
}

void ValueComparison::admitDigits(const Instruction &Division, Scalar &Before,
                                  const Scalar &After) {
  // An unchanged extension is a variable by now, so it is computed again.
  const auto *Extension = dyn_cast<CastInst>(Division.getOperand(0));
  const bool IsShort =
      isa_and_present<ZExtInst, SExtInst>(Extension) &&
      Division.getType()->isIntegerTy(64) &&
      Proofs.isValid(isShortDividend(
          Division.getOpcode(), evaluate(*cast<Operator>(Extension),
                                         valueOf(Extension->getOperand(0)), DL)
                                    .front()
                                    .Bits));
  const Term Form = divideByDigits(
      Division.getOpcode(), valueOf(Division.getOperand(0)).front().Bits,
      valueOf(Division.getOperand(1)).front().Bits, IsShort, *New.getParent());
  if (!Form.isSame(After.Bits))
    return;
  Before.Bits = Form;
  Accepted.emplace_back(Verdict::Proved, "", nullptr).Expansion =
      "long-division";
}

/// Tests of one float depend on each other, so no variable stands for them.
static bool testsFloat(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() == Intrinsic::fabs
              : isa<FCmpInst>(I) && isa<Constant>(I.getOperand(1));
}

/// Whether \p Twin is the same offset as \p I, and stays in an argument's
/// object. No object crosses the end of its address space.
static bool isSameSafeOffset(const Instruction &I, const Instruction &Twin) {
  const auto *Before = dyn_cast<GetElementPtrInst>(&I),
             *After = dyn_cast<GetElementPtrInst>(&Twin);
  const auto *Base =
      After ? dyn_cast<Argument>(After->getPointerOperand()) : nullptr;
  if (!Before || !Base || !I.isSameOperationAs(&Twin) ||
      !addsNoPromise(I, Twin) ||
      After->getNoWrapFlags() !=
          (Before->getNoWrapFlags() | GEPNoWrapFlags::noUnsignedWrap()))
    return false;
  const DataLayout &DL = Twin.getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(Base->getType()), 0);
  return After->getNumIndices() == 1 &&
         After->getSourceElementType()->isIntegerTy(8) &&
         After->accumulateConstantOffset(DL, Offset) &&
         Offset.ult(Base->getDereferenceableBytes());
}

void ValueComparison::comparePure(const Instruction &I) {
  const Value *Own = Old.replacementOf(&I);
  const auto *Twin = dyn_cast_if_present<Instruction>(Old.kept(&I));
  if (Twin && !isMove(I) && !testsFloat(I) &&
      (isSameOperation(I, *Twin) || isSameSafeOffset(I, *Twin)) &&
      !Known.contains(Twin) &&
      (!isa<CallInst>(I) || Old.kept(cast<CallInst>(I).getCalledOperand()) ==
                                cast<CallInst>(Twin)->getCalledOperand())) {
    for (auto [Before, After] : zip(I.operand_values(), Twin->operand_values()))
      refines(valueOf(Before), valueOf(After), "an operand", I, Twin);
    const Scalars Shared = fresh(I, I.getType());
    Known[&I] = Shared;
    Known[Twin] = Shared;
    return;
  }
  Scalars Before = valueOf(&I);
  if (!Own || Own->getType() != I.getType() || (Twin && isMove(I)))
    return;
  Taken = {};
  const Scalars After = valueOf(Own);
  const FastMathFlags Allowed =
      isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();
  if ((Taken | Allowed) != Allowed && !isMove(I))
    differs("it takes a freedom that it was not given", I, Own);
  if (I.getOpcode() == Instruction::FDiv)
    admitQuotients(I, Before, After);
  if (I.isIntDivRem() &&
      (I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64)))
    admitDigits(I, Before.front(), After.front());
  const bool KeepsNaNs =
      isMove(I) || isa<SelectInst, FreezeInst, UnaryOperator>(I) ||
      (isa<CallInst>(I) && is_contained({Intrinsic::fabs, Intrinsic::copysign},
                                        cast<CallInst>(I).getIntrinsicID()));
  refines(Before, After, "the result", I, Own,
          KeepsNaNs ? SmallVector<Type *>() : scalarTypesOf(I.getType()));
  // From here on both sides are one term.
  for (auto [Part, Became] : zip(Before, After))
    Part = {Became.Bits, Part.Poison | Became.Poison};
  Known[&I] = Before;
}

static std::pair<AtomicOrdering, std::optional<SyncScope::ID>>
orderOf(const Instruction &I) {
  if (!I.isAtomic())
    return {};
  const auto *Load = dyn_cast<LoadInst>(&I);
  return {Load ? Load->getOrdering() : cast<StoreInst>(I).getOrdering(),
          getAtomicSyncScopeID(&I)};
}

/// Takes from \p Rest the pieces that access the bytes of \p Whole from \p
/// First to \p End, in the order of their addresses, and gives their values.
bool ValueComparison::matchPieces(const Span &Whole, unsigned First,
                                  unsigned End,
                                  ArrayRef<const Instruction *> &Rest,
                                  Scalars &Memory) {
  const Instruction &I = Whole.Of;
  const Scalar Start = valueOf(Whole.Pointer).front();
  const unsigned IndexBits =
      DL.getIndexTypeSizeInBits(Whole.Pointer->getType());
  for (unsigned At = First; At != End;) {
    const Instruction *Piece = Rest.empty() ? nullptr : Rest.consume_front();
    if (!Piece || Piece->getOpcode() != Whole.Opcode ||
        getLoadStorePointerOperand(Piece)->getType() !=
            Whole.Pointer->getType() ||
        orderOf(*Piece) != orderOf(I) ||
        (Piece->isVolatile() != I.isVolatile() &&
         (I.isVolatile() || !I.isAtomic())))
      return differs("an access is lost", I, Piece);
    Type *PieceTy = getLoadStoreType(Piece);
    const unsigned Bytes = DL.getTypeStoreSize(PieceTy);
    if (Bytes > End - At || (I.isAtomic() && Bytes != End - First) ||
        PieceTy->isAggregateType() || !addsNoPromise(I, *Piece) ||
        getLoadStoreAlignment(Piece) > commonAlignment(Whole.Alignment, At))
      return differs("a piece of an access promises more", I, Piece);
    // The access shows that an address within it is in bounds.
    Scalar Address = valueOf(getLoadStorePointerOperand(Piece)).front();
    if (At)
      Address.Poison = Start.Poison;
    const Term Wanted = Start.Bits.insert(0, Start.Bits.trunc(IndexBits) +
                                                 Term::constant(IndexBits, At));
    refines(Scalar{Wanted, Start.Poison}, Address, "the address", I, Piece);
    append_range(Memory,
                 valueOf(isa<LoadInst>(Piece) ? Piece : Piece->getOperand(0)));
    if (const unsigned Spare = 8 * Bytes - DL.getTypeSizeInBits(PieceTy))
      Memory.push_back({unknown("padding" + Twine(Serial++), Spare, {})});
    At += Bytes;
  }
  return true;
}

/// A load or a store may be cut into pieces, within each field.
bool ValueComparison::compareAccess(const Instruction &I,
                                    ArrayRef<const Instruction *> &Rest) {
  const Instruction *Became = Rest.empty() ? nullptr : Rest.front();
  SmallVector<Type *> Fields;
  SmallVector<TypeSize> Offsets;
  ComputeValueTypes(DL, getLoadStoreType(&I), Fields, &Offsets);
  // Without padding, a piece may span fields.
  if (sum_of(map_range(Fields,
                       [&](Type *Ty) {
                         return DL.getTypeSizeInBits(Ty).getFixedValue();
                       })) == DL.getTypeSizeInBits(getLoadStoreType(&I)) &&
      !Fields.empty())
    Fields = {getLoadStoreType(&I)};
  Scalars Whole;
  for (auto [Ty, Offset] : zip(Fields, Offsets)) {
    Scalars Memory;
    if (!matchPieces({I, I.getOpcode(), getLoadStorePointerOperand(&I),
                      getLoadStoreAlignment(&I)},
                     Offset, Offset + DL.getTypeStoreSize(Ty), Rest, Memory))
      return false;
    append_range(Whole, recast(Memory, Ty, DL));
  }
  if (isa<LoadInst>(I))
    Known[&I] = Whole;
  else
    refines(valueOf(I.getOperand(0)), Whole, "the stored value", I, Became);
  return true;
}

/// A copy may become loads of all its bytes, and then stores of them. Poison in
/// memory is not followed, so each piece must be a vector of bytes.
bool ValueComparison::compareCopy(const MemTransferInst &Copy,
                                  ArrayRef<const Instruction *> &Rest) {
  const std::optional<APInt> Length = Copy.getLengthInBytes();
  if (!Length || !Length->isIntN(32))
    return differs("it is lost", Copy, nullptr);
  Scalars Loaded, Stored;
  if (!matchPieces({Copy, Instruction::Load, Copy.getRawSource(),
                    Copy.getSourceAlign().valueOrOne()},
                   0, Length->getZExtValue(), Rest, Loaded) ||
      !matchPieces({Copy, Instruction::Store, Copy.getRawDest(),
                    Copy.getDestAlign().valueOrOne()},
                   0, Length->getZExtValue(), Rest, Stored))
    return false;
  if (any_of(llvm::concat<Scalar>(Loaded, Stored),
             [](const Scalar &Part) { return Part.Bits.width() != 8; }))
    return differs("poison spreads to other bytes", Copy, nullptr);
  refines(Loaded, Stored, "the stored value", Copy, nullptr);
  return true;
}

Effect ValueComparison::effectOf(const Instruction &I, bool IsReplaced) {
  if (const auto Route = IsReplaced ? routeOf(I, WaveSize) : std::nullopt)
    return {formatv("a move from the lanes {0}",
                    make_range(Route->Sources.begin(), Route->Sources.end())),
            {valueOf(Route->Moved)}};
  Effect Own{I.getOpcodeName()};
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  for (const Value *Operand : drop_end(I.operand_values(), Call != nullptr))
    Own.Operands.push_back(valueOf(Operand));
  if (!Call)
    return Own;
  Intrinsic::ID ID = Call->getIntrinsicID();
  // The instruction has 16 bits for the name of its field.
  if (ID == Intrinsic::amdgcn_s_setreg)
    Own.Operands[0][0].Bits = Own.Operands[0][0].Bits.trunc(16).zext(32);
  if (ID == Intrinsic::amdgcn_icmp || ID == Intrinsic::amdgcn_fcmp) {
    Type *Ty = I.getOperand(0)->getType();
    Step Compare{ID == Intrinsic::amdgcn_icmp ? Instruction::ICmp
                                              : Instruction::FCmp,
                 0,
                 Type::getInt1Ty(I.getContext()),
                 {Ty, Ty}};
    Compare.Predicate = CmpInst::Predicate(Own.Operands[2][0].Bits.zextValue());
    if (ID == Intrinsic::amdgcn_icmp
            ? CmpInst::isIntPredicate(Compare.Predicate)
            : CmpInst::isFPPredicate(Compare.Predicate)) {
      Own.Operands = {
          {Compare.apply({Own.Operands[0][0], Own.Operands[1][0]}, DL)}};
      ID = Intrinsic::amdgcn_ballot;
    }
  } else if (ID == Intrinsic::ubsantrap) {
    Own.Operands.clear();
    ID = Intrinsic::trap;
  } else if (ID == Intrinsic::memset_inline) {
    ID = Intrinsic::memset;
  }
  // A buffer intrinsic takes its resource as a pointer or as a vector.
  const auto [Front, Back] = Intrinsic::getBaseName(ID).split(".ptr.");
  Own.Name = Back.empty() ? Front.str() : (Front + "." + Back).str();
  return Own;
}

/// Whether only its types tell \p I from an operation on other numbers.
static bool computesByType(const Instruction &I, StringRef Name) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update ? Update->isFloatingPointOperation()
                : Name.contains(".atomic.");
}

static bool hasSameState(const Instruction &I, const Instruction &Own) {
  // A strong exchange is one that a weak one may be.
  if (const auto *Weak = dyn_cast<AtomicCmpXchgInst>(&I);
      Weak && Weak->isWeak()) {
    const std::unique_ptr<Value, ValueDeleter> Copy(Weak->clone());
    auto &Strong = cast<AtomicCmpXchgInst>(*Copy);
    Strong.setWeak(false);
    if (Strong.hasSameSpecialState(&Own))
      return true;
  }
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.hasSameSpecialState(&Own);
  const auto &Other = cast<CallBase>(Own);
  return Call->getCallingConv() == Other.getCallingConv() &&
         Call->isInlineAsm() == Other.isInlineAsm() &&
         (!Call->isInlineAsm() ||
          Call->getCalledOperand() == Other.getCalledOperand());
}

bool ValueComparison::compareEffect(const Instruction &I,
                                    const Instruction &Own) {
  const bool IsReplaced = Old.kept(&I) != &Own;
  const Effect Before = effectOf(I, IsReplaced),
               After = effectOf(Own, IsReplaced);
  const auto *Call = dyn_cast<CallInst>(&I);
  const bool Calls = Call && !isa<IntrinsicInst>(I) && !Call->isInlineAsm();
  if (Calls &&
      (Before.Name != After.Name ||
       !passesSameBits(cast<CallInst>(Own).getFunctionType(),
                       Call->getFunctionType(), DL)) &&
      !Old.kept(&I)) {
    Proofs.doubt(Verdict::Assumed, OtherConvention, &I);
    return false;
  }
  if (Before.Name != After.Name ||
      Before.Operands.size() != After.Operands.size() ||
      !hasSameState(I, Own) || !addsNoPromise(I, Own) ||
      (computesByType(I, Before.Name) && I.getType() != Own.getType()))
    return differs("it does something else", I, &Own);
  for (auto [Index, Was, Is] : enumerate(Before.Operands, After.Operands)) {
    Type *Ty = Before.Name == "llvm.amdgcn.ballot"
                   ? Type::getInt1Ty(I.getContext())
                   : I.getOperand(Index)->getType();
    if (Was.empty() && Old.kept(I.getOperand(Index)) != Own.getOperand(Index))
      return differs("it does something else", I, &Own);
    refines(Was, recast(Is, Ty, DL), "an operand", I, &Own);
  }
  Scalars Result = valueOf(&Own);
  // A ballot has zeros beyond the wave's lanes.
  if (Before.Name == "llvm.amdgcn.ballot")
    Result[0].Bits =
        Result[0].Bits.zextOrTrunc(I.getType()->getIntegerBitWidth());
  Known[&I] = recast(Result, I.getType(), DL);
  return true;
}

bool ValueComparison::compareBlock(const BasicBlock &BB) {
  SmallVector<const Instruction *> Effects;
  for (const Instruction &I : *cast<BasicBlock>(Old.kept(&BB)))
    if (!isPure(I) && !isa<PHINode>(I))
      Effects.push_back(&I);
  ArrayRef Rest(Effects);
  for (const Instruction &I : BB) {
    Proofs.begin();
    if (Proofs.hasEnough())
      return false;
    if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      bindPhi(*Phi);
      continue;
    }
    if (isPure(I)) {
      comparePure(I);
      continue;
    }
    // What is gone gives a value that nothing in the new function has.
    if (!Old.kept(&I) && wouldInstructionBeTriviallyDead(&I) &&
        (Rest.empty() || Kept.contains(Rest.front())))
      continue;
    if (const auto *Copy = dyn_cast<MemTransferInst>(&I);
        Copy && !Old.kept(&I) && !Rest.empty() && isa<LoadInst>(Rest.front())) {
      if (!compareCopy(*Copy, Rest))
        return false;
      continue;
    }
    if (isa<LoadInst, StoreInst>(I) &&
                !(getLoadStoreType(&I)->isAggregateType() && Old.kept(&I))
            ? !compareAccess(I, Rest)
        : Rest.empty() ? !differs("it is lost", I, nullptr)
                       : !compareEffect(I, *Rest.consume_front()))
      return false;
  }
  return true;
}

void ValueComparison::compareEdge(const BasicBlock &From,
                                  const BasicBlock &To) {
  const auto *Source = cast<BasicBlock>(Old.kept(&From));
  TermRewriter Arrived;
  DenseSet<const TermNode *> Assigned;
  for (const PHINode &Phi : cast<BasicBlock>(Old.kept(&To))->phis())
    for (auto [Own, Sent] :
         zip(valueOf(&Phi), valueOf(Phi.getIncomingValueForBlock(Source)))) {
      // Poison arrives as any value.
      Arrived.replace(Own.Bits,
                      ite(Sent.Poison,
                          unknown("poison", Own.Bits.width(), Own.Bits),
                          Sent.Bits));
      Assigned.insert(Own.Bits.node());
    }
  for (const PHINode &Phi : To.phis()) {
    const Value *Own = Old.replacementOf(&Phi);
    if (!Own || Proofs.hasEnough())
      continue;
    Scalars After = valueOf(&Phi);
    for (Scalar &Part : After) {
      if (!all_of(variablesOf(Part.Bits),
                  [&](const Term &V) { return Assigned.contains(V.node()); })) {
        differs("a phi depends on more than its edge", Phi, Own);
        return;
      }
      Part = {Arrived.rewrite(Part.Bits), Arrived.rewrite(Part.Poison)};
    }
    refines(valueOf(Phi.getIncomingValueForBlock(&From)), After,
            "a phi's value", Phi, Own);
  }
}

Doubts ValueComparison::run() {
  const ReversePostOrderTraversal<const Function *> Blocks(&Old.before());
  for (const BasicBlock *BB : Blocks)
    for (const Instruction &I : *BB)
      Kept.insert(Old.kept(&I));
  if (bindArguments() &&
      all_of(Blocks, [&](const BasicBlock *BB) { return compareBlock(*BB); }))
    for (const BasicBlock *From : Blocks)
      for (const BasicBlock *To : successors(From))
        compareEdge(*From, *To);
  if (TermScope::isMalformed())
    Proofs.doubt(Verdict::Unsupported, "an operand has an unexpected width",
                 nullptr);
  append_range(Proofs.Found, Accepted);
  return std::move(Proofs.Found);
}

Doubts wavesel::compareValues(const Snapshot &Old, const Function &New,
                              unsigned WaveSize,
                              std::chrono::milliseconds Timeout) {
  return ValueComparison(Old, New, WaveSize, Timeout).run();
}

//===- Indices.cpp - Elements by the bits of their index ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Registers can be indexed only uniformly, so lanes choose with selects. A tree
// of those tests each bit of the index once, where a chain compares it with
// each number. A bit that is known needs neither a test nor half of the
// selects.
//
//===----------------------------------------------------------------------===//

#include "gisel/Indices.h"
#include "support/mir/Types.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;
using namespace MIPatternMatch;
using namespace TargetOpcode;

/// One instruction tests any bit below this.
static constexpr unsigned ClassBits = 10;
static constexpr unsigned MaxDepth = 6, MaxForks = 256;

/// With more elements to choose from, a uniform index is better put in M0. That
/// never pays for a short vector.
static size_t maxUniformChoices(LLT Vector) {
  return Vector.getSizeInBits() <= 8 * 32 ? 8 : 2;
}

namespace {
struct BitTest {
  Register Condition;
  bool IsInverted = false;

  BitTest operator^(bool Inverts) const {
    return {Condition, IsInverted != Inverts};
  }
};

struct Fork {
  const GSelect *Select;
  CmpInst::Predicate Is = {};
  APInt Bound = APInt();
};

/// Replaces one instruction by selects on the bits of an index.
class BitChooser {
public:
  BitChooser(MachineInstr &MI, Facts &Known, Uniformity &Uniform)
      : MI(MI), B(MI), MRI(*B.getMRI()), Known(Known), Uniform(Uniform) {}

  bool rewriteElement();
  bool rewriteSelect();

private:
  ValueFacts factsOf(Register Value);
  SmallVector<unsigned> possibleIndices(unsigned Count);
  SmallVector<Register> elementsOf(Register Vector);
  bool isBoolean(Register Value) const;
  BitTest test(Register Value, unsigned Bit, unsigned Depth = 0);
  Register select(BitTest If, Register Set, Register Clear);
  Register take(ArrayRef<Register> Elements, ArrayRef<unsigned> Among);
  std::optional<Fork> forkAt(Register Value) const;
  Register chosenAt(int64_t Number) const;
  void define(Register Chosen);
  Register byOneBit();
  Register byAllBits();

  MachineInstr &MI;
  MachineIRBuilder B;
  const MachineRegisterInfo &MRI;
  Facts &Known;
  Uniformity &Uniform;
  Register Index;
  SmallDenseMap<unsigned, BitTest> Tests;
};
} // namespace

/// Not those that branches or a phi's inputs give. The checker pairs old and
/// new values only if their expressions are equal everywhere.
ValueFacts BitChooser::factsOf(Register Value) {
  if (MRI.getVRegDef(Value)->isPHI())
    return {KnownBits(32), ConstantRange::getFull(32)};
  return Known.of(Value, B.getMF().front());
}

SmallVector<unsigned> BitChooser::possibleIndices(unsigned Count) {
  const ValueFacts Own = factsOf(Index);
  SmallVector<unsigned> Possible;
  for (const unsigned Number : seq(Count))
    if (const APInt Bits(32, Number); Own.Range.contains(Bits) &&
                                      Own.Bits.One.isSubsetOf(Bits) &&
                                      !Own.Bits.Zero.intersects(Bits))
      Possible.push_back(Number);
  return Possible;
}

SmallVector<Register> BitChooser::elementsOf(Register Vector) {
  const LLT Ty = MRI.getType(Vector);
  const auto *Built = getOpcodeDef<GBuildVector>(Vector, MRI);
  return map_to_vector(
      Built ? Built->uses()
            : B.buildUnmerge(Ty.getElementType(), Vector)->defs(),
      [](const MachineOperand &MO) { return MO.getReg(); });
}

bool BitChooser::isBoolean(Register Value) const {
  const auto *Extension = getOpcodeDef<GExtOp>(Value, MRI);
  return Extension && MRI.getType(Extension->getSrcReg()) == S1;
}

/// Looks past what only moves or flips the bit, which may then be dead.
BitTest BitChooser::test(Register Value, unsigned Bit, unsigned Depth) {
  const MachineInstr &Def = *getDefIgnoringCopies(Value, MRI);
  const unsigned Opcode = Def.getOpcode();
  if (isBoolean(Value) && (Opcode == G_SEXT || Bit == 0))
    return {Def.getOperand(1).getReg()};
  if (Depth != MaxDepth &&
      is_contained({G_AND, G_OR, G_XOR, G_ADD, G_SHL, G_LSHR}, Opcode)) {
    const Register Left = Def.getOperand(1).getReg(),
                   Right = Def.getOperand(2).getReg();
    auto Within = [&](unsigned Own) { return test(Left, Own, Depth + 1); };
    if (const std::optional<APInt> C = getIConstantVRegVal(Right, MRI)) {
      const uint64_t Amount = C->getZExtValue();
      const bool IsSet = Amount >> Bit & 1;
      auto HasNoCarry = [&] {
        return (factsOf(Left).Bits.getMaxValue() & *C).countr_zero() >= Bit;
      };
      if ((Opcode == G_AND && IsSet) || (Opcode == G_OR && !IsSet))
        return Within(Bit);
      if (Opcode == G_XOR || (Opcode == G_ADD && HasNoCarry()))
        return Within(Bit) ^ IsSet;
      if (Opcode == G_SHL && Amount <= Bit)
        return Within(Bit - Amount);
      if (Opcode == G_LSHR && Amount + Bit < ClassBits)
        return Within(Bit + Amount);
    } else if (Opcode == G_XOR && (isBoolean(Left) || isBoolean(Right))) {
      const BitTest One = Within(Bit), Other = test(Right, Bit, Depth + 1);
      return {B.buildXor(S1, One.Condition, Other.Condition).getReg(0),
              One.IsInverted != Other.IsInverted};
    }
  }
  const auto Alone = B.buildAnd(S32, Value, B.buildConstant(S32, 1U << Bit));
  return {B.buildICmp(CmpInst::ICMP_NE, S1, Alone, B.buildConstant(S32, 0))
              .getReg(0)};
}

Register BitChooser::select(BitTest If, Register Set, Register Clear) {
  if (If.IsInverted)
    std::swap(Set, Clear);
  return Set == Clear
             ? Set
             : B.buildSelect(MRI.getType(Set), If.Condition, Set, Clear)
                   .getReg(0);
}

/// \p Among is sorted.
Register BitChooser::take(ArrayRef<Register> Elements,
                          ArrayRef<unsigned> Among) {
  if (Among.size() == 1)
    return Elements[Among.front()];
  const unsigned Bit = Log2_32(Among.front() ^ Among.back());
  const ArrayRef<unsigned> Low =
      Among.take_until([&](unsigned Number) { return Number >> Bit & 1; });
  const Register Clear = take(Elements, Low),
                 Set = take(Elements, Among.drop_front(Low.size()));
  if (!Tests.contains(Bit))
    Tests[Bit] = test(Index, Bit);
  return select(Tests[Bit], Set, Clear);
}

/// A new select takes over the result's register, by which the checker pairs
/// it.
void BitChooser::define(Register Chosen) {
  MachineInstr &Def = *MRI.getVRegDef(Chosen);
  if (isa<GSelect>(Def) && MRI.use_empty(Chosen))
    Def.getOperand(0).setReg(MI.getOperand(0).getReg());
  else
    B.buildCopy(MI.getOperand(0), Chosen);
}

/// An index past the end gives poison, so its high bits do not count.
bool BitChooser::rewriteElement() {
  const LLT Ty = MRI.getType(MI.getOperand(1).getReg());
  Index = MI.getOperand(MI.getNumOperands() - 1).getReg();
  if (Ty.getScalarSizeInBits() % 32 != 0 || MRI.getType(Index) != S32)
    return false;
  const SmallVector<unsigned> Possible = possibleIndices(Ty.getNumElements());
  const bool Sets = MI.getOpcode() == G_INSERT_VECTOR_ELT,
             IsPruned = Possible.size() < Ty.getNumElements();
  // Setting an element takes every compare, and a chain can then share them.
  const bool IsCompared =
      any_of(MRI.use_nodbg_instructions(Index), IsaPred<GInsertVectorElement>);
  if (Possible.empty() ||
      (Uniform.isDivergent(Index)
           ? IsCompared && !IsPruned
           : !IsPruned || Possible.size() > maxUniformChoices(Ty)))
    return false;
  SmallVector<Register> Elements = elementsOf(MI.getOperand(1).getReg());
  if (!Sets) {
    define(take(Elements, Possible));
    return true;
  }
  // The elements of one row then share their compares.
  Register Base;
  APInt Step;
  if (!mi_match(Index, MRI, m_GAdd(m_Reg(Base), m_ICst(Step))) &&
      !(mi_match(Index, MRI, m_GOr(m_Reg(Base), m_ICst(Step))) &&
        Step.isSubsetOf(factsOf(Base).Bits.Zero))) {
    Base = Index;
    Step = APInt(32, 0);
  }
  for (const unsigned Number : Possible) {
    const auto IsChosen = B.buildICmp(CmpInst::ICMP_EQ, S1, Base,
                                      B.buildConstant(S32, Number - Step));
    Elements[Number] = select({IsChosen.getReg(0)}, MI.getOperand(2).getReg(),
                              Elements[Number]);
  }
  B.buildBuildVector(MI.getOperand(0), Elements);
  return true;
}

/// Whether only selects read the condition of \p Select.
static bool mayLoseCondition(const GSelect &Select) {
  return all_of(
      Select.getMF()->getRegInfo().use_nodbg_instructions(Select.getCondReg()),
      IsaPred<GSelect>);
}

/// The select that only its reader needs for \p Value, or \p MI itself, if it
/// compares the index with a constant.
std::optional<Fork> BitChooser::forkAt(Register Value) const {
  Fork Own{dyn_cast<GSelect>(MRI.getVRegDef(Value))};
  if (Own.Select && (Own.Select == &MI || MRI.hasOneNonDBGUse(Value)) &&
      mi_match(
          Own.Select->getCondReg(), MRI,
          m_GICmp(m_Pred(Own.Is), m_SpecificReg(Index), m_ICst(Own.Bound))))
    return Own;
  return std::nullopt;
}

Register BitChooser::chosenAt(int64_t Number) const {
  Register Value = MI.getOperand(0).getReg();
  while (const std::optional<Fork> Own = forkAt(Value))
    Value = ICmpInst::compare(APInt(64, Number).trunc(32), Own->Bound, Own->Is)
                ? Own->Select->getTrueReg()
                : Own->Select->getFalseReg();
  return Value;
}

/// For an index of which one bit is open, and that is only compared.
Register BitChooser::byOneBit() {
  if (APInt Mask; !mi_match(Index, MRI, m_GAnd(m_Reg(), m_ICst(Mask))) ||
                  !all_of(MRI.use_nodbg_instructions(Index), IsaPred<GICmp>) ||
                  !mayLoseCondition(cast<GSelect>(MI)))
    return {};
  const KnownBits Bits = factsOf(Index).Bits;
  const APInt Open = ~(Bits.Zero | Bits.One);
  if (!Open.isPowerOf2() || Open.logBase2() >= ClassBits)
    return {};
  return select(test(Index, Open.logBase2()),
                chosenAt(Bits.getMaxValue().getSExtValue()),
                chosenAt(Bits.getMinValue().getSExtValue()));
}

/// For a search by compares, as NIR indexes an array. An index outside of that
/// gets the first or the last element, so it is clamped.
Register BitChooser::byAllBits() {
  SmallVector<Register> Values = {MI.getOperand(0).getReg()};
  int64_t First = INT32_MAX, Last = 0, Forks = 0;
  while (!Values.empty())
    if (const std::optional<Fork> Own = forkAt(Values.pop_back_val())) {
      if (++Forks > MaxForks || !mayLoseCondition(*Own->Select) ||
          Own->Bound.uge((1 << ClassBits) - 1))
        return {};
      Values.append({Own->Select->getTrueReg(), Own->Select->getFalseReg()});
      First =
          std::min(First, std::max<int64_t>(Own->Bound.getSExtValue() - 1, 0));
      Last = std::max(Last, Own->Bound.getSExtValue() + 1);
    }
  if (Forks < 3 || Last - First > Forks + 2)
    return {};
  const ConstantRange Range = factsOf(Index).Range;
  const int64_t Least = Range.getSignedMin().getSExtValue(),
                Most = Range.getSignedMax().getSExtValue();
  First = std::max(First, Least);
  Last = std::min(Last, Most);
  while (First < Last && chosenAt(First) == chosenAt(First + 1))
    ++First;
  while (First < Last && chosenAt(Last) == chosenAt(Last - 1))
    --Last;
  const bool IsSigned = Least >= 0 || chosenAt(-1) == chosenAt(First);
  const bool Raises = IsSigned ? Least < First : First != 0,
             Lowers = !IsSigned || Most > Last;
  const int64_t Bits = bit_width<uint64_t>(Last - First) + 1;
  if (First >= Last || Last - First > Forks ||
      Bits + (Raises || Lowers) > Forks ||
      (!IsSigned && chosenAt(-1) != chosenAt(Last)))
    return {};

  const auto Among = to_vector(seq_inclusive<unsigned>(First, Last));
  Values.resize(Last + 1);
  for (const unsigned Number : Among)
    Values[Number] = chosenAt(Number);
  auto Clamp = [&](unsigned Opcode, int64_t Bound) {
    Index = B.buildInstr(Opcode, {S32}, {Index, B.buildConstant(S32, Bound)})
                .getReg(0);
  };
  if (Raises)
    Clamp(IsSigned ? G_SMAX : G_UMAX, First);
  if (Lowers)
    Clamp(IsSigned ? G_SMIN : G_UMIN, Last);
  return take(Values, Among);
}

bool BitChooser::rewriteSelect() {
  if (APInt Bound; !mi_match(MI.getOperand(1).getReg(), MRI,
                             m_GICmp(m_Pred(), m_Reg(Index), m_ICst(Bound))) ||
                   MRI.getType(Index) != S32 || !Uniform.isDivergent(Index))
    return false;
  Register Chosen = byOneBit();
  if (!Chosen)
    Chosen = byAllBits();
  if (Chosen)
    define(Chosen);
  return Chosen.isValid();
}

bool wavesel::chooseElements(const GCNTarget &T, Facts &Known,
                             Uniformity &Uniform) {
  bool Changed = false;
  // Backwards, so that a select still sees those before it.
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB)))
      if (isa<GSelect>(MI)
              ? isTriviallyDead(MI, T.MRI) ||
                    BitChooser(MI, Known, Uniform).rewriteSelect()
              : isa<GExtractVectorElement, GInsertVectorElement>(MI) &&
                    BitChooser(MI, Known, Uniform).rewriteElement()) {
        if (T.MRI.hasOneDef(MI.getOperand(0).getReg()))
          T.MRI.markUsesInDebugValueAsUndef(MI.getOperand(0).getReg());
        MI.eraseFromParent();
        Changed = true;
      }
  return Changed;
}

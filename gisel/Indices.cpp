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

/// With more elements to choose from, a uniform index is better put in M0.
static constexpr size_t MaxUniformChoices = 4;
/// One instruction tests any bit below this.
static constexpr unsigned ClassBits = 10;
static constexpr unsigned MaxDepth = 6;

namespace {
struct BitTest {
  Register Condition;
  bool IsInverted = false;

  BitTest operator^(bool Inverts) const {
    return {Condition, IsInverted != Inverts};
  }
};

/// Replaces one instruction by selects on the bits of an index.
class BitChooser {
public:
  BitChooser(MachineInstr &MI, Facts &Known, Uniformity &Uniform)
      : MI(MI), B(MI), MRI(*B.getMRI()), Known(Known), Uniform(Uniform) {}

  bool rewriteElement();
  bool rewriteSelect();

private:
  SmallVector<unsigned> possibleIndices(unsigned Count);
  SmallVector<Register> elementsOf(Register Vector);
  bool isBoolean(Register Value) const;
  BitTest test(Register Value, unsigned Bit, unsigned Depth = 0);
  Register select(BitTest If, Register Set, Register Clear);
  Register take(ArrayRef<Register> Elements, ArrayRef<unsigned> Among);
  Register chosenAt(Register Value, const APInt &Number) const;

  MachineInstr &MI;
  MachineIRBuilder B;
  const MachineRegisterInfo &MRI;
  Facts &Known;
  Uniformity &Uniform;
  Register Index;
  SmallDenseMap<unsigned, BitTest> Tests;
};
} // namespace

SmallVector<unsigned> BitChooser::possibleIndices(unsigned Count) {
  const ValueFacts Own = Known.of(Index, *MI.getParent());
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
        return (Known.of(Left, *MI.getParent()).Bits.getMaxValue() & *C)
                   .countr_zero() >= Bit;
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
           : !IsPruned || Possible.size() > MaxUniformChoices))
    return false;
  SmallVector<Register> Elements = elementsOf(MI.getOperand(1).getReg());
  if (!Sets) {
    B.buildCopy(MI.getOperand(0), take(Elements, Possible));
    return true;
  }
  for (const unsigned Number : Possible) {
    const auto IsChosen =
        B.buildICmp(CmpInst::ICMP_EQ, S1, Index, B.buildConstant(S32, Number));
    Elements[Number] = select({IsChosen.getReg(0)}, MI.getOperand(2).getReg(),
                              Elements[Number]);
  }
  B.buildBuildVector(MI.getOperand(0), Elements);
  return true;
}

/// Follows the selects that compare the index, if that is \p Number.
Register BitChooser::chosenAt(Register Value, const APInt &Number) const {
  CmpInst::Predicate Is;
  APInt Bound;
  while (const auto *Select = getOpcodeDef<GSelect>(Value, MRI)) {
    if (!mi_match(Select->getCondReg(), MRI,
                  m_GICmp(m_Pred(Is), m_SpecificReg(Index), m_ICst(Bound))))
      break;
    Value = ICmpInst::compare(Number, Bound, Is) ? Select->getTrueReg()
                                                 : Select->getFalseReg();
  }
  return Value;
}

/// For selects that compare an index of which one bit is open.
bool BitChooser::rewriteSelect() {
  const auto &Select = cast<GSelect>(MI);
  const Register Result = Select.getReg(0), Condition = Select.getCondReg();
  APInt Ignored;
  if (!mi_match(Condition, MRI,
                m_GICmp(m_Pred(), m_Reg(Index), m_ICst(Ignored))) ||
      !mi_match(Index, MRI, m_GAnd(m_Reg(), m_ICst(Ignored))) ||
      MRI.getType(Index) != S32 || !Uniform.isDivergent(Index) ||
      MRI.use_nodbg_empty(Result) ||
      !all_of(MRI.use_nodbg_instructions(Index), IsaPred<GICmp>) ||
      !all_of(MRI.use_nodbg_instructions(Condition), IsaPred<GSelect>))
    return false;
  const KnownBits Bits = Known.of(Index, *MI.getParent()).Bits;
  const APInt Open = ~(Bits.Zero | Bits.One);
  if (!Open.isPowerOf2() || Open.logBase2() >= ClassBits)
    return false;
  const Register Set = chosenAt(Result, Bits.getMaxValue()),
                 Clear = chosenAt(Result, Bits.getMinValue());
  B.buildCopy(Result, select(test(Index, Open.logBase2()), Set, Clear));
  return true;
}

bool wavesel::chooseElements(const GCNTarget &T, Facts &Known,
                             Uniformity &Uniform) {
  bool Changed = false;
  // Backwards, so that a select still sees those before it.
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB)))
      if (isa<GSelect>(MI)
              ? BitChooser(MI, Known, Uniform).rewriteSelect()
              : isa<GExtractVectorElement, GInsertVectorElement>(MI) &&
                    BitChooser(MI, Known, Uniform).rewriteElement()) {
        MI.eraseFromParent();
        Changed = true;
      }
  return Changed;
}

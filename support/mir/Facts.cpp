//===- Facts.cpp - Known bits and ranges of registers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Facts.h"
#include "support/host/Assert.h"
#include "support/host/Target.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace wavesel;

// These bound the work of one question.
constexpr unsigned MaxDepth = 8, MaxConditions = 8;

Facts::Facts(MachineFunction &MF)
    : MF(MF), MRI(MF.getRegInfo()), Tracking(MF) {}

void Facts::learnBranches(const MachineDominatorTree &Dominators) {
  DT = &Dominators;
  for (const MachineBasicBlock &MBB : MF) {
    const auto Branch = MBB.getFirstTerminator();
    if (Branch == MBB.end() || MBB.succ_size() != 2)
      continue;
    // SI_IF runs its other successor with the lanes that pass the test. Its
    // target is where the lanes meet again, so nothing holds there.
    const bool IsDivergent = Branch->getOpcode() == GCN::SI_IF;
    if (!IsDivergent && Branch->getOpcode() != TargetOpcode::G_BRCOND)
      continue;
    const Register Test = Branch->getOperand(IsDivergent).getReg();
    const MachineBasicBlock *Taken =
        Branch->getOperand(IsDivergent + 1).getMBB();
    for (const MachineBasicBlock *Next : MBB.successors())
      if (Next->pred_size() == 1 && !(IsDivergent && Next == Taken))
        learn(Test, IsDivergent || Next == Taken, *Next, 0);
  }
}

void Facts::learn(Register Test, bool Outcome, const MachineBasicBlock &From,
                  unsigned Depth) {
  Register A, B;
  CmpInst::Predicate Predicate;
  if (Depth == MaxDepth)
    return;
  if (mi_match(Test, MRI, m_Not(m_Reg(A))) ||
      mi_match(Test, MRI, m_Copy(m_Reg(A)))) {
    if (A.isVirtual())
      learn(A, Outcome == MRI.getVRegDef(Test)->isCopy(), From, Depth + 1);
  } else if (Outcome ? mi_match(Test, MRI, m_GAnd(m_Reg(A), m_Reg(B)))
                     : mi_match(Test, MRI, m_GOr(m_Reg(A), m_Reg(B)))) {
    learn(A, Outcome, From, Depth + 1);
    learn(B, Outcome, From, Depth + 1);
  } else if (mi_match(Test, MRI,
                      m_GICmp(m_Pred(Predicate), m_Reg(A), m_Reg(B)))) {
    if (!Outcome)
      Predicate = CmpInst::getInversePredicate(Predicate);
    auto Record = [&](Register Reg, CmpInst::Predicate P, Register Other) {
      if (auto &List = Conditions[Reg]; List.size() < MaxConditions)
        List.push_back({&From, P, Other});
    };
    Record(A, Predicate, B);
    Record(B, CmpInst::getSwappedPredicate(Predicate), A);
  }
}

ValueFacts Facts::of(Register Reg, const MachineBasicBlock &Where) {
  if (!Conditions.empty() && Block != &Where)
    Cache.clear();
  Block = &Where;
  return compute(Reg, 0);
}

static ValueFacts fromBits(const KnownBits &Bits) {
  return {Bits, ConstantRange::fromKnownBits(Bits, /*IsSigned=*/false)};
}

ValueFacts Facts::compute(Register Reg, unsigned Depth) {
  if (auto Found = Cache.find(Reg);
      Found != Cache.end() && Found->second.first <= Depth)
    return Found->second.second;

  const unsigned Width = MRI.getType(Reg).getSizeInBits();
  const ValueFacts Nothing = fromBits(KnownBits(Width));
  // The other side of a condition may have been rewritten away.
  if (Depth > MaxDepth || MRI.getType(Reg).isVector() || MRI.def_empty(Reg))
    return Nothing;

  ValueFacts Known = fromDefinition(Reg, Depth);
  WAVESEL_ASSERT(Known.Bits.getBitWidth() == Width &&
                 Known.Range.getBitWidth() == Width);
  if (auto Found = Conditions.find(Reg); Found != Conditions.end())
    for (const Condition &C : Found->second)
      if (DT->dominates(C.From, Block))
        Known.Range =
            Known.Range.intersectWith(ConstantRange::makeAllowedICmpRegion(
                C.Predicate, compute(C.Other, Depth + MaxDepth / 2).Range));

  // Contradictions arise in code that cannot run, or that makes poison.
  if (!Known.Bits.hasConflict()) {
    Known.Range = Known.Range.intersectWith(fromBits(Known.Bits).Range);
    Known.Bits = Known.Bits.unionWith(Known.Range.toKnownBits());
  }
  if (Known.Bits.hasConflict() || Known.Range.isEmptySet())
    Known = Nothing;
  Cache.insert_or_assign(Reg, std::pair(Depth, Known));
  return Known;
}

static bool hasFlag(const MachineInstr &MI, Word Flag) {
  return any_of(flagsOf(MI.getOpcode()), [&](const FlagInfo &F) {
    return F.Fact == Flag && MI.getFlags() & F.Flag;
  });
}

ValueFacts Facts::fromDefinition(Register Reg, unsigned Depth) {
  const MachineInstr &MI = *MRI.getVRegDef(Reg);
  const unsigned Width = MRI.getType(Reg).getSizeInBits();
  auto Operand = [&](unsigned Index) {
    return compute(MI.getOperand(Index).getReg(), Depth + 1);
  };
  // A shift amount has its own width.
  auto Amount = [&] {
    const ValueFacts F = Operand(2);
    return ValueFacts{F.Bits.zextOrTrunc(Width), F.Range.zextOrTrunc(Width)};
  };
  auto Binary = [&](const ValueFacts &B, auto OnBits,
                    Instruction::BinaryOps Op) {
    const ValueFacts A = Operand(1);
    unsigned NoWrap = 0;
    if (hasFlag(MI, Word::HasNUW))
      NoWrap |= OverflowingBinaryOperator::NoUnsignedWrap;
    if (hasFlag(MI, Word::HasNSW))
      NoWrap |= OverflowingBinaryOperator::NoSignedWrap;
    return ValueFacts{OnBits(A.Bits, B.Bits),
                      A.Range.overflowingBinaryOp(Op, B.Range, NoWrap)};
  };
  auto Ranged = [&](auto OnRanges) {
    return ValueFacts{KnownBits(Width),
                      (Operand(1).Range.*OnRanges)(Operand(2).Range)};
  };
  auto Signed = [&](unsigned Kept) {
    return ValueFacts{KnownBits(Width),
                      ConstantRange::getFull(Kept).signExtend(Width)};
  };
  using Bits = const KnownBits &;

  switch (MI.getOpcode()) {
  case TargetOpcode::COPY:
  case TargetOpcode::G_INTTOPTR:
  case TargetOpcode::G_PTRTOINT:
    if (const Register Source = MI.getOperand(1).getReg();
        MRI.getType(Source).isValid() &&
        MRI.getType(Source).getSizeInBits() == Width)
      return compute(Source, Depth + !MI.isCopy());
    break;
  case TargetOpcode::G_GLOBAL_VALUE: {
    KnownBits Known(Width);
    const MachineOperand &Symbol = MI.getOperand(1);
    Known.Zero.setLowBits(Log2(commonAlignment(
        Symbol.getGlobal()->getPointerAlignment(MF.getDataLayout()),
        Symbol.getOffset())));
    return fromBits(Known);
  }
  case TargetOpcode::G_ADD:
  case TargetOpcode::G_PTR_ADD:
    if (MRI.getType(MI.getOperand(2).getReg()).getSizeInBits() != Width)
      break;
    return Binary(
        Operand(2), [](Bits A, Bits B) { return KnownBits::add(A, B); },
        Instruction::Add);
  case TargetOpcode::G_SUB:
    return Binary(
        Operand(2), [](Bits A, Bits B) { return KnownBits::sub(A, B); },
        Instruction::Sub);
  case TargetOpcode::G_MUL:
    return Binary(
        Operand(2), [](Bits A, Bits B) { return KnownBits::mul(A, B); },
        Instruction::Mul);
  case TargetOpcode::G_AND:
    return Binary(
        Operand(2), [](Bits A, Bits B) { return A & B; }, Instruction::And);
  case TargetOpcode::G_OR:
    return Binary(
        Operand(2), [](Bits A, Bits B) { return A | B; }, Instruction::Or);
  case TargetOpcode::G_SHL:
    return Binary(
        Amount(), [](Bits A, Bits B) { return KnownBits::shl(A, B); },
        Instruction::Shl);
  case TargetOpcode::G_LSHR:
    return Binary(
        Amount(), [](Bits A, Bits B) { return KnownBits::lshr(A, B); },
        Instruction::LShr);
  case TargetOpcode::G_ASHR:
    return Binary(
        Amount(), [](Bits A, Bits B) { return KnownBits::ashr(A, B); },
        Instruction::AShr);
  case TargetOpcode::G_UMIN:
    return Ranged(&ConstantRange::umin);
  case TargetOpcode::G_UMAX:
    return Ranged(&ConstantRange::umax);
  case TargetOpcode::G_SMIN:
    return Ranged(&ConstantRange::smin);
  case TargetOpcode::G_SMAX:
    return Ranged(&ConstantRange::smax);
  case TargetOpcode::G_ZEXT: {
    ValueFacts F = Operand(1);
    if (hasFlag(MI, Word::HasNonNeg))
      F.Bits.makeNonNegative();
    return {F.Bits.zext(Width), F.Range.zeroExtend(Width)};
  }
  case TargetOpcode::G_SEXT: {
    const ValueFacts F = Operand(1);
    return {F.Bits.sext(Width), F.Range.signExtend(Width)};
  }
  case TargetOpcode::G_TRUNC: {
    const ValueFacts F = Operand(1);
    return {F.Bits.trunc(Width), F.Range.truncate(Width)};
  }
  case TargetOpcode::G_SEXT_INREG: {
    const ValueFacts F = Operand(1);
    const unsigned Kept = MI.getOperand(2).getImm();
    return {F.Bits.sextInReg(Kept), F.Range.truncate(Kept).signExtend(Width)};
  }
  case TargetOpcode::G_SEXTLOAD:
    return Signed(cast<GSExtLoad>(MI).getMemSizeInBits().getValue());
  case TargetOpcode::G_SBFX: {
    const uint64_t Kept = Operand(3).Range.getUnsignedMin().getLimitedValue();
    if (!Operand(3).Range.isSingleElement() || !Kept || Kept >= Width)
      break;
    const ConstantRange Shifted = Operand(1).Range.ashr(Amount().Range);
    return Shifted.getMinSignedBits() <= Kept
               ? ValueFacts{KnownBits(Width), Shifted}
               : Signed(Kept);
  }
  case TargetOpcode::G_CTLZ_ZERO_UNDEF:
  case TargetOpcode::G_CTTZ_ZERO_UNDEF:
    // Without a set bit, the instruction gives all ones.
    if (const KnownBits Searched = Operand(1).Bits;
        Searched.isNonZero() && Width >= 16)
      return {KnownBits(Width),
              {APInt::getZero(Width), APInt(Width, Searched.getBitWidth())}};
    break;
  case TargetOpcode::G_SELECT: {
    const ValueFacts A = Operand(2), B = Operand(3);
    return {A.Bits.intersectWith(B.Bits), A.Range.unionWith(B.Range)};
  }
  case TargetOpcode::G_MERGE_VALUES: {
    if (MI.getNumOperands() != 3)
      break;
    const ValueFacts Low = Operand(1), High = Operand(2);
    ValueFacts F = fromBits(High.Bits.concat(Low.Bits));
    if (High.Bits.isZero())
      F.Range = Low.Range.zeroExtend(Width);
    return F;
  }
  default:
    break;
  }

  // A 24-bit multiply of operands that fit is an ordinary one.
  const unsigned ID = intrinsicOf(MI);
  if (Width == 32 &&
      (ID == Intrinsic::amdgcn_mul_u24 || ID == Intrinsic::amdgcn_mul_i24)) {
    const ValueFacts A = Operand(2), B = Operand(3);
    auto Fits = [&](const ConstantRange &R) {
      return (ID == Intrinsic::amdgcn_mul_u24 ? R.getActiveBits()
                                              : R.getMinSignedBits()) <= 24;
    };
    if (Fits(A.Range) && Fits(B.Range))
      return {KnownBits::mul(A.Bits, B.Bits), A.Range.multiply(B.Range)};
  }
  return fromBits(Tracking.getKnownBits(Reg));
}

//===- Facts.cpp - Each transfer function, on all small values ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Facts.h"
#include "test/unit/Inputs/Function.h"
#include "verify/semantics/Generic.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/ScopedPrinter.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

static constexpr unsigned Width = 3, Count = 1 << Width;
static constexpr LLT Small = LLT::scalar(Width), S1 = LLT::scalar(1);

static bool allows(const ValueFacts &Known, const APInt &Value) {
  return Known.Range.contains(Value) && !Value.intersects(Known.Bits.Zero) &&
         Known.Bits.One.isSubsetOf(Value);
}

namespace {
/// A register, and each value that the facts about it allow.
struct Operand {
  Register Reg;
  SmallVector<unsigned, Count> Values;
};

class FactsTest : public testing::Test, public test::Scratch {
public:
  /// Makes an operand for each range and for each set of known bits.
  FactsTest() : Scratch("gfx900") {
    auto Number = [&](unsigned Value) {
      return B.buildConstant(Small, APInt(Width, Value));
    };
    for (unsigned X : seq(Count))
      for (unsigned Y : seq(Count)) {
        add(B.buildAdd(Small, B.buildUMin(Small, unknown(Small), Number(X)),
                       Number(Y))
                .getReg(0));
        if (!(X & Y))
          add(B.buildOr(Small, B.buildAnd(Small, unknown(Small), Number(X)),
                        Number(Y))
                  .getReg(0));
      }
  }

  void add(Register Reg) {
    const ValueFacts Own = of(Reg);
    Operands.push_back({Reg, {}});
    for (unsigned Value : seq(Count))
      if (allows(Own, APInt(Width, Value)))
        Operands.back().Values.push_back(Value);
  }
  ValueFacts of(Register Reg) { return Facts(MF).of(Reg, MF.front()); }

  /// \p Build makes an instruction of two operands, and \p Meaning gives its
  /// value unless that is poison.
  void
  checkPairs(function_ref<MachineInstr *(Register, Register)> Build,
             function_ref<GenericResult(const Term &, const Term &)> Meaning) {
    std::optional<APInt> Table[Count][Count];
    for (unsigned X : seq(Count))
      for (unsigned Y : seq(Count))
        if (const GenericResult R =
                Meaning(Term::constant(Width, X), Term::constant(Width, Y));
            R.Poison.isFalse())
          Table[X][Y] = R.Value.value();
    Facts Shared(MF);
    for (const Operand &Left : Operands)
      for (const Operand &Right : Operands) {
        MachineInstr *MI = Build(Left.Reg, Right.Reg);
        const ValueFacts Known =
            Shared.of(MI->getOperand(0).getReg(), MF.front());
        Informative += !Known.Range.isFullSet();
        for (unsigned X : Left.Values)
          for (unsigned Y : Right.Values)
            if (const std::optional<APInt> &Value = Table[X][Y];
                Value && !allows(Known, *Value))
              FAIL() << to_string(*MI) << " of " << X << " and " << Y;
        MI->eraseFromParent();
      }
    EXPECT_GT(std::exchange(Informative, 0), 0u);
  }

  std::vector<Operand> Operands;
  unsigned Informative = 0;
};
} // namespace

/// Those of \p Flags that mean something on \p Opcode.
static uint32_t meaningful(unsigned Opcode, uint32_t Flags) {
  uint32_t Mask = 0;
  for (const FlagInfo &F : flagsOf(Opcode))
    Mask |= F.Flag;
  return Flags & Mask;
}

static GenericResult evaluate(unsigned Opcode, uint32_t Flags, unsigned Bits,
                              ArrayRef<Term> Sources) {
  return evaluateGeneric(Opcode, meaningful(Opcode, Flags), Bits, Sources)
      .value_or(GenericResult());
}

TEST_F(FactsTest, Arithmetic) {
  constexpr uint32_t NUW = MachineInstr::NoUWrap, NSW = MachineInstr::NoSWrap;
  for (unsigned Opcode : {G_ADD, G_PTR_ADD, G_SUB, G_MUL, G_AND, G_OR, G_SHL,
                          G_LSHR, G_ASHR, G_UMIN, G_UMAX, G_SMIN, G_SMAX})
    for (uint32_t Flags : {0u, NUW, NSW, NUW | NSW})
      checkPairs(
          [&](Register X, Register Y) {
            return B.buildInstr(Opcode)
                .addDef(B.getMRI()->createGenericVirtualRegister(Small))
                .addUse(X)
                .addUse(Y)
                .setMIFlags(Flags)
                .getInstr();
          },
          [&](const Term &X, const Term &Y) {
            return evaluate(Opcode, Flags, Width, {X, Y});
          });
}

TEST_F(FactsTest, ChangesOfWidth) {
  const LLT Wide = LLT::scalar(2 * Width);
  for (unsigned Opcode : {G_ZEXT, G_SEXT, G_TRUNC})
    for (uint32_t Flags : {0u, uint32_t(MachineInstr::NonNeg)}) {
      const LLT To = Opcode == G_TRUNC ? LLT::scalar(Width - 1) : Wide;
      checkPairs(
          [&](Register X, Register) {
            return B.buildInstr(Opcode, {To}, {X}, Flags).getInstr();
          },
          [&](const Term &X, const Term &) {
            return evaluate(Opcode, Flags, To.getSizeInBits(), X);
          });
    }
  for (unsigned Kept : seq(1u, Width))
    checkPairs(
        [&](Register X, Register) {
          return B.buildSExtInReg(Small, X, Kept).getInstr();
        },
        [&](const Term &X, const Term &) {
          return GenericResult{X.trunc(Kept).sext(Width), Term::boolean(false)};
        });
  checkPairs(
      [&](Register X, Register Y) {
        return B.buildMergeValues(Wide, {X, Y}).getInstr();
      },
      [](const Term &X, const Term &Y) {
        return GenericResult{concat(Y, X), Term::boolean(false)};
      });
}

TEST_F(FactsTest, Select) {
  const Register Condition = unknown(S1);
  for (bool First : {false, true})
    checkPairs(
        [&](Register X, Register Y) {
          return B.buildSelect(Small, Condition, X, Y).getInstr();
        },
        [&](const Term &X, const Term &Y) {
          return GenericResult{First ? X : Y, Term::boolean(false)};
        });
}

// The small values stand on both sides of the limits of 24 bits.
TEST_F(FactsTest, Products) {
  const LLT S32 = LLT::scalar(32);
  for (bool IsSigned : {false, true})
    for (int Base : {-(1 << 23) - 4, -4, 0, (1 << 23) - 4, (1 << 24) - 4}) {
      const auto Offset = B.buildConstant(S32, Base);
      checkPairs(
          [&](Register X, Register Y) {
            const auto Left = B.buildAdd(S32, B.buildZExt(S32, X), Offset),
                       Right = B.buildZExt(S32, Y);
            return B
                .buildIntrinsic(IsSigned ? Intrinsic::amdgcn_mul_i24
                                         : Intrinsic::amdgcn_mul_u24,
                                {S32})
                .addUse(Left.getReg(0))
                .addUse(Right.getReg(0))
                .getInstr();
          },
          [&](const Term &X, const Term &Y) {
            const Term Low =
                (X.zext(32) + Term(APInt(32, Base, /*isSigned=*/true)))
                    .trunc(24);
            // Beyond the limit nothing need be known.
            Informative = 1;
            return GenericResult{(IsSigned ? Low.sext(32) : Low.zext(32)) *
                                     Y.zext(32),
                                 Term::boolean(false)};
          });
    }
}

TEST_F(FactsTest, Branches) {
  MachineBasicBlock &Top = MF.front(), &Taken = addBlock(), &Other = addBlock();
  Top.addSuccessor(&Taken);
  Top.addSuccessor(&Other);
  const MachineDominatorTree Dominators(MF);
  const Register Free = unknown(Small), Unrelated = unknown(S1);
  const auto True = B.buildConstant(S1, 1);
  for (CmpInst::Predicate Predicate : CmpInst::ICmpPredicates())
    for (const Operand &Bound : Operands)
      for (unsigned Joined : {G_AND, G_OR, G_XOR})
        for (bool Swaps : {false, true}) {
          const auto Compare =
              B.buildICmp(Predicate, S1, Swaps ? Bound.Reg : Free,
                          Swaps ? Free : Bound.Reg);
          MachineInstr *Branch = B.buildBrCond(
              B.buildInstr(
                  Joined, {S1},
                  {Compare, Joined == G_XOR ? True.getReg(0) : Unrelated}),
              Taken);
          Facts Known(MF);
          Known.learnBranches(Dominators);
          const ValueFacts In[] = {Known.of(Free, Other),
                                   Known.of(Free, Taken)};
          Branch->eraseFromParent();
          Informative += !In[0].Range.isFullSet() + !In[1].Range.isFullSet();
          for (unsigned X : seq(Count))
            for (unsigned Y : Bound.Values) {
              const APInt Own(Width, X), Limit(Width, Y);
              const bool Holds = ICmpInst::compare(
                  Swaps ? Limit : Own, Swaps ? Own : Limit, Predicate);
              ASSERT_TRUE(allows(In[Joined == G_XOR ? !Holds : Holds], Own));
              // The other operand may decide.
              ASSERT_TRUE(Joined == G_XOR || allows(In[Joined == G_OR], Own));
            }
        }
  EXPECT_GT(Informative, 0u);
}

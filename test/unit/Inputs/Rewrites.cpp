//===- Rewrites.cpp - Faults in rewrites of IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Rewrites.h"
#include "Function.h"
#include "ir/BFloat.h"
#include "ir/Expand.h"
#include "ir/OddTypes.h"
#include "verify/semantics/FloatBits.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <gtest/gtest.h>
#include <random>

using namespace llvm;
using namespace wavesel;

namespace {
using Edit = std::function<void(Function &)>;

/// Spoils the result of the first step that it sees.
struct Saboteur final : RewriteObserver {
  void watch(Function &F) override { Validator.watch(F); }
  void forget(Function &F) override { Validator.forget(F); }
  void compare(Function &F, StringRef Step) override {
    if (Spoil)
      std::exchange(Spoil, nullptr)(F);
    Validator.compare(F, Step);
  }

  Edit Spoil;
  RewriteValidator Validator{std::chrono::seconds(60)};
};

using Rewrite = std::function<void(Function &, const Settings &)>;
} // namespace

static Verdict verdictOn(StringRef Text, const Rewrite &Step, Edit Spoil) {
  LLVMContext Context;
  SMDiagnostic Problem;
  const std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  EXPECT_TRUE(M) << Problem.getMessage().str();
  Function &F = *M->getFunction("f");
  Saboteur Observer;
  Observer.Spoil = std::move(Spoil);
  Settings Asked;
  Asked.Observer = &Observer;
  Observer.watch(F);
  Step(F, Asked);
  Asked.endStep(F, "test");
  const Doubts &Found = Observer.Validator.Found;
  return Found.empty() ? Verdict::Proved : Found.front().Result;
}

static void expectCaught(StringRef Text, const Rewrite &Step, Verdict Wanted,
                         const Edit &Spoil) {
  EXPECT_EQ(verdictOn(Text, Step, nullptr), Verdict::Proved);
  EXPECT_EQ(verdictOn(Text, Step, Spoil), Wanted);
}

/// Changes each operand that is the constant \p From.
static Edit changing(uint64_t From, uint64_t To) {
  return [=](Function &F) {
    for (Instruction &I : instructions(F))
      for (Use &Operand : I.operands())
        if (const auto *Number = dyn_cast<ConstantInt>(Operand);
            Number && Number->getValue() == From)
          Operand = ConstantInt::get(Number->getType(), To);
  };
}

template <typename Kind> static Kind &last(Function &F) {
  Kind *Found = nullptr;
  for (Instruction &I : instructions(F))
    Found = isa<Kind>(I) ? &cast<Kind>(I) : Found;
  return *Found;
}

static Processor processor(StringRef Chip) {
  const std::unique_ptr<TargetMachine> TM(test::createMachine(Chip));
  return Processor(*TM->getMCSubtargetInfo());
}

static void bfloats(Function &F, const Settings &) {
  lowerBFloat(F, /*HasRounding=*/false);
}
static void expanded(Function &F, const Settings &) { expandOperations(F); }

TEST(Rewrites, BFloats) {
  constexpr StringLiteral Sum = R"(define bfloat @f(bfloat %a, bfloat %b) {
    %r = fadd bfloat %a, %b
    ret bfloat %r })";
  expectCaught(R"(define bfloat @f(float %a) {
    %r = fptrunc float %a to bfloat
    ret bfloat %r })",
               bfloats, Verdict::Wrong, changing(0x7fff, 0x8000));
  expectCaught(Sum, bfloats, Verdict::Unsupported,
               [](Function &F) { last<FCmpInst>(F).setHasAllowReassoc(true); });
  // Without the bit that breaks ties, a long integer is rounded twice.
  expectCaught(R"(define bfloat @f(i64 %a) {
    %r = uitofp i64 %a to bfloat
    ret bfloat %r })",
               bfloats, Verdict::Wrong, changing(0x7ff, 0));
}

TEST(Rewrites, LongDivisions) {
  expectCaught(
      R"(define i32 @f(i32 %a, i32 %b) {
    %r = udiv i32 %a, %b
    ret i32 %r })",
      [](Function &F, const Settings &) { expandLongDivisions(F); },
      Verdict::Unsupported,
      [](Function &F) { last<ICmpInst>(F).setPredicate(CmpInst::ICMP_UGT); });
  // Without a sign, an extended negative number is a long one.
  constexpr StringLiteral Extended = R"(define i64 @f(i32 %a, i64 %b) {
    %wide = sext i32 %a to i64
    %r = udiv i64 %wide, %b
    ret i64 %r })";
  EXPECT_EQ(verdictOn(
                Extended,
                [](Function &F, const Settings &) {
                  Instruction &Division = last<BinaryOperator>(F);
                  Value *Extension = Division.getOperand(0);
                  auto *Short = new ZExtInst(F.getArg(0), Division.getType(),
                                             "", Division.getIterator());
                  Division.setOperand(0, Short);
                  expandShortDividends(F);
                  Short->replaceAllUsesWith(Extension);
                },
                nullptr),
            Verdict::Wrong);
}

TEST(Rewrites, Shuffles) {
  auto Flip = [](StringRef High, unsigned Bits) {
    return (R"(define i32 @f(i32 %x, i32 %y) {
      %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
      %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 )" +
            High + R"(, i32 %low)
      %other = xor i32 %lane, )" +
            Twine(Bits) + R"(
      %address = shl i32 %other, 2
      %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
      ret i32 %r })")
        .str();
  };
  auto Routed = [](Function &F, const Settings &) {
    routeShuffles(F, processor("gfx900"));
  };
  auto Setting = [](unsigned Operand, unsigned To) -> Edit {
    return [=](Function &F) {
      Use &Field = last<CallInst>(F).getOperandUse(Operand);
      Field = ConstantInt::get(Field->getType(), To);
    };
  };
  // Other lanes, fewer rows, and the old value for an inactive lane.
  for (auto [Operand, To] : {std::pair(2, 0x4e), {3, 7}, {5, 0}})
    expectCaught(Flip("-1", 1), Routed, Verdict::Unsupported,
                 Setting(Operand, To));
  expectCaught(Flip("-1", 4), Routed, Verdict::Unsupported, Setting(1, 0x81f));
  expectCaught(Flip("-1", 4), Routed, Verdict::Wrong, [](Function &F) {
    last<CallInst>(F).setOperand(0, F.getArg(1));
  });
  // Without its high part, the number is right only in the first 32 lanes.
  EXPECT_EQ(verdictOn(
                Flip("0", 1),
                [&](Function &F, const Settings &Asked) {
                  cast<CallInst>(F.getValueSymbolTable()->lookup("lane"))
                      ->setOperand(
                          0, ConstantInt::getAllOnesValue(F.getReturnType()));
                  Routed(F, Asked);
                },
                nullptr),
            Verdict::Unsupported);
}

TEST(Rewrites, LooseQuotients) {
  auto Quotient = [](StringRef Divisor, StringRef Error, StringRef Mode = "") {
    return (R"(define float @f(float %a, float %b, i32 %n) )" + Mode + R"( {
      %whole = sitofp i32 %n to float
      %r = fdiv float %a, )" +
            Divisor + R"(, !fpmath !{float )" + Error + R"(}
      ret float %r })")
        .str();
  };
  auto Expanded = [](Function &F, const Settings &) {
    expandLooseQuotients(F, processor("gfx900"));
  };
  expectCaught(Quotient("%b", "2.5"), Expanded, Verdict::Wrong, changing(0, 1));
  expectCaught(
      Quotient("%whole", "2.5"), Expanded, Verdict::Wrong,
      [](Function &F) { last<CallInst>(F).setOperand(0, F.getArg(1)); });
  // Each of these divisions is one that the form is not right for.
  auto Forced = [](Function &F, const Settings &) {
    Instruction &Division = last<BinaryOperator>(F);
    Division.setMetadata(LLVMContext::MD_fpmath,
                         MDBuilder(F.getContext()).createFPMath(2.5));
    const AttributeList Given = F.getAttributes();
    F.setAttributes({});
    expandLooseQuotients(F, processor("gfx900"));
    F.setAttributes(Given);
  };
  for (const std::string &Text :
       {Quotient("%b", "1.0"), Quotient("3.0", "1.0"),
        Quotient("%b", "2.5", R"("denormal-fp-math-f32"="preserve-sign")")})
    EXPECT_NE(verdictOn(Text, Forced, nullptr), Verdict::Proved) << Text;
}

TEST(Rewrites, Expansions) {
  expectCaught(R"(define i8 @f(float %a) {
    %r = call i8 @llvm.fptosi.sat(float %a)
    ret i8 %r })",
               expanded, Verdict::Wrong, changing(127, 126));
  expectCaught(R"(define i96 @f(i96 %a) {
    %r = call i96 @llvm.cttz(i96 %a, i1 false)
    ret i96 %r })",
               expanded, Verdict::Wrong, changing(96, 128));
}

TEST(Rewrites, AccessesAndPhis) {
  constexpr StringLiteral Loop = R"(define void @f(ptr %p, i1 %again) {
  entry:
    %first = load i72, ptr %p, align 4
    br label %loop
  loop:
    %sum = phi i72 [%first, %entry], [%next, %loop]
    %next = add i72 %sum, 5
    br i1 %again, label %loop, label %end
  end:
    store i72 %next, ptr %p, align 4
    ret void })";
  const Rewrite Limbs = [](Function &F, const Settings &Asked) {
    // The first step finds nothing to expand.
    auto &Observer = *static_cast<Saboteur *>(Asked.Observer);
    Observer.Spoil = [&, Later = Observer.Spoil](Function &) {
      Observer.Spoil = Later;
    };
    splitOddIntegers(F, Asked);
  };
  expectCaught(Loop, Limbs, Verdict::Wrong, changing(5, 6));
  expectCaught(Loop, Limbs, Verdict::Wrong, [](Function &F) {
    auto &Phi = last<PHINode>(F);
    Phi.setIncomingValue(1, &Phi);
  });
  expectCaught(Loop, Limbs, Verdict::Wrong, [](Function &F) {
    last<StoreInst>(F).setOperand(1, F.getArg(0));
  });
  expectCaught(Loop, Limbs, Verdict::Unsupported,
               [](Function &F) { last<StoreInst>(F).eraseFromParent(); });
  expectCaught(Loop, Limbs, Verdict::Unsupported,
               [](Function &F) { last<LoadInst>(F).setAlignment(Align(8)); });
}

TEST(Rewrites, ControlFlow) {
  constexpr StringLiteral Latches = R"(define i32 @f(i1 %c, i1 %d) {
  entry:
    br label %head
  head:
    %n = phi i32 [0, %entry], [%one, %left], [%two, %right]
    %one = add i32 %n, 1
    %two = add i32 %n, 2
    br i1 %c, label %left, label %right
  left:
    br label %head
  right:
    br i1 %d, label %head, label %end
  end:
    ret i32 %n })";
  auto Block = [](Function &F, StringRef Name) {
    return cast<BasicBlock>(F.getValueSymbolTable()->lookup(Name));
  };
  const Rewrite Join = [&](Function &F, const Settings &) {
    SplitBlockPredecessors(Block(F, "head"),
                           {Block(F, "left"), Block(F, "right")}, ".latch");
  };
  expectCaught(Latches, Join, Verdict::Unsupported, [&](Function &F) {
    auto &Phi = cast<PHINode>(Block(F, "head.latch")->front());
    Phi.setIncomingValue(0, Phi.getIncomingValue(1));
  });
  expectCaught(Latches, Join, Verdict::Unsupported, [&](Function &F) {
    cast<BranchInst>(Block(F, "right")->getTerminator())->swapSuccessors();
  });
}

TEST(Rewrites, OffsetsInArguments) {
  constexpr StringLiteral Loads =
      R"(define i32 @f(ptr addrspace(6) dereferenceable(16) %p) {
    %inside = getelementptr i8, ptr addrspace(6) %p, i32 8
    %outside = getelementptr i8, ptr addrspace(6) %p, i32 20
    %a = load i32, ptr addrspace(6) %inside
    %b = load i32, ptr addrspace(6) %outside
    %r = add i32 %a, %b
    ret i32 %r })";
  const Rewrite Mark = [](Function &F, const Settings &) {
    EXPECT_TRUE(markOffsetsInArguments(F));
  };
  expectCaught(Loads, Mark, Verdict::Unsupported, [](Function &F) {
    last<GetElementPtrInst>(F).setNoWrapFlags(GEPNoWrapFlags::noUnsignedWrap());
  });
  expectCaught(Loads, Mark, Verdict::Unsupported, [](Function &F) {
    F.front().front().setMetadata("amdgpu.uniform",
                                  MDNode::get(F.getContext(), {}));
  });
}

TEST(Rewrites, FlatRegions) {
  constexpr StringLiteral Nested = R"(define i32 @f(i32 %x, i32 %y, ptr %p) {
  entry:
    %small = icmp ult i32 %x, 32
    br i1 %small, label %test, label %end
  test:
    %bits = lshr i32 %y, %x
    %set = trunc i32 %bits to i1
    br i1 %set, label %mark, label %end
  mark:
    %part = udiv i32 %y, 3
    br label %end
  end:
    %r = phi i32 [7, %entry], [7, %test], [%part, %mark]
    store i32 %r, ptr %p
    store i32 %y, ptr %p
    ret i32 %r })";
  const Rewrite Flatten = [](Function &F, const Settings &) {
    flattenRegions(F, TargetTransformInfo(F.getDataLayout()),
                   [](const BasicBlock &, const BasicBlock &) { return true; });
    EXPECT_EQ(F.size(), 1U);
  };
  expectCaught(Nested, Flatten, Verdict::Wrong, changing(32, 31));
  expectCaught(Nested, Flatten, Verdict::Wrong,
               [](Function &F) { last<SelectInst>(F).swapValues(); });
  // An and has the poison of the condition that was not reached.
  expectCaught(Nested, Flatten, Verdict::Wrong, [](Function &F) {
    auto &Both = *cast<SelectInst>(last<SelectInst>(F).getCondition());
    Both.replaceAllUsesWith(
        IRBuilder<>(&Both).CreateAnd(Both.getCondition(), Both.getTrueValue()));
  });
  const std::string Undefined =
      Nested.str().replace(Nested.find("[7, %test]"), 2, "[undef");
  expectCaught(Undefined, Flatten, Verdict::Wrong, [](Function &F) {
    auto &Frozen = last<FreezeInst>(F);
    Frozen.replaceAllUsesWith(Frozen.getOperand(0));
  });
  // This is the same divisor where the old function divides, but not elsewhere.
  expectCaught(Nested, Flatten, Verdict::Unsupported, [](Function &F) {
    Instruction &Division = last<BinaryOperator>(F);
    IRBuilder<> B(&Division);
    Division.setOperand(
        1, B.CreateSelect(&F.front().front(), B.getInt32(3), B.getInt32(0)));
  });
  expectCaught(Nested, Flatten, Verdict::Unsupported, [](Function &F) {
    StoreInst &Second = last<StoreInst>(F);
    Second.moveBefore(Second.getPrevNode()->getIterator());
  });
}

TEST(FloatBits, AgreeWithAPFloat) {
  const fltSemantics *Formats[] = {&APFloat::IEEEhalf(), &APFloat::BFloat(),
                                   &APFloat::IEEEsingle(),
                                   &APFloat::IEEEdouble()};
  std::mt19937_64 Random(1);
  for (unsigned Trial = 0; Trial != 40000; ++Trial) {
    const fltSemantics &From = *Formats[Trial % 4],
                       &To = *Formats[Trial / 4 % 4];
    // Few bits give ties, and a small exponent gives denormals.
    uint64_t Word = Random() >> (Random() % 2 ? 0 : Random() % 64);
    Word &= ~uint64_t(0) << Random() % 64;
    const APInt Bits = APInt(64, Word).trunc(APFloat::getSizeInBits(From));
    const floats::Unpacked Own(Bits, From);
    APFloat Value(From, Bits);
    const bool IsSigned = Random() % 2;
    bool Inexact;
    APSInt Integer(Random() % 64 + 1, !IsSigned);
    const bool IsInRange =
        Value.convertToInteger(Integer, APFloat::rmTowardZero, &Inexact) !=
        APFloat::opInvalidOp;
    const auto Cut = Own.truncated(Integer.getBitWidth(), IsSigned);
    ASSERT_EQ(Cut.IsInRange.isTrue(), IsInRange) << Trial;
    ASSERT_TRUE(!IsInRange || Cut.Value.isSame(Integer)) << Trial;
    Value.convert(To, APFloat::rmNearestTiesToEven, &Inexact);
    const APFloat Converted(To, Own.converted(To).value());
    ASSERT_TRUE(Value.isNaN() ? Converted.isNaN()
                              : Value.bitwiseIsEqual(Converted))
        << Trial;
    Value.convertFromAPInt(Bits, IsSigned, APFloat::rmNearestTiesToEven);
    ASSERT_TRUE(
        floats::nearestTo(Bits, IsSigned, To).isSame(Value.bitcastToAPInt()))
        << Trial;
  }
}

TEST(Rewrites, Copies) {
  constexpr StringLiteral Copy = R"(define void @f(ptr %from) {
    %to = alloca [20 x i8]
    call void @llvm.memmove(ptr align 4 %to, ptr align 4 %from, i32 20, i1 false)
    ret void })";
  auto Opened = [](Function &F, const Settings &) { openCopies(F); };
  expectCaught(Copy, Opened, Verdict::Wrong, changing(16, 12));
  expectCaught(Copy, Opened, Verdict::Wrong, [](Function &F) {
    Use &Stored = last<StoreInst>(F).getOperandUse(0);
    Stored = Constant::getNullValue(Stored->getType());
  });
  expectCaught(Copy, Opened, Verdict::Unsupported,
               [](Function &F) { last<StoreInst>(F).eraseFromParent(); });
  expectCaught(Copy, Opened, Verdict::Unsupported,
               [](Function &F) { last<LoadInst>(F).setAlignment(Align(8)); });
  // The first store may change what the last load reads.
  expectCaught(Copy, Opened, Verdict::Unsupported, [](Function &F) {
    last<LoadInst>(F).moveBefore(last<StoreInst>(F).getIterator());
  });
}

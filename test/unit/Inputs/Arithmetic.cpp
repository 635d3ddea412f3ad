//===- Arithmetic.cpp - Divisions and expansions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "test/unit/Inputs/Function.h"
#include "verify/isa/Expansions.h"
#include "verify/rewrite/LongDivision.h"
#include "verify/semantics/Division.h"
#include "verify/semantics/Quotient.h"
#include "gtest/gtest.h"
#include <cmath>
#include <random>

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

TEST(Division, EveryAcceptedMultiplierIsExact) {
  unsigned Accepted = 0;
  for (unsigned Divisor : seq(2u, 32u))
    for (unsigned Multiplier : seq(1u, 256u))
      for (unsigned Shift : seq(1u, 12u))
        for (unsigned Largest : {1u, 30u, 31u, 63u}) {
          if (!isReciprocal(APInt(32, Multiplier), Shift, APInt(32, Divisor),
                            APInt(32, Largest)))
            continue;
          ++Accepted;
          for (unsigned X : seq(Largest + 1))
            ASSERT_EQ(X * Multiplier >> Shift, X / Divisor);
        }
  EXPECT_GT(Accepted, 0u);
}

TEST(Division, EveryFormIsTheQuotient) {
  unsigned Forms = 0;
  for (bool IsSigned : {false, true})
    for (unsigned Number : seq(3u, 256u))
      for (unsigned Value : seq(256u))
        for (unsigned Bits : seq_inclusive(
                 IsSigned ? 8u : unsigned(std::max(bit_width(Value), 2)), 8u)) {
          const APInt X(8, Value), Divisor(8, Number);
          if ((IsSigned ? Divisor.abs() : Divisor).isPowerOf2())
            continue;
          const Term Quotient = divideByMultiplying(
              X, Bits, Divisor, IsSigned, [](const APInt &) { return true; });
          Forms += Quotient.isValid();
          ASSERT_TRUE(!Quotient.isValid() ||
                      Quotient.value() ==
                          (IsSigned ? X.sdiv(Divisor) : X.udiv(Divisor)));
        }
  EXPECT_GT(Forms, 100000u);
}

TEST(Division, WideSignedFormIsTheQuotient) {
  std::mt19937_64 Random(1);
  for (const int64_t Number : {3L, 7L, 10L, 15L, -3L, -5L, -7L, 1000000007L})
    for (const unsigned Shift : seq(64u))
      for (const APInt &X : {APInt(64, Random()).ashr(Shift),
                             APInt::getSignedMinValue(64).ashr(Shift),
                             APInt::getSignedMaxValue(64).ashr(Shift)}) {
        const APInt Divisor(64, Number, /*isSigned=*/true);
        const Term Quotient =
            divideByMultiplying(X, 64, Divisor, /*IsSigned=*/true,
                                [](const APInt &) { return true; });
        ASSERT_TRUE(Quotient.isValid());
        ASSERT_EQ(Quotient.value(), X.sdiv(Divisor));
      }
}

static long double valueOf(const Term &Bits) {
  return floats::converted(APFloat(floats::format(Bits.width()), Bits.value()),
                           APFloat::IEEEdouble())
      .convertToDouble();
}

static long double exactly(unsigned Opcode, long double X, long double Y) {
  switch (Opcode) {
  case G_FSQRT:
    return std::sqrt(X);
  case G_FLOG2:
    return std::log2(X);
  case G_FLOG:
    return std::log(X);
  case G_FLOG10:
    return std::log10(X);
  case G_FEXP2:
    return std::exp2(X);
  case G_FEXP:
    return std::exp(X);
  case G_FEXP10:
    return std::pow(10.0L, X);
  case G_FPOW:
    return std::pow(X, Y);
  case G_FSIN:
    return std::sin(X);
  case G_FCOS:
    return std::cos(X);
  case G_INTRINSIC_ROUND:
    return std::round(X);
  case G_FPTOSI:
  case G_FPTOUI:
    return std::trunc(X);
  default:
    return X / Y;
  }
}

/// The error that \p E may have, in units in the last place.
static double limitOf(const Expansion &E) {
  if (is_contained({"round-away", "biased-round", "to-long"}, E.Name))
    return 0;
  if (E.Name.starts_with("long-to") ||
      is_contained({"scaled-division", "nearest-root", "signed-root"}, E.Name))
    return 0.5;
  return E.Name.starts_with("rough") ||
                 is_contained({"exp-of-log", "signed-power", "turns"}, E.Name)
             ? 32
             : 3;
}

TEST(Expansions, ComeCloseToTheirOperations) {
  const test::Scratch Initialized("gfx900");
  for (const Expansion &E : expansions()) {
    std::mt19937_64 Random(1);
    unsigned Measured = 0;
    const bool FromInteger = E.Opcode == G_SITOFP || E.Opcode == G_UITOFP,
               ToInteger = E.Opcode == G_FPTOSI || E.Opcode == G_FPTOUI,
               IsSigned = E.Opcode == G_SITOFP || E.Opcode == G_FPTOSI;
    auto Draw = [&] {
      if (FromInteger)
        return Term::constant(64, Random() >> Random() % 64);
      const int Exponent =
          ToInteger ? int(Random() % 62) : int(Random() % 4) - 2;
      return floats::constant(
          E.From,
          std::ldexp(1 + std::ldexp(double(Random() >> 11), -53), Exponent));
    };
    auto Integer = [&](const Term &T) -> long double {
      return IsSigned ? static_cast<long double>(T.value().getSExtValue())
                      : T.zextValue();
    };
    for (StringRef Chip : {"fiji", "gfx900", "gfx1100"})
      for (uint32_t Mode : {0x3c0, 0x3f0})
        for (unsigned Trial : seq(100)) {
          const Hardware HW = cantFail(Hardware::forChip(Chip));
          const Term Operands[] = {Draw(), Draw()};
          const Term Result = E.Build(
              {HW, {Mode}, Operands, /*MayApproximate=*/Trial % 2 != 0});
          if (!Result.isValid())
            continue;
          ++Measured;
          const long double Exact =
              FromInteger ? Integer(Operands[0])
                          : exactly(E.Opcode, valueOf(Operands[0]),
                                    valueOf(Operands[1]));
          // Near a zero of these functions, the error is an absolute one.
          const int Magnitude = std::max(
              std::ilogb(Exact),
              is_contained({"turns", "rough-log"}, E.Name) ? 0 : -1000);
          const long double Unit = std::ldexp(
              1.0L, Magnitude + 1 -
                        int(APFloat::semanticsPrecision(floats::format(E.To))));
          ASSERT_LE(std::abs((ToInteger ? Integer(Result) : valueOf(Result)) -
                             Exact) /
                        Unit,
                    limitOf(E))
              << E.Name.str() << " of " << Operands[0].str() << " and "
              << Operands[1].str() << " on " << Chip.str();
        }
    EXPECT_GT(Measured, 0u) << E.Name.str();
  }
}

namespace {
/// Stands for an approximate instruction that is off by \p Error in the last
/// place.
class RoughEstimate final : public TermRewriter {
public:
  explicit RoughEstimate(int Error) : Error(Error) {}

private:
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    const Term Exact = TermRewriter::visit(Node, Operands);
    if (!Node.Function ||
        !(Node.Function->Properties & TermFunction::Approximate) ||
        !floats::isInClass(Exact.zext(32), fcPosNormal).isTrue())
      return Exact;
    return Exact + Exact.like(Error);
  }

  int Error;
};
} // namespace

TEST(Expansions, LongDivisionIsExact) {
  LLVMContext Context;
  const Module M("", Context);
  std::mt19937_64 Random(1);
  for (const auto &[Bits, IsShort] :
       {std::pair(32, false), {64, false}, {64, true}}) {
    const unsigned Width = Bits;
    const Term X = Term::variable("x", Width), Y = Term::variable("y", Width);
    SmallVector<Term, 4> Forms;
    for (const unsigned Opcode : {Instruction::UDiv, Instruction::URem,
                                  Instruction::SDiv, Instruction::SRem})
      Forms.push_back(divideByDigits(Opcode, X, Y, IsShort, M));
    const APInt Top = APInt::getAllOnes(Width);
    auto Draw = [&] { return APInt(64, Random()).trunc(Width); };
    for (const unsigned Shift : seq(Width))
      for (const APInt &Below : {Top.lshr(Shift), Top.lshr(Shift).lshr(1) + 1,
                                 Draw().lshr(Shift) | 1})
        // The most that can be left, and either side of a multiple.
        for (const APInt &Whole :
             {Top, Top - Top.urem(Below), Top - Top.urem(Below) - 1,
              Top.lshr(1), ~Top.lshr(1), Draw(), Draw().lshr(Random() % Width)})
          for (const int Error : {-1, 0, 1}) {
            const APInt Above = IsShort ? Whole.trunc(32).zext(64) : Whole;
            RoughEstimate Machine(Error);
            Machine.replace(X, Above);
            Machine.replace(Y, Below);
            const APInt Wanted[] = {Above.udiv(Below), Above.urem(Below),
                                    Above.sdiv(Below), Above.srem(Below)};
            for (const auto &[Form, Value] : zip(Forms, Wanted))
              ASSERT_EQ(Machine.rewrite(Form).value(), Value)
                  << Above.getZExtValue() << " by " << Below.getZExtValue();
          }
  }
}

static Term expand(StringRef Name, unsigned Opcode, const Expansion::Site &S) {
  return find_if(expansions(),
                 [&](const Expansion &E) {
                   return E.Name == Name && E.Opcode == Opcode;
                 })
      ->Build(S);
}

TEST(Expansions, SteppedExpIsTheScaledOne) {
  const test::Scratch Initialized("gfx900");
  const Hardware HW = cantFail(Hardware::forChip("gfx900"));
  std::mt19937 Random(1);
  SmallVector<float> Exponents = {0, -0.0F, INFINITY, -INFINITY, 3e38F, -3e38F};
  for (const int Whole : seq_inclusive(-220, 130))
    for (const int Step : {-1, 0, 1, int(Random() >> 15)})
      Exponents.push_back(bit_cast<float>(bit_cast<int>(float(Whole)) + Step));
  // With and without the clamp that makes zero of a NaN.
  for (const uint32_t Mode : {0x0f0, 0x3f0})
    for (const float Exponent : Exponents) {
      const Term X = Term::constant(32, bit_cast<uint32_t>(Exponent)),
                 Own = expand("stepped-exp", G_FEXP2, {HW, {Mode}, X, false});
      ASSERT_TRUE(std::isnan(Exponent)
                      ? floats::isNaN(Own).isTrue()
                      : Own.isSame(expand("scaled-exp2", G_FEXP2,
                                          {HW, {Mode}, X, false})))
          << X.str() << " gives " << Own.str();
    }
}

TEST(Expansions, BoundedExpIsTheSplitOne) {
  const test::Scratch Initialized("gfx900");
  const Hardware HW = cantFail(Hardware::forChip("gfx900"));
  std::mt19937 Random(1);
  SmallVector<uint32_t> Sizes = {0x7f800000, 0x7f800001, 0x7fc00000};
  for (const uint32_t Exponent : seq(255U))
    for (const uint32_t Fraction : {0U, 0x7fffffU, uint32_t(Random() >> 9)})
      Sizes.push_back(Exponent << 23 | Fraction);
  // Around where the powers of e and 10 overflow, vanish, and meet the limit.
  for (const float Edge : {88.72284F, 103.27893F, 103.97208F, 133.08426F,
                           38.53184F, 44.85347F, 45.1545F, 57.79776F})
    for (const int Step : seq_inclusive(-4, 4))
      Sizes.push_back(bit_cast<uint32_t>(Edge) + Step);
  for (const unsigned Opcode : {G_FEXP, G_FEXP10})
    for (const uint32_t Mode : {0x0c0, 0x3f0})
      for (const uint32_t Size : Sizes)
        for (const uint32_t Bits : {Size, Size | 0x80000000}) {
          const Term X = Term::constant(32, Bits),
                     Own =
                         expand("bounded-exp", Opcode, {HW, {Mode}, X, false}),
                     Split =
                         expand("split-exp", Opcode, {HW, {Mode}, X, false});
          // The split form gives zero for what rounds up to the least denormal.
          const long double Exact = exactly(Opcode, valueOf(X), 0);
          ASSERT_TRUE(Own.isSame(Split) ||
                      (floats::isNaN(Own) & floats::isNaN(Split)).isTrue() ||
                      (Own.value().isOne() && Exact > 0x1.ffffp-151L &&
                       Exact < 0x1.0001p-149L))
              << X.str() << " gives " << Own.str();
        }
}

TEST(Expansions, BiasedRoundIsExactAroundTies) {
  const test::Scratch Initialized("gfx900");
  const Hardware HW = cantFail(Hardware::forChip("gfx900"));
  for (const Expansion &E : expansions()) {
    if (E.Name != "biased-round")
      continue;
    // Among the neighbours of these are the first and last tie of each binade.
    const int Precision =
        int(APFloat::semanticsPrecision(floats::format(E.To)));
    for (const int Exponent : seq_inclusive(-3, Precision + 1))
      for (const double Offset : {-0.5, 0.0, 0.5})
        for (const int Step : seq_inclusive(-2, 2)) {
          const Term Near =
              floats::constant(E.To, std::ldexp(1, Exponent) + Offset);
          const Term Own = Near + Near.like(Step);
          for (const Term &X : {Own, floats::negate(Own)}) {
            const Term Result = E.Build({HW, {0x3f0}, X, false});
            if (floats::isNaN(X).isTrue())
              ASSERT_TRUE(floats::isNaN(Result).isTrue());
            else
              ASSERT_EQ(Result.value(),
                        floats::constant(E.To, double(std::round(valueOf(X))))
                            .value())
                  << X.str();
          }
        }
  }
}

TEST(Expansions, SignedRootMendsEachEstimate) {
  const Expansion &E = *find_if(
      expansions(), [](const Expansion &E) { return E.Name == "signed-root"; });
  const Hardware HW = cantFail(Hardware::forChip("gfx1030"));
  std::mt19937 Random(1);
  SmallVector<uint32_t> Values = {0x80000000, 0x80000001, 0xbf800000,
                                  0xff800000, 0x7fc00000, 0x7f800000};
  // Each exponent: both ends of its range, near a square, and at random.
  for (const uint32_t Exponent : seq(255U))
    for (const uint32_t Fraction :
         {0U, 1U, 2U, 0x7fffffU, 0x100000U, uint32_t(Random() >> 9)})
      Values.push_back(Exponent << 23 | Fraction);
  const Term X = Term::variable("x", 32);
  for (const FloatMode Mode : {FloatMode{0x3c0}, FloatMode{0x3f0}}) {
    const Term Sequence = E.Build({HW, Mode, X, /*MayApproximate=*/false});
    for (const uint32_t Bits : Values) {
      float Given = bit_cast<float>(Bits);
      if (!Mode.keepsInputs(32) && std::fpclassify(Given) == FP_SUBNORMAL)
        Given = std::copysign(0.0F, Given);
      for (const int Error : {-1, 0, 1}) {
        RoughEstimate Machine(Error);
        Machine.replace(X, X.like(Bits));
        const uint32_t Result = Machine.rewrite(Sequence).zextValue();
        if (Given < 0 || std::isnan(Given))
          ASSERT_TRUE(std::isnan(bit_cast<float>(Result))) << Bits;
        else
          ASSERT_EQ(Result, bit_cast<uint32_t>(std::sqrt(Given)))
              << Bits << " with an error of " << Error;
      }
    }
  }
}

/// In units in the last place, where an infinity is the next power of two.
static double errorOf(float Result, double Exact) {
  if (std::isnan(Exact) || std::isnan(Result))
    return std::isnan(Exact) && std::isnan(Result) ? 0 : INFINITY;
  if (std::signbit(Exact) != std::signbit(Result))
    return INFINITY;
  auto Size = [](double X) { return std::min(std::abs(X), 0x1p128); };
  return std::ldexp(std::abs(Size(Result) - Size(Exact)),
                    23 - std::clamp(std::ilogb(Exact), -126, 127));
}

TEST(Expansions, LooseQuotientsKeepTheirBound) {
  const FloatMode Mode = FloatMode().withDenormals(32, true);
  std::mt19937 Random(1);
  SmallVector<uint32_t> Values = {0x80000000, 0x80000001, 0x7f800000,
                                  0xff800000, 0x7fc00000};
  for (const uint32_t Exponent :
       {0, 1, 2, 24, 126, 127, 128, 150, 252, 253, 254})
    for (const uint32_t Fraction :
         {0U, 1U, 0x7fffffU, uint32_t(Random() >> 9), uint32_t(Random() >> 9)})
      Values.push_back(Exponent << 23 | Fraction);
  const Term X = Term::variable("x", 32), Y = Term::variable("y", 32);
  std::map<StringRef, double> Worst;
  for (const uint32_t Below : Values) {
    const double Divisor = bit_cast<float>(Below);
    const bool IsModerate =
        !std::isnormal(Divisor) ||
        (std::abs(Divisor) >= 0x1p-126 && std::abs(Divisor) <= 0x1p126);
    auto Forms = floats::looseQuotients(Mode, X, Y, IsModerate, true);
    append_range(Forms,
                 floats::looseQuotients(Mode, X, Y.like(Below), false, false));
    // The estimate is the float on either side of the reciprocal.
    int Ignored;
    const double Reciprocal = std::abs(1 / std::frexp(Divisor, &Ignored));
    const int Other =
        (float(Reciprocal) < Reciprocal) - (float(Reciprocal) > Reciprocal);
    for (const uint32_t Above : Values)
      for (const int Error : {0, Other}) {
        RoughEstimate Machine(Error);
        Machine.replace(X, X.like(Above));
        Machine.replace(Y, Y.like(Below));
        for (const auto &[Name, Form] : Forms)
          Worst[Name] =
              std::max(Worst[Name],
                       errorOf(bit_cast<float>(
                                   uint32_t(Machine.rewrite(Form).zextValue())),
                               bit_cast<float>(Above) / Divisor));
      }
  }
  EXPECT_EQ(Worst.size(), 3U);
  for (const auto &[Name, Error] : Worst) {
    EXPECT_GT(Error, 0.5) << Name.str();
    EXPECT_LE(Error, floats::LooseError) << Name.str();
  }
}

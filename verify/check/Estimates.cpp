//===- Estimates.cpp - Floating point on sample inputs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Estimates.h"
#include "verify/semantics/Alu.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

/// Values are alike if they differ only below this many bits of the mantissa.
static constexpr unsigned SignificantBits = 12;

namespace {
/// An operation of either program, under the machine's name for it.
struct Operation {
  StringRef Name;
  /// F, I or U, for the operands and the result.
  char From = 'F', To = 'F';
  /// Of a machine instruction's operands; 0 if they carry their own.
  unsigned Width = 0;
  bool IsVOP3 = false;
};
} // namespace

static Operation sourceOperation(StringRef Name) {
  if (Name.consume_front("G_FCMP "))
    return {StringSwitch<StringRef>(Name)
                .Case("olt", "LT")
                .Case("ole", "LE")
                .Case("ogt", "GT")
                .Case("oge", "GE")
                .Case("oeq", "EQ")
                .Case("one", "LG")
                .Default(""),
            'F', 'U'};
  return StringSwitch<Operation>(Name)
      .Case("G_FADD", {"ADD"})
      .Case("G_FSUB", {"SUB"})
      .Case("G_FMUL", {"MUL"})
      .Case("G_FDIV", {"DIV"})
      .Case("G_FMA", {"FMA"})
      .Cases({"G_FMINNUM", "G_FMINIMUMNUM"}, {"MIN"})
      .Cases({"G_FMAXNUM", "G_FMAXIMUMNUM"}, {"MAX"})
      .Case("G_FFLOOR", {"FLOOR"})
      .Case("G_FCEIL", {"CEIL"})
      .Case("G_INTRINSIC_TRUNC", {"TRUNC"})
      .Case("llvm.amdgcn.rcp", {"RCP"})
      .Cases({"G_FPEXT", "G_FPTRUNC", "G_FCANONICALIZE"}, {"CVT"})
      .Case("G_SITOFP", {"CVT", 'I', 'F'})
      .Case("G_UITOFP", {"CVT", 'U', 'F'})
      .Case("G_FPTOSI", {"CVT", 'F', 'I'})
      .Case("G_FPTOUI", {"CVT", 'F', 'U'})
      .Default({});
}

static Operation machineOperation(StringRef Opcode) {
  SmallVector<StringRef, 4> Words;
  baseMnemonic(Opcode).split(Words, '_');
  auto IsType = [](StringRef Word) {
    return is_contained({"F32", "F64", "I32", "U32"}, Word);
  };
  if (Words.size() < 3 || !IsType(Words.back()) || Opcode.contains("_sdwa") ||
      Opcode.contains("_dpp"))
    return {};
  Operation Op{Words[1], Words.back()[0], 'F',
               Words.back().ends_with("64") ? 64u : 32u,
               Opcode.contains("_e64")};
  if (Words.size() == 4 && Op.Name == "CVT" && IsType(Words[2])) {
    Op.To = Words[2][0];
  } else if (Words.size() == 4 && Op.Name == "CMP" && Op.From == 'F') {
    // The variable of a negated test is that of the plain one.
    Op.Name = Words[2];
    Op.Name.consume_front("N");
    Op.To = 'U';
  } else if (Words.size() != 3 || Op.From != 'F') {
    return {};
  }
  return Op;
}

static unsigned arityOf(StringRef Name) {
  return StringSwitch<unsigned>(Name)
      .Cases({"CVT", "RCP", "FLOOR", "CEIL", "TRUNC"}, 1)
      .Cases({"ADD", "SUB", "SUBREV", "MUL", "DIV", "MIN", "MAX"}, 2)
      .Cases({"LT", "LE", "GT", "GE", "EQ", "LG"}, 2)
      .Cases({"FMA", "FMAC", "MAD", "MAC"}, 3)
      .Default(0);
}

static double apply(StringRef Name, double A, double B, double C) {
  return StringSwitch<double>(Name)
      .Case("ADD", A + B)
      .Case("SUB", A - B)
      .Case("SUBREV", B - A)
      .Case("MUL", A * B)
      .Case("DIV", A / B)
      .Case("RCP", 1 / A)
      .Case("MIN", std::min(A, B))
      .Case("MAX", std::max(A, B))
      .Case("FLOOR", std::floor(A))
      .Case("CEIL", std::ceil(A))
      .Case("TRUNC", std::trunc(A))
      .Cases({"FMA", "FMAC"}, std::fma(A, B, C))
      .Cases({"MAD", "MAC"}, double(float(A * B)) + C)
      .Case("LT", A < B)
      .Case("LE", A <= B)
      .Case("GT", A > B)
      .Case("GE", A >= B)
      .Case("EQ", A == B)
      .Case("LG", A != B)
      .Default(A);
}

/// NaN if \p Bits are not a float or a double.
static double decode(const APInt &Bits, char Type) {
  if (Type != 'F')
    return Bits.roundToDouble(Type == 'I');
  if (Bits.getBitWidth() != 32 && Bits.getBitWidth() != 64)
    return NAN;
  APFloat Value(Bits.getBitWidth() == 32 ? APFloat::IEEEsingle()
                                         : APFloat::IEEEdouble(),
                Bits);
  return Value.convertToDouble();
}

static std::optional<APInt> encode(double Value, char Type, unsigned Width) {
  if (Type == 'F') {
    APInt Bits = Width == 32 ? APFloat(float(Value)).bitcastToAPInt()
                             : APFloat(Value).bitcastToAPInt();
    if (Bits.getBitWidth() != Width || !std::isfinite(decode(Bits, Type)))
      return std::nullopt;
    return Bits;
  }
  APSInt Integer(Width, /*isUnsigned=*/Type == 'U');
  bool IsExact;
  if (APFloat(Value).convertToInteger(Integer, APFloat::rmTowardZero,
                                      &IsExact) == APFloat::opInvalidOp)
    return std::nullopt;
  return Integer;
}

/// The whole result of the operation that \p S is a dword of.
static std::optional<APInt> compute(const Symbol &S, TermRewriter &Values) {
  Operation Op = S.Kind == SymbolKind::Opaque ? sourceOperation(S.Description)
                                              : machineOperation(S.Description);
  unsigned Arity = arityOf(Op.Name);
  bool HasModifiers = Op.IsVOP3 && Op.From == 'F';
  ArrayRef<Term> Inputs = S.Inputs;
  if (!Arity || Inputs.size() < Arity * (1 + HasModifiers))
    return std::nullopt;
  auto Next = [&] { return Values.rewrite(Inputs.consume_front()).value(); };
  double Operands[3] = {};
  for (double &Operand : MutableArrayRef(Operands, Arity)) {
    APInt Modifiers = HasModifiers ? Next() : APInt(2, 0), Bits = Next();
    Operand = decode(Op.Width ? Bits.zextOrTrunc(Op.Width) : Bits, Op.From);
    if (std::isnan(Operand) || Modifiers.ugt(3))
      return std::nullopt;
    Operand =
        (Modifiers[1] ? std::abs(Operand) : Operand) * (Modifiers[0] ? -1 : 1);
  }
  double Result = apply(Op.Name, Operands[0], Operands[1], Operands[2]);
  // What the source keeps of a sum that cancels is mostly rounding.
  if (S.Kind == SymbolKind::Opaque &&
      is_contained({"ADD", "SUB", "FMA"}, Op.Name) &&
      std::abs(Result) < std::ldexp(std::abs(Operands[Arity - 1]), -8))
    return std::nullopt;
  if (Op.IsVOP3 && Op.To == 'F' && Inputs.size() >= 2) {
    bool Clamps = !Next().isZero();
    Result *= ArrayRef{1.0, 2.0, 4.0, 0.5}[Next().getLimitedValue(3)];
    Result = Clamps ? std::clamp(Result, 0.0, 1.0) : Result;
  }
  return encode(Result, Op.To, S.WholeWidth);
}

Estimates::Estimates(Symbols &Table) : Table(Table) {
  for (auto [Index, P] : enumerate(Points)) {
    P.Table = &Table;
    P.Index = Index;
  }
}

Term Estimates::Point::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  if (Node.Op != TermOp::Variable)
    return rebuild(Node, Operands);
  const Symbol &S = Table->of(Term(&Node));
  if (S.Meaning.isValid())
    return rewrite(S.Meaning);
  if (S.isOpaque()) {
    if (std::optional<APInt> Whole = compute(S, *this))
      return Term(*Whole).extract(S.Low, Node.Width);
    Arbitrary.insert(&S);
  }
  // As a float, a dword lies between 1/8 and 32, and one in four is negative.
  uint64_t Random = xxh3_64bits((Node.Name + "/" + Twine(Index)).str());
  if (Node.Width == 32)
    Random =
        (0x3e000000 + (Random & 0x3ffffff)) | (Random >> 62 ? 0 : 1u << 31);
  return Term::constant(Node.Width, Random);
}

static bool areAlike(const APInt &A, const APInt &B, const Symbol *Dword) {
  // Rounding changes all of a double's low half.
  // So does nsz the sign of a zero.
  if (A == B || (A.getBitWidth() >= 32 && (A | B).isSignMask()) ||
      (Dword && Dword->WholeWidth == 64 && !Dword->Low))
    return true;
  unsigned Mantissa = Dword && Dword->WholeWidth == 64 ? 20 : 23;
  // Small numbers are integers.
  return (A - B).abs().ule(A.getLimitedValue(1 << Mantissa) >> SignificantBits);
}

bool Estimates::differ(const Term &Source, const Term &Machine) {
  // The operations between these values and the last that were paired.
  SmallVector<const Symbol *> Cone;
  SymbolSet Seen;
  auto Add = [&](const Term &T, bool EvenIfPaired = false) {
    for (unsigned Index : Table.in(T)) {
      const Symbol &S = Table[Index];
      if ((S.Kind == SymbolKind::MachineOpaque ||
           (S.isOpaque() && (EvenIfPaired || !S.Partner.isValid()))) &&
          Seen.test_and_set(Index))
        Cone.push_back(&S);
    }
  };
  Add(Source);
  Add(Machine);
  for (size_t Next = 0; Next != Cone.size(); ++Next) {
    const Symbol &S = *Cone[Next];
    for (const Term &Input : S.Inputs)
      Add(Input);
    // It was paired only after it had been used, so both sides compute it.
    if (S.Kind == SymbolKind::MachineOpaque && S.Partner.isValid())
      Add(S.Partner, /*EvenIfPaired=*/true);
  }
  const Symbol *Wide =
      Table.find(Source, [](const Symbol &S) { return S.WholeWidth == 64; });

  unsigned Compared = 0, Differing = 0;
  for (Point &P : Points) {
    // In the order of their making, which keeps the recursion shallow.
    for (; P.Evaluated != Table.all().size(); ++P.Evaluated)
      P.rewrite(Table[P.Evaluated].Variable);
    if (any_of(Cone, [&](const Symbol *S) { return P.Arbitrary.contains(S); }))
      continue;
    ++Compared;
    Differing +=
        !areAlike(P.rewrite(Source).value(), P.rewrite(Machine).value(), Wide);
  }
  // One sample may fall where rounding decides a test.
  if (Compared > 1)
    return Differing > 1;
  // An operation that cannot be computed must not hide a faulty operand.
  return any_of(Cone, [](const Symbol *S) { return S->IsSuspect; });
}

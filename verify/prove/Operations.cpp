//===- Operations.cpp - What a generic instruction in a rule means --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Operations.h"
#include "support/host/Target.h"
#include "verify/isa/Intrinsics.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// The operations on floats.
static Term evaluateFloat(const Node &N, ArrayRef<Term> S, FloatMode Mode) {
  auto Round = [&](RoundingMode Toward) {
    return floats::roundToIntegral(Mode, Toward, S[0]);
  };
  switch (floats::isFormat(N.Bits) ? N.Value : 0) {
  case G_FFLOOR:
    return Round(RoundingMode::TowardNegative);
  case G_FCEIL:
    return Round(RoundingMode::TowardPositive);
  case G_INTRINSIC_TRUNC:
    return Round(RoundingMode::TowardZero);
  case G_INTRINSIC_ROUNDEVEN:
    return Round(RoundingMode::NearestTiesToEven);
  case G_FLDEXP:
    return floats::scale(Mode, S[0], S[1]);
  case G_FPEXT:
  case G_FPTRUNC:
    return floats::convert(Mode, N.Bits, S[0]);
  case G_SITOFP:
  case G_UITOFP:
    return floats::fromInteger(Mode, N.Bits, N.Value == G_SITOFP, S[0]);
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return floats::toInteger(Mode, N.Bits, N.Value == G_FPTOSI_SAT, S[0]);
  // Out of range these are poison, which saturating refines.
  case G_FPTOSI:
  case G_FPTOUI:
    return floats::toInteger(Mode, N.Bits, N.Value == G_FPTOSI, S[0]);
  // The legalizer leaves it only in functions that flush denormals.
  case G_FMAD: {
    const FloatMode Flushing = Mode.withDenormals(N.Bits, /*Keeps=*/false);
    return floats::add(Flushing, floats::multiply(Flushing, S[0], S[1]), S[2]);
  }
  case G_FNEG:
    return floats::negate(S[0]);
  case G_FABS:
    return floats::absolute(S[0]);
  case G_FCANONICALIZE:
    return floats::canonicalize(Mode, S[0]);
  case G_FADD:
    return floats::add(Mode, S[0], S[1]);
  case G_FSUB:
    return floats::add(Mode, S[0], floats::negate(S[1]));
  case G_FMUL:
    return floats::multiply(Mode, S[0], S[1]);
  case G_FMA:
    return floats::fusedMultiplyAdd(Mode, S[0], S[1], S[2]);
  // Of the results that these allow, the one that the mode gives.
  case G_FMINNUM:
  case G_FMINNUM_IEEE:
    return floats::minimumNumber(Mode, S[0], S[1]);
  case G_FMAXNUM:
  case G_FMAXNUM_IEEE:
    return floats::maximumNumber(Mode, S[0], S[1]);
  // These ignore a signaling NaN too.
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
    return (N.Value == G_FMINIMUMNUM ? floats::minimumNumber
                                     : floats::maximumNumber)(
        {Mode.Bits & ~FloatMode::QuietsNaNs}, S[0], S[1]);
  case G_FMINIMUM:
    return floats::minimum(Mode, S[0], S[1]);
  case G_FMAXIMUM:
    return floats::maximum(Mode, S[0], S[1]);
  case GCN::G_AMDGPU_FMED3:
    return floats::median(Mode, S[0], S[1], S[2]);
  case GCN::G_AMDGPU_CLAMP:
    return floats::clamp(Mode, floats::canonicalize(Mode, S[0]));
  case G_INTRINSIC_FPTRUNC_ROUND:
    return S[1].isConstant() && S[1].zextValue() == BFloatRounding
               ? floats::toBFloat(Mode, S[0])
               : Term();
  default:
    return Term();
  }
}

/// The opcodes and intrinsics of AMDGPU that stand for one instruction.
static std::optional<GenericResult>
evaluateInstruction(const Node &N, ArrayRef<Term> S, FloatMode Mode) {
  const AluOp *Op = Opcode::get(N.Value).Alu;
  if (N.Value == GCN::G_AMDGPU_SMED3 || N.Value == GCN::G_AMDGPU_UMED3) {
    Op = findAluOp((N.Value == GCN::G_AMDGPU_SMED3 ? "V_MED3_I" : "V_MED3_U") +
                   utostr(N.Bits));
  } else if (N.Value == G_INTRINSIC && S.size() > 1 && S[0].isConstant()) {
    // These two also give their whole product.
    if (const bool IsSigned = S[0].zextValue() == Intrinsic::amdgcn_mul_i24;
        N.Bits == 64 &&
        (IsSigned || S[0].zextValue() == Intrinsic::amdgcn_mul_u24)) {
      auto Factor = [&](const Term &V) {
        return IsSigned ? V.trunc(24).sext(64) : V.trunc(24).zext(64);
      };
      return GenericResult{Factor(S[1]) * Factor(S[2]), Term::boolean(false)};
    }
    Op = instructionOf(S[0].zextValue(), S[1].width(), N.Bits);
    S = S.drop_front();
  }
  if (!Op || Op->Sources.size() != S.size())
    return std::nullopt;
  SmallVector<Term, 3> Sources;
  for (auto [V, Width] : zip(S, Op->Sources))
    Sources.push_back(V.zextOrTrunc(Width));
  return GenericResult{Op->Evaluate({Sources, Mode}).Value,
                       Term::boolean(false)};
}

/// Adds to evaluateGeneric the opcodes that have an immediate operand, which a
/// rule may leave open.
std::optional<GenericResult> prove::evaluateOpcode(const Node &N,
                                                   ArrayRef<Term> S,
                                                   const Hardware &HW,
                                                   FloatMode Mode) {
  const Term Never = Term::boolean(false);
  if (const Term Float = evaluateFloat(N, S, Mode); Float.isValid())
    return GenericResult{Float, Never};
  switch (N.Value) {
  case G_ICMP: {
    Term Holds = Never, IsPredicate = Never;
    for (CmpInst::Predicate Predicate : CmpInst::ICmpPredicates()) {
      const Term Chosen = eq(S[0], S[0].like(Predicate));
      Holds |= Chosen & evaluateCompare(Predicate, S[1], S[2]);
      IsPredicate |= Chosen;
    }
    return GenericResult{Holds.zext(N.Bits), !IsPredicate};
  }
  case G_SEXT_INREG: {
    const Term Width = S[1].like(N.Bits), Spare = Width - S[1];
    return GenericResult{ashr(shl(S[0], Spare), Spare),
                         isZero(S[1]) | uge(S[1], Width)};
  }
  case G_FCMP:
    if (!S[0].isConstant() || !floats::isFormat(S[1].width()))
      return std::nullopt;
    return GenericResult{
        floats::compare(Mode, S[0].zextValue(), S[1], S[2]).zext(N.Bits),
        Never};
  case G_IS_FPCLASS:
    return GenericResult{floats::isInClass(S[0], S[1].trunc(10)).zext(N.Bits),
                         Never};
  // A boolean that is wider than a bit is 0 or 1.
  case G_SELECT:
    return GenericResult{ite(S[0].bit(0), S[1], S[2]), !isZero(S[0].lshr(1))};
  // A rule names the high half so.
  case G_UNMERGE_VALUES:
    if (S[0].width() != 2 * N.Bits)
      return std::nullopt;
    return GenericResult{S[0].extract(N.Bits, N.Bits), Never};
  case G_ASSERT_ZEXT:
    return GenericResult{S[0], !isZero(lshr(S[0].zext(64), S[1]))};
  case G_UBFX:
  case G_SBFX: {
    const Term End = S[1].zext(64) + S[2].zext(64);
    const Term Top = shl(S[0], S[0].like(N.Bits) - End.trunc(N.Bits));
    const Term Spare = S[0].like(N.Bits) - S[2].zext(N.Bits);
    return GenericResult{N.Value == G_UBFX ? lshr(Top, Spare)
                                           : ashr(Top, Spare),
                         isZero(S[2]) | ugt(End, End.like(N.Bits))};
  }
  case GCN::G_AMDGPU_COPY_VCC_SCC:
    return GenericResult{!isZero(S[0]), Never};
  case GCN::G_AMDGPU_WAVE_ADDRESS:
    return GenericResult{S[0].lshr(Log2_32(HW.WaveSize)), Never};
  default:
    if (std::optional<GenericResult> Own = evaluateInstruction(N, S, Mode))
      return Own;
    return N.Value == G_INTRINSIC
               ? std::nullopt
               : evaluateGeneric(N.Value, /*Flags=*/0, N.Bits, S);
  }
}

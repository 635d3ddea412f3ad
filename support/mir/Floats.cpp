//===- Floats.cpp - Floating-point modes ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Floats.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::isInlineConstant(int32_t Bits) {
  return (Bits >= -16 && Bits <= 64) ||
         is_contained({0.5F, 1.0F, 2.0F, 4.0F},
                      std::abs(bit_cast<float>(Bits)));
}

bool wavesel::hasFewPathsToNaN(Register Reg, const MachineRegisterInfo &MRI) {
  constexpr unsigned MaxVisits = 64;
  SmallVector<Register, 8> Pending = {Reg};
  for (unsigned Visits = 0; !Pending.empty(); ++Visits) {
    const MachineInstr *Def = MRI.getVRegDef(Pending.pop_back_val());
    if (Visits == MaxVisits)
      return false;
    if (Def && !Def->getFlag(MachineInstr::FmNoNans) &&
        (isFloatExtremum(*Def) || isa<GBuildVector>(Def)))
      for (const MachineOperand &MO : Def->explicit_uses())
        Pending.push_back(MO.getReg());
  }
  return true;
}

bool wavesel::isKnownNumber(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  return (Def && is_contained<unsigned>(
                     {TargetOpcode::G_SITOFP, TargetOpcode::G_UITOFP},
                     Def->getOpcode())) ||
         (hasFewPathsToNaN(Reg, MRI) && isKnownNeverNaN(Reg, MRI));
}

bool wavesel::isArithmeticResult(Register Reg, const MachineRegisterInfo &MRI) {
  using namespace TargetOpcode;
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (const auto *Parts = dyn_cast<GUnmerge>(Def))
    Def = MRI.getVRegDef(Parts->getSourceReg());
  return is_contained<unsigned>({G_FADD, G_FSUB, G_FMUL, G_FMA, G_FMAD},
                                Def->getOpcode()) &&
         MRI.getType(Def->getOperand(0).getReg()).getScalarType() ==
             MRI.getType(Reg);
}

static bool isOn(const GCNTarget &T, StringRef Mode, bool Default) {
  const StringRef Value =
      T.MF.getFunction().getFnAttribute(Mode).getValueAsString();
  return Value.empty() ? Default : Value == "true";
}

bool wavesel::quietsNaNs(const GCNTarget &T) {
  const CallingConv::ID Convention = T.MF.getFunction().getCallingConv();
  using namespace CallingConv;
  const bool IsShader = is_contained<unsigned>(
      {AMDGPU_CS, AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve, AMDGPU_ES,
       AMDGPU_GS, AMDGPU_HS, AMDGPU_LS, AMDGPU_PS, AMDGPU_VS},
      Convention);
  return !T.CPU.has(Feature::Gfx12Insts) && isOn(T, "amdgpu-ieee", !IsShader);
}

bool wavesel::clampsNaNToZero(const GCNTarget &T) {
  return T.CPU.has(Feature::Gfx12Insts) || isOn(T, "amdgpu-dx10-clamp", true);
}

unsigned wavesel::stripSigns(Register &Reg, const GCNTarget &T) {
  auto Strip = [&](unsigned Opcode) {
    const MachineInstr &Def = *T.MRI.getVRegDef(Reg = T.skipCopies(Reg));
    if (Def.getOpcode() != Opcode)
      return false;
    Reg = T.skipCopies(Def.getOperand(1).getReg());
    return true;
  };
  const unsigned Sign = Strip(TargetOpcode::G_FNEG) ? unsigned(Negates) : 0;
  return Strip(TargetOpcode::G_FABS) ? Sign | TakesMagnitude : Sign;
}

namespace {
struct Half {
  Register Reg;
  bool IsHigh, IsNegated = false;
};
} // namespace

/// Where \p H is taken from, if its definition only moves or negates it.
static std::optional<Half> sourceOf(Half H, bool TakesSigns,
                                    const GCNTarget &T) {
  const MachineInstr &Def = *T.MRI.getVRegDef(H.Reg);
  unsigned Operand = 1;
  switch (Def.getOpcode()) {
  case TargetOpcode::G_FNEG:
    if (!TakesSigns || T.MRI.getType(H.Reg).getScalarSizeInBits() != 16)
      return std::nullopt;
    H.IsNegated ^= true;
    break;
  case TargetOpcode::G_BUILD_VECTOR:
  case TargetOpcode::G_BUILD_VECTOR_TRUNC:
    Operand += std::exchange(H.IsHigh, false);
    break;
  case TargetOpcode::G_LSHR:
    if (H.IsHigh || T.MRI.getType(H.Reg) != S32 ||
        getIConstantVRegSExtVal(T.skipCopies(Def.getOperand(2).getReg()),
                                T.MRI) != 16)
      return std::nullopt;
    H.IsHigh = true;
    break;
  case TargetOpcode::G_BITCAST:
  case TargetOpcode::G_TRUNC:
    break;
  default:
    return std::nullopt;
  }
  H.Reg = T.skipCopies(Def.getOperand(Operand).getReg());
  return is_contained({S16, S32, V2S16}, T.MRI.getType(H.Reg))
             ? std::optional(H)
             : std::nullopt;
}

unsigned wavesel::chooseHalves(Register &Pair, bool TakesSigns,
                               const GCNTarget &T) {
  constexpr unsigned MaxSteps = 8;
  auto Trace = [&](bool IsHigh) {
    SmallVector<Half, MaxSteps> Path = {{T.skipCopies(Pair), IsHigh}};
    while (Path.size() != MaxSteps)
      if (const std::optional<Half> Next = sourceOf(Path.back(), TakesSigns, T))
        Path.push_back(*Next);
      else
        break;
    return Path;
  };
  const auto Lows = Trace(false), Highs = Trace(true);
  // A pair of constants becomes an immediate, which has modifiers of its own.
  if (!getAnyConstantVRegValWithLookThrough(Lows.back().Reg, T.MRI))
    for (const Half &Low : reverse(Lows))
      for (const Half &High : Highs)
        if (Low.Reg == High.Reg) {
          Pair = Low.Reg;
          return Low.IsNegated * Negates | High.IsNegated * NegatesHigh |
                 Low.IsHigh * LowFromHigh | High.IsHigh * HighFromHigh;
        }
  return HighFromHigh;
}

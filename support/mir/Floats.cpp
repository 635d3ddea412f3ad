//===- Floats.cpp - Floating-point modes ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Floats.h"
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
  return hasFewPathsToNaN(Reg, MRI) && isKnownNeverNaN(Reg, MRI);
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

//===- InlineHalves.cpp - Inline constants in operands of 16 bits ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// What the conversion \p MI gives. Its long form has the source's modifiers
/// before the source, and the clamp and the output's scale after it.
static float converted(const MachineInstr &MI, bool IsLong) {
  auto Immediate = [&](unsigned Index) {
    return MI.getOperand(Index).getImm();
  };
  float Value =
      APFloat(APFloat::IEEEhalf(), APInt(16, uint16_t(Immediate(1 + IsLong))))
          .convertToFloat();
  if (!IsLong)
    return Value;
  constexpr unsigned Negate = 1, Absolute = 2;
  constexpr float Scales[] = {1, 2, 4, 0.5};
  if (Immediate(1) & Absolute)
    Value = std::fabs(Value);
  Value *= Scales[Immediate(4)] * (Immediate(1) & Negate ? -1 : 1);
  return Immediate(3) ? std::clamp(Value, 0.0F, 1.0F) : Value;
}

void wavesel::foldInlineHalves(const GCNTarget &T) {
  if (T.CPU.has(Feature::Gfx8Insts))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const StringRef Name = T.TII.getName(MI.getOpcode());
      const bool IsLong = Name == "V_CVT_F32_F16_e64";
      if (!IsLong && Name != "V_CVT_F32_F16_e32")
        continue;
      // 0.5, 1, 2 and 4, with either sign.
      const MachineOperand &Source = MI.getOperand(1 + IsLong);
      if (!Source.isImm() ||
          !is_contained<int64_t>({0x3800, 0x3c00, 0x4000, 0x4400},
                                 Source.getImm() & 0x7fff))
        continue;
      BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(GCN::V_MOV_B32_e32))
          .add(MI.getOperand(0))
          .addImm(bit_cast<int32_t>(converted(MI, IsLong)));
      MI.eraseFromParent();
    }
}

void wavesel::unfoldInlineFloats(const GCNTarget &T) {
  // LLVM does not export its types of operands.
  const uint8_t ShortIntegers[] = {
      T.TII.get(GCN::V_ADD_U16_e32).operands()[1].OperandType,
      T.TII.get(GCN::V_ADD_U16_sdwa).operands()[2].OperandType};
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      for (auto [MO, Info] : zip(MI.operands(), MI.getDesc().operands())) {
        if (!MO.isImm() || !is_contained(ShortIntegers, Info.OperandType) ||
            isInt<17>(MO.getImm()))
          continue;
        // The scalar compares of halves have such operands too.
        const bool IsScalar = isKind(MI, GCN::SALU_KIND);
        const Register Held = T.MRI.createVirtualRegister(T.TRI.getRegClass(
            IsScalar ? GCN::SReg_32RegClassID : GCN::VGPR_32RegClassID));
        BuildMI(MBB, MI, MI.getDebugLoc(),
                T.TII.get(IsScalar ? GCN::S_MOV_B32 : GCN::V_MOV_B32_e32), Held)
            .addImm(MO.getImm());
        MO.ChangeToRegister(Held, /*isDef=*/false);
        if (T.TRI.getRegSizeInBits(
                *T.TII.getRegClass(MI.getDesc(), MO.getOperandNo())) == 16)
          MO.setSubReg(GCN::lo16);
      }
}

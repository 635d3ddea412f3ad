//===- FloatFaults.cpp - Patterns that change a value ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/SelectionFaults.h"
#include "support/mir/Floats.h"
#include "support/mir/Hiding.h"
#include "support/mir/Types.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// LLVM selects v_med3 for max(min(a, b), min(max(a, b), c)) if the result is
/// no NaN. But that is so as soon as one of the three is none.
void wavesel::hideUnsafeMedians(const GCNTarget &T) {
  MachineRegisterInfo &MRI = T.MRI;
  auto Extremum = [&](const MachineOperand &MO, bool Minimum) {
    MachineInstr *Def = getDefIgnoringCopies(MO.getReg(), MRI);
    return isFloatExtremum(*Def) && isFloatMinimum(*Def) == Minimum ? Def
                                                                    : nullptr;
  };
  auto TakesNumbers = [&](const MachineInstr *MI) {
    return MI->getFlag(MachineInstr::FmNoNans) ||
           all_of(MI->uses(), [&](const MachineOperand &MO) {
             return isKnownNumber(MO.getReg(), MRI);
           });
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!isFloatExtremum(MI))
        continue;
      const MachineInstr *Sides[] = {
          Extremum(MI.getOperand(1), !isFloatMinimum(MI)),
          Extremum(MI.getOperand(2), !isFloatMinimum(MI))};
      if (is_contained(Sides, nullptr) ||
          (all_of(Sides, TakesNumbers) && MI.getFlag(MachineInstr::FmNsz)))
        continue;
      for (unsigned Side : {0, 1})
        if (any_of(Sides[Side]->uses(), [&](const MachineOperand &MO) {
              return Extremum(MO, isFloatMinimum(MI));
            }))
          hideDefinition(MI.getOperand(2 - Side), MRI);
    }
}

/// LLVM asks only whether floats of 32 bits are flushed.
void wavesel::hideHalvesFromMix(const GCNTarget &T) {
  if (!T.CPU.has(Feature::UnfusedMix) ||
      T.MF.getDenormalMode(APFloat::IEEEsingle()) !=
          DenormalMode::getPreserveSign() ||
      T.MF.getDenormalMode(APFloat::IEEEhalf()) ==
          DenormalMode::getPreserveSign())
    return;
  SmallVector<MachineOperand *> Joints;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() == G_FPTRUNC &&
          std::get<0>(MI.getFirst2LLTs()) == S16 &&
          !is_contained<unsigned>(
              {G_FNEG, G_FABS},
              T.MRI.getVRegDef(MI.getOperand(1).getReg())->getOpcode()))
        Joints.push_back(&MI.getOperand(1));
      if (MI.getOpcode() == G_FPEXT && std::get<1>(MI.getFirst2LLTs()) == S16)
        for (MachineOperand &Use :
             T.MRI.use_nodbg_operands(MI.getOperand(0).getReg()))
          if (!Use.getParent()->isPHI())
            Joints.push_back(&Use);
    }
  for (MachineOperand *MO : Joints)
    hideDefinition(*MO, T.MRI);
}

/// LLVM narrows a product by adding zero to it. Only -0 leaves -0 as it is.
void wavesel::keepSignOfMixedProducts(const GCNTarget &T) {
  constexpr unsigned AddendModifiers = 5, Addend = 6, Negate = 1;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (is_contained({GCN::V_MAD_MIXLO_F16, GCN::V_MAD_MIXHI_F16,
                        GCN::V_FMA_MIXLO_F16, GCN::V_FMA_MIXHI_F16,
                        GCN::V_FMA_MIX_F16_t16},
                       MI.getOpcode()) &&
          MI.getOperand(Addend).isImm() && !MI.getOperand(Addend).getImm())
        MI.getOperand(AddendModifiers).setImm(Negate);
}

/// Whether the instruction of \p MO reads it as integers, and yet has room for
/// the modifiers of floats.
static bool isIntegerOperand(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_SADDSAT:
  case G_UADDSAT:
  case G_SSUBSAT:
  case G_USUBSAT:
  case G_SITOFP:
  case G_UITOFP:
    return true;
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_ICMP:
  case G_ABS:
  case G_ZEXT:
  case G_SEXT:
    // Only their instructions on 16-bit registers have that room.
    return MI.getMF()->getRegInfo().getType(MO.getReg()) == LLT::scalar(16);
  case G_FLDEXP:
  case G_STRICT_FLDEXP:
    return MO.getOperandNo() == 2;
  default:
    break;
  }
  const Intrinsic::ID ID = intrinsicOf(MI);
  if (!ID)
    return false;
  const unsigned Index = MO.getOperandNo() - MI.getNumExplicitDefs() - 1;
  if (ID == Intrinsic::amdgcn_class || ID == Intrinsic::amdgcn_trig_preop)
    return Index == 1;
  if (Intrinsic::isOverloaded(ID))
    return false;
  const FunctionType *Ty =
      Intrinsic::getType(MI.getMF()->getFunction().getContext(), ID);
  return Index < Ty->getNumParams() &&
         Ty->getParamType(Index)->isIntOrIntVectorTy();
}

/// Machine IR has one type for integers and floats, so LLVM folds a negation
/// into any operand that has modifiers. They do not flip an integer's top bit.
void wavesel::hideSignsFromIntegers(const GCNTarget &T) {
  // With each register, whether the negation is only in its parts. LLVM finds
  // it there for a pair.
  SetVector<std::pair<Register, unsigned>> Signed;
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB)
      if (is_contained<unsigned>({G_FNEG, G_FABS, G_FSUB}, MI.getOpcode()))
        Signed.insert({MI.getOperand(0).getReg(), false});
  for (size_t Next = 0; Next != Signed.size(); ++Next) {
    const auto [Reg, IsInParts] = Signed[Next];
    for (MachineOperand *MO :
         to_vector(make_pointer_range(T.MRI.use_nodbg_operands(Reg)))) {
      MachineInstr &User = *MO->getParent();
      const bool Moves = is_contained<unsigned>(
          {G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_BITCAST, G_TRUNC, G_LSHR,
           G_SHL, G_UNMERGE_VALUES},
          User.getOpcode());
      for (const MachineOperand &Result : User.defs())
        if ((Moves || User.isCopy()) && Result.getReg().isVirtual())
          Signed.insert({Result.getReg(), IsInParts || Moves});
      if (isIntegerOperand(*MO) && (!IsInParts || T.MRI.getType(Reg) == V2S16))
        hideDefinition(*MO, T.MRI);
    }
  }
}

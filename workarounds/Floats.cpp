//===- Floats.cpp - Float folds that change a value -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's combiners and patterns cannot be changed from outside, so each fold
// that would be wrong is given an equal program that it does not match.
//
//===----------------------------------------------------------------------===//

#include "gisel/Target.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// With a NaN among its operands v_med3 gives their minimum, so negating the
/// operands does not negate the result. LLVM does that to the intrinsic, but
/// not to the opcode that it legalizes the intrinsic to.
void wavesel::hideMedians(MachineFunction &MF, Pass &) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (intrinsicOf(MI) == Intrinsic::amdgcn_fmed3 &&
          !(MI.getFlag(MachineInstr::FmNoNans) &&
            MI.getFlag(MachineInstr::FmNsz))) {
        MI.removeOperand(1);
        MI.setDesc(MF.getSubtarget().getInstrInfo()->get(GCN::G_AMDGPU_FMED3));
      }
}

static bool isMinimum(const MachineInstr &MI) {
  return MI.getOpcode() == G_FMINNUM || MI.getOpcode() == G_FMINNUM_IEEE;
}

static bool isExtremum(const MachineInstr &MI) {
  return isMinimum(MI) || MI.getOpcode() == G_FMAXNUM ||
         MI.getOpcode() == G_FMAXNUM_IEEE;
}

/// LLVM's patterns do not look through a freeze, which selects to a copy.
static void hideDefinition(MachineOperand &MO, MachineRegisterInfo &MRI) {
  MO.setReg(MachineIRBuilder(*MO.getParent())
                .buildFreeze(MRI.cloneVirtualRegister(MO.getReg()), MO)
                .getReg(0));
}

namespace {
/// A minimum or maximum of a value and a constant.
struct Limit {
  MachineInstr *MI;
  Register Limited;
  FPValueAndVReg Constant;

  bool isMinimum() const { return ::isMinimum(*MI); }
};
} // namespace

static std::optional<Limit> asLimit(MachineInstr &MI,
                                    const MachineRegisterInfo &MRI) {
  if (!isExtremum(MI))
    return std::nullopt;
  for (unsigned Index : {2, 1})
    if (std::optional<FPValueAndVReg> Constant;
        mi_match(MI.getOperand(Index).getReg(), MRI,
                 MIPatternMatch::m_GFCstOrSplat(Constant)))
      return Limit{&MI, MI.getOperand(3 - Index).getReg(), *Constant};
  return std::nullopt;
}

/// Whether the clamp bit turns a NaN into zero. gfx12 has no other mode.
static bool clampsNaNToZero(const GCNTarget &T) {
  return T.CPU.has(Feature::Gfx12Insts) ||
         T.MF.getFunction()
                 .getFnAttribute("amdgpu-dx10-clamp")
                 .getValueAsString() != "false";
}

/// Whether one clamp or median gives what \p Inner and then \p Outer do.
static bool mayJoin(const Limit &Inner, const Limit &Outer,
                    const GCNTarget &T) {
  const APFloat &Low = (Outer.isMinimum() ? Inner : Outer).Constant.Value,
                &High = (Outer.isMinimum() ? Outer : Inner).Constant.Value;
  // v_med3 drops the operand that compares equal to the maximum, and zeros of
  // both signs do.
  if (Low.isNaN() || High.isNaN() ||
      (High.isZero() && !Outer.MI->getFlag(MachineInstr::FmNsz)))
    return false;
  if (Inner.MI->getFlag(MachineInstr::FmNoNans) ||
      isKnownNeverNaN(Inner.Limited, T.MRI))
    return true;
  // A NaN takes the inner limit, and both instructions give the low one.
  return Outer.isMinimum() &&
         (clampsNaNToZero(T) || !Low.isZero() || !High.isExactlyValue(1.0));
}

/// LLVM asks whether the result can be a NaN, which it never is, instead of
/// whether the operand can. It matches only limits that are float constants.
void wavesel::hideUnsafeClamps(MachineFunction &MF, Pass &) {
  const GCNTarget T(MF);
  SmallSetVector<MachineInstr *, 4> Hidden;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      const std::optional<Limit> Outer = asLimit(MI, T.MRI);
      const std::optional<Limit> Inner =
          Outer ? asLimit(*getDefIgnoringCopies(Outer->Limited, T.MRI), T.MRI)
                : std::nullopt;
      if (Inner && Inner->isMinimum() != Outer->isMinimum() &&
          !mayJoin(*Inner, *Outer, T))
        Hidden.insert(T.MRI.getVRegDef(Outer->Constant.VReg));
    }
  for (MachineInstr *Constant : Hidden) {
    MachineIRBuilder(*Constant).buildConstant(
        Constant->getOperand(0).getReg(),
        Constant->getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
    Constant->eraseFromParent();
  }
}

/// LLVM selects v_med3 for max(min(a, b), min(max(a, b), c)) if the result is
/// no NaN. But that is so as soon as one of the three is none.
void wavesel::hideUnsafeMedians(MachineFunction &MF, Pass &) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto Extremum = [&](const MachineOperand &MO, bool Minimum) {
    MachineInstr *Def = getDefIgnoringCopies(MO.getReg(), MRI);
    return isExtremum(*Def) && isMinimum(*Def) == Minimum ? Def : nullptr;
  };
  auto TakesNumbers = [&](const MachineInstr *MI) {
    return MI->getFlag(MachineInstr::FmNoNans) ||
           all_of(MI->uses(), [&](const MachineOperand &MO) {
             return isKnownNeverNaN(MO.getReg(), MRI);
           });
  };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!isExtremum(MI))
        continue;
      const MachineInstr *Sides[] = {
          Extremum(MI.getOperand(1), !isMinimum(MI)),
          Extremum(MI.getOperand(2), !isMinimum(MI))};
      if (is_contained(Sides, nullptr) ||
          (all_of(Sides, TakesNumbers) && MI.getFlag(MachineInstr::FmNsz)))
        continue;
      for (unsigned Side : {0, 1})
        if (any_of(Sides[Side]->uses(), [&](const MachineOperand &MO) {
              return Extremum(MO, isMinimum(MI));
            }))
          hideDefinition(MI.getOperand(2 - Side), MRI);
    }
}

/// LLVM narrows a product by adding zero to it. Only -0 leaves -0 as it is.
void wavesel::keepSignOfMixedProducts(MachineFunction &MF, Pass &) {
  constexpr unsigned AddendModifiers = 5, Addend = 6, Negate = 1;
  for (MachineBasicBlock &MBB : MF)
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
void wavesel::hideSignsFromIntegers(MachineFunction &MF, Pass &) {
  const GCNTarget T(MF);
  SmallVector<Register> Signed;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (is_contained<unsigned>({G_FNEG, G_FABS, G_FSUB}, MI.getOpcode()))
        Signed.push_back(MI.getOperand(0).getReg());
  while (!Signed.empty()) {
    const Register Reg = Signed.pop_back_val();
    for (MachineOperand *MO :
         to_vector(make_pointer_range(T.MRI.use_nodbg_operands(Reg)))) {
      MachineInstr &User = *MO->getParent();
      if (User.isCopy() && User.getOperand(0).getReg().isVirtual())
        Signed.push_back(User.getOperand(0).getReg());
      else if (isIntegerOperand(*MO))
        hideDefinition(*MO, T.MRI);
    }
  }
}

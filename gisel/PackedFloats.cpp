//===- PackedFloats.cpp - Selecting pairs of floats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/PackedFloats.h"
#include "support/mir/Floats.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

/// Whether \p Reg is taken from an odd place of a row of registers.
static bool isOddElement(Register Reg, const GCNTarget &T) {
  const MachineOperand &Def = *T.MRI.getOneDef(Reg);
  return isa<GUnmerge>(Def.getParent()) && Def.getOperandNo() % 2;
}

namespace {
/// Builds the sources of one instruction.
class PairReader {
public:
  PairReader(MachineInstr &MI, const GCNTarget &T,
             SmallVectorImpl<MachineInstr *> &Generic)
      : T(T), B(MI), Generic(Generic) {}
  void read(Register Pair);

  SmallVector<MachineOperand, 6> Operands;

private:
  Register keep(MachineInstr *New) {
    return Generic.emplace_back(New)->getOperand(0).getReg();
  }
  Register inVgprs(Register Reg) {
    return T.isSgpr(Reg)
               ? keep(B.buildCopy(T.createRegister(T.MRI.getType(Reg), T.Vgpr),
                                  Reg))
               : Reg;
  }
  Register join(Register Low, Register High);

  const GCNTarget &T;
  MachineIRBuilder B;
  SmallVectorImpl<MachineInstr *> &Generic;
  bool IsBusFree = true;
};
} // namespace

/// One of the elements may be absent.
Register PairReader::join(Register Low, Register High) {
  Register Elements[] = {Low, High};
  const bool IsScalar = IsBusFree && all_of(Elements, [&](Register Reg) {
                          return !Reg || T.isSgpr(Reg);
                        });
  IsBusFree &= !IsScalar;
  const RegisterBank &Bank = IsScalar ? T.Sgpr : T.Vgpr;
  for (Register &Reg : Elements)
    Reg = !Reg       ? keep(B.buildUndef(T.createRegister(S32, Bank)))
          : IsScalar ? Reg
                     : inVgprs(Reg);
  return keep(B.buildBuildVector(T.createRegister(V2S32, Bank), Elements));
}

void PairReader::read(Register Pair) {
  unsigned Modifiers = HighFromHigh;
  if (const auto *Vector =
          dyn_cast<GBuildVector>(T.MRI.getVRegDef(T.skipCopies(Pair)))) {
    auto Element = [&](unsigned Index, SourceModifier Negation) {
      const Register Signed = T.skipCopies(Vector->getSourceReg(Index));
      Register Plain = Signed;
      if (stripSigns(Plain, T) != Negates)
        return Signed;
      Modifiers |= Negation;
      return Plain;
    };
    const Register Low = Element(0, Negates), High = Element(1, NegatesHigh);
    const auto Constant = getAnyConstantVRegValWithLookThrough(Low, T.MRI);
    if (Low != High) {
      if (Modifiers != HighFromHigh)
        Pair = join(Low, High);
    } else if (Constant && isInlineConstant(Constant->Value.getSExtValue())) {
      return Operands.append(
          {MachineOperand::CreateImm(Modifiers & ~HighFromHigh),
           MachineOperand::CreateImm(Constant->Value.getZExtValue())});
    } else if (isOddElement(Low, T)) {
      // Pairs are aligned, so the element can stay in its register.
      Pair = join({}, Low);
      Modifiers |= LowFromHigh;
    } else {
      Pair = join(Low, {});
      Modifiers &= ~HighFromHigh;
    }
  }
  Operands.append({MachineOperand::CreateImm(Modifiers),
                   MachineOperand::CreateReg(Pair, /*isDef=*/false)});
}

bool wavesel::selectPackedFloats(MachineInstr &MI, const GCNTarget &T,
                                 SmallVectorImpl<MachineInstr *> &Generic) {
  const unsigned Opcode =
      MI.getOpcode() == TargetOpcode::G_FADD   ? GCN::V_PK_ADD_F32
      : MI.getOpcode() == TargetOpcode::G_FMUL ? GCN::V_PK_MUL_F32
      : MI.getOpcode() == TargetOpcode::G_FMA  ? GCN::V_PK_FMA_F32
                                               : 0;
  if (!Opcode || !hasPackedFloats(T) ||
      T.MRI.getType(MI.getOperand(0).getReg()) != V2S32)
    return false;
  PairReader Sources(MI, T, Generic);
  for (const MachineOperand &MO : MI.uses())
    Sources.read(MO.getReg());
  MachineInstrBuilder Packed =
      MachineIRBuilder(MI)
          .buildInstr(Opcode)
          .add(MI.getOperand(0))
          .add(Sources.Operands)
          .setMIFlags(MI.getFlags() | MachineInstr::NoFPExcept);
  // The clamp bit, and four operands that only the assembler reads.
  for ([[maybe_unused]] unsigned Flag : seq(5))
    Packed.addImm(0);
  constrainSelectedInstRegOperands(*Packed, T.TII, T.TRI, T.RBI);
  return true;
}

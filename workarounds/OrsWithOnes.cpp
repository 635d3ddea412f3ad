//===- OrsWithOnes.cpp - An or that the folder would get wrong ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The folder makes a move of an or with all ones, but keeps the other operand.
// Generic code does not show every such or: selection gives values to undefined
// bits, and the folder goes on to compute with them.
//
//===----------------------------------------------------------------------===//

#include "support/host/Target.h"
#include "workarounds/Workarounds.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

using Dword = std::optional<uint32_t>;
/// The results of logic and shifts that are constants.
using Folded = DenseMap<Register, Dword>;

/// The dword that starts at bit \p Offset of \p MO, if that is a constant.
static Dword dwordOf(const MachineOperand &MO, const Folded &Results,
                     const GCNTarget &T, unsigned Offset = 0) {
  if (MO.isImm() && Offset < 64)
    return Lo_32(MO.getImm() >> Offset);
  const MachineInstr *Def = MO.isReg() && MO.getReg().isVirtual()
                                ? T.MRI.getUniqueVRegDef(MO.getReg())
                                : nullptr;
  if (!Def)
    return std::nullopt;
  if (MO.getSubReg())
    Offset += T.TRI.getSubRegIdxOffset(MO.getSubReg());
  if (Def->isCopy() ||
      (Def->isMoveImmediate() && Def->getNumExplicitOperands() == 2))
    return dwordOf(Def->getOperand(1), Results, T, Offset);
  if (Def->isRegSequence())
    for (unsigned Part = 1; Part != Def->getNumOperands(); Part += 2) {
      const unsigned Place = Def->getOperand(Part + 1).getImm(),
                     Start = T.TRI.getSubRegIdxOffset(Place);
      if (Start <= Offset &&
          Offset + 32 <= Start + T.TRI.getSubRegIdxSize(Place))
        return dwordOf(Def->getOperand(Part), Results, T, Offset - Start);
    }
  return Results.lookup(MO.getReg());
}

/// What the folder makes of the instruction \p Name, of either unit. It
/// has a value for two constants if the folder knows the instruction.
static Dword fold(StringRef Name, Dword First, Dword Second) {
  if (Name == "OR_B32" && (First == ~0U || Second == ~0U))
    return ~0U;
  if (Name == "AND_B32" && (First == 0U || Second == 0U))
    return 0;
  if (!First || !Second)
    return std::nullopt;
  const uint32_t A = *First, B = *Second;
  return StringSwitch<Dword>(Name)
      .Case("NOT_B32", ~A)
      .Case("AND_B32", A & B)
      .Case("OR_B32", A | B)
      .Case("XOR_B32", A ^ B)
      .Case("NAND_B32", ~(A & B))
      .Case("NOR_B32", ~(A | B))
      .Case("XNOR_B32", ~(A ^ B))
      .Case("ANDN2_B32", A & ~B)
      .Case("ORN2_B32", A | ~B)
      .Case("LSHL_B32", A << B % 32)
      .Case("LSHR_B32", A >> B % 32)
      .Case("ASHR_I32", int32_t(A) >> B % 32)
      .Case("LSHLREV_B32", B << A % 32)
      .Case("LSHRREV_B32", B >> A % 32)
      .Case("ASHRREV_I32", int32_t(B) >> A % 32)
      .Default(std::nullopt);
}

void wavesel::foldOrsWithOnes(const GCNTarget &T) {
  Folded Results;
  for (MachineBasicBlock *MBB : depth_first(&T.MF))
    for (MachineInstr &MI : make_early_inc_range(*MBB)) {
      const unsigned Last = MI.getNumExplicitOperands() - 1;
      if (!isKind(MI, GCN::SALU_KIND | GCN::VALU_KIND) ||
          MI.getNumExplicitDefs() != 1 || (Last != 1 && Last != 2))
        continue;
      const StringRef Name = stemOf(MI, T).drop_front(2);
      if (!fold(Name, 0, 0))
        continue;
      const Register Result = MI.getOperand(0).getReg();
      const Dword Value = fold(Name, dwordOf(MI.getOperand(1), Results, T),
                               dwordOf(MI.getOperand(Last), Results, T));
      if (!Value)
        continue;
      Results[Result] = Value;
      if (Name != "OR_B32" || !MI.allImplicitDefsAreDead())
        continue;
      BuildMI(*MBB, MI, MI.getDebugLoc(),
              T.TII.get(isKind(MI, GCN::SALU_KIND) ? GCN::S_MOV_B32
                                                   : GCN::V_MOV_B32_e32),
              Result)
          .addImm(int32_t(*Value));
      MI.eraseFromParent();
    }
}

//===- Copies.cpp - Making values where they are used ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Copies.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

/// The instruction that makes the scalar boolean \p Reg, which is a dword.
static MachineInstr &skipCasts(Register Reg, const GCNTarget &T) {
  for (;;) {
    MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    if (!is_contained<unsigned>({TargetOpcode::G_ZEXT, TargetOpcode::G_TRUNC,
                                 TargetOpcode::G_ANYEXT, TargetOpcode::G_FREEZE,
                                 TargetOpcode::COPY},
                                Def.getOpcode()) ||
        !Def.getOperand(1).getReg().isVirtual())
      return Def;
    Reg = Def.getOperand(1).getReg();
  }
}

/// Repeats the compare behind \p Condition at the insertion point. There is one
/// SCC and most scalar instructions overwrite it; saving it and testing the
/// saved value would take two instructions.
static Register repeatCompare(Register Condition, const GCNTarget &T,
                              MachineIRBuilder &B) {
  const auto *Compare = dyn_cast<GAnyCmp>(&skipCasts(Condition, T));
  if (!Compare || !T.isSgpr(Compare->getReg(0)))
    return {};
  // Across blocks it should not keep two registers alive in place of one.
  if (Compare->getParent() != &B.getMBB() &&
      !getIConstantVRegVal(Compare->getRHSReg(), T.MRI))
    return {};
  MachineInstr *Copy = T.MF.CloneMachineInstr(Compare);
  Copy->getOperand(0).setReg(T.createRegister(S32, T.Sgpr));
  B.getMBB().insert(B.getInsertPt(), Copy);
  return Copy->getOperand(0).getReg();
}

/// Scalar logic sets SCC by its result. LLVM then drops a compare with zero,
/// but not a copy to SCC.
static Register testLogic(Register Condition, const GCNTarget &T,
                          MachineIRBuilder &B) {
  if (!isa<GLogicalBinOp>(skipCasts(Condition, T)))
    return {};
  const auto Zero = B.buildConstant(T.createRegister(S32, T.Sgpr), 0);
  return B
      .buildICmp(CmpInst::ICMP_NE, T.createRegister(S32, T.Sgpr), Condition,
                 Zero)
      .getReg(0);
}

/// The lane mask of each scalar boolean, for as long as exec stays the same.
using Broadcasts = SmallDenseMap<const MachineInstr *, Register, 8>;

/// A scalar boolean becomes a lane mask by one s_cselect.
static void broadcastBoolean(MachineInstr &Copy, Broadcasts &Made,
                             const GCNTarget &T, MachineIRBuilder &B) {
  const auto [Result, Source] = Copy.getFirst2Regs();
  const MachineInstr &Origin = skipCasts(Source, T);
  if (Origin.getOpcode() == TargetOpcode::G_CONSTANT ||
      Origin.getOpcode() == TargetOpcode::G_IMPLICIT_DEF)
    return;
  if (Origin.getNumExplicitDefs() == 1)
    if (const auto [Known, IsNew] = Made.try_emplace(&Origin, Result); !IsNew) {
      Copy.getOperand(1).setReg(Known->second);
      return;
    }
  Register Test = repeatCompare(Source, T, B);
  if (!Test)
    Test = B.buildZExt(T.createRegister(S32, T.Sgpr), Source).getReg(0);
  B.buildInstr(GCN::G_AMDGPU_COPY_VCC_SCC, {Result}, {Test});
  Copy.eraseFromParent();
}

/// Copies 64 bits with a constant dword one dword at a time, which spares the
/// constant its SGPR. Gives no register for any other value.
static Register joinInVgprs(Register Source, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const MachineInstr &Def = *T.MRI.getVRegDef(Source);
  if (!isa<GZext, GMerge>(Def) || T.MRI.getType(Source) != S64 ||
      T.MRI.getType(Def.getOperand(1).getReg()) != S32)
    return {};
  Dwords Parts(map_range(Def.uses(), std::mem_fn(&MachineOperand::getReg)));
  if (isa<GZext>(Def))
    Parts.push_back(
        B.buildConstant(T.createRegister(S32, T.Sgpr), 0).getReg(0));
  if (none_of(Parts,
              [&](Register Part) { return getIConstantVRegVal(Part, T.MRI); }))
    return {};
  for (Register &Part : Parts)
    Part = B.buildCopy(T.createRegister(S32, T.Vgpr), Part).getReg(0);
  return B.buildMergeLikeInstr(T.createRegister(S64, T.Vgpr), Parts).getReg(0);
}

/// Copies the elements of a vector, which then need no row of SGPRs.
static void buildInVgprs(MachineInstr &Copy, const GCNTarget &T,
                         MachineIRBuilder &B) {
  const auto *Vector =
      getOpcodeDef<GBuildVector>(Copy.getOperand(1).getReg(), T.MRI);
  if (!Vector)
    return;
  const LLT Ty = T.MRI.getType(Vector->getSourceReg(0));
  if (Ty.getSizeInBits() < 32)
    return;
  SmallVector<Register, 4> Elements;
  for (const MachineOperand &Element : Vector->uses()) {
    const Register Joined = joinInVgprs(Element.getReg(), T, B);
    Elements.push_back(
        Joined ? Joined
               : B.buildCopy(T.createRegister(Ty, T.Vgpr), Element).getReg(0));
  }
  B.buildBuildVector(Copy.getOperand(0).getReg(), Elements);
  Copy.eraseFromParent();
}

void wavesel::avoidCopies(const GCNTarget &T) {
  MachineIRBuilder B(T.MF);
  for (MachineBasicBlock &MBB : T.MF) {
    Broadcasts Made;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isCall() || MI.definesRegister(T.exec(), &T.TRI) ||
          (MI.hasUnmodeledSideEffects() && MI.memoperands_empty()))
        Made.clear();
      const bool IsBranch = MI.getOpcode() == TargetOpcode::G_BRCOND;
      if (!IsBranch && !MI.isCopy() && !isa<GSelect>(MI))
        continue;
      MachineOperand &Source = MI.getOperand(!IsBranch);
      if (!Source.getReg().isVirtual() || !T.isSgpr(Source.getReg()))
        continue;

      B.setInstrAndDebugLoc(MI);
      const Register Result = MI.getOperand(0).getReg();
      if (!MI.isCopy()) {
        if (const Register Repeated = repeatCompare(Source.getReg(), T, B))
          Source.setReg(Repeated);
        else if (const Register Test = testLogic(Source.getReg(), T, B))
          Source.setReg(Test);
      } else if (T.MRI.getType(Result) == S1 && T.bankOf(Result) == &T.Vcc) {
        broadcastBoolean(MI, Made, T, B);
      } else if (T.bankOf(Result) != &T.Vgpr || MI.getNumOperands() != 2) {
        continue;
      } else if (T.MRI.getType(Result).isVector()) {
        buildInVgprs(MI, T, B);
      } else if (Result.isVirtual() &&
                 all_of(T.MRI.use_nodbg_instructions(Result),
                        std::mem_fn(&MachineInstr::hasOneMemOperand))) {
        // Arithmetic could read the pair where it is.
        if (const Register Joined = joinInVgprs(Source.getReg(), T, B))
          Source.setReg(Joined);
      }
    }
  }
}

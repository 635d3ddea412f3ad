//===- HalfLoads.cpp - Loads into half a register -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/HalfLoads.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace wavesel;

/// Bounds the search for stores between a load and its use.
constexpr unsigned MaxDistance = 512;

using Positions = DenseMap<const MachineInstr *, unsigned>;

/// The load of one or two bytes that \p Reg is, if it has no other use.
static GAnyLoad *halfLoad(Register Reg, const GCNTarget &T) {
  auto *Load = dyn_cast<GAnyLoad>(T.MRI.getVRegDef(Reg));
  return Load && T.MRI.hasOneNonDBGUse(Reg) && T.isVector(Reg) &&
                 Load->isSimple() && Load->getMemSize().getValue() <= 2
             ? Load
             : nullptr;
}

/// The same, if \p Pair may make the load instead.
static GAnyLoad *movableLoad(Register Reg, MachineInstr &Pair,
                             const GCNTarget &T) {
  GAnyLoad *Load = halfLoad(Reg, T);
  if (!Load || Load->getParent() != Pair.getParent())
    return nullptr;
  unsigned Distance = 0;
  for (const MachineInstr &MI : instructionsWithoutDebug(
           std::next(Load->getIterator()), Pair.getIterator()))
    if (++Distance > MaxDistance || MI.isLoadFoldBarrier() ||
        MI.hasOrderedMemoryRef())
      return nullptr;
  return Load;
}

static void replace(MachineInstr &Pair, GAnyLoad &Load, Register Other,
                    bool IsHigh, MachineIRBuilder &B) {
  constexpr unsigned Opcodes[2][3] = {
      {GCN::G_AMDGPU_LOAD_D16_LO, GCN::G_AMDGPU_LOAD_D16_LO_U8,
       GCN::G_AMDGPU_LOAD_D16_LO_I8},
      {GCN::G_AMDGPU_LOAD_D16_HI, GCN::G_AMDGPU_LOAD_D16_HI_U8,
       GCN::G_AMDGPU_LOAD_D16_HI_I8}};
  const unsigned Kind = Load.getMemSize() == 2 ? 0 : 1 + isa<GSExtLoad>(Load);
  B.setDebugLoc(Load.getDebugLoc());
  B.buildInstr(Opcodes[IsHigh][Kind], {Pair.getOperand(0).getReg()},
               {Load.getPointerReg(), Other})
      .cloneMemRefs(Load);
  Pair.eraseFromParent();
}

/// A pair that is built from two values, the second of them loaded.
static void visitBuild(MachineInstr &Pair, const Positions &Loads,
                       const GCNTarget &T, MachineIRBuilder &B) {
  Register Low, High;
  if (!mi_match(Pair.getOperand(2).getReg(), T.MRI,
                m_OneNonDBGUse(m_GTrunc(m_Reg(High)))))
    return;
  GAnyLoad *Load = halfLoad(High, T);
  if (!Load)
    return;
  // After the load of the low half, the other need not move.
  const MachineInstr *First =
      mi_match(Pair.getOperand(1).getReg(), T.MRI, m_GTrunc(m_Reg(Low)))
          ? T.MRI.getVRegDef(Low)
          : nullptr;
  if (Loads.lookup_or(First, UINT_MAX) < Loads.lookup(Load) &&
      First->getParent() == Load->getParent() && T.MRI.getType(Low) == S32 &&
      T.isVector(Low))
    B.setInstr(*Load);
  else if (movableLoad(High, Pair, T))
    Low = B.buildAnyExt(T.createRegister(S32, T.Vgpr), Pair.getOperand(1))
              .getReg(0);
  else
    return;
  replace(Pair, *Load,
          B.buildBitcast(T.createRegister(V2S16, T.Vgpr), Low).getReg(0),
          /*IsHigh=*/true, B);
}

/// A pair that is built from a load and from the high half of a register.
static bool visitLowBuild(MachineInstr &Pair, const GCNTarget &T,
                          MachineIRBuilder &B) {
  Register Low, Old;
  if (!mi_match(Pair.getOperand(1).getReg(), T.MRI,
                m_OneNonDBGUse(m_GTrunc(m_Reg(Low)))) ||
      !mi_match(Pair.getOperand(2).getReg(), T.MRI,
                m_GTrunc(m_GLShr(m_Reg(Old), m_Copy(m_SpecificICst(16))))) ||
      T.MRI.getType(Old) != S32)
    return false;
  GAnyLoad *Load = movableLoad(Low, Pair, T);
  if (Load)
    replace(Pair, *Load,
            B.buildBitcast(T.createRegister(V2S16, T.Vgpr), Old).getReg(0),
            /*IsHigh=*/false, B);
  return Load;
}

/// A pair of which one half is masked off and replaced.
static void visitInsertion(MachineInstr &Pair, const GCNTarget &T,
                           MachineIRBuilder &B) {
  const Register Bits = Pair.getOperand(1).getReg();
  Register Old, Half, Loaded;
  MachineInstr *Masking;
  int64_t Kept;
  if (!mi_match(
          Bits, T.MRI,
          m_GOr(m_all_of(m_GAnd(m_GBitcast(m_Reg(Old)), m_Copy(m_ICst(Kept))),
                         m_MInstr(Masking)),
                m_Reg(Half))) ||
      (Kept != 0xffff && Kept != ~0xffff))
    return;

  const bool IsHigh = Kept == 0xffff;
  const bool IsPlaced =
      IsHigh
          ? mi_match(Half, T.MRI,
                     m_GShl(m_Reg(Loaded), m_Copy(m_SpecificICst(16))))
          : mi_match(Half, T.MRI,
                     m_GAnd(m_Reg(Loaded), m_Copy(m_SpecificICst(0xffff)))) ||
                isa<GZExtLoad>(T.MRI.getVRegDef(Loaded = Half));
  if (IsPlaced && T.MRI.hasOneNonDBGUse(Half) && T.MRI.hasOneNonDBGUse(Bits) &&
      T.MRI.getType(Old) == V2S16 &&
      T.MRI.getType(Pair.getOperand(0).getReg()) == V2S16)
    if (GAnyLoad *Load = movableLoad(Loaded, Pair, T))
      return replace(Pair, *Load, Old, IsHigh, B);

  if (!T.has(Workaround::HalfLoadOrder))
    return;
  // LLVM 22's combiner would repeat the load here, whatever was stored since.
  // It recognizes the mask only as a copy of a constant.
  B.setInstrAndDebugLoc(*Masking);
  for (MachineOperand &MO : Masking->explicit_uses())
    if (mi_match(MO.getReg(), T.MRI, m_Copy(m_SpecificICst(Kept))))
      MO.setReg(B.buildConstant(T.createRegister(S32, T.Vgpr), Kept).getReg(0));
}

void wavesel::formHalfLoads(const GCNTarget &T) {
  // With SRAM ECC, a D16 load overwrites the whole register.
  if (!T.CPU.has(Feature::Gfx9Insts) || T.CPU.has(Feature::SramEcc))
    return;
  Positions Loads;
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB)
      if (isa<GAnyLoad>(MI))
        Loads.try_emplace(&MI, Loads.size());
  MachineIRBuilder B(T.MF);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const bool IsBuild = isa<GBuildVector>(MI);
      if ((!IsBuild && MI.getOpcode() != TargetOpcode::G_BITCAST) ||
          !T.isVector(MI.getOperand(0).getReg()) ||
          T.MRI.getType(MI.getOperand(0).getReg()).getSizeInBits() != 32)
        continue;
      B.setInstrAndDebugLoc(MI);
      if (!IsBuild)
        visitInsertion(MI, T, B);
      else if (!visitLowBuild(MI, T, B))
        visitBuild(MI, Loads, T, B);
    }
}

//===- DualHazards.cpp - Neighbours that must not issue together ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM joins neighbours only, so an empty KILL keeps two instructions apart.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// A matrix product of gfx1250 has hazards with the next nine vector
/// instructions, each of which may be a pair.
constexpr unsigned MatrixShadow = 18;
constexpr unsigned VgprGranule = 16;

static bool isVgpr(const MachineOperand &MO, const GCNTarget &T) {
  return MO.isReg() && T.isVector(MO.getReg());
}

/// On gfx11 one of two such sources may be read before its value has arrived.
static bool sharesParity(const MachineInstr &A, const MachineInstr &B,
                         const GCNTarget &T) {
  return any_of(zip(A.explicit_uses(), B.explicit_uses(), seq(2)),
                [&](auto Both) {
                  const auto &[X, Y, Index] = Both;
                  return isVgpr(X, T) && isVgpr(Y, T) &&
                         T.TRI.getEncodingValue(X.getReg()) % 2 ==
                             T.TRI.getEncodingValue(Y.getReg()) % 2;
                });
}

/// Beside an operation on doubles, gfx1250 misreads the last VGPR of a wave.
static bool misreads(const MachineInstr &Wide, const MachineInstr &Other,
                     const GCNTarget &T) {
  return T.TII.getName(Wide.getOpcode()).contains("_F64") &&
         any_of(Other.explicit_uses(), [&](const MachineOperand &MO) {
           return isVgpr(MO, T) &&
                  T.TRI.getEncodingValue(MO.getReg()) % VgprGranule ==
                      VgprGranule - 1;
         });
}

/// gfx1250 may take two cycles for a pair, and then one half sees the other's
/// result.
static bool overwritesSource(const MachineInstr &First,
                             const MachineInstr &Second, const GCNTarget &T) {
  return any_of(Second.defs(), [&](const MachineOperand &MO) {
    return First.readsRegister(MO.getReg(), &T.TRI);
  });
}

void wavesel::separateUnsafePairs(const GCNTarget &T) {
  const bool IsGfx1250 = T.CPU.has(Feature::Gfx1250Insts);
  if (!T.CPU.has(Feature::Wave32) ||
      !(IsGfx1250 || hasDualInterlockHazard(T.CPU)))
    return;
  auto IsMatrix = [&](const MachineInstr &MI) {
    return IsGfx1250 && T.TII.getName(MI.getOpcode()).contains("WMMA");
  };
  const bool HasMatrices = any_of(T.MF, [&](const MachineBasicBlock &MBB) {
    return any_of(MBB, IsMatrix);
  });
  for (MachineBasicBlock &MBB : T.MF) {
    const MachineInstr *Last = nullptr;
    unsigned Shadow = HasMatrices ? MatrixShadow : 0;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      const MachineInstr *First = std::exchange(Last, nullptr);
      if (!isKind(MI, GCN::VALU_KIND))
        continue;
      Last = &MI;
      if (First &&
          (IsGfx1250 ? Shadow || overwritesSource(*First, MI, T) ||
                           misreads(*First, MI, T) || misreads(MI, *First, T)
                     : sharesParity(*First, MI, T)))
        BuildMI(MBB, MI, DebugLoc(), T.TII.get(TargetOpcode::KILL));
      Shadow = IsMatrix(MI) ? MatrixShadow + 1 : Shadow - (Shadow != 0);
    }
  }
}

void wavesel::removeSeparators(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isKill() && !MI.getNumOperands())
        MI.eraseFromParent();
}

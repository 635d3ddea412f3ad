//===- LateHazards.cpp - Wait states that LLVM does not give --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetSchedule.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// What may not follow an instruction within so many wait states.
struct Shadow {
  unsigned Length;
  /// Only vector instructions count, as on gfx1250.
  bool CountsVectors;
  function_ref<bool(const MachineInstr &)> Forbids;
};
} // namespace

/// Pads each path from \p From on which \p S is too short.
static void cover(MachineBasicBlock &MBB,
                  MachineBasicBlock::instr_iterator From, const Shadow &S,
                  const GCNTarget &T) {
  SmallDenseMap<const MachineBasicBlock *, unsigned> Covered;
  SmallVector<std::tuple<MachineBasicBlock *, MachineBasicBlock::instr_iterator,
                         unsigned>>
      Pending = {{&MBB, From, S.Length}};
  while (!Pending.empty()) {
    auto [Block, At, Left] = Pending.pop_back_val();
    for (; Left && At != Block->instr_end(); ++At) {
      if (At->isMetaInstruction() || At->isBundle())
        continue;
      if (S.Forbids(*At))
        for (; Left; --Left)
          S.CountsVectors
              ? BuildMI(*Block, *At, DebugLoc(), T.TII.get(GCN::V_NOP_e32))
              : BuildMI(*Block, *At, DebugLoc(), T.TII.get(GCN::S_NOP))
                    .addImm(0);
      Left -= std::min(Left, waitStatesOf(*At, S.CountsVectors));
      if (At->isBranch())
        break;
    }
    for (MachineBasicBlock *Next : Block->successors())
      if (unsigned &Most = Covered[Next]; Left > Most)
        Pending.emplace_back(Next, Next->instr_begin(), Most = Left);
  }
}

void wavesel::coverLateHazards(const GCNTarget &T) {
  const bool IsGfx1250 = T.CPU.has(Feature::Gfx1250Insts);
  if (!T.CPU.has(Feature::Gfx940Insts) && !IsGfx1250)
    return;
  TargetSchedModel Model;
  Model.init(&T.MF.getSubtarget());
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB.instrs()) {
      const StringRef Name = T.TII.getName(MI.getOpcode());
      auto Cover = [&](unsigned Length,
                       function_ref<bool(const MachineInstr &)> Forbids) {
        cover(MBB, std::next(MI.getIterator()), {Length, IsGfx1250, Forbids},
              T);
      };
      auto Touches = [&](const MachineInstr &Later) {
        const Register Result = MI.getOperand(0).getReg();
        return Later.readsRegister(Result, &T.TRI) ||
               Later.modifiesRegister(Result, &T.TRI);
      };
      if (IsGfx1250) {
        if (!Name.contains("WMMA"))
          continue;
        auto Overwrites = [&](const MachineInstr &Later) {
          return any_of(MI.explicit_uses(), [&](const MachineOperand &Source) {
            return Source.isReg() &&
                   Later.modifiesRegister(Source.getReg(), &T.TRI);
          });
        };
        // LLVM overlooks the transcendentals among a product's neighbours.
        Cover(8, [&](const MachineInstr &Later) {
          return isKind(Later, GCN::TRANS_KIND) &&
                 (Touches(Later) || Overwrites(Later));
        });
        // It guards the factors for half the latency, and not the addend.
        Cover(Model.computeInstrLatency(&MI) / 2,
              [&](const MachineInstr &Later) {
                return isKind(Later, GCN::VALU_KIND) &&
                       !T.TII.getName(Later.getOpcode()).contains("WMMA") &&
                       Overwrites(Later);
              });
      } else if (MI.mayStore() && Name.starts_with("BUFFER_STORE_") &&
                 MI.getOperand(0).isReg() &&
                 T.TRI.getRegSizeInBits(MI.getOperand(0).getReg(), T.MRI) >
                     64) {
        // An SGPR as the offset does not make the store read its data in time.
        Cover(1, [&](const MachineInstr &Later) {
          return isKind(Later, GCN::VALU_KIND) &&
                 Later.modifiesRegister(MI.getOperand(0).getReg(), &T.TRI);
        });
      } else if (T.CPU.has(Feature::Gfx950Insts) && Name.contains("MFMA") &&
                 Name.contains("32X32") &&
                 !Name.split("32X32").second.contains("F32") &&
                 Model.computeInstrLatency(&MI) >= 16) {
        // LLVM looks back over 19 wait states, and 16 passes need 20.
        Cover(20, [&](const MachineInstr &Later) {
          // The addend of another product is forwarded.
          if (!T.TII.getName(Later.getOpcode()).contains("MFMA"))
            return Touches(Later);
          return any_of(ArrayRef(Later.operands_begin() + 1, 2),
                        [&](const MachineOperand &Factor) {
                          return Factor.isReg() &&
                                 T.TRI.regsOverlap(Factor.getReg(),
                                                   MI.getOperand(0).getReg());
                        });
        });
      }
    }
}

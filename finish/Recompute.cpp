//===- Recompute.cpp - Computing a value again ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The optimizer hoists every address of a tile out of its loop. Most
// are one instruction away from a value that the loop holds anyway. It also
// hoists the mask of each element, which one compare makes as fast as it would
// come back from a spill.
//
//===----------------------------------------------------------------------===//

#include "finish/Recompute.h"
#include "finish/Steps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace wavesel;

/// In percent: the instructions that one more wave is worth, of those of the
/// crowded blocks.
constexpr unsigned MaxGrowth = 3;
/// Beyond these, the search is given up.
constexpr unsigned MaxCrowded = 256, MaxReaders = 8;

namespace {
struct Carried {
  MachineInstr *Def;
  SmallVector<MachineInstr *, 2> Readers = {};
  /// The copies that it takes in crowded blocks, and in all.
  std::pair<unsigned, unsigned> Cost = {};

  Register value() const { return Def->getOperand(0).getReg(); }
};

class Recomputer {
public:
  Recomputer(const GCNTarget &T, LiveIntervals &LIS, File Of, Pressure Limit)
      : T(T), LIS(LIS), DT(T.MF), Of(Of), Limit(Limit) {
    Cycles.compute(T.MF);
  }
  bool run(ArrayRef<BlockPressure> Blocks, std::optional<int> Enough);

private:
  File fileOf(Register Reg) const { return T.isVector(Reg) ? Vgprs : Sgprs; }
  int sizeOf(const MachineOperand &MO) const;
  bool passes(Register Reg, const MachineBasicBlock *MBB) const;
  bool isSameAt(MachineInstr &Def, MachineInstr &Reader) const;
  std::optional<Carried> examine(MachineInstr &Def) const;
  SmallVector<Carried, 0> findCandidates() const;
  bool choose(const Carried &C);
  void apply(const Carried &C);

  const GCNTarget &T;
  LiveIntervals &LIS;
  MachineDominatorTree DT;
  MachineCycleInfo Cycles;
  const File Of;
  const Pressure Limit;
  /// The peak of each crowded block, with the choices so far.
  MapVector<const MachineBasicBlock *, Pressure> Crowded;
  /// The values that are chosen, and the sources that they hold in their place.
  DenseSet<Register> Chosen;
  SetVector<Register> Sources;
  DenseSet<std::tuple<Register, unsigned, const MachineBasicBlock *>> Held;
};
} // namespace

static auto virtualSources(MachineInstr &MI) {
  return make_filter_range(MI.all_uses(), [](const MachineOperand &MO) {
    return MO.getReg().isVirtual() && !MO.isUndef();
  });
}

int Recomputer::sizeOf(const MachineOperand &MO) const {
  return (MO.getSubReg() ? T.TRI.getSubRegIndexLaneMask(MO.getSubReg())
                         : T.MRI.getMaxLaneMaskForVReg(MO.getReg()))
      .getNumLanes();
}

bool Recomputer::passes(Register Reg, const MachineBasicBlock *MBB) const {
  const LiveInterval &Live = LIS.getInterval(Reg);
  return LIS.isLiveInToMBB(Live, MBB) && LIS.isLiveOutOfMBB(Live, MBB);
}

/// Whether \p Def gives the same just before \p Reader, in the lanes that this
/// reads. Lanes leave a loop on different trips, and an SGPR has only the last.
bool Recomputer::isSameAt(MachineInstr &Def, MachineInstr &Reader) const {
  const MachineCycle *Loop = Cycles.getCycle(Def.getParent());
  return !Reader.isConvergent() && !Reader.isTerminator() &&
         !Reader.isInlineAsm() && !Reader.isBundled() &&
         !T.TII.isBasicBlockPrologue(Reader) && DT.dominates(&Def, &Reader) &&
         (!Loop || Loop->contains(Reader.getParent()));
}

/// Whether only the bits of its own active lanes matter in the mask \p MO. A
/// compare clears the others, and they may be more where it is made again.
static bool isReadByLane(const MachineOperand &MO, const GCNTarget &T,
                         unsigned Depth = 3) {
  const MachineInstr &Reader = *MO.getParent();
  if (const StringRef Name = T.TII.getName(Reader.getOpcode());
      Name.starts_with("V_CNDMASK_") && Name.ends_with("_e64"))
    return MO.getOperandNo() == 5;
  if (!Depth ||
      Reader.getOpcode() != T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64) ||
      !Reader.registerDefIsDead(GCN::SCC, &T.TRI))
    return false;
  const Register Result = Reader.getOperand(0).getReg();
  return Result.isVirtual() &&
         all_of(T.MRI.use_nodbg_operands(Result),
                [&](const MachineOperand &Use) {
                  return Use.getParent()->getParent() == Reader.getParent() &&
                         isReadByLane(Use, T, Depth - 1);
                });
}

std::optional<Carried> Recomputer::examine(MachineInstr &Def) const {
  if (!isPlainAlu(Def) || !isKind(Def, GCN::VALU_KIND) ||
      isKind(Def, GCN::TRANS_KIND) || !Def.getNumExplicitDefs())
    return std::nullopt;
  Carried C = {&Def};
  auto IsSteady = [&](const MachineOperand &MO) {
    const Register Reg = MO.isReg() ? MO.getReg() : Register();
    if (!Reg.isVirtual())
      return !Reg || (MO.isUse() && (Reg == GCN::EXEC || T.MRI.def_empty(Reg)));
    if (MO.isTied() || !T.MRI.hasOneDef(Reg))
      return false;
    return MO.isUse() ? DT.dominates(T.MRI.getVRegDef(Reg), &Def)
                      : !MO.getSubReg() && MO.isDead() == !!MO.getOperandNo();
  };
  if (!C.value().isVirtual() || fileOf(C.value()) != Of ||
      LIS.intervalIsInOneMBB(LIS.getInterval(C.value())) ||
      !all_of(Def.operands(), IsSteady))
    return std::nullopt;
  if (Of == Sgprs &&
      (!Def.isCompare() ||
       !all_of(T.MRI.use_nodbg_operands(C.value()),
               [&](const MachineOperand &MO) { return isReadByLane(MO, T); })))
    return std::nullopt;
  for (MachineInstr &Reader : T.MRI.use_nodbg_instructions(C.value())) {
    if (is_contained(C.Readers, &Reader))
      continue;
    if (C.Readers.size() == MaxReaders || !isSameAt(Def, Reader))
      return std::nullopt;
    C.Readers.push_back(&Reader);
    C.Cost.first += Crowded.contains(Reader.getParent());
  }
  C.Cost.second = C.Readers.size();
  return C;
}

/// Those that free more than their share of the sources, the cheapest first.
SmallVector<Carried, 0> Recomputer::findCandidates() const {
  SmallVector<Carried, 0> Found;
  DenseMap<Register, int> Sharers;
  const MachineBasicBlock *Worst =
      max_element(Crowded, [&](const auto &A, const auto &B) {
        return A.second[Of] < B.second[Of];
      })->first;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (std::optional<Carried> C = examine(MI);
          C && passes(C->value(), Worst)) {
        Found.push_back(*C);
        for (const MachineOperand &MO : virtualSources(MI))
          ++Sharers[MO.getReg()];
      }
  erase_if(Found, [&](const Carried &C) {
    constexpr int Scale = 60;
    int Gain = Scale * sizeOf(C.Def->getOperand(0));
    for (const MachineOperand &MO : virtualSources(*C.Def))
      if (fileOf(MO.getReg()) == Of && !passes(MO.getReg(), Worst))
        Gain -= Scale * sizeOf(MO) / Sharers[MO.getReg()];
    return Gain <= 0;
  });
  sort(Found, [](const Carried &A, const Carried &B) {
    return std::pair(A.Cost, A.value()) < std::pair(B.Cost, B.value());
  });
  return Found;
}

/// Counts the effect of \p C, unless it conflicts with an earlier choice or
/// overfills the other file.
bool Recomputer::choose(const Carried &C) {
  auto Needs = [&](const MachineOperand &MO, const MachineBasicBlock *MBB) {
    return passes(C.value(), MBB) && !passes(MO.getReg(), MBB) &&
           !Held.contains({MO.getReg(), MO.getSubReg(), MBB});
  };
  if (Sources.contains(C.value()) ||
      any_of(virtualSources(*C.Def), [&](const MachineOperand &MO) {
        return Chosen.contains(MO.getReg()) ||
               (fileOf(MO.getReg()) != Of && any_of(Crowded, [&](auto &Own) {
                  return Needs(MO, Own.first) &&
                         Own.second[!Of] + sizeOf(MO) > Limit[!Of];
                }));
      }))
    return false;
  Chosen.insert(C.value());
  for (auto &[MBB, Peak] : Crowded) {
    // The block that hoisted values gather in has its peak at its end.
    if (passes(C.value(), MBB) || MBB == C.Def->getParent())
      Peak[Of] -= sizeOf(C.Def->getOperand(0));
    for (const MachineOperand &MO : virtualSources(*C.Def)) {
      Sources.insert(MO.getReg());
      if (Needs(MO, MBB)) {
        Peak[fileOf(MO.getReg())] += sizeOf(MO);
        Held.insert({MO.getReg(), MO.getSubReg(), MBB});
      }
    }
  }
  return true;
}

void Recomputer::apply(const Carried &C) {
  const Register Value = C.value();
  for (MachineInstr *Reader : C.Readers) {
    MachineInstr &Copy = *T.MF.CloneMachineInstr(C.Def);
    for (MachineOperand &MO : Copy.defs())
      MO.setReg(T.MRI.cloneVirtualRegister(MO.getReg()));
    Reader->getParent()->insert(Reader, &Copy);
    Reader->substituteRegister(Value, Copy.getOperand(0).getReg(), 0, T.TRI);
    LIS.InsertMachineInstrInMaps(Copy);
    for (const MachineOperand &MO : Copy.defs())
      LIS.createAndComputeVirtRegInterval(MO.getReg());
  }
  T.MRI.markUsesInDebugValueAsUndef(Value);
  for (const MachineOperand &MO : C.Def->defs())
    LIS.removeInterval(MO.getReg());
  LIS.RemoveMachineInstrFromMaps(*C.Def);
  C.Def->eraseFromParent();
}

bool Recomputer::run(ArrayRef<BlockPressure> Blocks,
                     std::optional<int> Enough) {
  unsigned Size = 0, Added = 0;
  for (const BlockPressure &Block : Blocks)
    if (Block.Peak[Of] > Limit[Of]) {
      Crowded[Block.MBB] = Block.Peak;
      Size += count_if(*Block.MBB, [](const MachineInstr &MI) {
        return !MI.isMetaInstruction();
      });
    }
  if (Crowded.empty() || Crowded.size() > MaxCrowded)
    return false;
  auto Fits = [&](int Within) {
    return all_of(Crowded,
                  [&](const auto &Own) { return Own.second[Of] <= Within; });
  };
  SmallVector<Carried, 0> Plan = findCandidates();
  erase_if(Plan,
           [&](const Carried &C) { return Fits(Limit[Of]) || !choose(C); });
  for (const Carried &C : Plan)
    Added += std::max(C.Cost.first, C.Cost.second - 1);
  if (Enough && (!Fits(*Enough) || 100 * Added > MaxGrowth * Size))
    return false;
  for (const Carried &C : Plan)
    apply(C);
  for (const Register Source : Sources) {
    T.MRI.clearKillFlags(Source);
    LIS.removeInterval(Source);
    LIS.createAndComputeVirtRegInterval(Source);
  }
  return !Plan.empty();
}

bool wavesel::recomputeCarried(const GCNTarget &T, LiveIntervals &LIS,
                               ArrayRef<BlockPressure> Blocks, File Of,
                               Pressure Limit, std::optional<int> Enough) {
  return T.MF.size() > 1 && Recomputer(T, LIS, Of, Limit).run(Blocks, Enough);
}

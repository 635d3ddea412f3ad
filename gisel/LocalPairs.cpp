//===- LocalPairs.cpp - Two LDS accesses in one ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/LocalPairs.h"
#include "support/engine/Matcher.h"
#include "support/engine/Remarks.h"
#include "support/engine/Statistics.h"
#include "support/mir/Classes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// A run ends after this many accesses, so that none moves far.
constexpr unsigned MaxRun = 64;

namespace {
/// A plain load or store of one or two dwords.
struct Single {
  MachineInstr *MI;
  bool IsStore;
  unsigned Bytes, Position = 0;

  const MachineOperand &base() const { return MI->getOperand(!IsStore); }
  const MachineOperand &value() const { return MI->getOperand(IsStore); }
  int64_t offset() const { return MI->getOperand(2).getImm(); }
};

class LocalPairer {
public:
  explicit LocalPairer(const GCNTarget &T);
  void run(MachineBasicBlock &MBB);

private:
  std::optional<Single> asSingle(MachineInstr &MI) const;
  bool continuesRun(const Single &Next) const;
  void endRun();
  bool tryPair(const Single &Low, const Single &High);

  const GCNTarget &T;
  Matcher Rules;
  SmallVector<const InstructionInfo *, 4> Singles;
  /// Accesses that may be put in any order, with nothing between them that they
  /// may not pass.
  SmallVector<Single, 16> Run;
};
} // namespace

LocalPairer::LocalPairer(const GCNTarget &T) : T(T), Rules(T) {
  for (const Action Does : {Action::Load, Action::Store})
    for (const unsigned Bits : {32, 64})
      Singles.push_back(findInstruction(T.CPU, Form::LocalSingle, Does, Bits,
                                        Variant::Plain));
}

std::optional<Single> LocalPairer::asSingle(MachineInstr &MI) const {
  const auto *Row = find_if(Singles, [&](const InstructionInfo *Own) {
    return Own->Opcode == MI.getOpcode();
  });
  if (Row == Singles.end() || !MI.hasOneMemOperand() ||
      MI.memoperands().front()->isAtomic() || MI.hasOrderedMemoryRef() ||
      MI.memoperands().front()->getAddrSpace() != AMDGPUAS::LOCAL_ADDRESS)
    return std::nullopt;
  return Single{&MI, (*Row)->Does == Action::Store, (*Row)->Bits / 8u};
}

bool LocalPairer::continuesRun(const Single &Next) const {
  return Run.size() < MaxRun &&
         all_of(
             Run,
             [&](const Single &Own) {
               return Own.IsStore == Next.IsStore &&
                      (!Next.IsStore ||
                       (originOf(Own.base().getReg(), T.MRI) ==
                            originOf(Next.base().getReg(), T.MRI) &&
                        (Own.offset() + Own.Bytes <= Next.offset() ||
                         Next.offset() + Next.Bytes <= Own.offset())));
             });
}

/// Loads meet at the first, and stores at the last.
bool LocalPairer::tryPair(const Single &Low, const Single &High) {
  const Single &Stays =
      (Low.Position < High.Position) != Low.IsStore ? Low : High;
  AccessTraits Traits;
  Traits.Size = Low.Bytes;
  Traits.IsStore = Low.IsStore;
  Traits.Alignment = std::min(Low.MI->memoperands().front()->getAlign(),
                              High.MI->memoperands().front()->getAlign())
                         .value();
  Rules.focus(*Stays.MI, Traits);
  // Rules match by type, and selection has removed all types.
  T.MRI.setType(Stays.base().getReg(), LLT::scalar(32));
  std::optional<Match> M =
      Rules.findMerge(Low.Bytes, {View::LocalNeighbours,
                                  {{Stays.base().getReg(), {}},
                                   RuleValue::constant(Low.offset()),
                                   RuleValue::constant(High.offset())}});
  if (!M)
    return false;
  const Node &Emit = *M->Shape->Emit;
  const InstructionInfo &Info =
      *findInstruction(T.CPU, static_cast<Form>(Emit.Value),
                       Low.IsStore ? Action::Store : Action::Load,
                       16 * Low.Bytes, Variant::Plain);

  MachineIRBuilder B(*Stays.MI);
  MachineInstrBuilder Pair = B.buildInstr(Info.Opcode);
  if (Low.IsStore)
    Pair.add({Stays.base(), Low.value(), High.value()});
  else
    Pair.addDef(
            T.MRI.createVirtualRegister(T.TII.getRegClass(Pair->getDesc(), 0)))
        .add(Stays.base());
  for (const Node &Offset : Emit.children().drop_front())
    Pair.addImm(Rules.evaluate(Offset, *M));
  Pair.addImm(0).cloneMergedMemRefs({Low.MI, High.MI});
  for (auto [Index, Own] : enumerate(std::array{&Low, &High})) {
    const unsigned Bits = 8 * Low.Bytes;
    if (!Low.IsStore)
      B.buildInstr(TargetOpcode::COPY)
          .addDef(Own->value().getReg())
          .addUse(Pair.getReg(0), {}, subRegisterAt(Index * Bits, Bits, T));
    AccessRemarks(*Own->MI, T).applied("Merged", *Pair, M->Of->Name);
  }
  Low.MI->eraseFromParent();
  High.MI->eraseFromParent();
  countRule(T, M->Of->Name);
  return true;
}

void LocalPairer::endRun() {
  SmallMapVector<std::pair<Register, unsigned>, SmallVector<Single, 8>, 4>
      Groups;
  for (const Single &Own : Run)
    Groups[{originOf(Own.base().getReg(), T.MRI), Own.Bytes}].push_back(Own);
  for (SmallVectorImpl<Single> &Group : make_second_range(Groups)) {
    sort(Group, [](const Single &A, const Single &B) {
      return std::pair(A.offset(), A.Position) <
             std::pair(B.offset(), B.Position);
    });
    for (unsigned Index = 1; Index < Group.size(); ++Index)
      Index += tryPair(Group[Index - 1], Group[Index]);
  }
  Run.clear();
}

void LocalPairer::run(MachineBasicBlock &MBB) {
  auto MayReachLds = [](const MachineInstr &MI) {
    return MI.memoperands_empty() ||
           any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
             return is_contained<unsigned>(
                 {AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::LOCAL_ADDRESS},
                 MMO->getAddrSpace());
           });
  };
  for (MachineInstr &MI : MBB) {
    if (std::optional<Single> Own = asSingle(MI)) {
      if (!continuesRun(*Own))
        endRun();
      Own->Position = Run.size();
      Run.push_back(*Own);
    } else if (!Run.empty() &&
               (MI.hasUnmodeledSideEffects() || MI.isCall() ||
                MI.modifiesRegister(GCN::EXEC, &T.TRI) ||
                (MI.mayLoadOrStore() &&
                 (MI.hasOrderedMemoryRef() ||
                  (MayReachLds(MI) && (MI.mayStore() || Run[0].IsStore)))))) {
      endRun();
    }
  }
  endRun();
}

void wavesel::pairLocalAccesses(const GCNTarget &T) {
  LocalPairer Pairs(T);
  for (MachineBasicBlock &MBB : T.MF)
    Pairs.run(MBB);
  T.MRI.clearVirtRegTypes();
}

//===- Order.cpp - Machine IR in the order of its machine code ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Order.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Orders the instructions between two that cannot move.
class Region {
public:
  Region(ArrayRef<const MachineInstr *> Code, const TargetRegisterInfo &TRI);
  /// Puts an instruction next, after those that it needs.
  void place(unsigned Index) { visit(Heads[Index]); }

  std::vector<unsigned> Order;

private:
  /// Gives the least depth in Open that it needs.
  size_t visit(unsigned Head);

  /// A write of a flag and its readers stay together, under the first.
  std::vector<unsigned> Heads;
  std::vector<SmallVector<unsigned, 2>> Members, Needs;
  std::vector<bool> IsPlaced;
  /// The heads that wait for what they need.
  SmallVector<unsigned> Open;
};
} // namespace

static bool isFence(const MachineInstr &MI) {
  return Opcode::get(MI.getOpcode()).Does == Effect::Fence;
}

Region::Region(ArrayRef<const MachineInstr *> Code,
               const TargetRegisterInfo &TRI)
    : Heads(Code.size()), Members(Code.size()), Needs(Code.size()),
      IsPlaced(Code.size()) {
  DenseMap<Register, unsigned> Writers;
  DenseMap<Register, SmallVector<unsigned>> Readers;
  std::optional<unsigned> LastFence;
  SmallVector<unsigned> Fenced;
  for (auto [Index, MI] : enumerate(Code)) {
    unsigned &Head = Heads[Index] = Index;
    SmallVector<unsigned> Own;
    for (const MachineOperand &Use : MI->all_uses()) {
      const Register Reg = Use.getReg();
      const auto Writer = Writers.find(Reg);
      if (Reg.isPhysical())
        Readers[Reg].push_back(Index);
      if (Writer == Writers.end())
        continue;
      if (Reg.isPhysical() && StringRef(TRI.getName(Reg)) != "M0")
        Head = Heads[Writer->second];
      else
        Own.push_back(Writer->second);
    }
    for (const MachineOperand &Def : MI->all_defs()) {
      Writers[Def.getReg()] = Index;
      if (Def.getReg().isPhysical() &&
          StringRef(TRI.getName(Def.getReg())) == "M0")
        append_range(Own, std::exchange(Readers[Def.getReg()], {}));
    }
    // Only a load of what never changes may cross a fence.
    const bool IsFence = isFence(*MI);
    if (IsFence || MI->isConvergent() ||
        (MI->mayLoadOrStore() && !MI->isDereferenceableInvariantLoad())) {
      if (LastFence)
        Own.push_back(*LastFence);
      if (IsFence) {
        append_range(Own, std::exchange(Fenced, {}));
        LastFence = Index;
      } else {
        Fenced.push_back(Index);
      }
    }
    Members[Head].push_back(Index);
    append_range(Needs[Head], Own);
  }
}

// One reader of a flag may need what is made of another. All that lies on such
// a cycle stays together, in its order.
size_t Region::visit(unsigned Head) {
  if (IsPlaced[Head])
    return SIZE_MAX;
  const size_t Depth = find(Open, Head) - Open.begin();
  if (Depth != Open.size())
    return Depth;
  Open.push_back(Head);
  size_t Least = Depth;
  for (unsigned Need : Needs[Head])
    Least = std::min(Least, visit(Heads[Need]));
  if (Least < Depth)
    return Least;
  const size_t First = Order.size();
  for (; Open.size() > Depth; Open.pop_back()) {
    IsPlaced[Open.back()] = true;
    append_range(Order, Members[Open.back()]);
  }
  sort(drop_begin(Order, First));
  return SIZE_MAX;
}

/// Whether \p MI and its neighbours must keep their sides.
static bool isFixed(const MachineInstr &MI, const TargetRegisterInfo &TRI) {
  auto Names = [&](auto Operands, ArrayRef<StringRef> Prefixes) {
    return any_of(Operands, [&](const MachineOperand &Own) {
      return Own.getReg().isPhysical() &&
             any_of(Prefixes, [&](StringRef Prefix) {
               return StringRef(TRI.getName(Own.getReg())).starts_with(Prefix);
             });
    });
  };
  return MI.isPHI() || MI.isTerminator() || MI.isCall() ||
         Names(MI.all_defs(), {"EXEC", "MODE"}) ||
         (MI.isCopy() && Names(MI.all_uses(), {"SGPR", "VGPR", "AGPR"})) ||
         (MI.hasUnmodeledSideEffects() && !MI.mayLoadOrStore() &&
          !MI.isConvergent() && !isFence(MI));
}

std::vector<unsigned>
code::orderBy(const MachineFunction &MF,
              const DenseMap<const MachineInstr *, unsigned> &Ranks) {
  const TargetRegisterInfo &TRI = *MF.getRegInfo().getTargetRegisterInfo();
  std::vector<unsigned> Order;
  SmallVector<const MachineInstr *> Code;
  auto Flush = [&] {
    SmallVector<std::pair<unsigned, unsigned>> Ranked;
    for (auto [Index, MI] : enumerate(Code))
      if (Ranks.contains(MI))
        Ranked.emplace_back(Ranks.lookup(MI), Index);
    Region R(Code, TRI);
    if (is_sorted(Ranked)) {
      append_range(R.Order, seq<unsigned>(Code.size()));
    } else {
      sort(Ranked);
      for (unsigned Index : make_second_range(Ranked))
        R.place(Index);
      for (unsigned Index : seq<unsigned>(Code.size()))
        R.place(Index);
    }
    const unsigned First = Order.size();
    for (unsigned Index : R.Order)
      Order.push_back(First + Index);
    Code.clear();
  };
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (!isFixed(MI, TRI)) {
        Code.push_back(&MI);
        continue;
      }
      Flush();
      Order.push_back(Order.size());
    }
    Flush();
  }
  return Order;
}

std::string code::reordered(StringRef Text,
                            ArrayRef<std::vector<unsigned>> Orders) {
  SmallVector<StringRef> Lines(split(Text, '\n'));
  std::vector<std::vector<unsigned>> Bodies;
  bool IsInBody = false;
  for (auto [Number, Line] : enumerate(Lines)) {
    if (Line.starts_with("body:"))
      Bodies.emplace_back();
    if (!Line.empty() && Line[0] != ' ')
      IsInBody = Line.starts_with("body:");
    else if (StringRef Rest = Line;
             IsInBody && Rest.consume_front("    ") && !Rest.empty() &&
             !Rest.starts_with("successors:") && !Rest.starts_with("liveins:"))
      Bodies.back().push_back(Number);
  }
  std::vector<std::string> Result(Lines.begin(), Lines.end());
  for (auto [Body, Order] : zip(Bodies, Orders))
    if (Body.size() == Order.size())
      for (auto [Number, From] : zip(Body, Order)) {
        // The last reader of a register may now be another.
        const auto [Operands, Memory] = Lines[Body[From]].split(" :: ");
        SmallVector<StringRef> Parts;
        Operands.split(Parts, " killed ");
        Result[Number] =
            join(Parts, " ") + (Memory.empty() ? "" : " :: ") + Memory.str();
      }
  return join(Result, "\n");
}

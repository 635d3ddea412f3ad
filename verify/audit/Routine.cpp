//===- Routine.cpp - The control flow of machine code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Routine.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel::audit;

std::vector<unsigned> Trails::blocks(unsigned Trail) const {
  std::vector<unsigned> Path;
  for (; Trail != Here; Trail = Steps[Trail].first)
    Path.push_back(Steps[Trail].second);
  std::reverse(Path.begin(), Path.end());
  return Path;
}

namespace {
/// A constant, or the low half of an address in a section.
struct Tracked {
  uint64_t Number;
  std::optional<uint64_t> Section;
};
/// By SGPR. Enough to follow the ways in which code jumps far, and calls.
using Values = SmallDenseMap<unsigned, Tracked, 4>;

class Explorer {
public:
  Explorer(Routine &F, const Image &Object, const Assembled *Text);
  void explore();

private:
  void follow(uint64_t Address, Values Known);
  void track(const Decoded &I, Values &Known) const;
  std::optional<Location> targetOf(const Decoded &I, const Values &Known) const;
  bool isFunction(Location At) const;
  bool transfers(Decoded &I, const Values &Known);
  void edge(const Decoded &I, uint64_t To, const Values &Known);
  void settleJumps();
  void makeBlocks();
  void giveUp(uint64_t Address, const Twine &Why) {
    Unfollowed.emplace_back(Address, Why.str());
  }

  Routine &F;
  const Image &Object;
  const CodeSection &Section;
  const DenseMap<uint64_t, Assembled::Statement> *Statements = nullptr;
  DenseMap<uint64_t, unsigned> IndexAt;
  std::vector<std::pair<uint64_t, Values>> Work;
  /// Of the instructions that do not just go on to the next.
  DenseMap<uint64_t, SmallVector<uint64_t, 2>> Edges;
  /// Where subroutines without a symbol return to, by their link register.
  std::map<unsigned, std::vector<uint64_t>> ReturnSites;
  /// Jumps through a register: their index in the code, and their target.
  std::vector<std::pair<unsigned, std::optional<uint64_t>>> Jumps;
  /// Addresses that registers hold where a path meets code that is explored.
  std::map<unsigned, std::set<uint64_t>> Unexplored;
  std::vector<std::pair<uint64_t, std::string>> Unfollowed;
};
} // namespace

Explorer::Explorer(Routine &F, const Image &Object, const Assembled *Text)
    : F(F), Object(Object), Section(Object.Sections.at(F.Entry.first)) {
  if (Text)
    if (const auto Own = Text->Statements.find(Section.Name);
        Own != Text->Statements.end())
      Statements = &Own->second;
}

bool Explorer::isFunction(Location At) const {
  const auto Found = Object.Symbols.find(At);
  return Found != Object.Symbols.end() && Found->second.IsFunction;
}

void Explorer::track(const Decoded &I, Values &Known) const {
  if (Known.empty() && !I.is(Is::GetPc))
    return;
  auto Source = [&](unsigned Index) -> std::optional<Tracked> {
    if (const Operand *O = I.registerAt(Index)) {
      const auto Found = Known.find(O->first());
      if (O->In != File::Sgpr || Found == Known.end())
        return std::nullopt;
      return Found->second;
    }
    if (const std::optional<int64_t> Number = I.immediateAt(Index))
      return Tracked{uint64_t(SignExtend64<32>(*Number))};
    return std::nullopt;
  };
  std::optional<Tracked> Result;
  const StringRef Name = I.Mnemonic;
  const auto Patch = Object.Relocations.find({F.Entry.first, I.Address + 4});
  const std::optional<Tracked> A = Source(1), B = Source(2);
  if (I.is(Is::GetPc)) {
    Result = {I.Address + I.Bytes, F.Entry.first};
  } else if (I.Bytes > 4 && Patch != Object.Relocations.end()) {
    if (const Relocation &R = Patch->second; R.Target && A && A->Section)
      Result = {A->Number + R.Target->second + R.Addend - Patch->first.second,
                R.Target->first};
  } else if (Name == "s_mov_b32" || Name == "s_mov_b64") {
    Result = A;
  } else if (Name == "s_abs_i32" && A && !A->Section) {
    Result = {uint64_t(std::abs(int64_t(A->Number)))};
  } else if (A && B && !B->Section && !Name.contains("_ci_") &&
             (Name.starts_with("s_add_") || Name.starts_with("s_sub_"))) {
    Result = {Name.starts_with("s_add_") ? A->Number + B->Number
                                         : A->Number - B->Number,
              A->Section};
  }
  for (const Operand &O : I.operands({{Usage::Result}, {File::Sgpr}})) {
    for (unsigned Register : seq_inclusive(O.first(), O.last()))
      Known.erase(Register);
    if (Result && Known.size() < 16)
      Known[O.first()] = *Result;
  }
}

std::optional<Location> Explorer::targetOf(const Decoded &I,
                                           const Values &Known) const {
  const unsigned Index = I.is(Is::Call) ? 1 : 0;
  if (I.is(Is::Branch) || I.Mnemonic.starts_with("s_call")) {
    if (const auto Patch = Object.Relocations.find({F.Entry.first, I.Address});
        Patch != Object.Relocations.end()) {
      std::optional<Location> Target = Patch->second.Target;
      if (Target)
        Target->second += Patch->second.Addend;
      return Target;
    }
    // Only s_subvector_loop has its register last.
    const int16_t Words = I.immediateAt(0).value_or(I.Immediate);
    return Location(F.Entry.first, I.Address + 4 + 4 * int64_t(Words));
  }
  const Operand *Register = I.registerAt(Index);
  if (!Register || Register->In != File::Sgpr)
    return std::nullopt;
  const auto Found = Known.find(Register->first());
  if (Found == Known.end() || !Found->second.Section)
    return std::nullopt;
  return Location(*Found->second.Section, Found->second.Number);
}

void Explorer::edge(const Decoded &I, uint64_t To, const Values &Known) {
  if (To - Section.Address > Section.Bytes.size())
    return giveUp(I.Address, "it branches out of its section");
  Edges[I.Address].push_back(To);
  Work.emplace_back(To, Known);
}

/// Makes \p I a plain branch, with no convention that holds across it.
static void makeLocal(Decoded &I) {
  I.Classes.reset(unsigned(Is::Call)).reset(unsigned(Is::SetPc));
  erase_if(I.Registers,
           [](const Operand &O) { return O.Does == Usage::Passed; });
}

/// Whether \p I does anything but go on to the next instruction.
bool Explorer::transfers(Decoded &I, const Values &Known) {
  // llvm.trap, which the handler does not resume.
  if (I.is(Is::End) || (I.is(Is::Trap) && I.Immediate == 2))
    return true;
  if (!I.is(Is::Branch) && !I.is(Is::SetPc) && !I.is(Is::Call))
    return false;
  const std::optional<Location> To = targetOf(I, Known);
  const bool IsLocal = To && To->first == F.Entry.first &&
                       (I.is(Is::Branch) || !isFunction(*To));
  if (To && !IsLocal && isFunction(*To)) {
    F.Callees.insert(*To);
    if (I.is(Is::SetPc))
      F.TailCalls.insert(I.Address);
  } else if (I.is(Is::Call)) {
    F.CallsElsewhere = true;
  }
  if (I.is(Is::Call) && !IsLocal)
    return false;
  if (I.is(Is::Call) && I.registerAt(0)) {
    ReturnSites[I.registerAt(0)->first()].push_back(I.Address + I.Bytes);
    Work.emplace_back(I.Address + I.Bytes, Values());
  } else if (I.is(Is::SetPc) && (IsLocal || !To)) {
    Jumps.emplace_back(F.Code.size() - 1,
                       To ? std::optional(To->second) : std::nullopt);
  } else if (I.is(Is::SetPc)) {
    F.Leaves = true;
  } else if (!IsLocal) {
    giveUp(I.Address, "it branches out of its section");
  }
  if (IsLocal) {
    makeLocal(I);
    edge(I, To->second, Known);
  }
  if (I.is(Is::Branch) && !I.is(Is::Jump))
    edge(I, I.Address + I.Bytes, Known);
  return true;
}

void Explorer::follow(uint64_t Address, Values Known) {
  for (uint64_t Previous = Address; !IndexAt.contains(Address);) {
    const uint64_t Offset = Address - Section.Address;
    // A shader that runs into its epilog ends like this, and so does code that
    // its compiler knew to be unreachable.
    if (Offset >= Section.Bytes.size() ||
        (Address != F.Entry.second &&
         (Address == F.Entry.second + F.Own.Size ||
          (Address != Previous && isFunction({F.Entry.first, Address})))))
      return;
    const MCInst *Written = nullptr;
    if (Statements)
      if (const auto S = Statements->find(Offset);
          S != Statements->end() && S->second.Written)
        Written = &*S->second.Written;
    const ArrayRef<uint8_t> Bytes = Section.Bytes.drop_front(Offset);
    std::optional<Decoded> Next = F.On.decode(Bytes, Address, Written);
    if (!Next)
      return giveUp(Previous, "the bytes " + toHex(Bytes.take_front(4), true) +
                                  " at offset 0x" + utohexstr(Offset, true) +
                                  " of " + Section.Name +
                                  " are no instruction");
    IndexAt[Address] = F.Code.size();
    Decoded &I = F.Code.emplace_back(std::move(*Next));
    if (I.is(Is::BankSwitch))
      giveUp(Address, "VGPRs beyond v255 are not told from those below");
    if (I.is(Is::BankSwitch) || transfers(I, Known))
      return void(Edges[Address]);
    track(I, Known);
    Previous = std::exchange(Address, Address + I.Bytes);
  }
  for (const auto &[Register, V] : Known)
    if (V.Section == F.Entry.first && !isFunction({*V.Section, V.Number}))
      Unexplored[Register].insert(V.Number);
}

void Explorer::settleJumps() {
  DenseSet<uint64_t> Targets;
  for (auto [Index, Target] : Jumps)
    if (Target)
      Targets.insert(*Target);
  for (auto &[Register, Addresses] : Unexplored)
    for (auto It = Addresses.begin(); It != Addresses.end();)
      It = Targets.contains(*It) ? Addresses.erase(It) : std::next(It);
  for (auto [Index, Target] : Jumps) {
    Decoded &I = F.Code[Index];
    const unsigned Register = I.registerAt(0) ? I.registerAt(0)->first() : ~0u;
    if (Target) {
      if (!Unexplored[Register].empty())
        giveUp(I.Address, "it has more than one target");
    } else if (ReturnSites.count(Register)) {
      makeLocal(I);
      append_range(Edges[I.Address], ReturnSites[Register]);
    } else if (F.Own.IsKernel || !I.Mnemonic.starts_with("s_set")) {
      makeLocal(I);
      giveUp(I.Address, "its target is not known");
    } else {
      F.Leaves = true;
    }
  }
}

void Explorer::makeBlocks() {
  sort(F.Code, [](const Decoded &A, const Decoded &B) {
    return A.Address < B.Address;
  });
  DenseSet<uint64_t> Leaders{F.Entry.second};
  for (auto [Index, I] : enumerate(F.Code)) {
    IndexAt[I.Address] = Index;
    // A branch into the middle of an instruction makes two streams overlap.
    if (Index + 1 == F.Code.size() ||
        F.Code[Index + 1].Address != I.Address + I.Bytes)
      Edges.try_emplace(I.Address, 1, I.Address + I.Bytes);
  }
  for (const auto &[From, Targets] : Edges)
    Leaders.insert_range(Targets);

  auto BlockAt = [&](uint64_t Address) {
    Block B{IndexAt.at(Address), IndexAt.at(Address) + 1};
    while (!Edges.contains(F.Code[B.End - 1].Address) &&
           !Leaders.contains(F.Code[B.End].Address))
      ++B.End;
    const auto Own = Edges.find(F.Code[B.End - 1].Address);
    if (Own == Edges.end())
      B.Successors.push_back(B.End);
    else
      for (uint64_t To : Own->second)
        if (IndexAt.contains(To))
          B.Successors.push_back(IndexAt.at(To));
    return B;
  };
  // Until the blocks have their order, a successor is an instruction.
  std::vector<std::pair<Block, unsigned>> Stack{{BlockAt(F.Entry.second), 0}};
  DenseMap<unsigned, unsigned> Numbers{{Stack[0].first.Begin, 0}};
  while (!Stack.empty()) {
    auto &[B, Done] = Stack.back();
    if (Done == B.Successors.size()) {
      F.Blocks.push_back(std::move(B));
      Stack.pop_back();
    } else if (const unsigned Next = B.Successors[Done++];
               Numbers.try_emplace(Next).second) {
      Stack.emplace_back(BlockAt(F.Code[Next].Address), 0);
    }
  }
  std::reverse(F.Blocks.begin(), F.Blocks.end());
  for (auto [Index, B] : enumerate(F.Blocks))
    Numbers[B.Begin] = Index;
  for (Block &B : F.Blocks)
    for (unsigned &Next : B.Successors)
      Next = Numbers[Next];
}

void Explorer::explore() {
  Work.emplace_back(F.Entry.second, Values());
  while (!Work.empty()) {
    auto [Address, Known] = std::move(Work.back());
    Work.pop_back();
    follow(Address, std::move(Known));
  }
  settleJumps();
  if (!F.Code.empty())
    makeBlocks();
  for (const auto &[Address, Why] : Unfollowed)
    F.Faults.push_back({Severity::Unsupported, "unfollowed",
                        "the audit stops here: " + Why, "",
                        IndexAt.lookup_or(Address, Fault::Nowhere)});
}

Routine::Routine(const Image &Object, const Assembled *Text, Location Entry,
                 Decoder &On)
    : Own(Object.Symbols.at(Entry)), Entry(Entry), On(On) {
  Explorer(*this, Object, Text).explore();
}

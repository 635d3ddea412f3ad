//===- Routine.h - The control flow of machine code -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_ROUTINE_H
#define WAVESEL_VERIFY_AUDIT_ROUTINE_H

#include "verify/audit/Assembler.h"
#include "verify/audit/Decoder.h"
#include "verify/audit/Image.h"
#include <set>

namespace wavesel::audit {

enum class Severity {
  Wrong,
  /// Wrong by one source, or for some addresses.
  Disputed,
  /// Code that the audit cannot follow.
  Unsupported,
  Note
};

/// A finding, before its instructions are described.
struct Fault {
  /// In place of an instruction's index.
  static constexpr unsigned Nowhere = ~0u;

  Severity Level;
  llvm::StringRef Rule;
  std::string Message, Fix;
  unsigned Second = Nowhere, First = Nowhere;
  /// The blocks that are entered between the two.
  std::vector<unsigned> Path;
  llvm::StringRef Source;
};

struct Block {
  /// Indices of instructions.
  unsigned Begin, End;
  llvm::SmallVector<unsigned, 2> Successors;
};

/// The instructions that can be reached from one symbol.
struct Routine {
  /// \p Text is the assembly that \p Object was made of, if it was.
  Routine(const Image &Object, const Assembled *Text, Location Entry,
          Decoder &On);

  /// Whether it returns, and so follows LLVM's calling convention.
  bool isCallable() const { return !Own.IsKernel && Leaves; }

  const Symbol &Own;
  const Location Entry;
  Decoder &On;
  /// By address.
  std::vector<Decoded> Code;
  /// In reverse post-order.
  std::vector<Block> Blocks;
  std::set<Location> Callees;
  /// The addresses of its jumps to those.
  llvm::DenseSet<uint64_t> TailCalls;
  /// It makes a call whose target is none of those.
  bool CallsElsewhere = false;
  bool Leaves = false;
  std::vector<Fault> Faults;
};

/// The blocks through which facts have come.
class Trails {
public:
  /// The trail of a fact that arose in the current block.
  static constexpr unsigned Here = ~0u;

  unsigned extend(unsigned Trail, unsigned Block) {
    Steps.emplace_back(Trail, Block);
    return Steps.size() - 1;
  }
  std::vector<unsigned> blocks(unsigned Trail) const;

  /// Adds \p Fact to \p Facts. Of two with one key(), the one that isWorse() is
  /// kept, so their number is bounded by the registers and not by the code.
  template <typename T> static void add(std::vector<T> &Facts, const T &Fact) {
    const auto Same = llvm::find_if(
        Facts, [&](const T &Old) { return Old.key() == Fact.key(); });
    if (Same == Facts.end())
      Facts.push_back(Fact);
    else if (!Same->isWorse(Fact))
      *Same = Fact;
  }
  /// Adds the facts of an edge to \p Into, those of \p Block.
  template <typename T>
  bool merge(std::vector<T> &Into, const std::vector<T> &From, unsigned Block) {
    Indices.clear();
    for (auto [Index, Fact] : llvm::enumerate(Into))
      Indices[Fact.key()] = Index;
    const size_t Before = Steps.size();
    for (T Fact : From) {
      const auto [Entry, IsNew] = Indices.try_emplace(Fact.key(), Into.size());
      if (!IsNew && !Fact.isWorse(Into[Entry->second]))
        continue;
      Fact.Trail = extend(Fact.Trail, Block);
      (IsNew ? Into.emplace_back() : Into[Entry->second]) = Fact;
    }
    return Steps.size() != Before;
  }

private:
  std::vector<std::pair<unsigned, unsigned>> Steps;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, unsigned> Indices;
};

/// Finds the state at the start of each block, and then goes through each block
/// once more to report. An analysis has
///   void run(State &, const Block &, bool Reports);
///   bool merge(State &Into, const State &From, unsigned Block);
template <typename Analysis, typename State>
void solve(const Routine &F, Analysis &A, State AtEntry) {
  if (F.Blocks.empty())
    return;
  std::vector<State> In(F.Blocks.size());
  In[0] = std::move(AtEntry);
  const auto All = llvm::seq<unsigned>(In.size());
  std::set<unsigned> Work(All.begin(), All.end());
  // Each sweep goes through the blocks in order, and leaves what comes along a
  // back edge to the next.
  for (unsigned Index = 0; !Work.empty();) {
    const auto Next = Work.lower_bound(Index);
    Index = Work.extract(Next == Work.end() ? Work.begin() : Next).value();
    if (F.Blocks[Index].Successors.empty())
      continue;
    State Out = In[Index];
    A.run(Out, F.Blocks[Index], /*Reports=*/false);
    for (unsigned To : F.Blocks[Index].Successors)
      if (A.merge(In[To], Out, To))
        Work.insert(To);
  }
  for (unsigned Index : All)
    A.run(In[Index], F.Blocks[Index], /*Reports=*/true);
}

/// Past this many in one function, an analysis stops reporting.
inline constexpr unsigned MaxFaults = 1000;

/// These add to the faults of \p F.
void auditWaits(Routine &F);
void auditHazards(Routine &F);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_ROUTINE_H

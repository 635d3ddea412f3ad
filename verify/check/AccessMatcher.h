//===- AccessMatcher.h - Machine accesses against the source's --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_ACCESSMATCHER_H
#define WAVESEL_VERIFY_CHECK_ACCESSMATCHER_H

#include "verify/check/Pairing.h"
#include "verify/check/Source.h"

namespace wavesel {

struct MachineAccess {
  /// Null unless it has just one, which it may repeat.
  const llvm::MachineMemOperand *memoryOperand() const;
  /// The bytes of data, which for a format access are not those of memory.
  unsigned dataBytes() const {
    return Op.Components ? Op.Components * (Op.FormatD16 ? 2 : 4) : Op.Bytes;
  }

  const llvm::MachineInstr *MI;
  const SourceBlock *Block;
  MemoryOpcode Op;
  Footprint Place;
  Term Position;
  /// What a store or an atomic is given.
  Term Data;
  int64_t Format = 0;
  bool Swizzled = false;
  /// The fences and calls before it in its block.
  unsigned Barriers = 0;
  /// As for SourceAccess.
  unsigned Segment = 0;
};

/// Bytes of a machine access that stand for bytes of a source access.
struct Overlap {
  const SourceAccess *Source;
  unsigned SourceStart, MachineStart, Bytes;
  /// The machine loads one element of these bytes, by a variable index.
  bool IsIndexed = false;
};

struct AccessPair {
  MachineAccess Machine;
  /// Each lies within one piece of either access.
  llvm::SmallVector<Overlap, 4> Overlaps;
};

/// Guesses which source bytes each machine access touches. Nothing here is
/// trusted: judgeAccesses proves each guess.
class AccessMatcher {
public:
  AccessMatcher(SourceFunction &Source, const llvm::MachineFunction &Machine,
                Prover &Proofs, Pairing &Pairs);

  /// Call in program order. Gives what a load or an atomic reads.
  Term add(MachineAccess M);
  llvm::ArrayRef<AccessPair> matches() const { return Matches; }

private:
  struct Candidate {
    const SourceAccess *Source;
    /// The source byte at which the machine access starts.
    int64_t Delta;
    unsigned Score;
    bool IsEarly = false;
  };

  llvm::SmallVector<const SourceAccess *> sourcesFor(const MachineAccess &M);
  std::optional<Candidate> compareAddresses(const SourceAccess &S,
                                            const MachineAccess &M);
  std::optional<Candidate> guess(llvm::ArrayRef<const SourceAccess *> Sources,
                                 const MachineAccess &M, bool ByPointer);
  llvm::SmallVector<Candidate> choose(const MachineAccess &M);
  bool isNamed(const Candidate &C, const MachineAccess &M) const;
  Term addElement(const MachineAccess &M);
  Term deliver(const SourceAccess &S, unsigned Byte);
  bool isWanted(const SourceAccess &S, int64_t Byte, const MachineAccess &M);
  bool isWanted(const Candidate &C, const MachineAccess &M);
  bool isEarly(const SourceAccess &S);
  bool readsDispatchData(const MachineAccess &M);
  Term dispatchData(const Term &Address, unsigned Bytes);
  bool comesFromElsewhere(const MachineAccess &M);

  SourceFunction &Source;
  Prover &Proofs;
  Pairing &Pairs;
  std::vector<AccessPair> Matches;
  /// The loads that selection may put in another block.
  std::vector<const SourceAccess *> Movable;
  /// The loads from LDS that it may put in a later one.
  std::vector<const SourceAccess *> Sinkable;
  llvm::DenseSet<std::pair<const SourceAccess *, unsigned>> Covered;
  /// The writes of the source below this index have been met or passed over.
  unsigned NextWrite = 0;
  /// The position of each IR value in its function, for both modules.
  llvm::DenseMap<const llvm::Value *, unsigned> Positions;
};

/// The bytes of \p S that selection may cut apart; 0 if it must keep it whole.
unsigned divisibleBytes(const SourceAccess &S);

/// Whether the IR promises that \p A and \p B touch different memory.
bool areDeclaredApart(const SourceAccess &A, const SourceAccess &B);

/// Whether no fence or call lies between the places of \p S and \p M, nor a
/// write in a block before that of \p M, or else none of these matters.
bool staysInEpoch(const SourceFunction &Source, const SourceAccess &S,
                  const MachineAccess &M);

/// A finding, which is still to be weakened by the guesses behind these terms
/// and by the doubts about its block.
struct Judged {
  Finding Own;
  const llvm::MachineBasicBlock *Block;
  llvm::SmallVector<Term, 3> Terms;
  const llvm::MachineInstr *Source = nullptr;
};

/// One for each access of \p Source, and one for each of \p Matches that stands
/// for none. \p Doubts are failures that taint a whole block.
std::vector<Judged> judgeAccesses(
    SourceFunction &Source, llvm::ArrayRef<AccessPair> Matches, Prover &Proofs,
    Pairing &Pairs,
    const llvm::DenseMap<const llvm::MachineBasicBlock *, Judgement> &Doubts);

/// A finding about \p MI of the source, with its place filled in.
Finding findingAt(const llvm::MachineInstr &MI);
/// The IR that became \p MI, or else \p MI itself, as text.
std::string describeSource(const llvm::MachineInstr &MI);
Finding findingIn(const llvm::MachineBasicBlock &MBB);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_ACCESSMATCHER_H

//===- AccessMatcher.cpp - Machine accesses against the source's ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/AccessMatcher.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

const MachineMemOperand *MachineAccess::memoryOperand() const {
  auto Order = [](const MachineMemOperand *MMO) {
    return std::tuple(MMO->getSuccessOrdering(), MMO->getFailureOrdering(),
                      MMO->getSyncScopeID());
  };
  const ArrayRef<MachineMemOperand *> All = MI->memoperands();
  return !All.empty() && all_of(All,
                                [&](const MachineMemOperand *MMO) {
                                  return *MMO == *All.front() &&
                                         Order(MMO) == Order(All.front());
                                })
             ? All.front()
             : nullptr;
}

unsigned wavesel::divisibleBytes(const SourceAccess &S) {
  return S.Shape.Kind == AccessKind::Atomic || S.Shape.Components ||
                 S.Shape.HasStatus
             ? 0
             : S.Shape.Bytes;
}

static bool areDistinct(const Value *X, const Value *Y) {
  return X != Y &&
         ((isIdentifiedObject(X) && isIdentifiedObject(Y)) ||
          (isIdentifiedFunctionLocal(X) && isa<Argument, LoadInst>(Y)) ||
          (isIdentifiedFunctionLocal(Y) && isa<Argument, LoadInst>(X)));
}

bool wavesel::areDeclaredApart(const SourceAccess &A, const SourceAccess &B) {
  if (A.segment() != B.segment() && A.AddressSpace != AMDGPUAS::FLAT_ADDRESS &&
      B.AddressSpace != AMDGPUAS::FLAT_ADDRESS)
    return true;
  if (!A.MMO || !B.MMO || !A.MMO->getValue() || !B.MMO->getValue())
    return false;
  SmallVector<const Value *, 2> Own, Others;
  getUnderlyingObjects(A.MMO->getValue(), Own);
  getUnderlyingObjects(B.MMO->getValue(), Others);
  if (all_of(Own, [&](const Value *X) {
        return all_of(Others,
                      [&](const Value *Y) { return areDistinct(X, Y); });
      }))
    return true;
  TargetLibraryInfoImpl Library(A.MI->getMF()->getTarget().getTargetTriple());
  TargetLibraryInfo Info(Library);
  TypeBasedAAResult ByType(/*UsingTypeSanitizer=*/false);
  ScopedNoAliasAAResult ByScope;
  AAResults Aliases(Info);
  Aliases.addAAResult(ByType);
  Aliases.addAAResult(ByScope);
  return Aliases.isNoAlias(
      MemoryLocation::getBeforeOrAfter(A.MMO->getValue(), A.MMO->getAAInfo()),
      MemoryLocation::getBeforeOrAfter(B.MMO->getValue(), B.MMO->getAAInfo()));
}

/// Whether the block of \p S leaves memory as \p S finds it.
static bool isLastLoad(const SourceAccess &S, const SourceBlock &Block) {
  return !S.writes() && !S.isExact() && S.Version == Block.LastVersion;
}

bool wavesel::staysInEpoch(const SourceFunction &Source, const SourceAccess &S,
                           const MachineAccess &M) {
  const MachineBasicBlock *From = S.MI->getParent(), *To = M.Block->MBB;
  if (S.Invariant || From == To)
    return S.Invariant || S.Barriers == M.Barriers;
  if (M.Barriers || !Source.Dominators.dominates(From, To) ||
      Source.Loops.getLoopFor(From) != Source.Loops.getLoopFor(To) ||
      !isLastLoad(S, Source.block(From)))
    return false;
  SmallSetVector<const MachineBasicBlock *, 8> Passed;
  Passed.insert_range(To->predecessors());
  for (unsigned Index = 0; Index != Passed.size(); ++Index) {
    const auto Found = Source.Blocks.find(Passed[Index]);
    if (Found == Source.Blocks.end() || Found->first == From)
      continue;
    if (Found->second.FirstVersion != Found->second.LastVersion)
      return false;
    Passed.insert_range(Found->first->predecessors());
  }
  return true;
}

AccessMatcher::AccessMatcher(SourceFunction &Source,
                             const MachineFunction &Machine, Prover &Proofs,
                             Pairing &Pairs)
    : Source(Source), Proofs(Proofs), Pairs(Pairs) {
  for (Symbol &S : Source.Table.all())
    S.DeliveredBytes = 0;
  for (const SourceBlock &Block : make_second_range(Source.Blocks))
    for (const SourceAccess &S : Block.Accesses)
      if (S.Invariant && !S.isExact())
        Movable.push_back(&S);
      else if (S.segment() == AMDGPUAS::LOCAL_ADDRESS && isLastLoad(S, Block))
        Sinkable.push_back(&S);
  for (const Function *F : {&Source.MF.getFunction(), &Machine.getFunction()}) {
    unsigned Count = 0;
    for (const GlobalVariable &GV : F->getParent()->globals())
      Positions[&GV] = ++Count;
    Count = 1 << 30;
    for (const Argument &A : F->args())
      Positions[&A] = ++Count;
    for (const Instruction &I : instructions(*F))
      Positions[&I] = ++Count;
  }
}

static bool canImplement(const MachineAccess &M, const SourceAccess &S) {
  if (M.Op.Kind != S.Shape.Kind || M.Segment != S.segment() ||
      M.Op.ToLDS != S.Shape.ToLDS || !S.Unsupported.empty())
    return false;
  switch (S.Path) {
  case SourceAccess::Through::Pointer:
    return M.Op.Family != MemoryFamily::ScalarBuffer && !M.Op.Components;
  case SourceAccess::Through::Buffer:
    return M.Op.isVectorBuffer();
  case SourceAccess::Through::ScalarBuffer:
    return M.Op.Family == MemoryFamily::ScalarBuffer || M.Op.isVectorBuffer();
  }
  llvm_unreachable("covered switch");
}

SmallVector<const SourceAccess *>
AccessMatcher::sourcesFor(const MachineAccess &M) {
  SmallVector<const SourceAccess *> Sources;
  const MachineBasicBlock *Own = M.Block->MBB;
  for (const SourceAccess &S : M.Block->Accesses)
    if (canImplement(M, S))
      Sources.push_back(&S);
  // A load of constant memory may come earlier or later than the source has it.
  for (const SourceAccess *S : Movable)
    if (const MachineBasicBlock *Other = S->MI->getParent();
        Other != Own && canImplement(M, *S) &&
        (Source.Dominators.dominates(Other, Own) ||
         Source.Dominators.dominates(Own, Other)))
      Sources.push_back(S);
  for (const SourceAccess *S : Sinkable)
    if (S->MI->getParent() != Own && canImplement(M, *S) &&
        any_of(seq(S->Shape.Bytes),
               [&](unsigned Byte) { return isWanted(*S, Byte, M); }))
      Sources.push_back(S);
  return Sources;
}

std::optional<AccessMatcher::Candidate>
AccessMatcher::compareAddresses(const SourceAccess &S, const MachineAccess &M) {
  bool IsBuffer = S.Path != SourceAccess::Through::Pointer;
  const Term Own =
      Pairs.resolve(IsBuffer ? S.Position : S.Place.Pieces[0].Address);
  Term Other = Pairs.resolve(IsBuffer ? M.Position : M.Place.Pieces[0].Address);
  Samples &Sampled = Proofs.samples();
  // A sample need not be as aligned as the source promises, and then the
  // machine may drop bits that are zero in any real run.
  uint64_t Unit = IsBuffer ? 1
                           : std::min<uint64_t>({4, bit_floor(M.dataBytes()),
                                                 S.MMO->getAlign().value()});
  auto DeltaAt = [&](unsigned Index) -> int64_t {
    uint64_t From = Sampled.of(Own, Index).getZExtValue(),
             To = Sampled.of(Other, Index).getZExtValue();
    if (From % Unit)
      return llvm::alignDown(To, Unit) - llvm::alignDown(From, Unit);
    return SignExtend64(To - From, Own.width());
  };
  auto IsNear = [&](int64_t Delta) {
    return divisibleBytes(S)
               ? Delta > -int64_t(M.dataBytes()) && Delta < S.Shape.Bytes
               : Delta == 0;
  };
  if (none_of(seq(Samples::Tame),
              [&](unsigned Index) { return IsNear(DeltaAt(Index)); }))
    return std::nullopt;
  SmallMapVector<int64_t, unsigned, 4> Votes;
  for (unsigned Index = 0; Index != Samples::Count; ++Index)
    if (int64_t Delta = DeltaAt(Index); IsNear(Delta))
      ++Votes[Delta];
  Votes.remove_if([](const auto &Vote) { return Vote.second < 2; });
  if (Votes.empty())
    return std::nullopt;
  // Samples that break a premise, like that of a disjoint or, may mislead. Zero
  // breaks few.
  if (Votes.front().second != Samples::Count)
    if (int64_t AtZero = Model().evaluate(Other - Own).value().getSExtValue();
        IsNear(AtZero))
      Votes.try_emplace(AtZero, 2);
  const auto *Best = Votes.begin();
  if (Votes.size() > 1) {
    // To refute a vote under premises about products would take the solver
    // long.
    Term Premise = Term::boolean(true);
    for (const Term &Part : conjunctsOf(S.Premise)) {
      bool IsLinear = true;
      forEachNode(
          Part, [&](const TermNode &Node) { IsLinear &= !isNonlinear(Node); });
      if (IsLinear)
        Premise &= Part;
    }
    Best = find_if(Votes, [&](const auto &Vote) {
      return Proofs.equal(Own + Own.like(Vote.first), Other, Premise) ==
             Outcome::Holds;
    });
  }
  auto [Delta, Count] = Best == Votes.end() ? Votes.front() : *Best;
  return Candidate{&S, Delta,
                   Count + (Count == Samples::Count &&
                            Proofs.plainlyEqual(Own + Own.like(Delta), Other))};
}

bool AccessMatcher::isWanted(const SourceAccess &S, int64_t Byte,
                             const MachineAccess &M) {
  if (Byte < 0 || Byte >= S.Shape.Bytes || Covered.contains({&S, Byte}))
    return false;
  if (S.writes() || S.isExact())
    return true;
  bool Wanted = false;
  forEachLoadedByte(
      Source.Table, S.Result.extract(8 * Byte, 8),
      [&](Symbol &Dword, unsigned Index) {
        Wanted = (Dword.UsedBytes & ~Dword.DeliveredBytes) >> Index & 1;
      });
  return Wanted && staysInEpoch(Source, S, M);
}

bool AccessMatcher::isWanted(const Candidate &C, const MachineAccess &M) {
  return any_of(seq(M.dataBytes()), [&](unsigned Byte) {
    return isWanted(*C.Source, C.Delta + Byte, M);
  });
}

/// Whether the load \p S must wait for a write that has not been met yet.
bool AccessMatcher::isEarly(const SourceAccess &S) {
  if (S.Invariant || S.writes())
    return false;
  return any_of(
      Source.block(S.MI->getParent()).Accesses, [&](const SourceAccess &W) {
        if (W.Index < NextWrite || W.Index > S.Index || !W.writes() ||
            !W.Unsupported.empty())
          return false;
        Term Own = S.Place.Pieces[0].Address, Other = W.Place.Pieces[0].Address;
        APInt Distance = Proofs.samples().of(Own - Other, 0);
        if (Proofs.plainlyEqual(Own, Other + Distance))
          return Distance.ult(W.Shape.Bytes) || (-Distance).ult(S.Shape.Bytes);
        return !areDeclaredApart(S, W);
      });
}

/// Whether the memory operand of \p M names the bytes that \p C does.
bool AccessMatcher::isNamed(const Candidate &C, const MachineAccess &M) const {
  const MachineMemOperand *Own = C.Source->MMO, *Other = M.memoryOperand();
  return Own && Other && Positions.lookup(Other->getValue()) &&
         Positions.lookup(Own->getValue()) ==
             Positions.lookup(Other->getValue()) &&
         Other->getOffset() - Own->getOffset() == C.Delta;
}

/// The first access that still wants bytes: \p ByPointer, of those whose memory
/// operand names the same IR value.
std::optional<AccessMatcher::Candidate>
AccessMatcher::guess(ArrayRef<const SourceAccess *> Sources,
                     const MachineAccess &M, bool ByPointer) {
  const MachineMemOperand *MMO = M.memoryOperand();
  unsigned Pointer = MMO ? Positions.lookup(MMO->getValue()) : 0;
  for (const SourceAccess *S : Sources) {
    if (S->MI->getParent() != M.Block->MBB)
      break;
    if (ByPointer) {
      if (!Pointer || S->Path != SourceAccess::Through::Pointer ||
          Positions.lookup(S->MMO->getValue()) != Pointer)
        continue;
      if (Candidate C{
              S,
              divisibleBytes(*S) ? MMO->getOffset() - S->MMO->getOffset() : 0,
              0};
          isWanted(C, M))
        return C;
      continue;
    }
    for (unsigned Byte = 0; Byte != S->Shape.Bytes; ++Byte)
      if (isWanted(*S, Byte, M))
        return Candidate{
            S,
            divisibleBytes(*S)
                ? int64_t(llvm::alignDown(Byte, std::min(4u, M.dataBytes())))
                : 0,
            0};
  }
  return std::nullopt;
}

/// Lowering reads grid sizes and apertures from memory that is always there.
bool AccessMatcher::readsDispatchData(const MachineAccess &M) {
  const MachineMemOperand *MMO = M.memoryOperand();
  if (M.Op.Kind != AccessKind::Load || M.Segment || !MMO ||
      Positions.contains(MMO->getValue()))
    return false;
  const Term &Address = M.Place.Pieces[0].Address;
  return any_of(ArrayRef<Intrinsic::ID>{Intrinsic::amdgcn_kernarg_segment_ptr,
                                        Intrinsic::amdgcn_implicitarg_ptr,
                                        Intrinsic::amdgcn_queue_ptr},
                [&](Intrinsic::ID ID) {
                  Term Base = Source.Env.preloaded(ID);
                  if (!Base.isValid())
                    return false;
                  APInt Offset = Proofs.samples().of(Address - Base, 0);
                  return Offset.ult(256) &&
                         Proofs.plainlyEqual(Base + Offset, Address);
                });
}

/// What such a load gives. Of that, the source knows only the apertures.
Term AccessMatcher::dispatchData(const Term &Address, unsigned Bytes) {
  const Term Opaque = Source.Table.opaque(
      SymbolKind::MachineOpaque, "dispatch data", 8 * Bytes,
      Term(Proofs.samples().of(Address, 0)), nullptr, /*Divergent=*/false);
  if (Bytes % 4)
    return Opaque;
  Term Data;
  for (unsigned At = 0; At != Bytes; At += 4) {
    const Term Aperture = Source.Env.apertureAt(
        Address + Address.like(At), [&](const Term &A, const Term &B) {
          return Proofs.plainlyEqual(A, B);
        });
    Data = concat(Aperture.isValid() ? Aperture : Opaque.extract(8 * At, 32),
                  Data);
  }
  return Data;
}

/// Whether \p M has the address of a load in another block, as it does when it
/// is hoisted out of a loop.
bool AccessMatcher::comesFromElsewhere(const MachineAccess &M) {
  return M.Op.Kind == AccessKind::Load &&
         any_of(make_second_range(Source.Blocks),
                [&](const SourceBlock &Block) {
                  return &Block != M.Block &&
                         any_of(Block.Accesses, [&](const SourceAccess &S) {
                           return canImplement(M, S) && compareAddresses(S, M);
                         });
                });
}

/// The source accesses that \p M stands for, the likeliest first.
SmallVector<AccessMatcher::Candidate>
AccessMatcher::choose(const MachineAccess &M) {
  SmallVector<const SourceAccess *> Sources = sourcesFor(M);
  SmallVector<Candidate> Near;
  for (const SourceAccess *S : Sources)
    if (std::optional<Candidate> C = compareAddresses(*S, M))
      Near.push_back(*C);
  // Of several stores to one place, selection may have dropped the first.
  auto HasData = [&](const Candidate &C) {
    int64_t From = std::max<int64_t>(C.Delta, 0),
            To = std::min<int64_t>(C.Delta + M.dataBytes(),
                                   C.Source->Shape.Bytes);
    return M.Op.Kind != AccessKind::Store || C.Source->isExact() ||
           Pairs.mayBeSameData(
               C.Source->Data.slice(8 * From, 8 * (To - From)).bits(),
               M.Data.extract(8 * (From - C.Delta), 8 * (To - From)),
               Term::boolean(true));
  };
  // Of several loads from one place, this is not one that comes after a store.
  bool AnyIsEarly = false;
  for (Candidate &C : Near)
    AnyIsEarly |= C.IsEarly = Near.size() > 1 && isEarly(*C.Source);
  auto Rank = [&](const Candidate &C) {
    const bool Fits = Near.size() == 1 || HasData(C);
    // A sample at which a 32-bit address wraps lowers the score of a late
    // piece.
    return std::tuple(!C.IsEarly, isWanted(C, M), Fits && isNamed(C, M),
                      C.Score, Fits, C.Source->MI->getParent() == M.Block->MBB,
                      ~C.Source->Index);
  };
  SmallVector<Candidate> Ranked = Near;
  sort(Ranked, [&](const Candidate &A, const Candidate &B) {
    return Rank(A) > Rank(B);
  });
  if (!Ranked.empty())
    erase_if(Ranked, [Best = Ranked[0]](const Candidate &C) {
      return C.IsEarly > Best.IsEarly ||
             std::min(C.Score, Samples::Count) !=
                 std::min(Best.Score, Samples::Count);
    });

  if (!Ranked.empty() && (isWanted(Ranked[0], M) || AnyIsEarly))
    return Ranked;
  if (std::optional<Candidate> C = guess(Sources, M, /*ByPointer=*/true))
    return {*C};
  if (Ranked.empty() && !readsDispatchData(M) && !comesFromElsewhere(M))
    if (std::optional<Candidate> C = guess(Sources, M, /*ByPointer=*/false))
      return {*C};
  return Ranked;
}

static bool startsPiece(const Footprint &Place, unsigned Byte) {
  return any_of(Place.Pieces, [&](const Extent &P) { return P.Start == Byte; });
}

/// Whether an element of the result of \p MI is chosen by a variable, perhaps
/// after casts and shuffles.
static bool isReadByIndex(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return any_of(
      MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
      [&](const MachineInstr &User) {
        if (const auto *Reader = dyn_cast<GExtractVectorElement>(&User))
          return !getIConstantVRegValWithLookThrough(Reader->getIndexReg(),
                                                     MRI);
        const bool IsCast = User.getNumOperands() == 2 &&
                            User.getNumDefs() == 1 &&
                            User.getOperand(0).getReg().isVirtual();
        return (IsCast || isa<GShuffleVector>(User)) && isReadByIndex(User);
      });
}

/// Where the source loads a vector for one element, the machine may load that
/// alone. Gives no term if \p M does not seem to.
Term AccessMatcher::addElement(const MachineAccess &M) {
  const unsigned Bytes = M.dataBytes();
  for (const SourceAccess &S : M.Block->Accesses) {
    if (!canImplement(M, S) || !isa<GLoad>(S.MI) || S.isExact() ||
        !isReadByIndex(*S.MI) || !isPowerOf2_32(Bytes) ||
        S.Shape.Bytes % Bytes ||
        none_of(seq(S.Shape.Bytes),
                [&](unsigned Byte) { return isWanted(S, Byte, M); }))
      continue;
    const Term Start = M.Place.Pieces[0].Address - S.Place.Pieces[0].Address,
               Resolved = Pairs.resolve(Start);
    Samples &Sampled = Proofs.samples();
    if (Proofs.plainlyEqual(Resolved, Term(Sampled.of(Resolved, 0))) ||
        !all_of(seq(Samples::Tame), [&](unsigned Index) {
          return Sampled.of(Resolved, Index).ult(S.Shape.Bytes);
        }))
      continue;
    Term Data = S.Result.trunc(8 * Bytes);
    for (unsigned At = Bytes; At != S.Shape.Bytes; At += Bytes)
      Data = ite(eq(Start, Start.like(At)), S.Result.extract(8 * At, 8 * Bytes),
                 Data);
    for (unsigned Byte : seq(S.Shape.Bytes))
      deliver(S, Byte);
    Matches.push_back({M, {{&S, 0, 0, S.Shape.Bytes, /*IsIndexed=*/true}}});
    return Data;
  }
  return {};
}

/// Notes that the machine has loaded \p Byte of \p S, and gives its value.
Term AccessMatcher::deliver(const SourceAccess &S, unsigned Byte) {
  const Term Value = S.Result.extract(8 * Byte, 8);
  forEachLoadedByte(Source.Table, Value, [](Symbol &Dword, unsigned Index) {
    Dword.DeliveredBytes |= 1 << Index;
  });
  return Value;
}

Term AccessMatcher::add(MachineAccess M) {
  if (Term Element = addElement(M); Element.isValid())
    return Element;
  SmallVector<Candidate> Chosen = choose(M);
  unsigned Bytes = M.dataBytes() + 4 * M.Op.HasStatus;
  std::string Suffix = "#" + std::to_string(Matches.size());
  if (Chosen.empty() && readsDispatchData(M))
    return dispatchData(M.Place.Pieces[0].Address, Bytes);
  // A volatile or atomic access shares its instruction with no other.
  if (!Chosen.empty() &&
      (Chosen[0].Source->isExact() || !divisibleBytes(*Chosen[0].Source)))
    Chosen.truncate(1);

  AccessPair Result{M, {}};
  Term Data;
  for (unsigned Byte = 0; Byte != Bytes; ++Byte) {
    auto Reaches = [&](const Candidate &C) {
      return C.Delta + Byte >= 0 &&
             C.Delta + Byte <
                 C.Source->Shape.Bytes + 4 * C.Source->Shape.HasStatus &&
             (&C == Chosen.begin() ||
              (!C.Source->isExact() && divisibleBytes(*C.Source)));
    };
    const Candidate *Owner = find_if(Chosen, [&](const Candidate &C) {
      return Reaches(C) && isWanted(*C.Source, C.Delta + Byte, M);
    });
    // The padding of a widened load need not be its neighbour, whose 32-bit
    // pointer may have wrapped.
    if (Owner == Chosen.end())
      Owner = find_if(Chosen, [&](const Candidate &C) {
        return Reaches(C) &&
               (&C == Chosen.begin() || C.Score > Samples::Count ||
                C.Source->AddressSpace != AMDGPUAS::CONSTANT_ADDRESS_32BIT);
      });
    if (Owner == Chosen.end()) {
      Symbol &Extra = Source.Table.named("extra byte " + Twine(Byte) + Suffix,
                                         8, SymbolKind::Garbage);
      Extra.Description = "a byte that only the machine code loads";
      Extra.Block = M.Block->MBB;
      Extra.Divergent =
          M.Segment == AMDGPUAS::PRIVATE_ADDRESS ||
          (!M.Op.isScalar() &&
           Source.Table.isDivergent(M.Place.Pieces[0].Address, M.Block->MBB));
      Data = concat(Extra.Variable, Data);
      continue;
    }

    const SourceAccess &S = *Owner->Source;
    unsigned Own = Owner->Delta + Byte;
    Covered.insert({&S, Own});
    if (S.writes())
      NextWrite = std::max(NextWrite, S.Index + 1);
    if (M.Op.Kind == AccessKind::Load ||
        (M.Op.Kind == AccessKind::Atomic && M.Op.Returns))
      Data = concat(deliver(S, Own), Data);
    Overlap *Last = Result.Overlaps.empty() ? nullptr : &Result.Overlaps.back();
    if (Last && Last->Source == &S &&
        Last->MachineStart + Last->Bytes == Byte &&
        (!divisibleBytes(S) ||
         (!startsPiece(S.Place, Own) && !startsPiece(M.Place, Byte))))
      ++Last->Bytes;
    else
      Result.Overlaps.push_back({&S, Own, Byte, 1});
  }
  Matches.push_back(std::move(Result));
  return Data;
}

//===- AccessJudge.cpp - Proves that accesses refine the source's ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/AccessMatcher.h"
#include "verify/check/Grounds.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// A widened load cannot fault if it stays in a page that the source reads.
static constexpr unsigned PageBits = 12;

namespace {
class AccessJudge {
public:
  AccessJudge(SourceFunction &Source, ArrayRef<AccessPair> Matches,
              Prover &Proofs, Pairing &Pairs);

  Judged judge(const SourceAccess &S, const Judgement &Doubt);

private:
  using Use = std::pair<const AccessPair *, const Overlap *>;

  Judgement prove(const Term &Claim, const Term &Premise, const Twine &Reason,
                  ArrayRef<Observation> Observed = {});
  Judgement differs(const SourceAccess &S, const Twine &Reason,
                    ArrayRef<Observation> Observed = {}) {
    return prove(Term::boolean(false), S.Premise, Reason, Observed);
  }
  bool isHoisted(const SourceAccess &S, const MachineAccess &M) const {
    return Source.Dominators.properlyDominates(M.Block->MBB, S.MI->getParent());
  }
  Term premiseOf(const SourceAccess &S, const MachineAccess &M);
  Judgement checkShape(const SourceAccess &S, const MachineAccess &M);
  Judgement checkScalarCache(const SourceAccess &S);
  Judgement checkPlace(const MachineAccess &M, const Overlap &O);
  Judgement checkData(const MachineAccess &M, const Overlap &O);
  Judgement checkExtraBytes(const AccessPair &M, const Overlap &O);
  Judgement checkCannotFault(const AccessPair &M,
                             ArrayRef<Observation> Observed);
  Judgement checkOrder(const AccessPair &M, const Overlap &O);
  Judgement checkCoverage(const SourceAccess &S);
  bool holdsUnpairedLoad(const MachineAccess &M);
  bool isOverwritten(const SourceAccess &S, unsigned Byte);
  bool anyBefore(const MachineInstr &MI,
                 function_ref<bool(const MachineInstr &)> Matches);

  SourceFunction &Source;
  /// Whether a wave may release to its group what the scalar cache lacks.
  std::optional<bool> GroupPassesOn;
  Symbols &Table;
  ArrayRef<AccessPair> Matches;
  Prover &Proofs;
  Pairing &Pairs;
  DenseMap<const SourceAccess *, SmallVector<Use, 1>> Uses;
};

/// Where one byte of an access lies.
struct ByteAt {
  ByteAt(const Footprint &Place, unsigned Byte) {
    const Extent &P = *find_if(reverse(Place.Pieces), [&](const Extent &Q) {
      return Q.Start <= Byte;
    });
    Address = P.Address + P.Address.like(Byte - P.Start);
    InBounds = P.InBounds;
  }

  Term Address, InBounds;
};
} // namespace

AccessJudge::AccessJudge(SourceFunction &Source, ArrayRef<AccessPair> Matches,
                         Prover &Proofs, Pairing &Pairs)
    : Source(Source), Table(Source.Table), Matches(Matches), Proofs(Proofs),
      Pairs(Pairs) {
  for (const AccessPair &M : Matches)
    for (const Overlap &O : M.Overlaps)
      Uses[O.Source].push_back({&M, &O});
}

Judgement AccessJudge::prove(const Term &Claim, const Term &Premise,
                             const Twine &Reason,
                             ArrayRef<Observation> Observed) {
  Term Resolved = Pairs.resolve(Claim);
  Outcome Result = Proofs.holds(Resolved, Premise);
  return Result == Outcome::Holds
             ? Judgement()
             : Proofs.refute(Result, Reason, !Resolved, Premise, Observed);
}

/// What holds wherever it matters that \p M does what \p S does. A load that
/// has moved also serves the other loads of the same bytes.
Term AccessJudge::premiseOf(const SourceAccess &S, const MachineAccess &M) {
  if (!isHoisted(S, M))
    return S.Premise;
  Term Needed = Term::boolean(false);
  for (const SourceBlock &Block : make_second_range(Source.Blocks))
    for (const SourceAccess &Other : Block.Accesses)
      if (Table.in(Other.Result).intersects(Table.in(S.Result)))
        Needed |= Other.Premise;
  return Needed;
}

Judgement AccessJudge::checkShape(const SourceAccess &S,
                                  const MachineAccess &M) {
  const MemoryOpcode &Own = S.Shape, &Op = M.Op;
  Observation Address{"address", S.Place.Pieces[0].Address,
                      M.Place.Pieces[0].Address};
  bool IsAtomic = S.MMO && S.MMO->isAtomic();
  if ((!divisibleBytes(S) || IsAtomic) && Own.Bytes != M.dataBytes())
    return differs(S, "the size differs",
                   {Address,
                    {"bytes", Term::constant(32, Own.Bytes),
                     Term::constant(32, M.dataBytes())}});
  if (Own.Atomic != Op.Atomic)
    return differs(S, "the atomic operation differs", Address);
  if (Op.Kind == AccessKind::Atomic && !M.Segment &&
      !M.Place.Policy.bit(0).isSame(Term::boolean(Op.Returns)))
    return differs(S, "the atomic's return bit disagrees with its opcode",
                   Address);
  if (Own.Components != Op.Components || Own.FormatD16 != Op.FormatD16 ||
      Own.HasStatus != Op.HasStatus || S.Format != M.Format ||
      (Own.Family == MemoryFamily::TypedBuffer) !=
          (Op.Family == MemoryFamily::TypedBuffer))
    return differs(S, "the data format differs", Address);
  if (!samePolicy(S.Place, M.Place).isTrue())
    return differs(S, "the cache policy differs",
                   {Address, {"policy", S.Place.Policy, M.Place.Policy}});
  constexpr uint32_t HintBits = 7;
  if (Op.isScalar() &&
      Hardware::forSubtarget(Source.MF.getSubtarget()).Gen >=
          Generation::Gfx12 &&
      !isZero(M.Place.Policy &
              M.Place.Policy.like(HintBits & ~M.Place.PolicyMask))
           .isTrue())
    return differs(S, "no scalar load can encode this temporal hint", Address);
  if (S.Swizzled && !M.Swizzled && Op.Kind != AccessKind::Atomic)
    return Judgement::unsupported(
        "the swz operand is lost, so later passes may merge the access");
  if (S.AddressSpace == AMDGPUAS::FLAT_ADDRESS &&
      Op.Family != MemoryFamily::Flat)
    return Judgement::unsupported(
        "a flat pointer is accessed as if it were global");

  // LLVM sets the policy bits of these accesses later, from the memory operand.
  const MachineMemOperand *MMO = M.memoryOperand();
  bool HasHints =
      S.isExact() || (S.MMO && S.MMO->isNonTemporal() && !Op.isScalar());
  if (HasHints && !(MMO && MMO->isVolatile() >= S.MMO->isVolatile() &&
                    MMO->isNonTemporal() == S.MMO->isNonTemporal() &&
                    MMO->getSuccessOrdering() == S.MMO->getSuccessOrdering() &&
                    MMO->getFailureOrdering() == S.MMO->getFailureOrdering() &&
                    M.MI->getMF()->getFunction().getContext().getSyncScopeName(
                        MMO->getSyncScopeID()) ==
                        Source.MF.getFunction().getContext().getSyncScopeName(
                            S.MMO->getSyncScopeID())))
    return differs(S, "the volatility, ordering or scope differs", Address);
  if (!staysInEpoch(Source, S, M))
    return Judgement::unsupported(
        "the access has moved across a fence or a call");
  return Op.Family == MemoryFamily::Scalar ? checkScalarCache(S) : Judgement();
}

bool AccessJudge::anyBefore(const MachineInstr &MI,
                            function_ref<bool(const MachineInstr &)> Matches) {
  if (any_of(make_range(MI.getParent()->begin(),
                        MachineBasicBlock::const_iterator(MI)),
             Matches))
    return true;
  SmallVector<const MachineBasicBlock *> Pending(
      MI.getParent()->predecessors());
  SmallPtrSet<const MachineBasicBlock *, 16> Seen;
  while (!Pending.empty()) {
    const MachineBasicBlock *MBB = Pending.pop_back_val();
    if (!Seen.insert(MBB).second)
      continue;
    if (any_of(*MBB, Matches))
      return true;
    append_range(Pending, MBB->predecessors());
  }
  return false;
}

/// The scalar cache does not see vector stores.
Judgement AccessJudge::checkScalarCache(const SourceAccess &S) {
  if (S.Invariant)
    return {};
  if (S.isExact())
    return Judgement::unsupported(
        "a volatile or atomic load goes through the scalar cache");
  const LLVMContext &Context = Source.MF.getFunction().getContext();
  auto Acquires = [&](const MachineInstr &MI, bool FromAfar) {
    auto Test = [&](AtomicOrdering Ordering, SyncScope::ID Scope) {
      StringRef Name = Context.getSyncScopeName(Scope).value_or("");
      return isAcquireOrStronger(Ordering) &&
             !(FromAfar && Name.starts_with("workgroup")) &&
             !Name.starts_with("wavefront") &&
             !Name.starts_with("singlethread");
    };
    if (MI.getOpcode() == TargetOpcode::G_FENCE)
      return Test(AtomicOrdering(MI.getOperand(0).getImm()),
                  MI.getOperand(1).getImm());
    return any_of(MI.memoperands(), [&](const MachineMemOperand *MMO) {
      return Test(MMO->getMergedOrdering(), MMO->getSyncScopeID());
    });
  };
  auto MayWrite = [](const MachineInstr &MI) {
    return MI.isCall() ||
           any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
             return MMO->isStore() &&
                    MMO->getAddrSpace() != AMDGPUAS::LOCAL_ADDRESS &&
                    MMO->getAddrSpace() != AMDGPUAS::PRIVATE_ADDRESS;
           });
  };
  // Another wave of the group may be anywhere in the function, and passes on
  // by a release what it has stored or acquired.
  auto Learns = [&](const MachineInstr &MI) {
    return MayWrite(MI) || Acquires(MI, /*FromAfar=*/true);
  };
  auto PassesOn = [&](const MachineInstr &MI) {
    const bool Releases =
        MI.getOpcode() == TargetOpcode::G_FENCE
            ? isReleaseOrStronger(AtomicOrdering(MI.getOperand(0).getImm())) &&
                  !Context.getSyncScopeName(MI.getOperand(1).getImm())
                       .value_or("")
                       .starts_with("wavefront")
            : MI.isCall() ||
                  any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
                    return isReleaseOrStronger(MMO->getMergedOrdering());
                  });
    return Releases && (Learns(MI) || anyBefore(MI, Learns));
  };
  if (!GroupPassesOn)
    GroupPassesOn = any_of(Source.MF, [&](const MachineBasicBlock &MBB) {
      return any_of(MBB, PassesOn);
    });
  if (anyBefore(*S.MI, [&](const MachineInstr &MI) {
        return Acquires(MI, /*FromAfar=*/!*GroupPassesOn);
      }))
    return Judgement::unsupported(
        "a scalar load after an acquire may hit a stale cache line");

  for (auto [Flag, Name] : Source.MF.getSubtarget()
                               .getInstrInfo()
                               ->getSerializableMachineMemOperandTargetFlags())
    if (StringRef(Name) == "amdgpu-noclobber" && (S.MMO->getFlags() & Flag))
      return {};
  if (Source.MF.getFunction().getCallingConv() == CallingConv::AMDGPU_KERNEL &&
      !anyBefore(*S.MI, MayWrite))
    return {};
  return Judgement::unsupported(
      "a scalar load reads memory that a vector store may have written");
}

Judgement AccessJudge::checkPlace(const MachineAccess &M, const Overlap &O) {
  const SourceAccess &S = *O.Source;
  ByteAt Own(S.Place, O.SourceStart), Other(M.Place, O.MachineStart);
  auto Check = [&](const Term &Expected, const Term &Actual,
                   const Term &Premise, StringRef Reason) {
    Outcome Result = Pairs.sameAddress(Expected, Actual, Premise);
    if (Result == Outcome::Holds)
      return Judgement();
    SmallVector<Observation, 2> Observed{
        {"address", Own.Address, Pairs.resolve(Other.Address)}};
    if (Own.InBounds.node() || Other.InBounds.node())
      Observed.push_back(
          {"in bounds", Own.InBounds, Pairs.resolve(Other.InBounds)});
    return Proofs.refute(Result, Reason, ne(Expected, Pairs.resolve(Actual)),
                         Premise, Observed);
  };
  Term Premise = premiseOf(S, M);
  const Term Start = Other.Address - Own.Address;
  Judgement Result =
      O.IsIndexed ? prove(ult(Start, Start.like(O.Bytes)) &
                              isZero(Start & Start.like(M.dataBytes() - 1)),
                          Premise, "the address is that of no element",
                          {{"address", Own.Address, Other.Address}})
                  : Check(Own.Address, Other.Address,
                          Premise & Own.InBounds & Other.InBounds,
                          "the address differs");
  if (Result.isProved())
    Result = Check(Own.InBounds, Other.InBounds, Premise,
                   "the bounds check differs");
  if (Result.isProved())
    Result =
        prove(!M.Place.Undefined, isHoisted(S, M) ? M.Block->AtEnd : Premise,
              "the instruction is illegal or undefined",
              {{"address", Own.Address, Other.Address}});
  return Result;
}

Judgement AccessJudge::checkData(const MachineAccess &M, const Overlap &O) {
  const SourceAccess &S = *O.Source;
  if (!S.writes())
    return {};
  bool IsAtomic = S.Shape.Kind == AccessKind::Atomic;
  unsigned Position = 8 * O.MachineStart;
  std::string Guess;
  for (const Element &E :
       IsAtomic ? S.Data : S.Data.slice(8 * O.SourceStart, 8 * O.Bytes)) {
    for (unsigned Low = 0; Low != E.Bits.width();) {
      unsigned Width = std::min(32u, E.Bits.width() - Low);
      Term Own = E.Bits.extract(Low, Width),
           Other = M.Data.extract(Position, Width),
           Premise = S.Premise & !E.Poison;
      if (Outcome Result = Pairs.sameData(Own, Other, Premise, Guess);
          Result != Outcome::Holds) {
        Other = Pairs.resolve(Other);
        ByteAt Place(S.Place, O.SourceStart);
        return Proofs.refute(Result, "the stored value differs", ne(Own, Other),
                             Premise & Place.InBounds,
                             {{"address", Place.Address,
                               ByteAt(M.Place, O.MachineStart).Address},
                              {"value", Own, Other}});
      }
      Low += Width;
      Position += Width;
    }
  }
  return Guess.empty() ? Judgement() : restingOn(Guess);
}

/// Bytes of \p M that stand for none of the source. \p O is its first overlap.
Judgement AccessJudge::checkExtraBytes(const AccessPair &M, const Overlap &O) {
  const SourceAccess &S = *O.Source;
  const MachineAccess &Machine = M.Machine;
  unsigned Matched = 0, Bytes = Machine.dataBytes();
  for (const Overlap &Each : M.Overlaps)
    Matched += isHoisted(*Each.Source, Machine) ? 0 : Each.Bytes;
  if (Matched >= Bytes)
    return {};
  Observation Observed[] = {
      {"address", S.Place.Pieces[0].Address, Machine.Place.Pieces[0].Address},
      {"bytes", Term::constant(32, S.Shape.Bytes), Term::constant(32, Bytes)}};
  if (S.writes())
    return differs(S, "the store writes more bytes", Observed);
  if (S.isExact() && !S.Invariant)
    return Judgement::unsupported("a volatile load is widened");
  // A bounds check keeps the extra bytes of other memory from faulting.
  return S.Path == SourceAccess::Through::Pointer && !S.segment()
             ? checkCannotFault(M, Observed)
             : Judgement();
}

/// Whether a load that no instruction stands for lies within \p M, as one does
/// that was hoisted out of a loop and merged.
bool AccessJudge::holdsUnpairedLoad(const MachineAccess &M) {
  const Term &Start = M.Place.Pieces[0].Address;
  for (const SourceBlock &Block : make_second_range(Source.Blocks))
    for (const SourceAccess &S : Block.Accesses)
      if (&Block != M.Block && !S.writes() && S.Unsupported.empty() &&
          !Uses.contains(&S) &&
          S.Place.Pieces[0].Address.width() == Start.width() &&
          Proofs.samples()
              .of(S.Place.Pieces[0].Address - Start, 0)
              .ult(M.dataBytes()))
        return true;
  return false;
}

/// Each end of \p M must share a page with a byte that the source reads on this
/// path, or declares dereferenceable.
Judgement AccessJudge::checkCannotFault(const AccessPair &M,
                                        ArrayRef<Observation> Observed) {
  const MachineAccess &Machine = M.Machine;
  int64_t Bytes = Machine.dataBytes();
  Term First = ByteAt(Machine.Place, 0).Address,
       Last = ByteAt(Machine.Place, Bytes - 1).Address,
       Premise = Machine.Block->AtEnd;
  Term FirstIsSafe = Term::boolean(false), LastIsSafe = FirstIsSafe;
  for (const Overlap &O : M.Overlaps) {
    const SourceAccess &S = *O.Source;
    int64_t Start = 0, End = S.Shape.Bytes;
    if (S.Readable.From &&
        Source.Dominators.dominates(S.Readable.From, Machine.Block->MBB))
      Start = S.Readable.Start, End = S.Readable.End;
    else if (isHoisted(S, Machine))
      continue;
    Term Address = S.Place.Pieces[0].Address;
    int64_t Delta = int64_t(O.SourceStart) - O.MachineStart;
    bool IsPlaced = !isHoisted(S, Machine) ||
                    Proofs.plainlyEqual(Address + Address.like(Delta), First);
    auto Covers = [&](int64_t Byte, const Term &Actual) {
      auto Page = [&](const Term &At, int64_t Offset) {
        return (At + At.like(Offset)).extract(PageBits, 64 - PageBits);
      };
      if (!IsPlaced)
        return ule(Page(Actual, 0) - Page(Address, Start),
                   Page(Address, End - 1) - Page(Address, Start));
      // The nearest readable byte, and how far the end lies beyond it.
      int64_t Nearest = std::clamp(Delta + Byte, Start, End - 1),
              Beyond = Delta + Byte - Nearest;
      Term InPage = (Address + Address.like(Nearest)).trunc(PageBits);
      return Beyond < 0 ? uge(InPage, InPage.like(-Beyond))
                        : ule(InPage, InPage.like(-1 - Beyond));
    };
    FirstIsSafe |= Covers(0, First);
    LastIsSafe |= Covers(Bytes - 1, Last);
  }
  if (FirstIsSafe.isFalse())
    return Judgement::unsupported(
        "a load that may fault has moved above a branch");
  const Judgement Result =
      prove(FirstIsSafe & LastIsSafe, Premise,
            "the widened load reaches another page", Observed);
  return Result.Result == Verdict::Wrong && holdsUnpairedLoad(Machine)
             ? Judgement::unsupported("it also holds a load of another block")
             : Result;
}

/// Checks \p O against what the source does first and the machine does later.
Judgement AccessJudge::checkOrder(const AccessPair &M, const Overlap &O) {
  const SourceAccess &S = *O.Source;
  for (const AccessPair &Later : make_range(&M + 1, Matches.end())) {
    if (S.Invariant || Later.Machine.Block != M.Machine.Block)
      break;
    for (const Overlap &P : Later.Overlaps) {
      const SourceAccess &Earlier = *P.Source;
      // The two halves of a memcpy do not overlap.
      if (Earlier.Index >= S.Index || Earlier.Invariant ||
          (Earlier.MI == S.MI && S.MI->getOpcode() != TargetOpcode::G_MEMMOVE))
        continue;
      ByteAt Own(S.Place, O.SourceStart), Other(Earlier.Place, P.SourceStart);
      Observation Observed[] = {
          {"address", Own.Address, Term()},
          {"address of the earlier access", Other.Address, Term()}};
      std::string Reason =
          "it now comes before '" + describe(*Later.Machine.MI) + "'";
      auto Orders = [](const SourceAccess &A) {
        return A.MMO && isStrongerThanMonotonic(A.MMO->getMergedOrdering());
      };
      if (S.MMO && S.MMO->isVolatile() && Earlier.MMO &&
          Earlier.MMO->isVolatile())
        return differs(S, Reason + ", and both are volatile", Observed);
      if (Orders(S) || Orders(Earlier))
        return Judgement::unsupported(Reason +
                                      ", and one of them orders memory");
      if ((!S.writes() && !Earlier.writes() &&
           !(S.isExact() && Earlier.isExact())) ||
          areDeclaredApart(S, Earlier))
        continue;
      Term Distance = Own.Address - Other.Address;
      Term Apart = uge(Distance, Distance.like(P.Bytes)) &
                   uge(-Distance, Distance.like(O.Bytes));
      if (Judgement J =
              prove(Apart, S.Premise & Own.InBounds & Other.InBounds,
                    Reason + ", which touches the same bytes", Observed);
          !J.isProved())
        return J;
    }
  }
  return {};
}

/// Whether a later store replaces \p Byte of \p S before anything can read it.
bool AccessJudge::isOverwritten(const SourceAccess &S, unsigned Byte) {
  const std::vector<SourceAccess> &All =
      Source.block(S.MI->getParent()).Accesses;
  Term Address = ByteAt(S.Place, Byte).Address;
  for (const SourceAccess &Later :
       make_range(&S + 1, All.data() + All.size())) {
    if (Later.Invariant ||
        (Later.segment() != S.segment() && areDeclaredApart(S, Later)))
      continue;
    if (Later.Shape.Kind != AccessKind::Store || Later.Barriers != S.Barriers ||
        Later.segment() != S.segment() ||
        Later.Path != SourceAccess::Through::Pointer ||
        !Later.Unsupported.empty())
      return false;
    Term Start = Later.Place.Pieces[0].Address;
    APInt Distance = Proofs.samples().of(Address - Start, 0);
    if (Distance.ult(Later.Shape.Bytes) &&
        Proofs.plainlyEqual(Address, Start + Distance))
      return true;
  }
  return false;
}

Judgement AccessJudge::checkCoverage(const SourceAccess &S) {
  SmallVector<unsigned> Times(S.Shape.Bytes + 4 * S.Shape.HasStatus);
  for (auto [M, O] : Uses.lookup(&S))
    for (unsigned Byte : seq(O->SourceStart, O->SourceStart + O->Bytes))
      ++Times[Byte];
  bool MustHappen = S.isExact() || S.Shape.Kind == AccessKind::Atomic;
  for (auto [Byte, Count] : enumerate(Times)) {
    Observation Address{"address",
                        ByteAt(S.Place, divisibleBytes(S) ? Byte : 0).Address,
                        Term()};
    if (MustHappen && Count != 1)
      return differs(S, Count ? "the access is repeated" : "the access is lost",
                     Address);
    bool IsLost = false;
    if (S.Result.isValid())
      forEachLoadedByte(
          Table, S.Result.extract(8 * Byte, 8),
          [&](Symbol &Dword, unsigned Index) {
            IsLost = (Dword.UsedBytes & ~Dword.DeliveredBytes) >> Index & 1;
          });
    if (IsLost &&
        Proofs.holds(Term::boolean(false), S.Premise) != Outcome::Holds)
      return Judgement::unsupported("no machine instruction loads byte " +
                                    Twine(Byte) + ", which the source uses");
    if (S.Shape.Kind != AccessKind::Store || Count)
      continue;

    SourceValue Data = S.Data.slice(8 * Byte, 8);
    auto Is = [&](SymbolKind Kind) {
      return Table.find(Data.bits(),
                        [&](const Symbol &Sym) { return Sym.Kind == Kind; });
    };
    Term Bits = Data.bits().op() == TermOp::Extract ? Data.bits().operand(0)
                                                    : Data.bits();
    bool IsCopy = Bits.op() == TermOp::Variable;
    if ((IsCopy && Is(SymbolKind::Undefined)) ||
        (S.Path == SourceAccess::Through::Pointer && isOverwritten(S, Byte)))
      continue;
    // The memory may hold the value already, or get it from a later store.
    bool HasRival = any_of(
        Source.block(S.MI->getParent()).Accesses,
        [&](const SourceAccess &Other) {
          return &Other != &S && Other.Unsupported.empty() &&
                 Proofs.samples()
                     .of(Address.Source - Other.Place.Pieces[0].Address, 0)
                     .ult(Other.Shape.Bytes);
        });
    if (HasRival)
      return Judgement::unsupported("no machine instruction stores byte " +
                                    Twine(Byte));
    if (Judgement J = prove(Data.poison() | !ByteAt(S.Place, Byte).InBounds,
                            S.Premise, "the store is lost", Address);
        !J.isProved())
      return J;
  }
  return {};
}

Finding wavesel::findingIn(const MachineBasicBlock &MBB) {
  Finding F;
  F.Function = MBB.getParent()->getName();
  const BasicBlock *BB = MBB.getBasicBlock();
  F.Block = BB && BB->hasName() ? BB->getName().str()
                                : "bb." + std::to_string(MBB.getNumber());
  return F;
}

Finding wavesel::findingAt(const MachineInstr &MI) {
  Finding F = findingIn(*MI.getParent());
  if (const DILocation *Where = MI.getDebugLoc())
    F.Location = (Where->getFilename() + ":" + Twine(Where->getLine()) + ":" +
                  Twine(Where->getColumn()))
                     .str();
  return F;
}

std::string wavesel::describeSource(const MachineInstr &MI) {
  const Instruction *Original = originalInstruction(MI);
  if (!Original)
    return describe(MI);
  std::string Text;
  raw_string_ostream(Text) << *Original;
  return StringRef(Text).split(", !").first.trim().str();
}

Judged AccessJudge::judge(const SourceAccess &S, const Judgement &Doubt) {
  Judged Result{findingAt(*S.MI), S.MI->getParent()};
  Finding &F = Result.Own;
  F.IsAccess = !S.segment();
  F.UsesPromise = S.UsesPromise;
  auto Stands = [&] { return F.isProved() || F.Result == Verdict::Assumed; };
  if (!S.Unsupported.empty()) {
    F.merge(Judgement::unsupported(S.Unsupported));
  } else if (!Doubt.isProved()) {
    F.merge(Doubt);
  } else {
    const AccessPair *Previous = nullptr;
    for (auto [M, O] : Uses.lookup(&S)) {
      auto Then = [&](function_ref<Judgement()> Check) {
        if (Stands())
          F.merge(Check());
      };
      const AccessPair &Own = *M;
      const Overlap &Part = *O;
      Then([&] {
        return std::exchange(Previous, &Own) == &Own
                   ? Judgement()
                   : checkShape(S, Own.Machine);
      });
      Then([&] { return checkPlace(Own.Machine, Part); });
      Then([&] { return checkData(Own.Machine, Part); });
      Then([&] {
        return &Part == Own.Overlaps.begin() ? checkExtraBytes(Own, Part)
                                             : Judgement();
      });
      Then([&] { return checkOrder(Own, Part); });
      Result.Terms.append(
          {Own.Machine.Place.Pieces[0].Address, Own.Machine.Data});
      if (!Stands()) {
        F.Machine = describe(*Own.Machine.MI);
        break;
      }
    }
    if (Stands())
      F.merge(checkCoverage(S));
    Result.Terms.append(
        {S.Data.bits(), S.Place.Pieces[0].Address, S.Place.Pieces[0].InBounds});
  }
  Result.Source = S.MI;
  return Result;
}

std::vector<Judged> wavesel::judgeAccesses(
    SourceFunction &Source, ArrayRef<AccessPair> Matches, Prover &Proofs,
    Pairing &Pairs,
    const DenseMap<const MachineBasicBlock *, Judgement> &Doubts) {
  AccessJudge Judge(Source, Matches, Proofs, Pairs);
  std::vector<Judged> All;
  // LDS and scratch only carry values from one access to another, so what is
  // loaded from there depends on each of their stores.
  SmallVector<const SourceAccess *> SegmentLoads;
  SmallDenseSet<unsigned, 2> Corrupted;
  for (auto &[MBB, Block] : Source.Blocks)
    for (const SourceAccess &S : Block.Accesses) {
      All.push_back(Judge.judge(S, Doubts.lookup(MBB)));
      if (!S.segment())
        continue;
      if (S.Result.isValid())
        SegmentLoads.push_back(&S);
      if (!All.back().Own.isProved() && S.writes())
        Corrupted.insert(S.segment());
      else if (!All.back().Own.isProved())
        Pairs.markGuessed(S.Result, "a load that is not proved");
    }
  for (const AccessPair &M : Matches) {
    if (!M.Overlaps.empty())
      continue;
    Finding &F =
        All.emplace_back(Judged{findingAt(*M.Machine.MI), nullptr}).Own;
    F.IsAccess = false;
    F.Machine = describe(*M.Machine.MI);
    F.merge(
        Judgement::unsupported("this access stands for none of the source"));
    if (M.Machine.Op.Kind != AccessKind::Load)
      Corrupted.insert(M.Machine.Segment);
  }
  for (const SourceAccess *S : SegmentLoads)
    if (Corrupted.contains(S->segment()))
      Pairs.markGuessed(S->Result,
                        "a store to LDS or scratch that is not proved");
  return All;
}

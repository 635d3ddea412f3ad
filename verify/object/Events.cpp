//===- Events.cpp - What a symbolic wave does to the world ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/CaseSplit.h"
#include "verify/object/Wave.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

std::string code::nameOf(const Step &S, const MemoryOpcode &M) {
  // Which half it is does not matter, once an operand names it.
  const RegisterHalf Half =
      any_of(S.Arguments,
             [](const Place &A) { return A.Half != RegisterHalf::Whole; })
          ? RegisterHalf::Low
          : M.Half;
  return formatv(
      "access {0} {1} {2} {3} {4} {5} {6} {7} {8} {9} {10} {11} {12} "
      "{13} {14} {15}",
      unsigned(M.Family), unsigned(M.Kind), unsigned(M.Atomic), M.Bytes,
      M.Components, M.SignExtends, unsigned(Half), M.FormatD16, M.UnpackedD16,
      M.Returns, M.HasStatus, M.OffEn, M.IdxEn, M.Addr64, M.PairUnit,
      M.ExpectedComesFirst);
}

bool code::takesDerivatives(const Opcode &Op) {
  SmallVector<StringRef> Words;
  Op.Stem.split(Words, '_');
  return Op.Does == Effect::Image &&
         (is_contained({"SAMPLE", "GATHER4", "GATHER4H"}, Words[1]) ||
          is_contained(Words, "LOD")) &&
         none_of(Words, [](StringRef Word) {
           return is_contained({"L", "LZ", "D", "CD"}, Word);
         });
}

/// All that the events so far have done.
Term Wave::before(Mask When) {
  return By.KeepsOrder ? read(cell::Memory, When) : Term::constant(32, 0);
}

/// An event of the reference that the code has not had yet, and that is \p Is
/// in each case.
Term Wave::sameByCases(const Term &Is) {
  for (const Event &E : Leader->Events) {
    if (!By.SplitsCases || !SplitsLeft)
      break;
    const TermNode &Wanted = *E.Is.node();
    if (Performed.contains(&Wanted) || Wanted.Name != Is.node()->Name ||
        !Values.both(E.When, Path))
      continue;
    if (equal(Wanted.Operands, Is.node()->Operands,
              [&](const Term &A, const Term &B) {
                return areEqualByCases(Values, A, B);
              }))
      return E.Is;
    --SplitsLeft;
  }
  return Term();
}

/// Whether the reference has the event \p Is, whose form it then gets.
bool Wave::isKnown(Term &Is) {
  if (Leader->Performed.contains(Is.node()))
    return true;
  // An equal event on another path has undefined values of its own.
  const auto Same = find_if(Leader->OpenEvents, [&](const Event &Wanted) {
    return Values.both(Wanted.When, Path) &&
           Values.refines(Is, Wanted.Is, /*Commits=*/true);
  });
  const Term Found =
      Same != Leader->OpenEvents.end() ? Same->Is : sameByCases(Is);
  if (Found.isValid())
    Is = Found;
  return Found.isValid();
}

/// Gives a name for the event, so that what follows need not look into it
/// again.
Term Wave::perform(Term Is, Mask When, bool IsOrdered) {
  const bool IsShared = Leader && isKnown(Is);
  Performed.insert(Is.node());
  if (!Leader && Values.isOpen(Is))
    OpenEvents.push_back({Origin, Is, Path});
  if (When)
    Events.push_back({Origin, Is, When, IsShared});
  Is = Term::variable("event " + Twine(Is.node()->Id), 32);
  if (By.KeepsOrder && IsOrdered)
    Pending.push_back({cell::Memory, When, Is});
  return Is;
}

/// Helper lanes may load or not. They must have no effect, which in the
/// reference goes without saying.
Mask Wave::lanesThatCount(bool HasEffect) {
  return By.HasHelpers && !(HasEffect && Leader)
             ? Values.both(Exec, Values.Initial)
             : Exec;
}

/// One of the vector unit.
void Wave::executeAccess(const Step &S, const Twine &Name,
                         SmallVector<Term> Context) {
  const Mask Lanes = lanesThatCount((*S.Op)->Desc->mayStore()),
             When = Values.both(Path, Values.any(Lanes));
  Mask Read = Exec;
  Context.append({before(When), Values.bitOf(Values.constrain(Lanes, When))});
  if (By.HasHelpers && takesDerivatives(S.Op->opcode())) {
    // The code need not have the helper lanes active for their addresses to be
    // read.
    if (Leader && !Values.without(active(), Values.Initial))
      Read = Values.both(Values.constrain(Exec, Values.Initial),
                         Values.quads(Values.Initial));
    Context.push_back(Values.bitOf(Values.constrain(Read, When)));
    // What a lane gets must rest on operands that are read in that lane.
    if (Values.without(active(), Read))
      refuse("samples in lanes whose quads are not known");
  }
  Step Own = S;
  auto Apply = [&] {
    return application(Own, Name, Values.both(Path, Read), Context);
  };
  Term Is = Apply();
  // Before gfx10, an image's address has as many dwords as its descriptor says.
  if (const std::optional<unsigned> Address = (*S.Op)->indexOf(Role::VAddr);
      Address && Leader && (*S.Op)->Does == Effect::Image &&
      By.HW.Gen < Generation::Gfx10)
    while (Own.Arguments[*Address].Count > 1 && !isKnown(Is)) {
      --Own.Arguments[*Address].Count;
      Is = Apply();
    }
  putResults(S, perform(Is, When));
}

/// Nothing writes a kernel's arguments, so LLVM may load them again anywhere.
bool Wave::readsArguments(const Step &S) {
  const MachineOp &I = *S.Op;
  const std::optional<unsigned> Base = I->indexOf(Role::SBase),
                                Offset = I->indexOf(Role::Offset),
                                Index = I->indexOf(Role::SOffset);
  return Base && S.Arguments[*Base].Count == 2 &&
         I->Memory.Kind == AccessKind::Load &&
         (!Index || S.Arguments[*Index].Is == Place::Null) &&
         By.HW.Gen >= Generation::Gfx8 &&
         uint64_t(Offset ? S.Arguments[*Offset].Value : 0) < By.ArgumentBytes &&
         value(S.Arguments[*Base], 64, Path)
             .isSame(concat(initial(By.Arguments + 1), initial(By.Arguments)));
}

bool Wave::executeEvent(const Step &S) {
  const MachineOp &I = *S.Op;
  const bool IsAccess = I->Does == Effect::Access,
             IsMessage = I->Stem == "S_SENDMSG",
             IsBarrier = I->Stem.starts_with("S_BARRIER") &&
                         I->Desc->implicit_defs().empty();
  if (IsAccess &&
      (I->Memory.ToLDS || I->Memory.Family == MemoryFamily::Scratch))
    return false;
  std::string Name = IsAccess ? nameOf(S, I->Memory) : I->Stem.str();
  SmallVector<Term> Context;
  // Until gfx9, M0 bounds an access to LDS.
  if (IsMessage || (IsAccess && I->Memory.Family == MemoryFamily::Local &&
                    (By.HW.Gen < Generation::Gfx9 || I[Role::Gds])))
    Context.push_back(read(cell::M0, Path));
  if (IsBarrier || IsMessage || (IsAccess && I->Memory.isScalar())) {
    const bool IsOrdered = !IsAccess || !readsArguments(S);
    if (IsOrdered)
      Context.push_back(before(Path));
    putResults(S,
               perform(application(S, Name, Path, Context), Path, IsOrdered));
    return true;
  }
  if (I->Does == Effect::Image)
    Name += formatv(" {0}", I->Desc->getNumDefs() ? S.Arguments[0].Count : 0);
  else if (!IsAccess)
    return false;
  else if (I->Memory.Family == MemoryFamily::Flat)
    addFlatScratch(Context);
  executeAccess(S, Name, std::move(Context));
  return true;
}

/// An export is sent even with no active lane.
bool Wave::executeExport(const Step &S) {
  const StringRef Stem = (*S.Op)->Stem;
  using namespace exports;
  if ((Stem != "EXP" && Stem != "EXP_DONE") || S.Arguments.size() != Count)
    return false;
  const Mask Lanes = lanesThatCount(/*HasEffect=*/true);
  const bool IsCompressed = S.Arguments[Compressed].Value;
  const unsigned Channels = S.Arguments[Enabled].Value & 15;
  // From gfx11, the last export always gives the lanes that live.
  const bool IsValid =
      S.Arguments[ValidMask].Value && By.HW.Gen < Generation::Gfx11;
  SmallVector<Term> Parts{before(Path),
                          Values.bitOf(Values.constrain(Lanes, Path))};
  for (unsigned Channel : seq(4))
    if (Channels >> Channel & 1)
      Parts.push_back(value(S.Arguments[Sources + (Channel >> IsCompressed)],
                            32, Values.both(Path, Lanes)));
  perform(Term::apply(formatv("{0} {1} {2} {3} {4}", Stem,
                              S.Arguments[exports::Target].Value, IsValid,
                              IsCompressed, Channels),
                      32, Parts),
          Path);
  return true;
}

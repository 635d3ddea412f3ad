//===- Stack.cpp - Scratch, spills and calls of a symbolic wave -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Wave.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

namespace {
/// A term as a sum, in no particular order.
struct Sum {
  explicit Sum(const Term &Whole) {
    constexpr unsigned MaxTerms = 16;
    for (SmallVector<Term> Work{Whole}; !Work.empty();) {
      const Term Own = Work.pop_back_val();
      if (Own.isConstant())
        Constant += Own.zextValue();
      else if (Own.op() == TermOp::Add && Work.size() + Terms.size() < MaxTerms)
        append_range(Work, Own.node()->Operands);
      else
        Terms.push_back(Own);
    }
    sort(Terms, [](const Term &A, const Term &B) {
      return A.node()->Id < B.node()->Id;
    });
  }
  Term whole() const {
    return std::accumulate(Terms.begin(), Terms.end(), Term::constant(32, 0)) +
           Term::constant(32, Constant);
  }
  bool isAtMost(const Term &Base) const {
    return int32_t(Constant) >= 0 &&
           (Terms.empty() || (Terms.size() == 1 && Terms[0].isSame(Base)));
  }

  SmallVector<Term> Terms;
  uint32_t Constant = 0;
};
} // namespace

/// With a buffer, the stack pointer counts the bytes of the whole wave.
unsigned Wave::stackScale() const {
  return By.Stack.Descriptor ? By.HW.WaveSize : 1;
}

Term Wave::frameBase() const {
  return By.Stack.IsOfKernel
             ? Term::constant(32, 0)
             : initial(cell::StackPointer).lshr(Log2_32(stackScale()));
}

/// The pair at \p Low plus \p Offset, as s_add_u32 and s_addc_u32 give it.
static Term advanced(const Wave &W, Cell Low, Cell Offset) {
  const AluResult Sum =
      findAluOp("S_ADD_U32")
          ->Evaluate(ArrayRef({W.initial(Low), W.initial(Offset)}));
  return concat(findAluOp("S_ADDC_U32")
                    ->Evaluate(ArrayRef(
                        {W.initial(Low + 1), Term::constant(32, 0), Sum.Flag}))
                    .Value,
                Sum.Value);
}

Term Wave::scratchDescriptor() const {
  const Cell First = *By.Stack.GivenDescriptor;
  return concat(concat(initial(First + 3), initial(First + 2)),
                By.Stack.IsOfKernel
                    ? advanced(*this, First, *By.Stack.WaveOffset)
                    : concat(initial(First + 1), initial(First)));
}

/// What machine IR takes the prologue to have done.
void Wave::startFrame() {
  auto Set = [&](Cell First, const Term &Value) {
    for (unsigned Dword : seq(Value.width() / 32))
      Values.write((*this)[First + Dword], Bdd::True,
                   Value.extract(32 * Dword, 32));
  };
  const Term Size = Term::constant(32, By.Stack.Bytes * stackScale());
  Set(cell::StackPointer,
      By.Stack.IsOfKernel ? Size : initial(cell::StackPointer) + Size);
  if (By.Stack.Descriptor)
    Set(*By.Stack.Descriptor, scratchDescriptor());
  if (!By.Stack.FlatInit || !By.Stack.IsOfKernel)
    return;
  const Cell Pair = *By.Stack.FlatInit, Offset = *By.Stack.WaveOffset;
  // Before gfx9 it is a size, and an offset in units of 256 bytes.
  Set(cell::FlatScratch, By.HW.Gen >= Generation::Gfx9
                             ? advanced(*this, Pair, Offset)
                             : concat((initial(Pair) + initial(Offset)).lshr(8),
                                      initial(Pair + 1)));
}

/// A flat access, here or in a callee, may reach the frame.
void Wave::addFlatScratch(SmallVectorImpl<Term> &Context) {
  if (By.Stack.IsUsed)
    Context.push_back(value(Place::cells(cell::FlatScratch, 2), 64, Path));
}

/// On gfx10, FLAT_SCRATCH is a pair of hardware registers.
bool Wave::executeFlatSetup(const Step &S) {
  if ((*S.Op)->Does != Effect::SetRegister || By.HW.Gen != Generation::Gfx10)
    return false;
  const RegisterField Field(*S.Op);
  const unsigned Half = Field.Register - RegisterField::FlatScratchLow;
  if (Half > 1 || Field.Width != 32)
    return false;
  move(Place::cells(cell::FlatScratch + Half, 1), S.Arguments[0]);
  return true;
}

/// A free dword of the frame is as good as a register: no access of the source
/// reaches it.
bool Wave::executeSpill(const Step &S, int64_t Offset) {
  const MachineOp &I = *S.Op;
  const MemoryOpcode &M = I->Memory;
  const bool Loads = M.Kind == AccessKind::Load;
  const Place &Data =
      S.Arguments[Loads ? 0 : I->indexOf(Role::VData).value_or(0)];
  if (M.Kind == AccessKind::Atomic || M.Components || M.HasStatus ||
      Data.Is != Place::Cells || M.Bytes != 4 * Data.Count ||
      !all_of(seq(Data.Count), [&](unsigned Dword) {
        return Code.Spills.contains(Offset + 4 * Dword);
      }))
    return false;
  for (unsigned Dword : seq(Data.Count)) {
    const Place Register = Place::cells(Data.First + Dword, 1),
                Slot = Place::cells(Code.Spills.at(Offset + 4 * Dword), 1);
    move(Loads ? Register : Slot, Loads ? Slot : Register);
  }
  return true;
}

/// Frame lowering moves the frame's base and constants between the parts of an
/// address. That is the same to every chip as long as none is negative.
bool Wave::executePrivate(const Step &S) {
  const MachineOp &I = *S.Op;
  MemoryOpcode M = I->Memory;
  if (I->Does != Effect::Access || M.ToLDS)
    return false;
  if (By.Stack.Descriptor
          ? M.Family != MemoryFamily::Buffer || M.IdxEn || M.Addr64 ||
                !value(S.Arguments[*I->indexOf(Role::SRsrc)], 128, Path)
                     .isSame(scratchDescriptor())
          : M.Family != MemoryFamily::Scratch || !By.HW.StartsWithScratch)
    return false;
  Step Rest = S;
  SmallVector<Term> Context;
  std::string Name;
  int64_t Offset = 0, Bases = 0;
  for (auto [A, R] : zip(Rest.Arguments, I->Roles)) {
    if (!is_contained({Role::VAddr, Role::SAddr, Role::SOffset, Role::Offset,
                       Role::SRsrc},
                      R))
      continue;
    const Place Given = std::exchange(A, Place());
    if (R == Role::SRsrc)
      continue;
    const Sum Part(value(Given, 32, R == Role::VAddr ? active() : Path));
    const unsigned Scale = R == Role::SOffset ? stackScale() : 1;
    if (Part.isAtMost(Scale == 1 ? frameBase() : initial(cell::StackPointer)) &&
        Part.Constant % Scale == 0 &&
        (Part.Terms.empty() || !By.Stack.IsOfKernel)) {
      Offset += Part.Constant / Scale;
      Bases += Part.Terms.size();
    } else {
      Name += " " + utostr(unsigned(R));
      Context.push_back(Part.whole());
    }
  }
  if (Context.empty() && Bases == !By.Stack.IsOfKernel &&
      executeSpill(S, Offset))
    return true;
  M.Family = MemoryFamily::Scratch;
  M.OffEn = false;
  executeAccess(Rest,
                nameOf(S, M) + Name + " " + Twine(Bases) + " " + Twine(Offset),
                std::move(Context));
  return true;
}

Term Wave::callOf(const Step &S, const CallSite &Site) {
  // Machine IR leaves it unsaid that a tail call first gives up the frame.
  const bool IsTail = S.Arguments[0].Is == Place::Null;
  SmallVector<Term> Parts{before(Path), Values.bitOf(Exec),
                          read(cell::Mode, Path),
                          IsTail && !Leader ? initial(cell::StackPointer)
                                            : read(cell::StackPointer, Path),
                          value(S.Arguments[1], 64, Path)};
  addFlatScratch(Parts);
  std::string Name = IsTail ? "tail call" : "call";
  for (Cell C : Site.Inputs) {
    Name += " " + utostr(C);
    Parts.push_back(read(C, Code.isVector(C) ? active() : Path));
  }
  return Term::apply(Name, 32, Parts);
}

/// Code does not say which registers a call reads, so it tries those of each of
/// the reference's.
void Wave::executeCall(const Step &S) {
  const Place &Link = S.Arguments[0];
  if (Link.Is != Place::Null &&
      (Link.Is != Place::Cells || Link.First != cell::ReturnAddress))
    return refuse("does not pass its return address as a callee expects");
  const ArrayRef<CallSite> Sites =
      Leader ? ArrayRef(Code.Calls)
             : ArrayRef(Code.Calls[S.Arguments[2].Value]);
  const Term Target = value(S.Arguments[1], 64, Path);
  for (const CallSite &Site : Sites) {
    if (Leader && Site.Callee && !Target.isSame(value(Site.Address, 64, Path)))
      continue;
    Term Is = callOf(S, Site);
    if (Leader && !isKnown(Is))
      continue;
    Is = perform(Is, Path);
    put(Link, Values.unknown(64));
    for (Cell C : Site.Changed)
      put(Place::cells(C, 1), Values.unknown(C == cell::Scc ? 1 : 32));
    for (Cell C : Site.Results)
      put(Place::cells(C, 1), Term::apply("result in " + Twine(C), 32, Is));
    return;
  }
  refuse("makes a call that machine IR may not make so");
}

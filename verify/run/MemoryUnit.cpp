//===- MemoryUnit.cpp - Scalar, buffer and flat accesses ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Addresses and bounds come from verify/isa, the definitions that the
// proofs use, so running a kernel tests them.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Memory.h"
#include "verify/run/Binders.h"
#include "verify/run/Transfer.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Span spanOf(const Wave &W, const MemoryOpcode &Op, const Extent &P,
                   unsigned Lane) {
  uint64_t Address = P.Address.zextValue();
  uint64_t Aperture = Op.Family == MemoryFamily::Flat
                          ? W.Group.Chip.apertureOf(P.Address).zextValue()
                      : Op.Family == MemoryFamily::Local   ? 1
                      : Op.Family == MemoryFamily::Scratch ? 2
                                                           : 0;
  Span S = Aperture == 1
               ? Span{Segment::Local, Lo_32(Address), P.Start, P.Bytes}
           : Aperture == 2 ? flatScratchSpan(W, Lane, Address, P.Start, P.Bytes)
                           : globalSpan(W, Address, P.Start, P.Bytes);
  S.InBounds = P.InBounds.isTrue();
  return S;
}

/// Adds \p Next to \p Spans, as part of the last if it continues that.
static void append(SmallVectorImpl<Span> &Spans, const Span &Next) {
  Span *Last = Spans.empty() ? nullptr : &Spans.back();
  if (Last && Last->Where == Next.Where && Last->Owner == Next.Owner &&
      Last->InBounds == Next.InBounds &&
      Last->Address + Last->Bytes == Next.Address)
    Last->Bytes += Next.Bytes;
  else
    Spans.push_back(Next);
}

static void runAccess(Wave &W, const DecodedInst &I,
                      ArrayRef<AccessElement> Elements) {
  const Opcode &Row = I.Op->opcode();
  const MemoryOpcode &Op = Row.Memory;
  MemoryOperands Values;
  Values.M0 = Term::constant(32, W.Scalars[sreg::M0]);
  for (auto [R, Source] : zip(Row.Roles, I.Operands))
    if (unsigned Width = addressWidth(Op, R); Width && R != Role::VAddr)
      Values.set(R, W.readTerm(Source, Width));
  const Operand Address = I[Role::VAddr];
  // The scalar unit ignores EXEC.
  for (unsigned Lane : lanesOf(Op.isScalar() ? 1 : W.exec())) {
    const std::optional<unsigned> Who =
        Op.isScalar() ? std::nullopt : std::optional(Lane);
    Values.Lane = Term::constant(32, Lane);
    if (Address.File == Operand::Vector)
      Values.VAddr = W.readTerm(Address, addressWidth(Op, Role::VAddr), Lane);
    // The first result may overwrite the second element's data.
    SmallVector<Term, 2> Data(Elements.size());
    for (auto [Element, Own] : zip(Elements, Data))
      for (unsigned Index : Element.Data)
        Own = concat(W.readTerm(I.Operands[Index],
                                dataWidth(Op) / Element.Data.size(), Lane),
                     Own);
    Operand Result = Row.Desc->getNumDefs() ? I.Operands[0] : Operand();
    for (auto [Element, Own] : zip(Elements, Data)) {
      Values.Offset = Term::constant(64, Element.Offset);
      const Footprint A = machineAccess(W.Group.Chip, Op, Values);
      if (A.Undefined.isTrue())
        return W.stop(RunStatus::Fault, Who,
                      "the hardware does not define this access");
      SmallVector<Span, 4> Spans;
      for (const Extent &P : A.Pieces)
        append(Spans, spanOf(W, Op, P, Lane));
      transfer(W, I, Who, Op, Spans, Own, Result);
      Result.Index += Op.Bytes / 4;
    }
  }
}

Action run::bindMemory(const DecodedInst &I, const Hardware &) {
  const MachineOp &Op = *I.Op;
  const MemoryOpcode &Does = Op->Memory;
  if (Op->Does != Effect::Access || Does.Components || Does.HasStatus ||
      Does.ToLDS || Op[Role::Gds] || Does.Atomic == AtomicOp::PackedAddBF16 ||
      Does.Atomic == AtomicOp::OrderedAdd)
    return nullptr;
  return
      [&I, Elements = elementsOf(Op)](Wave &W) { runAccess(W, I, Elements); };
}

//===- MemoryUnit.cpp - Scalar, buffer and flat accesses ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Addresses and bounds come from verify/semantics, the definitions that the
// proofs use, so running a kernel tests them.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "verify/run/Transfer.h"
#include "verify/semantics/Memory.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

/// The width of an operand on which the address depends, or 0.
static unsigned addressWidth(const MemoryOpcode &Op, OperandRole Name) {
  switch (Name) {
  case OperandRole::SBase:
    return Op.Family == MemoryFamily::ScalarBuffer ? 128 : 64;
  case OperandRole::SRsrc:
    return 128;
  case OperandRole::SAddr:
  case OperandRole::Offset:
    return 64;
  case OperandRole::VAddr:
    if (Op.isVectorBuffer())
      return Op.Addr64 || (Op.OffEn && Op.IdxEn) ? 64 : 32;
    return Op.HasSAddr ? 32 : 64;
  case OperandRole::SOffset:
  case OperandRole::CPol:
    return 32;
  default:
    return 0;
  }
}

static Span spanOf(const Wave &W, const MemoryOpcode &Op, const Extent &P,
                   unsigned Lane) {
  uint64_t Address = P.Address.zextValue();
  uint64_t Aperture = Op.Family == MemoryFamily::Flat
                          ? W.Group.Chip.apertureOf(P.Address).zextValue()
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

static void runAccess(Wave &W, const DecodedInst &I, const MemoryOpcode &Op) {
  MemoryOperands Values;
  Operand Address, Data, Result;
  for (auto [Name, Source] : zip(Op.operandNames(), I.Operands)) {
    if (Name == OperandRole::VAddr)
      Address = Source;
    else if (Name == OperandRole::VData)
      Data = Source;
    else if (Name == OperandRole::VDst || Name == OperandRole::SDst)
      Result = Source;
    else if (unsigned Width = addressWidth(Op, Name))
      Values.set(Name, W.readTerm(Source, Width));
  }

  // The scalar unit ignores EXEC.
  for (unsigned Lane : lanesOf(Op.isScalar() ? 1 : W.exec())) {
    std::optional<unsigned> Who =
        Op.isScalar() ? std::nullopt : std::optional(Lane);
    Values.Lane = Term::constant(32, Lane);
    if (Address.File == Operand::Vector)
      Values.VAddr =
          W.readTerm(Address, addressWidth(Op, OperandRole::VAddr), Lane);
    Footprint A = machineAccess(W.Group.Chip, Op, Values);
    if (A.Undefined.isTrue())
      return W.stop(RunStatus::Fault, Who,
                    "the hardware does not define this access");
    SmallVector<Span, 4> Spans;
    for (const Extent &P : A.Pieces)
      append(Spans, spanOf(W, Op, P, Lane));
    transfer(W, I, Who, Op, Spans, W.readTerm(Data, dataWidth(Op), Lane),
             Result);
  }
}

Action run::bindMemory(const DecodedInst &I, const Hardware &) {
  std::optional<MemoryOpcode> Op = MemoryOpcode::parse(I.Opcode);
  if (!Op || Op->Components || Op->HasStatus || I.has("lds") ||
      Op->Atomic == AtomicOp::PackedAddBF16)
    return nullptr;
  return [&I, Op = *Op](Wave &W) { runAccess(W, I, Op); };
}

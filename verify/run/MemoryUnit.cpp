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

#include "verify/isa/BufferFormat.h"
#include "verify/isa/Memory.h"
#include "verify/run/Binders.h"
#include "verify/run/Transfer.h"
#include "verify/semantics/Shuffles.h"
#include "llvm/MC/MCInstrDesc.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Span spanOf(const Wave &W, const MemoryOpcode &Op, const Extent &P,
                   unsigned Lane) {
  uint64_t Address = P.Address.zextValue();
  if (Op.Family == MemoryFamily::Flat &&
      W.hardware().Gen == Generation::Gfx1250 &&
      (Address ^ layout::ScratchAperture) >> 58 == 0)
    return flatScratchSpan(W, (Address >> 52) % W.Size, Address, P.Start,
                           P.Bytes);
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

namespace {
/// One execution of a load, store or atomic.
class Access {
public:
  Access(Wave &W, const DecodedInst &I)
      : W(W), I(I), Row(I.Op->opcode()), Op(Row.Memory),
        Result(Row.Desc->getNumDefs() ? I.Operands[0] : Operand()) {}

  void run(ArrayRef<AccessElement> Elements);

private:
  SmallVector<Span, 4> locate(const AccessElement &Element);
  void runPlain(ArrayRef<AccessElement> Elements);
  void runFormatted(const AccessElement &Element, const BufferFormat &Format);
  void fillLocal(const APInt &Loaded);
  void transpose();
  void issue();
  std::optional<unsigned> who() const {
    return Op.isScalar() ? std::nullopt : std::optional(Lane);
  }

  Wave &W;
  const DecodedInst &I;
  const Opcode &Row;
  const MemoryOpcode &Op;
  const Operand Result;
  MemoryOperands Values;
  unsigned Lane = 0;
  Scoreboard::Queues Reached = 0;
  std::vector<std::pair<uint64_t, uint64_t>> Fills;
};
} // namespace

SmallVector<Span, 4> Access::locate(const AccessElement &Element) {
  Values.Offset = Term::constant(64, Element.Offset);
  const Footprint A = machineAccess(W.Group.Chip, Op, Values);
  if (A.Undefined.isTrue())
    W.stop(RunStatus::Fault, who(), "the hardware does not define this access");
  SmallVector<Span, 4> Spans;
  for (const Extent &P : A.Pieces)
    append(Spans, spanOf(W, Op, P, Lane));
  Reached |= Scoreboard::bit(Spans[0].Where == Segment::Local ? Queue::Local
                                                              : Queue::Vector);
  return Spans;
}

/// The immediate counts in LDS too. M0 says where the first lane's dwords go.
void Access::fillLocal(const APInt &Loaded) {
  const Term Data = Op.IsAsync ? Loaded : loadedRegister(Op, Loaded);
  MemoryOpcode Store{MemoryFamily::Local, AccessKind::Store};
  Store.Bytes = Data.width() / 8;
  const uint32_t Reach = bit_ceil(std::max(W.hardware().LocalBytes, 1u << 16));
  const uint32_t Address =
      (*I.Op)[Role::Offset] +
      (Op.IsAsync ? W.read(I[Role::VDst], 32, Lane)
                  : W.Scalars[sreg::M0] % Reach + Lane * bit_ceil(Store.Bytes));
  (void)transfer(W, I, Lane, Store,
                 Span{Segment::Local, Address, 0, Store.Bytes}, Data);
  if (Fills.empty() || Fills.back().second != Address)
    Fills.emplace_back(Address, Address);
  Fills.back().second += Store.Bytes;
}

void Access::runPlain(ArrayRef<AccessElement> Elements) {
  // The first result may overwrite the second element's data.
  SmallVector<Term, 2> Data(Elements.size());
  for (auto [Element, Own] : zip(Elements, Data))
    for (unsigned Index : Element.Data)
      Own = concat(W.readTerm(I.Operands[Index],
                              dataWidth(Op) / Element.Data.size(), Lane),
                   Own);
  Operand To = Result;
  for (auto [Element, Own] : zip(Elements, Data)) {
    const APInt Loaded = transfer(W, I, who(), Op, locate(Element), Own);
    if (Op.ToLDS)
      fillLocal(Loaded);
    else if (To.File != Operand::Null)
      W.writeTerm(To,
                  loadedRegister(
                      Op, Loaded,
                      W.readTerm(W.hardware().ZeroesOtherHalf ? Operand() : To,
                                 32, Lane)),
                  Lane);
    To.Index += Op.Bytes / 4;
  }
}

void Access::runFormatted(const AccessElement &Element,
                          const BufferFormat &Format) {
  const bool Stores = Op.Kind == AccessKind::Store;
  const Operand Registers = Stores ? I[Role::VData] : Result;
  const unsigned Bits = Op.FormatD16 ? 16 : 32,
                 Step = Op.UnpackedD16 ? 32 : Bits,
                 First = Op.Half == RegisterHalf::High ? 16 : 0;
  APInt Held = W.readTerm(Registers, 32 * Registers.Dwords, Lane).value();
  SmallVector<APInt, 4> Components;
  for (unsigned Index : seq(Op.Components))
    Components.push_back(Held.extractBits(Bits, First + Index * Step));

  Span Place = locate(Element)[0];
  MemoryOpcode Plain{Op.Family, Op.Kind};
  Plain.Bytes = Place.Bytes = Format.bytes();
  std::optional<APInt> Loaded =
      transfer(W, I, Lane, Plain, Place,
               Stores ? Term(Format.store(Components)) : Term());
  if (Stores)
    return;
  if (!Place.InBounds)
    Loaded.reset();
  for (unsigned Index : seq(Op.Components))
    Held.insertBits(Format.load(Loaded, Index, Bits), First + Index * Step);
  W.writeTerm(Registers, Held, Lane);
}

void Access::transpose() {
  SmallVector<APInt, 0> Loaded;
  for (unsigned From : seq(W.Size))
    Loaded.push_back(W.readTerm(Result, 8 * Op.Bytes, From).value());
  for (unsigned To : seq(W.Size))
    W.writeTerm(Result,
                transposedColumn(W.hardware(), Loaded, Op.TransposedBits, To),
                To);
}

void Access::issue() {
  const Generation Gen = W.hardware().Gen;
  Scoreboard::Queues Counted =
      Scoreboard::bit(Op.isScalar()                      ? Queue::Scalar
                      : Op.IsAsync                       ? Queue::Async
                      : Op.Family == MemoryFamily::Local ? Queue::Local
                                                         : Queue::Vector);
  Scoreboard::Queues Awaited = Counted;
  // A flat access counts for both units, but before gfx10 it can leave the one
  // that it has no use for out of turn.
  if (Op.Family == MemoryFamily::Flat) {
    Awaited = Reached;
    Counted = Gen >= Generation::Gfx10 ? Counted | Scoreboard::bit(Queue::Local)
              : Reached                ? Reached
                                       : Counted;
  }
  // From gfx10, what returns nothing has a counter of its own.
  if (Gen >= Generation::Gfx10 && Op.Kind != AccessKind::Load && !Op.Returns)
    Counted &= ~Scoreboard::bit(Queue::Vector);
  W.Loads.issue(I, Counted, Awaited & Counted, std::move(Fills));
}

void Access::run(ArrayRef<AccessElement> Elements) {
  Values.M0 = Term::constant(32, W.Scalars[sreg::M0]);
  for (auto [R, Source] : zip(Row.Roles, I.Operands))
    if (unsigned Width = addressWidth(Op, R); Width && R != Role::VAddr)
      Values.set(R, W.readTerm(Source, Width));
  std::optional<BufferFormat> Format;
  if (Op.Components && W.exec()) {
    Format = BufferFormat::of(*I.Op, W.hardware(), Values.SRsrc.value());
    if (!Format ||
        (Op.Kind == AccessKind::Store && Op.Components < Format->components()))
      return W.stop(RunStatus::Unsupported, {},
                    "the buffer's format is not modelled for this access");
  }
  const bool Transposes = Op.TransposedBits && W.exec();
  if (Transposes && W.exec() != maskTrailingOnes<uint64_t>(W.Size))
    return W.stop(RunStatus::Fault, countr_one(W.exec()),
                  "a transposing load needs all lanes to be active");

  const Operand Address = I[Role::VAddr];
  // The scalar unit ignores EXEC.
  for (unsigned Active : lanesOf(Op.isScalar() ? 1 : W.exec())) {
    Lane = Active;
    Values.Lane = Term::constant(32, Lane);
    if (Address.File == Operand::Vector)
      Values.VAddr = W.readTerm(Address, addressWidth(Op, Role::VAddr), Lane);
    Format ? runFormatted(Elements[0], *Format) : runPlain(Elements);
  }
  if (Transposes)
    transpose();
  issue();
}

/// All lanes get the counter's old value.
static Action bindAppend(const DecodedInst &I) {
  const MemoryOpcode Op{
      MemoryFamily::Local, AccessKind::Atomic,
      (*I.Op)->has(Opcode::Inverted) ? AtomicOp::Sub : AtomicOp::Add, 4};
  return [&I, Op](Wave &W) {
    const uint64_t Address =
        (W.Scalars[sreg::M0] & 0xffff) + (*I.Op)[Role::Offset];
    const APInt Old =
        transfer(W, I, std::nullopt, Op, Span{Segment::Local, Address, 0, 4},
                 Term::constant(32, popcount(W.exec())));
    for (unsigned Lane : W.activeLanes())
      W.writeTerm(I.Operands[0], Old, Lane);
    W.Loads.issue(I, Queue::Local);
  };
}

Action run::bindMemory(const DecodedInst &I, const Hardware &) {
  const MachineOp &Op = *I.Op;
  const MemoryOpcode &Does = Op->Memory;
  if (Op[Role::Gds])
    return nullptr;
  if (Op->Does == Effect::Append)
    return bindAppend(I);
  if (Op->Does != Effect::Access || Does.HasStatus ||
      (Does.ToLDS && (Does.Components || Does.Kind != AccessKind::Load)) ||
      Does.Atomic == AtomicOp::OrderedAdd)
    return nullptr;
  return
      [&I, Elements = elementsOf(Op)](Wave &W) { Access(W, I).run(Elements); };
}

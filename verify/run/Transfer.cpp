//===- Transfer.cpp - Moving one lane's bytes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Transfer.h"
#include "verify/isa/Memory.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

Span run::globalSpan(const Wave &W, uint64_t Address, unsigned Start,
                     unsigned Bytes) {
  // Scratch interleaves the lanes' dwords.
  uint64_t Offset = Address - W.ScratchBase, Dword = Offset / 4;
  if (Address < W.ScratchBase || Address >= layout::ScratchEnd)
    return {Segment::Global, layout::canonical(Address), Start, Bytes};
  return {Segment::Scratch,  Dword / W.Size * 4 + Offset % 4,      Start, Bytes,
          /*InBounds=*/true, static_cast<unsigned>(Dword % W.Size)};
}

Span run::flatScratchSpan(const Wave &W, unsigned Lane, uint32_t Offset,
                          unsigned Start, unsigned Bytes) {
  uint64_t Base = W.read(Operand::scalar(sreg::FlatScratch), 64);
  // Before gfx9, the high half counts 256 bytes from the start of scratch.
  if (W.hardware().Gen < Generation::Gfx9)
    Base = layout::Scratch + (Base >> 32 << 8);
  return globalSpan(
      W, Base + (uint64_t(Offset) / 4 * W.Size + Lane) * 4 + Offset % 4, Start,
      Bytes);
}

static Region &regionOf(Wave &W, const Span &S) {
  if (S.Where == Segment::Global)
    return W.Group.Memory.nearest(S.Address);
  return S.Where == Segment::Local ? W.Group.Local : W.Scratch[S.Owner];
}

/// Why the access to \p S of \p R is illegal, or null. Reads into \p Read.
static const char *tryAccess(const Region &R, const Span &S, AccessKind Kind,
                             MutableArrayRef<uint8_t> Read) {
  if (!R.read(S.Address, Read) ||
      (Kind != AccessKind::Load && !R.holds(S.Address, S.Bytes)))
    return "out-of-range";
  if (Kind != AccessKind::Load && !R.IsWritable)
    return "forbidden";
  return Kind == AccessKind::Atomic && S.Address % S.Bytes ? "misaligned"
                                                           : nullptr;
}

/// Stops the wave if a load into LDS may still be on its way to \p S.
static void checkFills(Wave &W, const DecodedInst &I,
                       std::optional<unsigned> Lane, const Span &S) {
  for (const Wave &Owner : W.Group.Waves)
    // The loads of one wave arrive in order.
    if (&Owner != &W || !(*I.Op)->Memory.ToLDS)
      if (const Scoreboard::Load *Late =
              Owner.Loads.findLocal(S.Address, S.Bytes))
        return W.stopEarly(Lane, Owner, *Late);
}

APInt run::transfer(Wave &W, const DecodedInst &I, std::optional<unsigned> Lane,
                    const MemoryOpcode &Op, ArrayRef<Span> Spans,
                    const Term &Data) {
  APInt Loaded(8 * Op.Bytes, 0);
  for (const Span &S : Spans) {
    if (W.Now == Wave::State::Stopped)
      break;
    if (W.Group.Trace)
      W.Group.Trace({I,
                     {W.Group.Id, W.Number, Lane},
                     Op.Kind,
                     S.Where,
                     S.Address,
                     S.Bytes,
                     S.InBounds});
    if (!S.InBounds)
      continue;
    if (S.Where == Segment::Local)
      checkFills(W, I, Lane, S);
    Region &R = regionOf(W, S);
    SmallVector<uint8_t, 64> Bytes(S.Bytes);
    if (const char *Fault = tryAccess(R, S, Op.Kind, Bytes)) {
      W.stop(RunStatus::Fault, Lane,
             formatv("{0} {1} of {2} bytes at {3:x}: {4}", Fault,
                     accessKindName(Op.Kind), S.Bytes, S.Address,
                     R.describe(S.Address)));
      break;
    }
    for (auto [Index, Byte] : enumerate(Bytes))
      Loaded.insertBits(Byte, 8 * (S.Start + Index), 8);
    if (Op.Kind == AccessKind::Load)
      continue;

    Term Stored = Op.Kind == AccessKind::Store
                      ? storedData(Op, Data)
                      : atomicResult(Op.Atomic, Loaded, Data);
    for (unsigned Index = 0; Index != S.Bytes; ++Index)
      R.Data[S.Address - R.Base + Index] =
          Stored.value().extractBitsAsZExtValue(8, 8 * (S.Start + Index));
  }
  return Loaded;
}

//===- LocalMemory.cpp - DS and SCRATCH instructions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These move data as the flat instruction of the same size and operation does.
// Only their addresses differ.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "verify/run/Transfer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

namespace {
struct DataShareOpcode {
  MemoryOpcode Flat;
  /// The byte offset of each element: the read2 and write2 forms have two.
  SmallVector<uint32_t, 2> Offsets;
};
} // namespace

static std::optional<DataShareOpcode> parseDataShare(const DecodedInst &I) {
  auto [Verb, Type] = I.Mnemonic.drop_front(strlen("DS_")).split('_');
  unsigned Stride = Verb.consume_back("ST64") ? 64 : 1;
  bool IsPair = Verb.consume_back("2"), Returns = Type.consume_front("RTN_");
  std::string Name = Verb == "READ"          ? "LOAD"
                     : Verb == "WRITE"       ? "STORE"
                     : Verb == "WRXCHG"      ? "ATOMIC_SWAP"
                     : Verb != "CMPST"       ? "ATOMIC_" + Verb.str()
                     : Type.starts_with("F") ? "ATOMIC_FCMPSWAP"
                                             : "ATOMIC_CMPSWAP";
  std::optional<MemoryOpcode> Flat =
      MemoryOpcode::parse("FLAT_" + Name + "_" + Type.str());
  if (!Flat || I.has("gds"))
    return std::nullopt;
  Flat->Returns = Returns;
  DataShareOpcode Op{*Flat, {}};
  if (!IsPair)
    Op.Offsets.push_back(I.number("offset"));
  else
    for (StringRef Field : {"offset0", "offset1"})
      Op.Offsets.push_back(I.number(Field) * Stride * Flat->Bytes);
  return Op;
}

static void runDataShare(Wave &W, const DecodedInst &I,
                         const DataShareOpcode &Op) {
  ArrayRef<Operand> Sources = I.sources();
  unsigned Bytes = Op.Flat.Bytes, Width = std::max(32u, 8 * Bytes);
  for (unsigned Lane : W.activeLanes()) {
    uint32_t Base = W.read(Sources[0], 32, Lane);
    SmallVector<Term, 2> Data(Op.Offsets.size());
    if (Op.Flat.Kind != AccessKind::Load)
      for (auto [Index, Element] : enumerate(Data))
        Element = W.readTerm(Sources[1 + Index], Width, Lane);
    // ds_cmpst has the expected value first, unlike the flat instruction.
    if (dataWidth(Op.Flat) > Width)
      Data[0] = concat(Data[0], W.readTerm(Sources[2], Width, Lane));

    Operand Result = I.NumResults ? I.Operands[0] : Operand();
    for (auto [Offset, Element] : zip(Op.Offsets, Data)) {
      uint32_t Address = Base + Offset;
      if (W.hardware().Gen < Generation::Gfx9 && Address >= W.Scalars[sreg::M0])
        return W.stop(RunStatus::Fault, Lane,
                      "the address is beyond the limit in M0");
      transfer(W, I, Lane, Op.Flat, Span{Segment::Local, Address, 0, Bytes},
               Element, Result);
      Result.Index += Width / 32;
    }
  }
}

/// The data register comes first, then any address registers.
static Action bindScratch(const DecodedInst &I, StringRef Rest) {
  Rest.consume_back("_ST") || Rest.consume_back("_SADDR");
  std::optional<MemoryOpcode> Op = MemoryOpcode::parse(("FLAT_" + Rest).str());
  if (!Op || I.has("lds"))
    return nullptr;
  return [&I, Op = *Op, Immediate = I.number("offset")](Wave &W) {
    for (unsigned Lane : W.activeLanes()) {
      uint32_t Offset = Immediate;
      if (I.Operands[1].File != Operand::Constant)
        Offset += W.read(I.Operands[1], 32, Lane);
      transfer(W, I, Lane, Op, flatScratchSpan(W, Lane, Offset, 0, Op.Bytes),
               W.readTerm(I.Operands[0], dataWidth(Op), Lane), I.Operands[0]);
    }
  };
}

Action run::bindLocalMemory(const DecodedInst &I, const Hardware &) {
  if (StringRef Rest = I.Mnemonic; Rest.consume_front("SCRATCH_"))
    return bindScratch(I, Rest);
  if (I.Mnemonic.starts_with("DS_"))
    if (std::optional<DataShareOpcode> Op = parseDataShare(I))
      return [&I, Op = *Op](Wave &W) { runDataShare(W, I, Op); };
  return nullptr;
}

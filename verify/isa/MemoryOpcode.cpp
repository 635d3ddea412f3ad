//===- MemoryOpcode.cpp - Memory opcodes, by name -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/MemoryOpcode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace wavesel;

/// Takes \p Word, and the underscore after it, off the front of \p Name.
static bool take(StringRef &Name, StringRef Word) {
  StringRef Rest = Name;
  if (!Rest.consume_front(Word) || !(Rest.empty() || Rest.consume_front("_")))
    return false;
  Name = Rest;
  return true;
}

static bool parseAtomic(StringRef &Name, MemoryOpcode &Op) {
  // Where one name begins another, the longer comes first.
  static constexpr std::pair<StringLiteral, AtomicOp> Rows[] = {
      {"SWAP", AtomicOp::Swap},
      {"CMPSWAP_F32", AtomicOp::FCmpSwap},
      {"CMPSWAP", AtomicOp::CmpSwap},
      {"FCMPSWAP", AtomicOp::FCmpSwap},
      {"ADD_F32", AtomicOp::FAdd},
      {"ADD_F64", AtomicOp::FAdd},
      {"ADD", AtomicOp::Add},
      {"ORDERED_ADD", AtomicOp::OrderedAdd},
      {"SUB_CLAMP", AtomicOp::SubClamp},
      {"CSUB", AtomicOp::SubClamp},
      {"COND_SUB", AtomicOp::CondSub},
      {"SUB", AtomicOp::Sub},
      {"RSUB", AtomicOp::ReverseSub},
      {"SMIN", AtomicOp::SMin},
      {"UMIN", AtomicOp::UMin},
      {"SMAX", AtomicOp::SMax},
      {"UMAX", AtomicOp::UMax},
      {"MIN_I32", AtomicOp::SMin},
      {"MIN_I64", AtomicOp::SMin},
      {"MIN_U32", AtomicOp::UMin},
      {"MIN_U64", AtomicOp::UMin},
      {"MAX_I32", AtomicOp::SMax},
      {"MAX_I64", AtomicOp::SMax},
      {"MAX_U32", AtomicOp::UMax},
      {"MAX_U64", AtomicOp::UMax},
      {"MIN_NUM", AtomicOp::FMin},
      {"MAX_NUM", AtomicOp::FMax},
      {"MIN", AtomicOp::FMin},
      {"MAX", AtomicOp::FMax},
      {"FMIN", AtomicOp::FMin},
      {"FMAX", AtomicOp::FMax},
      {"AND", AtomicOp::And},
      {"OR", AtomicOp::Or},
      {"XOR", AtomicOp::Xor},
      {"INC", AtomicOp::Inc},
      {"DEC", AtomicOp::Dec},
      {"PK_ADD_F16", AtomicOp::PackedAddF16},
      {"PK_ADD_BF16", AtomicOp::PackedAddBF16}};
  for (auto [Word, Atomic] : Rows) {
    if (!take(Name, Word))
      continue;
    Op.Atomic = Atomic;
    Op.Bytes = Word.ends_with("64") ? 8 : 4;
    for (StringRef Wide : {"X2", "B64", "U64", "F64"})
      if (take(Name, Wide))
        Op.Bytes = 8;
    for (StringRef Narrow : {"B32", "U32", "F32"})
      take(Name, Narrow);
    return true;
  }
  return false;
}

/// Reads one word of a size: DWORDX2, B64, SBYTE, XYZ.
static bool parseSize(StringRef Word, MemoryOpcode &Op) {
  if (StringRef("XYZW").starts_with(Word)) {
    Op.Components = Word.size();
    return true;
  }
  unsigned Bytes =
      StringSwitch<unsigned>(Word)
          .Cases({"BYTE", "UBYTE", "SBYTE", "B8", "U8", "I8"}, 1)
          .Cases({"SHORT", "USHORT", "SSHORT", "B16", "U16", "I16"}, 2)
          .Cases({"DWORD", "B32"}, 4)
          .Cases({"DWORDX2", "B64"}, 8)
          .Cases({"DWORDX3", "B96"}, 12)
          .Cases({"DWORDX4", "B128"}, 16)
          .Cases({"DWORDX8", "B256"}, 32)
          .Cases({"DWORDX16", "B512"}, 64)
          .Default(0);
  if (!Bytes)
    return false;
  Op.Bytes = Bytes;
  Op.SignExtends = is_contained({"SBYTE", "SSHORT", "I8", "I16"}, Word);
  return true;
}

static bool parseModifier(StringRef Word, MemoryOpcode &Op) {
  if (Word == "IMM")
    Op.HasImmediate = true;
  else if (Word == "SGPR")
    Op.HasSOffset = true;
  else if (Word == "ci")
    Op.HasLiteral = Op.isScalar();
  else if (Word == "OFFEN")
    Op.OffEn = true;
  else if (Word == "IDXEN")
    Op.IdxEn = true;
  else if (Word == "BOTHEN")
    Op.OffEn = Op.IdxEn = true;
  else if (Word == "ADDR64")
    Op.Addr64 = true;
  else if (Word == "SADDR")
    Op.HasSAddr = true;
  else if (Word == "RTN")
    Op.Returns = true;
  else if (Word == "TFE")
    Op.HasStatus = true;
  else if (Word == "D16")
    Op.Half = RegisterHalf::Low;
  else if (Word == "HI")
    Op.Half = RegisterHalf::High;
  else if (Word == "LDS")
    Op.ToLDS = true;
  else if (Word == "t16")
    Op.True16 = true;
  else if (Word == "gfx80")
    Op.UnpackedD16 = true;
  else
    return Word.starts_with("gfx") ||
           is_contained({"FORMAT", "OFFSET", "VBUFFER", "exact", "ec", "alt",
                         "si", "vi", "agpr", "format", "ST", "SVS", "VE"},
                        Word);
  return true;
}

/// These move data as the flat instruction of their size and operation does.
static std::optional<MemoryOpcode> parseLocal(StringRef Name) {
  auto [Front, Back] = Name.split("_RTN");
  const std::string Whole = (Front + Back).str();
  auto [Verb, Type] = StringRef(Whole).split('_');
  const unsigned Stride = Verb.consume_back("ST64") ? 64 : 1;
  const bool IsPair = Verb.consume_back("2");
  const std::string Flat = Verb == "READ"               ? "LOAD"
                           : Verb == "WRITE"            ? "STORE"
                           : Verb == "WRXCHG"           ? "ATOMIC_SWAP"
                           : !Verb.starts_with("CMPST") ? "ATOMIC_" + Verb.str()
                           : Type.starts_with("F")      ? "ATOMIC_FCMPSWAP"
                                                        : "ATOMIC_CMPSWAP";
  std::optional<MemoryOpcode> Op =
      MemoryOpcode::parse("FLAT_" + Flat + "_" + Type.str());
  if (Op) {
    Op->Family = MemoryFamily::Local;
    Op->Returns = !Back.empty();
    Op->PairUnit = IsPair ? Stride * Op->Bytes : 0;
    Op->ExpectedComesFirst = Verb == "CMPST";
  }
  return Op;
}

std::optional<MemoryOpcode> MemoryOpcode::parse(StringRef Name) {
  if (take(Name, "DS"))
    return parseLocal(Name);
  static constexpr std::pair<StringLiteral, MemoryFamily> Families[] = {
      {"S_BUFFER", MemoryFamily::ScalarBuffer},
      {"S", MemoryFamily::Scalar},
      {"BUFFER", MemoryFamily::Buffer},
      {"TBUFFER", MemoryFamily::TypedBuffer},
      {"FLAT", MemoryFamily::Flat},
      {"GLOBAL", MemoryFamily::Global},
      {"SCRATCH", MemoryFamily::Scratch}};
  const auto *Family =
      find_if(Families, [&](const auto &Row) { return take(Name, Row.first); });
  if (Family == std::end(Families))
    return std::nullopt;

  MemoryOpcode Op;
  Op.Family = Family->second;
  Op.HasImmediate = !Op.isScalar();
  if (!take(Name, "LOAD")) {
    if (Op.isScalar())
      return std::nullopt;
    Op.Kind = take(Name, "STORE") ? AccessKind::Store : AccessKind::Atomic;
    if (Op.Kind == AccessKind::Atomic &&
        !(take(Name, "ATOMIC") && parseAtomic(Name, Op)))
      return std::nullopt;
  }

  SmallVector<StringRef> Words;
  Name.split(Words, '_', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef Word : Words)
    if (!parseSize(Word, Op) && !parseModifier(Word, Op))
      return std::nullopt;
  if (!Op.Bytes && !Op.Components)
    return std::nullopt;
  Op.HasLiteral &= !Op.HasSOffset;
  Op.FormatD16 = Op.Components && Op.Half != RegisterHalf::Whole;
  if (Op.True16 || (Op.FormatD16 && Op.Half == RegisterHalf::Low))
    Op.Half = RegisterHalf::Whole;
  return Op;
}

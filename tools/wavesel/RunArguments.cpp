//===- RunArguments.cpp - Kernel arguments as text ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/RunArguments.h"
#include "verify/semantics/Float.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <charconv>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

std::string ElementType::print(const uint8_t *Data) const {
  uint64_t Bits = 0;
  for (unsigned I = 0; I != Bytes; ++I)
    Bits |= uint64_t(Data[I]) << 8 * I;
  if (Letter == 'i')
    return itostr(SignExtend64(Bits, 8 * Bytes));
  if (Letter == 'u')
    return utostr(Bits);
  if (Letter == 'x')
    return "0x" + utohexstr(Bits, /*LowerCase=*/true, 2 * Bytes);
  APFloat Value = APFloat(floats::format(8 * Bytes), APInt(8 * Bytes, Bits));
  char Text[32], *End = std::end(Text);
  return {Text, Bytes == 8
                    ? std::to_chars(Text, End, Value.convertToDouble()).ptr
                    : std::to_chars(Text, End, Value.convertToFloat()).ptr};
}

std::optional<uint64_t> run::parseInteger(StringRef Text, unsigned Width) {
  bool IsNegative = Text.consume_front("-");
  unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Magnitude;
  if (Text.getAsInteger(Radix, Magnitude) ||
      Magnitude > (IsNegative ? uint64_t(1) << (Width - 1) : maxUIntN(Width)))
    return std::nullopt;
  return IsNegative ? -Magnitude : Magnitude;
}

static std::optional<uint64_t> parseElement(StringRef Text, ElementType Type) {
  if (Type.Letter != 'f')
    return parseInteger(Text, 8 * Type.Bytes);
  APFloat Value(floats::format(8 * Type.Bytes));
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, RoundingMode::NearestTiesToEven));
  if (!Status || *Status & APFloat::opOverflow)
    return std::nullopt;
  return Value.bitcastToAPInt().getZExtValue();
}

static Expected<ElementType> parseType(StringRef Text) {
  for (char Letter : StringRef("iuxf"))
    for (unsigned Bytes = Letter == 'f' ? 2 : 1; Bytes <= 8; Bytes *= 2)
      if (ElementType Type{Letter, Bytes}; Type.name() == Text)
        return Type;
  return createStringError("unknown type '" + Text +
                           "'; the types are i8 to i64, u8 to u64, x8 to x64 "
                           "and f16 to f64");
}

static Error tooLarge() {
  return createStringError("the arguments exceed the limit of " +
                           Twine(MaxMemoryBytes >> 20) + " MiB");
}

static Expected<std::vector<uint8_t>> readFile(StringRef Path, ElementType Type,
                                               uint64_t MaxBytes) {
  sys::fs::file_status Status;
  if (std::error_code EC = sys::fs::status(Path, Status))
    return createFileError(Path, EC);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("'" + Path + "' is not a regular file");
  if (Status.getSize() > MaxBytes)
    return tooLarge();
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Bytes = (*File)->getBuffer();
  if (Bytes.empty() || Bytes.size() % Type.Bytes)
    return createStringError("'" + Path + "' has " + Twine(Bytes.size()) +
                             " bytes, which is not one or more of " +
                             Type.name());
  return std::vector<uint8_t>(Bytes.begin(), Bytes.end());
}

/// Reads &NAME, &NAME.lo, &NAME.hi, &NAME.desc, &NAME.desc/STRIDE or group.x,
/// and makes room for it in \p A.
static Error parseReference(StringRef Text, ElementType Type,
                            KernelArgument &A) {
  constexpr unsigned MaxStride = (1 << 14) - 1;
  const auto [Name, Suffix] = Text.split('.');
  Reference R{Reference::Address, Name.drop_front().str(), 0, A.Data.size()};
  StringRef Part = Suffix;
  unsigned Bytes = 4;
  if (Name == "group" && is_contained({"x", "y", "z"}, Part)) {
    R.Gives = Reference::GroupId;
    R.Number = Part[0] - 'x';
  } else if (Name != "group" && (Part == "lo" || Part == "hi")) {
    R.Gives = Part == "lo" ? Reference::Low : Reference::High;
  } else if (Name != "group" && Part.consume_front("desc") &&
             (Part.empty() ||
              (Part.consume_front("/") && !Part.getAsInteger(10, R.Number) &&
               R.Number <= MaxStride))) {
    R.Gives = Reference::Descriptor;
    Bytes = 16;
  } else if (Name == Text) {
    Bytes = 8;
  } else {
    return createStringError(
        "'" + Text +
        "': expected &NAME, &NAME.lo, &NAME.hi, &NAME.desc, "
        "&NAME.desc/STRIDE, group.x, group.y or group.z");
  }
  if (Type.Bytes < 4 || Bytes % Type.Bytes)
    return createStringError("'" + Text + "' needs a type of 32 bits");
  A.Data.resize(A.Data.size() + Bytes);
  A.References.push_back(std::move(R));
  return Error::success();
}

static Error parseValues(StringRef Text, ElementType Type, uint64_t MaxBytes,
                         KernelArgument &A) {
  std::vector<uint8_t> &Data = A.Data;
  if (Text.consume_front("@"))
    return readFile(Text, Type, MaxBytes).moveInto(Data);
  SmallVector<StringRef> Elements;
  Text.split(Elements, ',');
  for (StringRef Element : Elements) {
    if (Element.trim().starts_with("&") ||
        Element.trim().starts_with("group.")) {
      if (Error E = parseReference(Element.trim(), Type, A))
        return E;
      continue;
    }
    std::optional<uint64_t> Bits = parseElement(Element.trim(), Type);
    if (!Bits)
      return createStringError("'" + Element + "' is no value of type " +
                               Type.name());
    for (unsigned I = 0; I != Type.Bytes; ++I)
      Data.push_back(*Bits >> 8 * I);
  }
  return Data.size() > MaxBytes ? tooLarge() : Error::success();
}

/// Repeats the contents of \p Data, or zero, until it has \p Count elements.
static Error fill(std::vector<uint8_t> &Data, StringRef Count, ElementType Type,
                  uint64_t MaxBytes) {
  uint64_t Elements;
  if (Count.getAsInteger(10, Elements) || !Elements)
    return createStringError("'" + Count + "' is not a positive count");
  if (Elements > MaxBytes / Type.Bytes)
    return tooLarge();
  size_t Period = Data.size();
  if (Period > Elements * Type.Bytes)
    return createStringError(Twine(Period / Type.Bytes) +
                             " values do not fit in " + Count + " elements");
  Data.resize(Elements * Type.Bytes);
  for (size_t I = Period; Period && I != Data.size(); ++I)
    Data[I] = Data[I - Period];
  return Error::success();
}

Expected<TypedArgument> run::parseKernelArgument(StringRef Text,
                                                 uint64_t MaxBytes) {
  TypedArgument Result;
  KernelArgument &A = Result.Argument;
  if (Text == "null") {
    A.Passes = KernelArgument::NullPointer;
    return Result;
  }
  auto [Head, Values] = Text.split(':');
  bool HasValues = Head.size() != Text.size();
  bool IsArray = Head.contains('[') && Head.consume_back("]");
  auto [TypeName, Count] =
      IsArray ? Head.split('[') : std::pair(Head, StringRef());
  if (TypeName == "local" ? HasValues || Count.empty()
                          : !HasValues && Count.empty())
    return createStringError("expected TYPE:VALUES, TYPE[COUNT], "
                             "TYPE[COUNT]:VALUES, local[BYTES] or null");
  if (TypeName == "local") {
    A.Passes = KernelArgument::Local;
  } else {
    A.Passes = IsArray ? KernelArgument::Buffer : KernelArgument::Value;
    if (Error E = parseType(TypeName).moveInto(Result.Type))
      return E;
  }
  if (HasValues)
    if (Error E = parseValues(Values, Result.Type, MaxBytes, A))
      return E;
  if (!Count.empty() && !A.References.empty())
    return createStringError(
        "references cannot be repeated; leave out the count");
  if (!Count.empty())
    if (Error E = fill(A.Data, Count, Result.Type, MaxBytes))
      return E;
  return Result;
}

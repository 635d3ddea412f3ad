//===- Instruction.cpp - An instruction's classes and registers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Instruction.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel::audit;

std::string Operand::nameWithin(const Operand &O) const {
  unsigned Low = std::max(first(), O.first()),
           High = std::min(last(), O.last());
  auto Pair = [&](StringRef Name) {
    return (Name + (Low != High ? "" : Low % 2 ? "_hi" : "_lo")).str();
  };
  StringRef Prefix = In == File::Vgpr ? "v" : In == File::Agpr ? "a" : "s";
  if (In == File::M0)
    return "m0";
  if (In == File::HwReg)
    return formatv("hwreg({0})", Low);
  if (In == File::Vcc || In == File::Exec)
    return Pair(In == File::Vcc ? "vcc" : "exec");
  if (In == File::Sgpr && Low >= scalar::FlatScratch)
    return Pair(Low >= scalar::XnackMask ? "xnack_mask" : "flat_scratch");
  if (In == File::Sgpr && Low >= scalar::Temporaries) {
    Prefix = "ttmp";
    Low -= scalar::Temporaries;
    High -= scalar::Temporaries;
  }
  return Low == High ? formatv("{0}{1}", Prefix, Low).str()
                     : formatv("{0}[{1}:{2}]", Prefix, Low, High).str();
}

std::optional<Operand> Operand::named(StringRef Name) {
  auto Halves = [](File In, unsigned Begin, unsigned Count) {
    return Operand{Usage::Result, In, uint16_t(Begin), uint16_t(Begin + Count)};
  };
  using Row = std::tuple<StringLiteral, File, unsigned>;
  static constexpr Row Numbered[] = {{"SGPR", File::Sgpr, 0},
                                     {"VGPR", File::Vgpr, 0},
                                     {"AGPR", File::Agpr, 0},
                                     {"TTMP", File::Sgpr, scalar::Temporaries}};
  for (auto [Prefix, In, First] : Numbered) {
    StringRef Rest = Name;
    unsigned Number;
    if (Rest.consume_front(Prefix) && !Rest.consumeInteger(10, Number))
      return Halves(
          In, 2 * (First + Number) + (Rest == "_HI16"),
          Rest == "_LO16" || Rest == "_HI16" ? 1 : 2 * Name.count(Prefix));
  }
  static constexpr Row Pairs[] = {
      {"VCC", File::Vcc, scalar::Vcc},
      {"SRC_VCCZ", File::Vcc, scalar::Vcc},
      {"EXEC", File::Exec, 0},
      {"SRC_EXECZ", File::Exec, 0},
      {"FLAT_SCR", File::Sgpr, scalar::FlatScratch},
      {"XNACK_MASK", File::Sgpr, scalar::XnackMask}};
  for (auto [Prefix, In, First] : Pairs)
    if (Name.consume_front(Prefix))
      return Halves(In, 2 * (First + Name.starts_with("_HI")),
                    Name.starts_with("_LO") || Name.starts_with("_HI") ? 2 : 4);
  if (Name.starts_with("M0"))
    return Halves(File::M0, 0, 2);
  return std::nullopt;
}

const Operand *Decoded::registerAt(unsigned Index) const {
  const auto *Found = find_if(
      Registers, [&](const Operand &O) { return O.Index == int(Index); });
  return Found == Registers.end() ? nullptr : Found;
}

std::optional<int64_t> Decoded::immediateAt(unsigned Index) const {
  if (Index >= Machine.size())
    return std::nullopt;
  const MCOperand &Op = Machine.getOperand(Index);
  int64_t Value;
  if (Op.isExpr() && Op.getExpr()->evaluateAsAbsolute(Value))
    return Value;
  return Op.isImm() ? std::optional(Op.getImm()) : std::nullopt;
}

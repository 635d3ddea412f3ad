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

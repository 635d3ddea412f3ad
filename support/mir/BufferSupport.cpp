//===- BufferSupport.cpp - What a chip's buffer units can do --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/BufferSupport.h"
#include "support/host/Target.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;

std::optional<Action> BufferCall::action() const {
  const bool IsD16 = ElementBits == 16;
  if (HasStatus) {
    if (Op.On == Unit::VectorBufferUnit && Op.Does == Action::Load)
      return Action::LoadTFE;
    if (Op.Does == Action::LoadFormat && !IsD16)
      return Action::LoadFormatTFE;
    return std::nullopt;
  }
  switch (Op.Does) {
  case Action::LoadFormat:
    return IsD16 ? Action::LoadFormatD16 : Op.Does;
  case Action::StoreFormat:
    return IsD16 ? Action::StoreFormatD16 : Op.Does;
  case Action::LoadTyped:
    return IsD16 ? Action::LoadTypedD16 : Op.Does;
  case Action::StoreTyped:
    return IsD16 ? Action::StoreTypedD16 : Op.Does;
  case Action::AtomicFAdd:
    return !IsD16     ? Op.Does
           : IsBFloat ? Action::AtomicPkAddBF16
                      : Action::AtomicPkAddF16;
  case Action::AtomicSwap:
  case Action::Load:
  case Action::Store:
  case Action::LoadToLDS:
    return Op.Does;
  default:
    return ElementBits == Bits ? std::optional(Op.Does) : std::nullopt;
  }
}

/// The bits of `aux` that mean something. Bit 31 says volatile.
static uint32_t validAux(const AccessOp &Op, const ChipInfo &Chip) {
  const ActionInfo &Info = actionInfo(Op.Does);
  uint32_t Valid = Chip.SwizzleBit;
  Valid |= Info.Writes ? Chip.StorePolicy : Chip.LoadPolicy;
  if (Op.On == Unit::VectorBufferUnit)
    Valid |= 1u << 31;
  return Valid;
}

std::string BufferCall::whyUnsupported(const Processor &CPU) const {
  if (const uint32_t Invalid = Aux & ~validAux(Op, CPU.info()))
    return formatv("invalid cache policy bits {0:x}", Invalid);
  if (Offset < 0 ||
      Offset > CPU.info().Ranges[unsigned(Field::BufferOffset)].Max)
    return formatv("the offset {0} does not fit the instruction", Offset);
  if (!Bits)
    return "the value must be a scalar or a vector of fixed size";

  const std::optional<Action> Does = action();
  if ((Does == Action::Load || Does == Action::Store) && !Op.IsOrdered) {
    if (Bits > 8 * MaxBufferBytes)
      return formatv("the value is larger than {0} bytes", MaxBufferBytes);
    return "";
  }

  auto Exists = [&](Variant Kind) {
    return Does && findInstruction(CPU, Form::BufferOffEn, *Does, Bits, Kind);
  };
  if (!Exists(Variant::Plain) && !Exists(Variant::Returning))
    return "the chip has no such instruction";
  if (IsResultUsed && actionInfo(*Does).Writes && !Exists(Variant::Returning))
    return "the chip's instruction returns no value";
  return "";
}

std::string wavesel::unsupportedMessage(StringRef Intrinsic, StringRef Type,
                                        const MCSubtargetInfo &STI,
                                        StringRef Reason) {
  return formatv("{0} of type {1} is not supported on {2}: {3}", Intrinsic,
                 Type, processorName(STI), Reason);
}

//===- Transfers.cpp - Pseudos that transpose, or copy to LDS -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Transfers.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

std::optional<MemoryOpcode> wavesel::describeTransfer(StringRef Name) {
  if (StringRef Rest = Name; Rest.consume_front("CLUSTER_")) {
    const std::string Global = ("GLOBAL_" + Rest).str();
    const std::optional<MemoryOpcode> Op = MemoryOpcode::parse(Global);
    return Op ? Op : describeTransfer(Global);
  }
  // A prefetch forms its address as the load of a byte does.
  if (Name == "S_PREFETCH_DATA")
    return MemoryOpcode::parse("S_LOAD_U8_IMM");
  if (auto [Family, Size] = Name.split("_PREFETCH"); !Size.empty())
    return MemoryOpcode::parse((Family + "_LOAD" + Size).str());
  if (auto [Verb, Size] = Name.split("_MONITOR"); !Size.empty())
    return MemoryOpcode::parse((Verb + Size).str());
  // Without these words, the name is that of the plain access.
  for (StringRef Words : {"_ASYNC_TO_LDS", "_ASYNC_FROM_LDS"})
    if (auto [Verb, Size] = Name.split(Words); !Size.empty()) {
      std::optional<MemoryOpcode> Op = MemoryOpcode::parse((Verb + Size).str());
      if (Op)
        Op->ToLDS = Op->IsAsync = true;
      return Op;
    }

  // DS_READ_B64_TR_B16, DS_LOAD_TR16_B128 or GLOBAL_LOAD_TR_B128_w32_SADDR.
  auto [Verb, Rest] = Name.split("_TR");
  unsigned Element = 0, Bits = 0;
  const bool HasElement = !Rest.consumeInteger(10, Element);
  if (!Rest.consume_front("_B") || Rest.consumeInteger(10, Bits))
    return std::nullopt;
  std::string Plain = Verb.str();
  if (Verb.starts_with("DS_READ")) {
    Element = Bits;
  } else {
    Element = HasElement ? Element : Bits / 8;
    Bits /= Rest.consume_front("_w64") ? 2 : 1;
    Rest.consume_front("_w32");
    Plain = (Verb == "DS_LOAD" ? "DS_READ" : Plain) + "_B" + utostr(Bits) +
            Rest.str();
  }
  std::optional<MemoryOpcode> Op = MemoryOpcode::parse(Plain);
  if (Op)
    Op->TransposedBits = Element;
  return Op;
}

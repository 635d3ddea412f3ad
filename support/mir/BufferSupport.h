//===- BufferSupport.h - What a chip's buffer units can do ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_BUFFERSUPPORT_H
#define WAVESEL_SUPPORT_MIR_BUFFERSUPPORT_H

#include "td/Tables.h"
#include <string>

namespace wavesel {

/// The largest value of one buffer intrinsic, whose pieces are told apart by a
/// 12-bit immediate.
constexpr unsigned MaxBufferBytes = 4096;

/// A call of a buffer intrinsic, in IR or in machine IR.
struct BufferCall {
  const AccessOp &Op;
  /// The size of the loaded or stored value, and of one of its elements.
  unsigned Bits = 0, ElementBits = 0;
  bool IsBFloat = false, HasStatus = false, IsResultUsed = false;
  uint32_t Aux = 0;
  /// The immediate of a load to LDS.
  int64_t Offset = 0;

  /// The intrinsic's action, refined by the value's type.
  std::optional<Action> action() const;
  /// Why \p CPU cannot make this access, or an empty string.
  std::string whyUnsupported(const Processor &CPU) const;
};

/// The diagnostic for a call that \p Reason rules out.
std::string unsupportedMessage(llvm::StringRef Intrinsic, llvm::StringRef Type,
                               const llvm::MCSubtargetInfo &STI,
                               llvm::StringRef Reason);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_BUFFERSUPPORT_H

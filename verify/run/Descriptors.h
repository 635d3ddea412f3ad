//===- Descriptors.h - The descriptors that a driver makes ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_DESCRIPTORS_H
#define WAVESEL_VERIFY_RUN_DESCRIPTORS_H

#include "verify/semantics/Hardware.h"
#include <array>

namespace wavesel::run {

using BufferDescriptor = std::array<uint32_t, 4>;

/// That of scratch: unbounded, with the lanes' dwords interleaved.
BufferDescriptor scratchDescriptor(const Hardware &HW);

/// That of \p Bytes at \p Address, which is raw if \p Stride is 0. Its format
/// is as many floats as a record holds, from one to four.
BufferDescriptor bufferDescriptor(const Hardware &HW, uint64_t Address,
                                  uint32_t Bytes, unsigned Stride);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_DESCRIPTORS_H

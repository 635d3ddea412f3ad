//===- Shaders.h - What PAL and Mesa know of a shader -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_SHADERS_H
#define WAVESEL_VERIFY_RUN_SHADERS_H

#include "verify/run/CodeObject.h"

namespace wavesel::run {

/// Adds the shaders that \p Metadata describes to \p Object, which must have
/// its functions already. \p WaveSize is as in LoadOptions.
llvm::Error readShaders(llvm::StringRef Metadata, unsigned WaveSize,
                        CodeObject &Object);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_SHADERS_H

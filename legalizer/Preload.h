//===- Preload.h - Kernel arguments in SGPRs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_PRELOAD_H
#define WAVESEL_LEGALIZER_PRELOAD_H

#include "support/host/Target.h"

namespace wavesel {

/// Asks the hardware to put a kernel's leading inreg arguments in SGPRs, and
/// reads them there. LLVM's translator has just made loads of them.
void preloadArguments(const GCNTarget &T);

/// A kernel on gfx1100 pads its SGPR inputs to 16, which machine IR does not
/// keep. This counts the padding again, as preloads that the chip ignores.
void restoreUserSgprPadding(llvm::MachineFunction &MF);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_PRELOAD_H

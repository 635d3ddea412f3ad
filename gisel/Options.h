//===- Options.h - The plugin's flags ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_OPTIONS_H
#define WAVESEL_GISEL_OPTIONS_H

#include "td/Tables.h"

namespace wavesel {

/// What -wavesel-assume names, or else the chip's defaults.
EnumSet<Assumption> assumptionsFor(const Processor &P);

/// Whether -wavesel-disable-rule names \p R.
bool isDisabled(const Rule &R);

/// The argument of -wavesel-stats, or an empty string.
llvm::StringRef statisticsFile();

/// Whether -wavesel-required forbids compiling without our passes.
bool isRequired();

} // namespace wavesel

#endif // WAVESEL_GISEL_OPTIONS_H

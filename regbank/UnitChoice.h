//===- UnitChoice.h - Scalar or vector --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_UNITCHOICE_H
#define WAVESEL_REGBANK_UNITCHOICE_H

#include "support/mir/Uniformity.h"

namespace wavesel {

/// Chooses the unit that serves each access, and cuts the access to that unit's
/// sizes. A load by pointer that stays scalar gets its result in SGPRs.
void chooseUnits(const GCNTarget &T, Uniformity &Uniform);

} // namespace wavesel

#endif // WAVESEL_REGBANK_UNITCHOICE_H

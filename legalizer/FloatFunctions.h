//===- FloatFunctions.h - Shorter expansions of float functions -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_FLOATFUNCTIONS_H
#define WAVESEL_LEGALIZER_FLOATFUNCTIONS_H

#include "support/host/Target.h"

namespace wavesel {

/// Expands each square root of a float that may not be approximate.
void expandRoots(const GCNTarget &T);

/// Expands the powers of 2, e and 10 where LLVM would test their range.
void expandExponentials(const GCNTarget &T);

/// Expands each rounding to the nearest integer that breaks ties away from
/// zero.
void expandRoundings(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_FLOATFUNCTIONS_H

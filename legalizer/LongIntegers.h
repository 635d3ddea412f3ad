//===- LongIntegers.h - Integers of 128 bits in halves ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_LONGINTEGERS_H
#define WAVESEL_LEGALIZER_LONGINTEGERS_H

#include "support/host/Target.h"

namespace wavesel {

/// Takes the operations on 128 bits apart that LLVM would make long.
void splitLongIntegers(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_LONGINTEGERS_H

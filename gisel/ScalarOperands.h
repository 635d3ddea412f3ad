//===- ScalarOperands.h - Constants in SGPRs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_SCALAROPERANDS_H
#define WAVESEL_GISEL_SCALAROPERANDS_H

#include "support/host/Target.h"

namespace wavesel {

/// Where a selected instruction has more scalar operands than the constant bus
/// carries, leaves in VGPRs those whose copies serve most instructions.
void shareScalarCopies(const GCNTarget &T);

/// Makes selected vector instructions read constants from SGPRs, where the
/// constant bus has room. LLVM would give each constant a VGPR.
void readConstantsFromSgprs(const GCNTarget &T);

/// Lets the selected instructions of a block share the VGPR of each constant
/// that still needs one.
void shareVectorConstants(const GCNTarget &T);

/// Makes each copy of an SGPR read exec, if it leaves a divergent loop as part
/// of a wider value. Later passes would read the SGPR after the loop instead,
/// where it is that of the wave's last trip and not of the lane's.
void pinScalarCopies(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_SCALAROPERANDS_H

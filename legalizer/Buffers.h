//===- Buffers.h - Legalizing buffer intrinsics -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_BUFFERS_H
#define WAVESEL_LEGALIZER_BUFFERS_H

#include "support/engine/Matcher.h"

namespace llvm {
class LegalizerHelper;
} // namespace llvm

namespace wavesel {

/// Rewrites the intrinsic \p A to generic accesses of register types, or
/// reports why the chip cannot make it.
void legalizeBufferAccess(const Access &A, const GCNTarget &T, Matcher &Rules,
                          llvm::LegalizerHelper &Helper);

/// llvm.amdgcn.make.buffer.rsrc.
void legalizeMakeResource(llvm::MachineInstr &MI, const GCNTarget &T,
                          llvm::MachineIRBuilder &B);

/// G_PTRMASK of a resource.
void legalizeResourceMask(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// llvm.amdgcn.s.buffer.prefetch.data.
void legalizeBufferPrefetch(llvm::MachineInstr &MI, const GCNTarget &T,
                            llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_BUFFERS_H

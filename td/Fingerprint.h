//===- Fingerprint.h - How an LLVM numbers things ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_FINGERPRINT_H
#define WAVESEL_TD_FINGERPRINT_H

#include "llvm/ADT/StableHashing.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Intrinsics.h"

namespace wavesel {

/// A hash that differs between two builds of LLVM if the tables made from one
/// would mean something else in the other.
inline uint64_t hostFingerprint(const llvm::TargetSubtargetInfo &STI,
                                llvm::ArrayRef<uint16_t> Opcodes) {
  using namespace llvm;
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  SmallVector<stable_hash, 0> Parts = {
      TII.getNumOpcodes(), TRI.getNumRegs(), TRI.getNumRegClasses(),
      TRI.getNumSubRegIndices(),
      Intrinsic::lookupIntrinsicID("llvm.amdgcn.workitem.id.x")};
  for (unsigned Opcode : Opcodes)
    if (Opcode < TII.getNumOpcodes())
      Parts.push_back(xxh3_64bits(TII.getName(Opcode)));
  return stable_hash_combine(Parts);
}

} // namespace wavesel

#endif // WAVESEL_TD_FINGERPRINT_H

//===- Host.h - What the prover asks of libLLVM -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_HOST_H
#define WAVESEL_VERIFY_PROVE_HOST_H

#include "td/Tables.h"
#include "verify/isa/Opcode.h"
#include "verify/semantics/Hardware.h"
#include "llvm/MC/MCInstrDesc.h"
#include <vector>

namespace wavesel::prove {

/// One processor with its modes set and an OS, as td/ and as the semantics see
/// it.
struct Setting {
  Processor Proc;
  Hardware HW;
  llvm::Triple::OSType OS;
};

/// Every combination of modes on the processor \p Name, or on all processors if
/// it is empty. Of processors that nothing tells apart, one is kept.
llvm::Expected<std::vector<Setting>> allSettings(llvm::StringRef Name);

inline llvm::StringRef opcodeName(unsigned Number) {
  return Opcode::get(Number).Name;
}
inline const llvm::MCInstrDesc &describe(unsigned Number) {
  return *Opcode::get(Number).Desc;
}

/// As MIR spells it: "amdgpu-rel32-lo".
llvm::StringRef operandFlagName(unsigned Flag);

/// What an explicit operand of a machine instruction accepts.
struct OperandSlot {
  /// Zero for an immediate.
  unsigned Bits = 0;
  /// No VGPR fits, so the hardware reads it once for the wave.
  bool IsScalar = false;
};

OperandSlot operandSlot(unsigned Opcode, unsigned Index);

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_HOST_H

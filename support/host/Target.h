//===- Target.h - The binding to LLVM's AMDGPU target -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_HOST_TARGET_H
#define WAVESEL_SUPPORT_HOST_TARGET_H

#include "support/host/Settings.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace wavesel {

/// The processor that one function is compiled for, and its registers.
class GCNTarget {
public:
  GCNTarget(llvm::MachineFunction &MF, const Settings &Asked);

  /// Whether our passes have anything to do in \p MF. An unknown chip, or
  /// another LLVM than the one we were built with, is an error.
  static bool covers(llvm::MachineFunction &MF);

  bool has(Workaround W) const { return Asked.has(W); }

  /// False at -O0 and under `optnone`.
  bool isOptimized() const;

  const Settings &Asked;
  llvm::MachineFunction &MF;
  llvm::MachineRegisterInfo &MRI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::RegisterBankInfo &RBI;
  const Processor CPU;
  const EnumSet<Assumption> Assumed;
  const bool HasRemarks;
  const llvm::RegisterBank &Sgpr, &Vgpr, &Vcc;

  /// Null before \p Reg has a bank or a class.
  const llvm::RegisterBank *bankOf(llvm::Register Reg) const {
    return RBI.getRegBank(Reg, MRI, TRI);
  }
  bool isSgpr(llvm::Register Reg) const { return bankOf(Reg) == &Sgpr; }
  /// In VGPRs or accumulator registers.
  bool isVector(llvm::Register Reg) const;

  llvm::Register createRegister(llvm::LLT Ty,
                                const llvm::RegisterBank &Bank) const;

  /// The register that \p Reg is a copy of, in its own bank or in SGPRs.
  llvm::Register skipCopies(llvm::Register Reg) const;

  /// The first in wave32 and the second in wave64.
  unsigned byWaveSize(unsigned Wave32, unsigned Wave64) const {
    return CPU.has(Feature::Wave32) ? Wave32 : Wave64;
  }
  llvm::Register exec() const { return byWaveSize(GCN::EXEC_LO, GCN::EXEC); }
  const llvm::TargetRegisterClass *laneMaskClass() const;

  /// The opcode called \p Name, or zero.
  unsigned findOpcode(llvm::StringRef Name) const;

  /// Reports an error at \p MI. Compilation goes on, to find further errors.
  void diagnose(const llvm::MachineInstr &MI, const llvm::Twine &Message) const;
};

/// Fails on an unknown chip, which LLVM would take for gfx6.
llvm::Error checkProcessor(const llvm::MCSubtargetInfo &STI,
                           llvm::StringRef Chip);

inline bool isKind(const llvm::MachineInstr &MI, uint64_t Kinds) {
  return MI.getDesc().TSFlags & Kinds;
}

inline bool writesExec(const llvm::MachineInstr &MI, unsigned Wave32,
                       unsigned Wave64, const GCNTarget &T) {
  return MI.getOpcode() == T.byWaveSize(Wave32, Wave64) &&
         MI.getOperand(0).getReg() == T.exec();
}

/// The processor's name, for messages.
llvm::StringRef processorName(const llvm::MCSubtargetInfo &STI);

/// Whether private memory is reached by scratch instructions, not by a buffer.
bool hasFlatScratch(const Processor &CPU);

/// Whether \p CPU rounds a float to a bfloat in one instruction of ours.
inline bool convertsBFloats(const Processor &CPU) {
  return CPU.has(Feature::BFloatConversions) && !CPU.has(Feature::True16);
}

/// Whether the sources of a dual instruction must differ in parity, and not
/// only in bank.
inline bool hasDualInterlockHazard(const Processor &CPU) {
  return CPU.has(Feature::Gfx11Insts) && !CPU.has(Feature::Gfx12Insts);
}

/// Whether a write to SGPRs needs a wait once they have been read as a mask.
inline bool guardsMasks(const Processor &CPU) {
  return CPU.has(Feature::Gfx11Insts) && !CPU.has(Feature::Gfx12Insts) &&
         !CPU.has(Feature::Wave32);
}

/// G_INTRINSIC_FPTRUNC_ROUND gives a bfloat under this mode, which no IR can
/// ask for.
constexpr unsigned BFloatRounding = unsigned(llvm::RoundingMode::Dynamic);

/// The intrinsic that \p MI calls, or zero.
unsigned intrinsicOf(const llvm::MachineInstr &MI);

/// Whether we select accesses in this address space.
bool isOwnedAddressSpace(unsigned AddressSpace);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_HOST_TARGET_H

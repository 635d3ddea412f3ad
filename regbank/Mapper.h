//===- Mapper.h - Gives an instruction its banks ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_MAPPER_H
#define WAVESEL_REGBANK_MAPPER_H

#include "regbank/Rows.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace wavesel {

/// Applies the rows of td/InstructionBanks.td. The sources of an instruction
/// must have their banks before it is mapped.
class BankMapper {
public:
  explicit BankMapper(const GCNTarget &T) : T(T), B(T.MF) {}

  /// May erase \p MI. Reports an opcode that has no row, and returns false.
  bool map(llvm::MachineInstr &MI);
  /// Erases \p MI, and maps what \p Build puts before it.
  bool replace(llvm::MachineInstr &MI,
               llvm::function_ref<void(llvm::MachineIRBuilder &)> Build);
  /// SGPRs with the first lane of \p Reg, read before \p At.
  llvm::Register readFirstLane(llvm::Register Reg, llvm::MachineBasicBlock &MBB,
                               llvm::MachineBasicBlock::iterator At,
                               const llvm::DebugLoc &Where);

  /// The instructions that have VGPRs where SGPRs are needed, in order.
  llvm::SmallVector<llvm::MachineInstr *> NeedLoops;

private:
  const llvm::RegisterBank &commonBank(const RegisterOperands &Operands) const;
  const llvm::RegisterBank &bankFor(Placement Place, llvm::Register Reg) const;
  void placeSource(llvm::MachineOperand &MO, const llvm::RegisterBank &Bank);
  void placeResult(llvm::MachineOperand &MO, const llvm::RegisterBank &Bank);
  void placeInScc(llvm::MachineOperand &MO);
  void mapCopy(llvm::MachineInstr &MI);

  const GCNTarget &T;
  llvm::MachineIRBuilder B;
};

} // namespace wavesel

#endif // WAVESEL_REGBANK_MAPPER_H

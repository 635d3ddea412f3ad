//===- Rows.h - The row that an instruction takes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_ROWS_H
#define WAVESEL_REGBANK_ROWS_H

#include "support/host/Target.h"

namespace wavesel {

using RegisterOperands = llvm::SmallVector<llvm::MachineOperand *, 6>;

/// The operands that the rows of td/InstructionBanks.td speak of.
RegisterOperands registerOperands(llvm::MachineInstr &MI);

/// The row for \p MI with the banks that its operands have. An operand without
/// a bank counts as a scalar. Null if the opcode has no rows.
const BankRow *findRow(llvm::MachineInstr &MI, const GCNTarget &T);

/// Whether \p MI stays in SGPRs if its sources are there.
bool hasScalarForm(llvm::MachineInstr &MI, const GCNTarget &T);

/// The sources of \p MI whose place is InSgpr.
RegisterOperands scalarOperands(llvm::MachineInstr &MI, const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_REGBANK_ROWS_H

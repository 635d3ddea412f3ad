//===- Symbols.cpp - The symbols that code names --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Symbols.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::isLocalSymbol(const GlobalValue &Symbol,
                            const TargetMachine &TM) {
  return TM.shouldAssumeDSOLocal(&Symbol);
}

StringRef wavesel::relocationName(const MachineInstr &MI) {
  const MachineOperand &MO = MI.getOperand(2);
  if (!MO.isMetadata() || !MO.getMetadata()->getNumOperands())
    return "";
  const auto *Name =
      dyn_cast_if_present<MDString>(MO.getMetadata()->getOperand(0));
  return Name ? Name->getString() : "";
}

const GlobalValue *wavesel::symbolOf(const MachineInstr &MI) {
  if (MI.getOpcode() == TargetOpcode::G_GLOBAL_VALUE)
    return MI.getOperand(1).getGlobal();
  const StringRef Name = relocationName(MI);
  if (Name.empty() || Name.contains('\0'))
    return nullptr;
  auto &M = const_cast<Module &>(*MI.getMF()->getFunction().getParent());
  if (const GlobalValue *Existing = M.getNamedValue(Name))
    return dyn_cast<GlobalVariable>(Existing);
  return M.getOrInsertGlobal(Name, Type::getInt32Ty(M.getContext()));
}

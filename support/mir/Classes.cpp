//===- Classes.cpp - Register classes -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Classes.h"

using namespace llvm;
using namespace wavesel;

const TargetRegisterClass *wavesel::constrainByBank(const MachineOperand &MO,
                                                    const GCNTarget &T) {
  const TargetRegisterClass *Class =
      T.TRI.getConstrainedRegClassForOperand(MO, T.MRI);
  return Class ? RegisterBankInfo::constrainGenericRegister(MO.getReg(), *Class,
                                                            T.MRI)
               : nullptr;
}

unsigned wavesel::subRegisterAt(unsigned Offset, unsigned Size,
                                const GCNTarget &T) {
  // All processors have the same indices.
  static const auto Indices = [&TRI = T.TRI] {
    DenseMap<std::pair<unsigned, unsigned>, unsigned> Indices;
    for (const unsigned Index : seq(1u, TRI.getNumSubRegIndices()))
      Indices.try_emplace(
          {TRI.getSubRegIdxOffset(Index), TRI.getSubRegIdxSize(Index)}, Index);
    return Indices;
  }();
  return Indices.lookup({Offset, Size});
}

Register wavesel::originOf(Register Reg, const MachineRegisterInfo &MRI) {
  for (const MachineInstr *Def = MRI.getVRegDef(Reg);
       Def->isFullCopy() && Def->getNumOperands() == 2 &&
       Def->getOperand(1).getReg().isVirtual();
       Def = MRI.getVRegDef(Reg))
    Reg = Def->getOperand(1).getReg();
  return Reg;
}

//===- InlineAssembly.cpp - Assembly that has no instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/InlineAssembly.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

static bool isBlank(StringRef Text) {
  return all_of(split(Text, '\n'), [](StringRef Line) {
    Line = Line.trim();
    return Line.empty() || (Line[0] == ';' && all_of(Line, isPrint));
  });
}

std::optional<SmallVector<TiedOperands, 1>>
wavesel::copiesOfAssembly(const MachineInstr &MI) {
  if (MI.getOpcode() != TargetOpcode::INLINEASM || MI.mayLoadOrStore() ||
      !isBlank(MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName()))
    return std::nullopt;
  SmallVector<TiedOperands, 1> Copies;
  for (const MachineOperand &Def : MI.all_defs()) {
    if (!Def.isTied() || !Def.getReg().isVirtual())
      return std::nullopt;
    Copies.push_back(
        {&Def, &MI.getOperand(MI.findTiedOperandIdx(Def.getOperandNo()))});
  }
  return Copies;
}

//===- Commands.cpp - Accesses that must stay as they are -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What these do to memory depends on other waves, or on a whole descriptor. So
// the machine must give the same commands on equal operands, in the same order,
// and no other access may cross one.
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/check/SourceReader.h"
#include "verify/isa/Intrinsics.h"
#include "verify/isa/Transfers.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {
enum class Command { Counter, Tensor, Load, None };
} // namespace

/// \p Name is an opcode's, without the form of its address.
static Command commandOf(StringRef Name) {
  if (Name == "DS_APPEND" || Name == "DS_CONSUME")
    return Command::Counter;
  if (Name.starts_with("TENSOR_"))
    return Command::Tensor;
  return Name.starts_with("CLUSTER_LOAD") || Name.contains("_LOAD_MONITOR_")
             ? Command::Load
             : Command::None;
}

/// Where \p A reaches, with which policy, and whether it is legal.
static Term summaryOf(const Footprint &A) {
  return concat(concat(A.Undefined, A.Policy & A.Policy.like(A.PolicyMask)),
                A.Pieces[0].Address);
}

bool SourceReader::readCommand(const GIntrinsic &MI) {
  if (!MI.hasSideEffects())
    return false;
  const std::string Name = stemOf(MI.getIntrinsicID()).substr(strlen("V_"));
  const Command Kind = commandOf(Name);
  if (Kind == Command::None)
    return false;
  Output Out = {&MI, Name, {}};
  SmallVector<int64_t, 2> Fields;
  for (const MachineOperand &Use : drop_begin(MI.explicit_uses()))
    if (Use.isReg())
      Out.Values.push_back(valueOf(Use.getReg()));
    else
      Fields.push_back(Use.getImm());
  for (const SourceValue &Value : Out.Values) {
    Known &= !Value.poison();
    Effects.push_back(Value.bits());
  }

  unsigned Addresses = 0;
  if (Kind == Command::Load) {
    const MemoryOpcode Op = *describeTransfer(Name);
    // The offset of a copy counts in both addresses.
    const Term Offset = Term::constant(64, Op.ToLDS ? Fields[0] : 0);
    MemoryOperands Operands;
    Operands.VAddr = Out.Values[0].bits() + Offset;
    Operands.Offset = Offset.like(0);
    Operands.CPol = Term::constant(32, Fields.back());
    Out.Values[Addresses++] = {{summaryOf(machineAccess(R, Op, Operands))}};
    if (Op.ToLDS)
      Out.Values[Addresses++] = {{Out.Values[1].bits() + Offset.trunc(32)}};
  } else {
    Out.Action += itostr(Kind == Command::Tensor
                             ? Fields.back()
                             : MRI.getType(MI.getReg(2)).getAddressSpace() ==
                                   AMDGPUAS::REGION_ADDRESS);
  }
  // The wave reads every other operand once.
  for (const SourceValue &Value : drop_begin(Out.Values, Addresses))
    Out.MustBeUniform.push_back(Value.bits());
  Out.Premise = Known;
  if (MI.getNumExplicitDefs()) {
    Out.Result = Table.opaque(SymbolKind::Unknown,
                              operationName(MI) + Table.uniqueSuffix(),
                              widthOf(MI.getReg(0)), {}, Block->MBB,
                              /*Divergent=*/true);
    define(MI.getReg(0), Out.Result);
  }
  addBarrier();
  Block->Outputs.push_back(std::move(Out));
  return true;
}

bool MachineReader::executeCommand(const MachineInstr &MI) {
  if (!MI.mayLoadOrStore())
    return false;
  const MachineOp I(MI);
  StringRef Name = I->Name;
  Name.consume_back("_SADDR");
  const Command Kind = commandOf(Name);
  if (Kind == Command::None)
    return false;
  const Term M0 =
      Physical.contains("M0") ? wordOf(Physical["M0"]) : garbage(32);
  std::string Action = Name.str();
  SmallVector<Term, 4> Values;
  const int64_t Last = MI.getOperand(MI.getNumExplicitOperands() - 1).getImm();
  if (Kind == Command::Counter) {
    Action += itostr(Last != 0);
    Values = {M0 + M0.like(MI.getOperand(1).getImm())};
  } else if (Kind == Command::Tensor) {
    for (const MachineOperand &Use : MI.explicit_uses())
      if (Use.isReg())
        Values.push_back(word(Use));
    // A short descriptor makes it another command.
    Action += MI.getOperand(Values.size()).getImm() ? "short" : itostr(Last);
  } else {
    MemoryOperands Operands = addressOperands(MI);
    Operands.Offset = Term::constant(64, I[Role::Offset]);
    Values = {summaryOf(machineAccess(Source.Env.R, I->Memory, Operands))};
    if (I->Memory.ToLDS)
      Values.push_back(word(MI, Role::VDst) + Operands.Offset.trunc(32));
    if (Name.starts_with("CLUSTER_"))
      Values.push_back(M0);
  }
  passBarrier(MI);
  const Output *Out = matchOutput(MI, Action, Values, "an operand differs");
  if (MI.getNumExplicitDefs())
    write(MI.getOperand(0),
          {Out ? Out->Result : garbage(widthOf(MI.getOperand(0)))});
  return true;
}

//===- Shaders.cpp - A shader's inputs, exports and kills -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/check/SourceReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct ShaderInput {
  Intrinsic::ID ID;
  StringLiteral Stem;
  /// A digit for each source of the instruction: the argument that it takes.
  StringLiteral Order;
  /// Whether the last of those goes to M0.
  bool ReadsM0;
};
} // namespace

/// Each is a function that both programs share.
static constexpr ShaderInput Inputs[] = {
    {Intrinsic::amdgcn_interp_p1, "V_INTERP_P1_F32", "0213", true},
    {Intrinsic::amdgcn_interp_p2, "V_INTERP_P2_F32", "01324", true},
    {Intrinsic::amdgcn_interp_mov, "V_INTERP_MOV_F32", "0213", true},
    {Intrinsic::amdgcn_lds_param_load, "LDS_PARAM_LOAD", "102", true},
    {Intrinsic::amdgcn_lds_param_load, "DS_PARAM_LOAD", "102", true},
    {Intrinsic::amdgcn_interp_inreg_p10, "V_INTERP_P10_F32", "012", false},
    {Intrinsic::amdgcn_interp_inreg_p2, "V_INTERP_P2_F32", "012", false},
    {Intrinsic::amdgcn_wqm, "WQM", "0", false},
    {Intrinsic::amdgcn_softwqm, "SOFT_WQM", "0", false}};

static std::string functionOf(Intrinsic::ID ID) {
  return (Intrinsic::getBaseName(ID) + "#").str();
}

bool SourceReader::readShaderInput(const GIntrinsic &MI) {
  const ShaderInput *Row =
      find_if(Inputs, [&](const ShaderInput &In) { return MI.is(In.ID); });
  if (Row == std::end(Inputs) || widthOf(MI.getReg(0)) != 32)
    return false;
  SmallVector<Term, 5> Operands;
  Term Poison = Term::boolean(false);
  for (const unsigned Index : map_range(Row->Order, hexDigitValue)) {
    const Element Argument = scalar(MI.getOperand(2 + Index));
    Operands.push_back(Argument.Bits.zextOrTrunc(32));
    Poison |= Argument.Poison;
  }
  define(MI.getReg(0), {{Table.shared(functionOf(Row->ID), 32, Operands,
                                      Known & !Poison, Block->MBB,
                                      /*Divergent=*/true),
                         Poison}});
  return true;
}

bool MachineReader::executeShaderInput(const MachineInstr &MI) {
  const MachineOp I(MI);
  // The forms that work on registers list M0, and do not read it.
  const bool ReadsM0 = !I->Name.contains("_inreg") &&
                       any_of(MI.getDesc().implicit_uses(), [&](MCPhysReg Reg) {
                         return StringRef(TRI.getName(Reg)) == "M0";
                       });
  const ShaderInput *Row = find_if(Inputs, [&](const ShaderInput &In) {
    return In.Stem == I->Stem && In.ReadsM0 == ReadsM0;
  });
  if (Row == std::end(Inputs) || widthOf(MI.getOperand(0)) != 32 ||
      I[Role::Clamp] || I[Role::OMod])
    return false;

  SmallVector<Term, 5> Operands;
  unsigned Modifiers = 0;
  for (auto [R, Operand] : drop_begin(zip(I->Roles, MI.explicit_operands()))) {
    if (is_contained({Role::Src0Mods, Role::Src1Mods, Role::Src2Mods}, R)) {
      Modifiers = Operand.getImm();
      continue;
    }
    if (Modifiers > modifier::Negate)
      return false;
    Operands.push_back(std::exchange(Modifiers, 0)
                           ? floats::negate(word(Operand))
                           : word(Operand));
  }
  // The rest say how long to wait.
  Operands.truncate(Row->Order.size() - ReadsM0);
  if (ReadsM0)
    Operands.push_back(Physical.contains("M0") ? wordOf(Physical["M0"])
                                               : garbage(32));
  write(MI.getOperand(0),
        {shared(functionOf(Row->ID), 32, Operands, /*IsUniform=*/false)});
  return true;
}

static std::string exportAction(int64_t Target, int64_t Enabled, bool IsPacked,
                                bool IsDone, bool IsValid, bool HasRow) {
  return formatv("export {0} {1} {2} {3} {4} {5}", Target, Enabled, IsPacked,
                 IsDone, IsValid, HasRow);
}

bool SourceReader::readShaderOutput(const GIntrinsic &MI) {
  using namespace Intrinsic;
  const bool IsPacked = MI.is(amdgcn_exp_compr), HasRow = MI.is(amdgcn_exp_row);
  Output Out = {&MI, "", {}, Known};
  if (MI.is(amdgcn_kill) || MI.is(amdgcn_wqm_demote)) {
    Out.Action = MI.is(amdgcn_kill) ? "kill" : "demote";
    Out.Values.push_back(valueOf(MI.getReg(1)));
    // A store that passed it would be made by other lanes.
    addBarrier();
    ++Block->Kills;
  } else if (MI.is(amdgcn_exp) || IsPacked || HasRow) {
    const unsigned Count = IsPacked ? 2 : 4;
    const int64_t Enabled = MI.getOperand(2).getImm();
    const MachineOperand &Last = MI.getOperand(4 + Count);
    Out.Action = exportAction(MI.getOperand(1).getImm(), Enabled, IsPacked,
                              MI.getOperand(3 + Count).getImm(),
                              !HasRow && Last.getImm(), HasRow);
    for (const unsigned Index : seq(Count))
      if (isExported(Index, Enabled, IsPacked))
        Out.Values.push_back(valueOf(MI.getReg(3 + Index)));
    if (HasRow)
      Out.Values.push_back(valueOf(Last.getReg()));
  } else {
    return false;
  }
  for (const SourceValue &Value : Out.Values)
    Effects.push_back(Value.bits());
  Block->Outputs.push_back(std::move(Out));
  return true;
}

/// The masks from before a kill keep the bits of the lanes that it takes.
void MachineReader::passKill() {
  const bool HasBallots = !Table.usesOf(acrossLanes("a ballot")).empty();
  for (MachineValue &Value : make_second_range(Values))
    if (Value.ZeroOutside == Block->MBB) {
      if (HasBallots)
        Value.Word = wordOf(Value);
      Value.ZeroOutside = nullptr;
      Value.IsExec = false;
    }
  ++Kills;
}

bool MachineReader::executeShaderOutput(const MachineInstr &MI) {
  const StringRef Name = rowOf(MI).Name;
  auto Immediate = [&](unsigned Index) {
    return MI.getOperand(Index).getImm();
  };
  const bool Exports = Name == "EXP" || Name.starts_with("EXP_");
  std::string Action = Name == "SI_DEMOTE_I1" ? "demote" : "kill";
  SmallVector<Term, 5> Values;
  if (Exports) {
    const bool IsPacked = Immediate(6), HasRow = Name.contains("_ROW");
    Action = exportAction(Immediate(0), Immediate(7), IsPacked,
                          Name.contains("_DONE"), Immediate(5), HasRow);
    for (const unsigned Index : seq(IsPacked ? 2u : 4u))
      if (isExported(Index, Immediate(7), IsPacked))
        Values.push_back(word(MI.getOperand(1 + Index)));
    if (HasRow)
      Values.push_back(Physical.contains("M0") ? wordOf(Physical["M0"])
                                               : garbage(32));
  } else if (Name.starts_with("SI_KILL_I1") || Name == "SI_DEMOTE_I1") {
    // The immediate is the value that kills. A set bit does so in any lane.
    const MachineOperand &Mask = MI.getOperand(0);
    Term Bit = bit(Mask);
    if (Immediate(1) && Mask.isReg() &&
        read(Mask, Current).ZeroOutside != Block->MBB)
      Bit |= unknown("the bits of inactive lanes in a mask", 1);
    Values.push_back(Bit ^ Term::boolean(Immediate(1)));
  } else if (Name.starts_with("SI_KILL_F32")) {
    // Up to SETTRUE, condition codes are numbered as float predicates are.
    Values.push_back(floats::compare(Mode, Immediate(2) & ISD::SETTRUE,
                                     word(MI.getOperand(0)),
                                     word(MI.getOperand(1))));
  } else {
    return false;
  }
  if (!Exports) {
    passBarrier(MI);
    passKill();
    Physical.erase("SCC");
    Physical.erase("VCC");
  }

  matchOutput(MI, Action, Values,
              Exports ? "the exported value differs"
                      : "other lanes are killed");
  return true;
}

const Output *MachineReader::matchOutput(const MachineInstr &MI,
                                         StringRef Action,
                                         ArrayRef<Term> Values,
                                         StringRef Reason) {
  if (Outputs++ >= Block->Outputs.size())
    return nullptr;
  const Output &Out = Block->Outputs[Outputs - 1];
  if (Out.Action != Action || Waterfall != Phase::Outside) {
    report(Out.MI, MI,
           Judgement::unsupported("it is another export, kill or command"));
    return nullptr;
  }
  for (auto [Expected, Actual] : zip_equal(Out.Values, Values)) {
    unsigned Low = 0;
    for (const Element &E : Expected) {
      Obligations.push_back({Out.MI, &MI, nullptr, Reason.str(), E.Bits,
                             Actual.extract(Low, E.Bits.width()),
                             Out.Premise & !E.Poison});
      Low += E.Bits.width();
    }
  }
  return &Out;
}

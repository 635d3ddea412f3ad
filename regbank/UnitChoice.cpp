//===- UnitChoice.cpp - Scalar or vector ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/UnitChoice.h"
#include "support/engine/AccessBuilder.h"
#include "support/engine/Remarks.h"
#include "support/engine/RuleBuilder.h"
#include "support/engine/Statistics.h"
#include "support/mir/BufferSupport.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace wavesel;

namespace {
class UnitChooser {
public:
  UnitChooser(const GCNTarget &T, Uniformity &Uniform)
      : T(T), Uniform(Uniform), Rules(T, &Uniform), B(T.MF) {}

  void visit(const Access &A);

private:
  void choosePointerUnit(const Access &A);
  void chooseBufferUnit(const Access &A);
  SmallVector<MachineInstr *, 4> cut(const Access &A, AccessBuilder &R,
                                     const Pieces &Plan);

  const GCNTarget &T;
  Uniformity &Uniform;
  Matcher Rules;
  MachineIRBuilder B;
  std::optional<AccessRemarks> Remarks;
};
} // namespace

/// Replaces \p A with the pieces of \p R, unless it already is the only one.
SmallVector<MachineInstr *, 4>
UnitChooser::cut(const Access &A, AccessBuilder &R, const Pieces &Plan) {
  for (const Piece &P : Plan)
    countRule(T, P.By->Name);
  const bool IsWhole = Plan.size() == 1 && 8 * Plan.front().Bytes == A.bits() &&
                       T.MRI.getType(A.value()).getSizeInBits() >= 32;
  SmallVector<MachineInstr *, 4> Built = {&A.instr()};
  if (!Plan.empty() && !(IsWhole && R.On == A.op().On)) {
    Built = R.build(B, Plan);
    A.instr().eraseFromParent();
  }
  for (auto [P, Part] : zip(Plan, Built))
    Remarks->applied("Sized", *Part, P.By->Name);
  Remarks->refused(*Built.front());
  return Built;
}

void UnitChooser::choosePointerUnit(const Access &A) {
  Pieces Plan;
  const Register Result = A.reg(OperandName::dst);
  if (Result && !Uniform.isDivergent(Result) && !T.isVector(Result))
    Plan = Rules.split(Unit::ScalarPointerUnit);
  const bool IsScalar = !Plan.empty();
  if (!IsScalar)
    Plan = Rules.split(Unit::VectorPointerUnit);

  AccessBuilder R(A);
  for (MachineInstr *Part : cut(A, R, Plan))
    if (Result && !T.bankOf(Part->getOperand(0).getReg()))
      T.MRI.setRegBank(Part->getOperand(0).getReg(),
                       IsScalar ? T.Sgpr : T.Vgpr);
}

void UnitChooser::chooseBufferUnit(const Access &A) {
  AccessBuilder R(A);
  const Register Resource = A.reg(OperandName::rsrc);
  const Register Offset = A.reg(OperandName::voffset);
  const Pieces ScalarPlan = Rules.split(Unit::ScalarBufferUnit);
  std::optional<Match> Move;
  if (ScalarPlan.empty() || Uniform.isDivergent(Resource) ||
      Uniform.isDivergent(Offset))
    Move = Rules.find(Stage::Move,
                      {View::ScalarBuffer,
                       {{Resource, {}}, {Offset, {}}, RuleValue::constant(0)}});

  if (!Move && ScalarPlan.empty()) {
    T.diagnose(
        A.instr(),
        unsupportedMessage(
            "llvm.amdgcn.s.buffer.load", "i" + utostr(A.bits()),
            T.MF.getSubtarget(),
            "no scalar load has this size and cache policy, and a vector "
            "load needs the assumption plain-descriptor"));
    return discard(A.instr(), B);
  }
  if (!Move) {
    cut(A, R, ScalarPlan);
    return;
  }

  countRule(T, Move->Of->Name);
  Remarks->applied("Moved", A.instr(), Move->Of->Name, Move->Assumed);
  const ViewState Moved =
      RuleBuilder(T, Rules, B, /*AssignBanks=*/false).view(*Move);
  const Register Zero = B.buildConstant(LLT::scalar(32), 0).getReg(0);
  constexpr OperandName Names[] = {OperandName::rsrc, OperandName::vindex,
                                   OperandName::voffset, OperandName::soffset};
  for (auto [Name, Value] : zip(Names, Moved.Operands))
    R.reg(Name) = Value.Reg ? Value.Reg : Zero;
  R.On = Unit::VectorBufferUnit;
  R.imm(OperandName::idxen) = Moved.Operands[1].Reg ? -1 : 0;
  R.imm(OperandName::offset) = *Moved.Operands.back().Constant;
  R.imm(OperandName::aux) &= ~int64_t(T.CPU.info().SwizzleBit);
  cut(A, R, Rules.split(Unit::VectorBufferUnit));
}

void UnitChooser::visit(const Access &A) {
  if (!A.isPlain())
    return;
  B.setInstrAndDebugLoc(A.instr());
  Rules.focus(A.instr(), A.traits(T));
  Rules.recordRefusals(Remarks.emplace(A.instr(), T).refusals());
  if (A.isByPointer())
    return choosePointerUnit(A);
  if (A.op().On == Unit::ScalarBufferUnit)
    return chooseBufferUnit(A);
  AccessBuilder R(A);
  cut(A, R, Rules.split(Unit::VectorBufferUnit));
}

void wavesel::chooseUnits(const GCNTarget &T, Uniformity &Uniform) {
  UnitChooser Chooser(T, Uniform);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (const std::optional<Access> A = Access::of(MI))
        Chooser.visit(*A);
}

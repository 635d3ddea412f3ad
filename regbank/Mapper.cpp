//===- Mapper.cpp - Gives an instruction its banks ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Mapper.h"
#include "regbank/Lowerings.h"
#include "regbank/SelectorFaults.h"
#include "support/host/Assert.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

const RegisterBank &
BankMapper::commonBank(const RegisterOperands &Operands) const {
  const RegisterBank *Common = nullptr;
  for (const MachineOperand *MO : Operands)
    if (const RegisterBank *Bank = T.bankOf(MO->getReg()); Bank && MO->isUse())
      Common = !Common || Common == Bank ? Bank : &T.Vgpr;
  return Common ? *Common : T.Sgpr;
}

const RegisterBank &BankMapper::bankFor(Placement Place, Register Reg) const {
  if (Place == Placement::InAgpr)
    return T.RBI.getRegBank(GCN::AGPRRegBankID);
  if (Place != Placement::InVgpr)
    return T.Sgpr;
  return T.MRI.getType(Reg) == S1 ? T.Vcc : T.Vgpr;
}

Register BankMapper::readFirstLane(Register Reg, MachineBasicBlock &MBB,
                                   MachineBasicBlock::iterator At,
                                   const DebugLoc &Where) {
  MachineInstrSpan Span(At, &MBB);
  MachineIRBuilder Local(MBB, At);
  Local.setDebugLoc(Where);
  Dwords Parts = toDwords(Local, Reg);
  for (Register &Part : Parts)
    Part = Local.buildIntrinsic(Intrinsic::amdgcn_readfirstlane, {S32})
               .addUse(Part)
               .getReg(0);
  const Register Result = fromDwords(Local, T.MRI.getType(Reg), Parts);
  for (MachineInstr *New :
       to_vector(make_pointer_range(make_range(Span.begin(), At))))
    map(*New);
  return Result;
}

void BankMapper::placeSource(MachineOperand &MO, const RegisterBank &Bank) {
  const Register Reg = MO.getReg();
  const RegisterBank *Has = T.bankOf(Reg);
  MachineInstr &MI = *MO.getParent();
  if (!Has) {
    T.MRI.setRegBank(Reg, Bank);
  } else if (&Bank == &T.Sgpr && T.isVector(Reg)) {
    MO.setReg(readFirstLane(Reg, *MI.getParent(), MI, MI.getDebugLoc()));
  } else if (Has != &Bank) {
    WAVESEL_ASSERT(Has != &T.Vcc && "a lane mask is read by a select");
    B.setInstrAndDebugLoc(MI);
    MO.setReg(
        B.buildCopy(T.createRegister(T.MRI.getType(Reg), Bank), Reg).getReg(0));
  }
}

void BankMapper::placeResult(MachineOperand &MO, const RegisterBank &Bank) {
  const Register Reg = MO.getReg();
  const RegisterBank *Has = T.bankOf(Reg);
  if (!Has) {
    T.MRI.setRegBank(Reg, Bank);
  } else if (Has != &Bank) {
    // An instruction that is selected already has given the value a class.
    MachineInstr &MI = *MO.getParent();
    MO.setReg(T.createRegister(T.MRI.getType(Reg), Bank));
    B.setInsertPt(*MI.getParent(), std::next(MI.getIterator()));
    B.setDebugLoc(MI.getDebugLoc());
    mapCopy(*B.buildCopy(Reg, MO.getReg()));
  }
}

void BankMapper::placeInScc(MachineOperand &MO) {
  MachineInstr &MI = *MO.getParent();
  const Register Boolean = MO.getReg();
  MO.setReg(T.createRegister(S32, T.Sgpr));
  if (!T.bankOf(Boolean))
    T.MRI.setRegBank(Boolean, T.Sgpr);
  WAVESEL_ASSERT(T.isSgpr(Boolean));
  B.setInstrAndDebugLoc(MI);
  if (MO.isUse()) {
    B.buildZExt(MO.getReg(), Boolean);
    return;
  }
  B.setInsertPt(*MI.getParent(), std::next(MI.getIterator()));
  B.buildTrunc(Boolean, MO.getReg());
}

void BankMapper::mapCopy(MachineInstr &MI) {
  const auto [Result, Source] = MI.getFirst2Regs();
  if (Source.isVirtual() && !T.bankOf(Source))
    T.MRI.setRegBank(Source, T.Sgpr);
  // A boolean that is passed in SGPRs is a lane mask.
  if (!T.bankOf(Result))
    T.MRI.setRegBank(Result, Source.isPhysical() && T.MRI.getType(Result) == S1
                                 ? T.Vcc
                                 : *T.bankOf(Source));
  else if (T.isSgpr(Result) && T.MRI.getType(Source).isValid() &&
           T.isVector(Source))
    placeSource(MI.getOperand(1), T.Sgpr);
}

bool BankMapper::replace(MachineInstr &MI,
                         function_ref<void(MachineIRBuilder &)> Build) {
  MachineInstrSpan Span(MI.getIterator(), MI.getParent());
  B.setInstrAndDebugLoc(MI);
  Build(B);
  const auto New = to_vector(
      make_pointer_range(make_range(Span.begin(), Span.getInitial())));
  MI.eraseFromParent();
  // A new constant is made in the bank that its first user needs.
  SmallVector<Register, 4> Constants;
  for (MachineInstr *Part : New)
    if ((isa<GImplicitDef>(Part) ||
         Part->getOpcode() == TargetOpcode::G_CONSTANT) &&
        T.MRI.getType(Part->getOperand(0).getReg()) != S1)
      Constants.push_back(Part->getOperand(0).getReg());
    else if (!map(*Part))
      return false;
  for (Register Constant : Constants)
    if (!T.bankOf(Constant))
      T.MRI.setRegBank(Constant, T.Sgpr);
  return true;
}

bool BankMapper::map(MachineInstr &MI) {
  if (const Rebuilder Rebuild = findSelectorFault(MI, T))
    return replace(MI, [&](MachineIRBuilder &B) { Rebuild(MI, B); });
  if (MI.isCopy()) {
    mapCopy(MI);
    return true;
  }
  const RegisterOperands Operands = registerOperands(MI);
  if (!MI.isPreISelOpcode() || Operands.empty())
    return true;
  const BankRow *Row = findRow(MI, T);
  if (!Row) {
    MachineOptimizationRemarkEmitter Remarks(T.MF, nullptr);
    reportGISelFailure(T.MF, Remarks, "wavesel", "unable to map instruction",
                       MI);
    return false;
  }

  const RegisterBank &Common = commonBank(Operands);
  bool NeedsLoop = false;
  for (auto [Index, MO] : enumerate(Operands)) {
    const Placement Place = Row->placeOf(Index, Operands.size());
    if (Place == Placement::Anywhere ||
        (MO->isDef() && Row->By != BankLowering::Keep))
      continue;
    const RegisterBank &Bank =
        Place == Placement::InCommon ? Common : bankFor(Place, MO->getReg());
    if (Place == Placement::InScc)
      placeInScc(*MO);
    else if (MO->isDef())
      placeResult(*MO, Bank);
    else if (Place == Placement::InSgpr && T.isVector(MO->getReg()))
      NeedsLoop = true;
    else
      placeSource(*MO, Bank);
  }
  if (NeedsLoop)
    NeedLoops.push_back(&MI);
  return Row->By == BankLowering::Keep ||
         replace(MI, [&](MachineIRBuilder &B) { lower(Row->By, MI, T, B); });
}

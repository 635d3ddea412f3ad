//===- RuleBuilder.cpp - Building a rule's result -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/engine/RuleBuilder.h"
#include "support/host/Assert.h"
#include "support/mir/Classes.h"
#include "support/mir/Floats.h"
#include "support/mir/Symbols.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

SmallVector<RuleValue, 5> RuleBuilder::operands(Match &M) {
  Built.clear();
  SmallVector<RuleValue, 5> Values;
  for (const Node &Child : M.Shape->Emit->children())
    Values.push_back(build(Child, M));
  return Values;
}

ViewState RuleBuilder::view(Match &M) {
  return {static_cast<View>(M.Shape->Emit->Value), operands(M)};
}

void RuleBuilder::define(Register Result, Match &M) {
  using Flag = MachineInstr::MIFlag;
  Built.clear();
  FloatFlags = T.MRI.getVRegDef(Result)->getFlags() &
               (Flag::FmNoNans | Flag::FmNoInfs | Flag::FmNsz | Flag::FmArcp |
                Flag::FmContract | Flag::FmAfn | Flag::FmReassoc);
  const Register Value = build(*M.Shape->Emit, M, Result).Reg;
  WAVESEL_ASSERT(!AssignBanks || !T.isSgpr(Result) || T.isSgpr(Value));
  if (Value != Result)
    Generic.push_back(
        B.buildCopy(Result, convert(Value, T.MRI.getType(Result))));
}

static bool isSame(const Node &A, const Node &B) {
  return std::tie(A.Kind, A.Bits, A.Lanes, A.Var, A.Value) ==
             std::tie(B.Kind, B.Bits, B.Lanes, B.Var, B.Value) &&
         equal(A.children(), B.children(), isSame);
}

/// Builds \p N, into \p Result if that is given and of the right kind.
RuleValue RuleBuilder::build(const Node &N, Match &M, Register Result) {
  switch (N.Kind) {
  case NodeKind::None:
    return {};
  case NodeKind::Reference:
    return M.Vars[N.Var];
  case NodeKind::Generic:
  case NodeKind::Machine: {
    for (const auto &[Earlier, Value] : Built)
      if (isSame(*Earlier, N))
        return {Value, {}};
    const Register Value = N.Kind == NodeKind::Generic
                               ? buildGeneric(N, M, Result)
                               : buildMachine(N, M, Result);
    Built.emplace_back(&N, Value);
    return {Value, {}};
  }
  default:
    return RuleValue::constant(Rules.evaluate(N, M));
  }
}

Register RuleBuilder::create(LLT Ty, const RegisterBank *Bank) {
  return AssignBanks ? T.createRegister(Ty, *Bank)
                     : T.MRI.createGenericVirtualRegister(Ty);
}

/// Casts between two types of one width.
Register RuleBuilder::convert(Register Reg, LLT Ty) {
  const LLT From = T.MRI.getType(Reg);
  WAVESEL_ASSERT(From.getSizeInBits() == Ty.getSizeInBits());
  if (From == Ty)
    return Reg;
  // LLVM's patterns do not see through a pair of casts.
  if (const MachineInstr &Def = *T.MRI.getVRegDef(Reg);
      Def.getOpcode() == TargetOpcode::G_INTTOPTR &&
      T.MRI.getType(Def.getOperand(1).getReg()) == Ty &&
      T.bankOf(Def.getOperand(1).getReg()) == T.bankOf(Reg))
    return Def.getOperand(1).getReg();
  if (!From.isScalar() && !Ty.isScalar())
    Reg = convert(Reg, LLT::scalar(Ty.getSizeInBits()));
  const Register Cast = create(Ty, T.bankOf(Reg));
  Generic.push_back(B.buildCast(Cast, Reg));
  return Cast;
}

Register RuleBuilder::toVgpr(Register Reg) {
  if (!T.isSgpr(Reg))
    return Reg;
  const Register Copy = create(T.MRI.getType(Reg), &T.Vgpr);
  Generic.push_back(B.buildCopy(Copy, Reg));
  return Copy;
}

Register RuleBuilder::buildGeneric(const Node &N, Match &M, Register Result) {
  const unsigned Opcode = N.Value;
  const bool IsConstant =
      Opcode == TargetOpcode::G_CONSTANT || Opcode == TargetOpcode::G_FCONSTANT;
  auto TypeOf = [Lanes = IsConstant ? 1 : N.Lanes](unsigned Bits) {
    return LLT::scalarOrVector(ElementCount::getFixed(Lanes), Bits / Lanes);
  };
  LLT Ty = TypeOf(N.Bits);
  SmallVector<RuleValue, 4> Operands;
  bool IsVector = false;
  for (const Node &Child : N.children()) {
    RuleValue Value = build(Child, M);
    if (Value.Reg && !IsConstant) {
      const LLT From = T.MRI.getType(Value.Reg);
      LLT To = TypeOf(From.getSizeInBits());
      if (Opcode == TargetOpcode::G_PTR_ADD && Operands.empty())
        Ty = To = From.isPointer()
                      ? From
                      : LLT::pointer(AMDGPUAS::GLOBAL_ADDRESS, N.Bits);
      Value.Reg = convert(Value.Reg, To);
      IsVector |= AssignBanks && !T.isSgpr(Value.Reg);
    }
    Operands.push_back(Value);
  }
  if (IsVector)
    for (RuleValue &Value : Operands)
      if (Value.Reg)
        Value.Reg = toVgpr(Value.Reg);

  const RegisterBank *Bank = IsVector ? &T.Vgpr : &T.Sgpr;
  if (!Result || T.MRI.getType(Result) != Ty ||
      (AssignBanks && T.bankOf(Result) != Bank))
    Result = create(Ty, Bank);

  if (IsConstant) {
    const APInt Bits = APInt(64, *Operands.front().Constant).trunc(N.Bits);
    Generic.push_back(
        Opcode == TargetOpcode::G_CONSTANT
            ? B.buildConstant(Result, Bits)
            : B.buildFConstant(Result,
                               APFloat(getFltSemanticForLLT(Ty), Bits)));
    return Result;
  }
  MachineInstrBuilder MIB = B.buildInstrNoInsert(Opcode);
  if (Opcode == TargetOpcode::G_UNMERGE_VALUES)
    MIB.addDef(create(Ty, Bank));
  MIB.addDef(Result);
  // A second result is a carry.
  if (MIB->getDesc().getNumDefs() == 2)
    MIB.addDef(create(LLT::scalar(1), &T.Vcc));
  for (const RuleValue &Value : Operands)
    if (Value.Reg)
      MIB.addUse(Value.Reg);
    else if (Opcode == TargetOpcode::G_INTRINSIC)
      MIB.addIntrinsicID(*Value.Constant);
    else if (Opcode == TargetOpcode::G_ICMP || Opcode == TargetOpcode::G_FCMP)
      MIB.addPredicate(static_cast<CmpInst::Predicate>(*Value.Constant));
    else
      MIB.addImm(*Value.Constant);
  Generic.push_back(B.insertInstr(MIB));
  return Result;
}

static bool isVectorOpcode(const MCInstrDesc &Desc) {
  return Desc.hasImplicitUseOfPhysReg(GCN::EXEC);
}

/// Moves \p Reg back over what the modifiers \p Takes can do, and returns them.
unsigned RuleBuilder::takeIn(Register &Reg, unsigned Takes) {
  if (!(Takes & Node::Picks))
    return stripSigns(Reg, T);
  const unsigned Modifiers = chooseHalves(Reg, Takes & Node::Signs, T);
  if (T.MRI.getType(Reg) == S16)
    Reg = Generic.emplace_back(B.buildAnyExt(create(S32, T.bankOf(Reg)), Reg))
              ->getOperand(0)
              .getReg();
  return Modifiers;
}

/// The operands of the machine instruction \p N, with no more of them in SGPRs
/// than it can read.
SmallVector<MachineOperand, 8> RuleBuilder::sources(const Node &N, Match &M) {
  const bool IsVector = isVectorOpcode(T.TII.get(N.Value));
  SmallVector<MachineOperand, 8> Operands;
  // A lane mask cannot leave the constant bus.
  SmallVector<Register, 2> OnConstantBus;
  for (const Node &Child : N.children())
    if (Child.Kind == NodeKind::Reference && M.Vars[Child.Var].Reg &&
        T.bankOf(M.Vars[Child.Var].Reg) == &T.Vcc)
      OnConstantBus.push_back(M.Vars[Child.Var].Reg);

  unsigned Takes = 0;
  for (const Node &Child : N.children()) {
    if (Child.Kind == NodeKind::Relocation) {
      const Register Symbol = M.Vars[Child.children()[0].Var].Reg;
      Operands.push_back(MachineOperand::CreateGA(
          symbolOf(*T.MRI.getVRegDef(Symbol)),
          Rules.evaluate(Child.children()[1], M), Child.Value));
      continue;
    }
    auto [Reg, Constant, Read] = build(Child, M);
    if (Takes && Reg)
      if (const unsigned Modifiers = takeIn(Reg, Takes);
          Modifiers != Operands.back().getImm()) {
        Operands.back().setImm(Modifiers);
        Read = Register();
      }
    Takes = Child.modifiers();
    if (Constant && !(Reg && Child.Kind == NodeKind::Reference)) {
      Operands.push_back(MachineOperand::CreateImm(*Constant));
      continue;
    }
    if (IsVector && T.isSgpr(Reg) && !is_contained(OnConstantBus, Reg)) {
      // Which dwords go on the bus is settled when all their readers are known.
      const bool HasCopy = Read && T.isVector(Read);
      if ((HasCopy && T.MRI.getType(Reg).getSizeInBits() <= 32) ||
          OnConstantBus.size() == T.CPU.info().ConstantBus)
        Reg = HasCopy ? Read : toVgpr(Reg);
      else
        OnConstantBus.push_back(Reg);
    }
    Operands.push_back(MachineOperand::CreateReg(Reg, /*isDef=*/false));
  }
  return Operands;
}

Register RuleBuilder::buildMachine(const Node &N, Match &M, Register Result) {
  const MCInstrDesc &Desc = T.TII.get(N.Value);
  const RegisterBank &Bank = N.Bits == 1            ? T.Vcc
                             : isVectorOpcode(Desc) ? T.Vgpr
                                                    : T.Sgpr;
  SmallVector<MachineOperand, 8> Operands = sources(N, M);
  if (Desc.hasImplicitUseOfPhysReg(GCN::SCC))
    constrainByBank(
        B.buildCopy(Register(GCN::SCC), Operands.pop_back_val().getReg())
            ->getOperand(1),
        T);

  const bool IsRoot = &N == M.Shape->Emit;
  if (!Result || T.bankOf(Result) != &Bank)
    Result = T.createRegister(LLT::scalar(N.Bits), Bank);
  MachineInstrBuilder MIB = B.buildInstrNoInsert(N.Value);
  if (Desc.getNumDefs())
    MIB.addDef(Result);
  for (unsigned Extra = 1; Extra < Desc.getNumDefs(); ++Extra)
    MIB.addDef(T.MRI.createVirtualRegister(T.laneMaskClass()), RegState::Dead);
  MIB.add(Operands);
  // No pattern matches an operation whose exceptions are observed.
  MIB.setMIFlags((IsRoot ? FloatFlags : 0) |
                 (Desc.mayRaiseFPException() ? MachineInstr::NoFPExcept : 0));
  B.insertInstr(MIB);
  constrainSelectedInstRegOperands(*MIB, T.TII, T.TRI, T.RBI);
  if (!Desc.getNumDefs())
    constrainByBank(B.buildCopy(Result, Register(GCN::SCC))->getOperand(0), T);
  else
    for (MachineOperand &Implicit : MIB->implicit_operands())
      if (Implicit.isDef())
        Implicit.setIsDead();
  return Result;
}

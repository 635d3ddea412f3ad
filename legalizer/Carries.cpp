//===- Carries.cpp - Chains of carries ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// IR has no add that takes a carry. Programs write two adds that may overflow,
// or one sum of 64 bits. These have two results, which a record cannot have.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Carries.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace wavesel;

namespace {
class Chainer {
public:
  explicit Chainer(MachineRegisterInfo &MRI) : MRI(MRI) {}
  void joinOverflows(MachineInstr &Either);
  void narrowSum(MachineInstr &Sum, bool StartsChain);

private:
  Register extendedFrom(Register Value, LLT Ty) const;
  Register carryIn(Register Value);

  MachineRegisterInfo &MRI;
  /// The carry that is the high half of each sum that was narrowed.
  DenseMap<Register, Register> Carries;
};
} // namespace

Register Chainer::extendedFrom(Register Value, LLT Ty) const {
  Register Source;
  return mi_match(Value, MRI, m_GZExt(m_Reg(Source))) &&
                 MRI.getType(Source) == Ty
             ? Source
             : Register();
}

/// The boolean whose extension \p Value is, if any.
Register Chainer::carryIn(Register Value) {
  Register Sum;
  if (!mi_match(Value, MRI, m_GLShr(m_Reg(Sum), m_SpecificICst(32))))
    return extendedFrom(Value, S1);
  if (MachineInstr &Def = *MRI.getVRegDef(Sum); isa<GAdd>(Def))
    narrowSum(Def, /*StartsChain=*/true);
  return Carries.lookup(Sum);
}

/// \p Either joins the overflows of a + b and of that + carry, or those of the
/// two subtractions. They never both overflow.
void Chainer::joinOverflows(MachineInstr &Either) {
  auto OverflowOf = [&](unsigned Index) {
    const Register Flag = Either.getOperand(Index).getReg();
    auto *Def = dyn_cast<GAddSubCarryOut>(MRI.getVRegDef(Flag));
    return Def && Def->isUnsigned() && !isa<GAddSubCarryInOut>(Def) &&
                   MRI.hasOneNonDBGUse(Flag)
               ? Def
               : nullptr;
  };
  GAddSubCarryOut *First = OverflowOf(1), *Second = OverflowOf(2);
  if (!First || !Second || First->getOpcode() != Second->getOpcode())
    return;
  if (First->readsVirtualRegister(Second->getDstReg()))
    std::swap(First, Second);
  const Register Partial = First->getDstReg();
  const LLT Ty = MRI.getType(Partial);
  const bool Commutes = First->isAdd() && Second->getRHSReg() == Partial;
  if ((Ty != S32 && Ty != S64) || !MRI.hasOneNonDBGUse(Partial) ||
      (!Commutes && Second->getLHSReg() != Partial))
    return;
  SmallVector<Register, 3> Terms = {First->getLHSReg(), First->getRHSReg(),
                                    Commutes ? Second->getLHSReg()
                                             : Second->getRHSReg()};
  const auto *In =
      std::find_if(Terms.begin() + First->isSub(), Terms.end(),
                   [&](Register Term) { return extendedFrom(Term, S1); });
  if (In == Terms.end())
    return;
  const Register Carry = extendedFrom(*In, S1);
  Terms.erase(In);
  MachineIRBuilder(*Second).buildInstr(
      First->isAdd() ? G_UADDE : G_USUBE,
      {Second->getDstReg(), Either.getOperand(0).getReg()},
      {Terms[0], Terms[1], Carry});
  for (const Register Gone :
       {Partial, First->getCarryOutReg(), Second->getCarryOutReg()})
    MRI.markUsesInDebugValueAsUndef(Gone);
  Either.eraseFromParent();
  Second->eraseFromParent();
  First->eraseFromParent();
}

/// \p Sum adds two extended dwords and a carry, or without one starts a chain.
void Chainer::narrowSum(MachineInstr &Sum, bool StartsChain) {
  const auto [Result, Left, Right] = Sum.getFirst3Regs();
  if (MRI.getType(Result) != S64)
    return;
  SmallVector<Register, 4> Limbs, Others;
  for (const Register Operand : {Left, Right}) {
    SmallVector<Register, 2> Terms = {Operand, Operand};
    if (!mi_match(Operand, MRI,
                  m_OneNonDBGUse(m_GAdd(m_Reg(Terms[0]), m_Reg(Terms[1])))))
      Terms = {Operand};
    for (const Register Term : Terms)
      if (const Register Limb = extendedFrom(Term, S32))
        Limbs.push_back(Limb);
      else
        Others.push_back(Term);
  }
  if (Limbs.size() != 2 || Others.size() != !StartsChain)
    return;
  const Register In = StartsChain ? Register() : carryIn(Others[0]);
  if (!StartsChain && !In)
    return;
  MachineIRBuilder B(Sum);
  const auto Narrow = In ? B.buildUAdde(S32, S1, Limbs[0], Limbs[1], In)
                         : B.buildUAddo(S32, S1, Limbs[0], Limbs[1]);
  Carries[Result] = Narrow.getReg(1);
  B.buildMergeLikeInstr(
      Result, {Narrow.getReg(0), B.buildZExt(S32, Narrow.getReg(1)).getReg(0)});
  Sum.eraseFromParent();
}

void wavesel::chainCarries(const GCNTarget &T) {
  Chainer Chains(T.MRI);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (isa<GAdd>(MI))
        Chains.narrowSum(MI, /*StartsChain=*/false);
      else if ((MI.getOpcode() == G_OR || MI.getOpcode() == G_XOR) &&
               T.MRI.getType(MI.getOperand(0).getReg()) == S1)
        Chains.joinOverflows(MI);
}

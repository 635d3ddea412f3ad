//===- Retype.cpp - Integers for other types ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Retype.h"
#include "support/mir/Access.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// Whether the instruction of \p MO does the same if \p MO has type \p Whole.
static bool takesAnyType(MachineOperand &MO, LLT Whole, const GCNTarget &T) {
  MachineInstr &MI = *MO.getParent();
  if (MI.getOpcode() == TargetOpcode::G_BITCAST) {
    const LLT Other = T.MRI.getType(MI.getOperand(MO.isDef()).getReg());
    return Other == Whole || Other.getScalarSizeInBits() % 32 == 0;
  }
  const std::optional<Access> A = Access::of(MI);
  return A && A->isPlain() && A->value() == MO.getReg() &&
         !A->find(OperandName::status) &&
         (!A->isByPointer() || A->bits() == Whole.getSizeInBits());
}

/// The mask takes away the bits that the shift \p MI of each byte by \p Amount
/// would bring in from its neighbour.
static Register shiftBytes(const MachineInstr &MI, Register Whole,
                           unsigned Amount, MachineIRBuilder &B) {
  const LLT Ty = B.getMRI()->getType(Whole);
  const APInt Ones = APInt::getAllOnes(8),
              Kept = MI.getOpcode() == TargetOpcode::G_SHL ? Ones.shl(Amount)
                                                           : Ones.lshr(Amount);
  const auto Shifted =
      B.buildInstr(MI.getOpcode(), {Ty}, {Whole, B.buildConstant(Ty, Amount)});
  return B
      .buildAnd(
          Ty, Shifted,
          B.buildConstant(Ty, APInt::getSplat(Ty.getScalarSizeInBits(), Kept)))
      .getReg(0);
}

/// Adds or subtracts the low seven bits of each byte, which carry into no
/// neighbour, and then mends the top bits.
static Register sumBytes(bool Subtracts, Register X, Register Y,
                         MachineIRBuilder &B) {
  const LLT Ty = B.getMRI()->getType(X);
  const APInt Tops = APInt::getSplat(Ty.getScalarSizeInBits(), APInt(8, 0x80));
  const auto High = B.buildConstant(Ty, Tops), Low = B.buildConstant(Ty, ~Tops);
  const auto Left = Subtracts ? B.buildOr(Ty, X, High) : B.buildAnd(Ty, X, Low),
             Right = B.buildAnd(Ty, Y, Low);
  const auto Sum =
      Subtracts ? B.buildSub(Ty, Left, Right) : B.buildAdd(Ty, Left, Right);
  auto Flips = B.buildXor(Ty, X, Y);
  if (Subtracts)
    Flips = B.buildNot(Ty, Flips);
  return B.buildXor(Ty, Sum, B.buildAnd(Ty, Flips, High)).getReg(0);
}

/// Whether the elements of \p MO already lie in dwords. LLVM cuts the loads
/// that it has joined apart again by shuffles.
static bool isPacked(const MachineOperand &MO) {
  const MachineRegisterInfo &MRI = MO.getParent()->getMF()->getRegInfo();
  MachineInstr &Def = *getDefIgnoringCopies(MO.getReg(), MRI);
  if (const auto *Built = dyn_cast<GBuildVector>(&Def)) {
    const MachineOperand &First = *MRI.def_begin(Built->getSourceReg(0));
    const auto *Whole = dyn_cast<GUnmerge>(First.getParent());
    const unsigned Start = First.getOperandNo();
    if (Whole &&
        Start * MRI.getType(First.getReg()).getSizeInBits() % 32 == 0 &&
        equal(Built->uses(),
              ArrayRef(Whole->defs().begin(), Whole->defs().end())
                  .drop_front(Start)
                  .take_front(Built->getNumSources()),
              [](const MachineOperand &Read, const MachineOperand &Part) {
                return Read.getReg() == Part.getReg();
              }))
      return isPacked(*Whole->uses().begin());
  }
  return Def.getOpcode() == TargetOpcode::G_BITCAST || Def.mayLoad() ||
         isConstantOrConstantVector(Def, MRI);
}

/// Whether \p User is content with whole dwords. LLVM joins stores element by
/// element.
static bool takesPacked(const MachineInstr &User) {
  using namespace TargetOpcode;
  if (isa<GExtractVectorElement>(User))
    return all_of(User.getMF()->getRegInfo().use_nodbg_instructions(
                      User.getOperand(0).getReg()),
                  IsaPred<GInsertVectorElement, GBuildVector>);
  return User.mayStore() ||
         is_contained<unsigned>({G_BITCAST, G_ADD, G_SUB, G_AND, G_OR, G_XOR},
                                User.getOpcode());
}

void wavesel::retypeNarrowLogic(const GCNTarget &T) {
  using namespace TargetOpcode;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const bool Shifts =
          is_contained<unsigned>({G_SHL, G_LSHR}, MI.getOpcode());
      const bool Sums = is_contained<unsigned>({G_ADD, G_SUB}, MI.getOpcode());
      if (!Shifts && !Sums &&
          !is_contained<unsigned>({G_AND, G_OR, G_XOR}, MI.getOpcode()))
        continue;
      const auto [Result, Left, Right] = MI.getFirst3Regs();
      const LLT Ty = T.MRI.getType(Result);
      const unsigned Bits = Ty.getSizeInBits();
      if (!Ty.isVector() ||
          !is_contained({8U, 16U}, Ty.getScalarSizeInBits()) ||
          (Bits % 32 && Bits != 16) || !all_of(MI.uses(), isPacked))
        continue;
      const std::optional<APInt> Amount =
          Shifts ? getIConstantSplatVal(Right, T.MRI) : std::nullopt;
      if (Shifts &&
          (Ty.getScalarSizeInBits() != 8 || !Amount || Amount->uge(8)))
        continue;
      if (Sums && (Ty.getScalarSizeInBits() != 8 || Bits == 16 ||
                   !all_of(T.MRI.use_nodbg_instructions(Result), takesPacked)))
        continue;
      MachineIRBuilder B(MI);
      const LLT Whole = Bits == 16 ? LLT::scalar(16) : dwordType(Bits / 32);
      const Register First = B.buildBitcast(Whole, Left).getReg(0);
      const Register Second =
          Amount ? Register() : B.buildBitcast(Whole, Right).getReg(0);
      B.buildBitcast(
          Result, Amount ? shiftBytes(MI, First, Amount->getZExtValue(), B)
                  : Sums
                      ? sumBytes(MI.getOpcode() == G_SUB, First, Second, B)
                      : B.buildInstr(MI.getOpcode(), {Whole}, {First, Second})
                            .getReg(0));
      MI.eraseFromParent();
    }
}

void wavesel::retypeUnmergedHalves(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Pair = dyn_cast<GUnmerge>(&MI);
      if (!Pair || T.MRI.getType(Pair->getSourceReg()) != V2S16)
        continue;
      MachineIRBuilder B(MI);
      buildHalvesByShifts(MI, B);
      MI.eraseFromParent();
    }
}

void wavesel::retypeMovedVectors(const GCNTarget &T) {
  for (unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    const LLT Ty = T.MRI.getType(Reg);
    if (!Ty.isVector() || !is_contained({8U, 16U}, Ty.getScalarSizeInBits()))
      continue;
    const unsigned Bits = Ty.getSizeInBits();
    const LLT Whole = Bits % 32 ? LLT::scalar(Bits) : dwordType(Bits / 32);
    if (!all_of(T.MRI.reg_nodbg_operands(Reg),
                [&](MachineOperand &MO) { return takesAnyType(MO, Whole, T); }))
      continue;
    T.MRI.setType(Reg, Whole);
    for (MachineInstr &MI : T.MRI.reg_nodbg_instructions(Reg))
      if (MI.getOpcode() == TargetOpcode::G_BITCAST &&
          T.MRI.getType(MI.getOperand(0).getReg()) ==
              T.MRI.getType(MI.getOperand(1).getReg()))
        MI.setDesc(T.TII.get(TargetOpcode::COPY));
  }
}

void wavesel::retypeResourceOperations(const GCNTarget &T) {
  using namespace TargetOpcode;
  const LLT Resource = LLT::pointer(AMDGPUAS::BUFFER_RESOURCE, 128),
            Bits = LLT::scalar(128);
  MachineIRBuilder B(T.MF);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!is_contained<unsigned>({G_CONSTANT, G_ICMP, G_SELECT},
                                  MI.getOpcode()))
        continue;
      for (MachineOperand &MO : MI.operands()) {
        const LLT Ty = MO.isReg() ? T.MRI.getType(MO.getReg()) : LLT();
        if (Ty.getScalarType() != Resource)
          continue;
        const Register Integer =
            T.MRI.createGenericVirtualRegister(Ty.changeElementType(Bits));
        B.setInstrAndDebugLoc(MI);
        if (MO.isDef()) {
          B.setInsertPt(MBB, std::next(MI.getIterator()));
          B.buildIntToPtr(MO.getReg(), Integer);
        } else {
          B.buildPtrToInt(Integer, MO.getReg());
        }
        MO.setReg(Integer);
      }
    }
}

void wavesel::retypePointerVectors(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const auto *Access = dyn_cast<GLoadStore>(&MI);
      const LLT Ty = Access ? T.MRI.getType(Access->getReg(0)) : LLT();
      if (!Ty.isPointerVector() || Ty.getScalarSizeInBits() != 64 ||
          isOwnedAddressSpace(Access->getMMO().getAddrSpace()))
        continue;
      const LLT Integers = Ty.changeElementType(S64);
      const Register Pointers = Access->getReg(0),
                     Bits = T.MRI.createGenericVirtualRegister(Integers);
      MachineIRBuilder B(MI);
      if (isa<GStore>(MI)) {
        B.buildPtrToInt(Bits, Pointers);
      } else {
        B.setInsertPt(MBB, std::next(MI.getIterator()));
        B.buildIntToPtr(Pointers, Bits);
      }
      MI.getOperand(0).setReg(Bits);
      MI.setMemRefs(T.MF,
                    T.MF.getMachineMemOperand(&Access->getMMO(), 0, Integers));
    }
}

void wavesel::retypeWideFloats(const GCNTarget &T) {
  using namespace TargetOpcode;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained<unsigned>({G_FCONSTANT, G_FNEG, G_FABS, G_FCOPYSIGN},
                                  MI.getOpcode()))
        continue;
      const Register Result = MI.getOperand(0).getReg();
      const LLT Ty = T.MRI.getType(Result);
      if (Ty.getScalarSizeInBits() <= 64)
        continue;
      MachineIRBuilder B(MI);
      const APInt Sign = APInt::getSignMask(Ty.getScalarSizeInBits());
      auto Masked = [&](unsigned Index, const APInt &Mask) {
        return B.buildAnd(Ty, MI.getOperand(Index), B.buildConstant(Ty, Mask));
      };
      if (MI.getOpcode() == G_FCONSTANT) {
        B.buildConstant(
            Result,
            MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
      } else if (MI.getOpcode() == G_FNEG) {
        B.buildXor(Result, MI.getOperand(1), B.buildConstant(Ty, Sign));
      } else {
        const auto Size = Masked(1, ~Sign);
        if (MI.getOpcode() == G_FABS)
          B.buildCopy(Result, Size);
        else
          B.buildOr(Result, Size, Masked(2, Sign));
      }
      MI.eraseFromParent();
    }
}

void wavesel::splitLongFreezes(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != TargetOpcode::G_FREEZE)
        continue;
      const auto [Result, Ty, Source, SourceTy] = MI.getFirst2RegLLTs();
      if (!lacksRegisterRow(Ty) &&
          !(Ty.isVector() && Ty.getScalarSizeInBits() == 1))
        continue;
      MachineIRBuilder B(MI);
      SmallVector<Register> Frozen;
      for (const MachineOperand &Element :
           B.buildUnmerge(Ty.getElementType(), Source)->defs())
        Frozen.push_back(
            B.buildFreeze(Ty.getElementType(), Element.getReg()).getReg(0));
      B.buildBuildVector(Result, Frozen);
      MI.eraseFromParent();
    }
}

//===- Rows.cpp - The row that an instruction takes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Rows.h"
#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Where the operands are taken to be.
enum class Banks { AsAssigned, AllScalar, AllVector };

class RowFinder {
public:
  RowFinder(MachineInstr &MI, const GCNTarget &T, Banks Taken)
      : MI(MI), T(T), Taken(Taken), Operands(registerOperands(MI)) {}

  const BankRow *find() const;

private:
  LLT type(unsigned Index) const {
    return T.MRI.getType(Operands[Index]->getReg());
  }
  bool isScalar(const MachineOperand *MO) const;
  bool selectsElement() const;
  bool hasAccumulators() const;
  bool cannotPrefetch() const;
  bool holds(BankTest Test) const;
  bool fits(const BankRow &Row) const;

  MachineInstr &MI;
  const GCNTarget &T;
  const Banks Taken;
  const RegisterOperands Operands;
};
} // namespace

RegisterOperands wavesel::registerOperands(MachineInstr &MI) {
  RegisterOperands Operands;
  for (MachineOperand &MO : MI.explicit_operands())
    if (MO.isReg() && MO.getReg().isVirtual())
      Operands.push_back(&MO);
  return Operands;
}

static TypeKind kindOf(LLT Ty) {
  if (Ty == LLT::fixed_vector(2, 16))
    return TypeKind::Halves;
  switch (Ty.isValid() ? Ty.getSizeInBits() : 0) {
  case 1:
    return TypeKind::Bool;
  case 16:
    return TypeKind::Half;
  case 32:
    return TypeKind::Dword;
  case 64:
    return TypeKind::Qword;
  default:
    return TypeKind::Other;
  }
}

bool RowFinder::isScalar(const MachineOperand *MO) const {
  if (Taken != Banks::AsAssigned)
    return Taken == Banks::AllScalar;
  const RegisterBank *Bank = T.bankOf(MO->getReg());
  return !Bank || Bank == &T.Sgpr;
}

bool RowFinder::selectsElement() const {
  const LLT Vector = type(1);
  const unsigned Instructions =
      Vector.getNumElements() + divideCeil(Vector.getSizeInBits(), 32);
  return !isScalar(Operands.back()) ||
         Instructions <= (T.CPU.has(Feature::RelativeMoves) ? 15 : 16);
}

bool RowFinder::hasAccumulators() const {
  if (!T.CPU.has(Feature::Gfx90aInsts))
    return true;
  // The attribute gives the least number, and perhaps the greatest.
  unsigned Least = UINT_MAX;
  T.MF.getFunction()
      .getFnAttribute("amdgpu-agpr-alloc")
      .getValueAsString()
      .consumeInteger(0, Least);
  return !T.Asked.MatricesInVgprs && Least >= type(0).getSizeInBits() / 32;
}

bool RowFinder::cannotPrefetch() const {
  const unsigned Space = type(0).getAddressSpace();
  const bool IsShort = Space == AMDGPUAS::CONSTANT_ADDRESS_32BIT;
  if (intrinsicOf(MI))
    return !AMDGPU::isFlatGlobalAddrSpace(Space);
  if (!AMDGPU::isFlatGlobalAddrSpace(Space) && !IsShort)
    return true;
  // The vector unit prefetches neither code nor from a 32-bit address.
  const bool IsData = MI.getOperand(3).getImm();
  return !(T.CPU.has(Feature::ScalarPrefetch) && isScalar(Operands[0])) &&
         !(T.CPU.has(Feature::VectorPrefetch) && IsData && !IsShort);
}

bool RowFinder::holds(BankTest Test) const {
  switch (Test) {
  case BankTest::OnScalars:
    return all_of(Operands, [&](auto *MO) { return isScalar(MO); });
  case BankTest::OnMask:
    return Taken == Banks::AsAssigned && any_of(Operands, [&](auto *MO) {
             return T.bankOf(MO->getReg()) == &T.Vcc;
           });
  case BankTest::IntoVgprs:
    return Taken == Banks::AsAssigned &&
           all_of(MI.defs(), [&](const MachineOperand &MO) {
             return T.bankOf(MO.getReg()) == &T.Vgpr;
           });
  case BankTest::TestsEquality:
    return ICmpInst::isEquality(cast<GICmp>(MI).getCond());
  case BankTest::TakesDword: {
    const auto Width =
        getIConstantVRegValWithLookThrough(Operands.back()->getReg(), T.MRI);
    return Width && Width->Value == 32;
  }
  case BankTest::SelectsElement:
    return selectsElement();
  case BankTest::HasSampler:
    // Three immediates end every image instruction, and unorm follows a
    // sampler.
    return MI.getNumExplicitOperands() - Operands.back()->getOperandNo() == 5;
  case BankTest::HasAccumulators:
    return hasAccumulators();
  case BankTest::CannotPrefetch:
    return cannotPrefetch();
  }
  llvm_unreachable("the switch is complete");
}

bool RowFinder::fits(const BankRow &Row) const {
  if (!Row.Where.holdsOn(T.CPU))
    return false;
  for (unsigned Index : seq<unsigned>(Row.NumTypes))
    if (!(Row.Types[Index] >> to_underlying(kindOf(type(Index))) & 1))
      return false;
  for (uint64_t Rest = Row.Tests.Bits; Rest; Rest &= Rest - 1)
    if (!holds(static_cast<BankTest>(countr_zero(Rest))))
      return false;
  return true;
}

const BankRow *RowFinder::find() const {
  // The table names only the target's intrinsics. This one is as scalar.
  const unsigned ID = intrinsicOf(MI) == Intrinsic::returnaddress
                          ? Intrinsic::amdgcn_s_getpc
                          : intrinsicOf(MI);
  for (const BankRow &Row : findBankRows(MI.getOpcode(), ID))
    if (fits(Row))
      return &Row;
  return nullptr;
}

const BankRow *wavesel::findRow(MachineInstr &MI, const GCNTarget &T) {
  return RowFinder(MI, T, Banks::AsAssigned).find();
}

bool wavesel::hasScalarForm(MachineInstr &MI, const GCNTarget &T) {
  if (!MI.isPreISelOpcode() || MI.isPHI())
    return MI.isCopy() || MI.getOpcode() == TargetOpcode::G_PHI;
  const BankRow *Row = RowFinder(MI, T, Banks::AllScalar).find();
  return Row && (Row->Tests.contains(BankTest::OnScalars) ||
                 Row->First.Places[0] == Placement::InCommon ||
                 Row->By == BankLowering::Widen);
}

RegisterOperands wavesel::scalarOperands(MachineInstr &MI, const GCNTarget &T) {
  RegisterOperands Found;
  if (MI.isCopy()) {
    if (MI.getOperand(1).getReg().isVirtual() &&
        T.isSgpr(MI.getOperand(0).getReg()))
      Found.push_back(&MI.getOperand(1));
    return Found;
  }
  if (const std::optional<Access> A = Access::of(MI)) {
    for (OperandName Name : A->op().Operands)
      if (Name != OperandName::dst &&
          findPlacement(A->unit(T), Name) == Placement::InSgpr)
        Found.push_back(A->find(Name));
    return Found;
  }
  const BankRow *Row = RowFinder(MI, T, Banks::AllVector).find();
  if (!Row)
    return Found;
  const RegisterOperands Operands = registerOperands(MI);
  for (auto [Index, MO] : enumerate(Operands))
    if (MO->isUse() &&
        Row->placeOf(Index, Operands.size()) == Placement::InSgpr)
      Found.push_back(MO);
  return Found;
}

//===- Pointers.cpp - Legalizing accesses by pointer ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Pointers.h"
#include "support/engine/AccessBuilder.h"
#include "support/engine/Remarks.h"
#include "support/engine/Statistics.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// Whether LLVM has a register class for \p Ty and legal ways to build it.
static bool isRegisterType(LLT Ty) {
  const unsigned Bits = Ty.getSizeInBits(), Width = Ty.getScalarSizeInBits();
  if (Bits % 32 || Width > 64)
    return false;
  return Width % 32 == 0 || (Width == 16 && Bits <= 64);
}

/// Completes a 32-bit pointer with the function's high half.
static void widenPointer(const Access &A, const GCNTarget &T,
                         LegalizerHelper &Helper) {
  MachineOperand &Pointer = *A.find(OperandName::ptr);
  if (T.MRI.getType(Pointer.getReg()).getSizeInBits() == 64)
    return;
  MachineIRBuilder &B = Helper.MIRBuilder;
  const auto High = B.buildConstant(
      S32, int32_t(T.MF.getFunction().getFnAttributeAsParsedInteger(
               "amdgpu-32bit-address-high-bits")));
  const auto Low = B.buildPtrToInt(S32, Pointer);
  const auto Wide = B.buildMergeLikeInstr(
      LLT::pointer(AMDGPUAS::CONSTANT_ADDRESS, 64), {Low, High});
  Helper.Observer.changingInstr(A.instr());
  Pointer.setReg(Wide.getReg(0));
  Helper.Observer.changedInstr(A.instr());
}

void wavesel::legalizePointerAccess(const Access &A, const GCNTarget &T,
                                    Matcher &Rules, LegalizerHelper &Helper) {
  MachineInstr &MI = A.instr();
  AccessTraits Traits = A.traits(T);
  if (Traits.IsFlat && !T.CPU.has(Feature::FlatAddressSpace)) {
    T.diagnose(MI, "flat memory access is not supported on " +
                       processorName(T.MF.getSubtarget()) +
                       ": gfx6 has no flat instructions");
    return discard(MI, Helper.MIRBuilder);
  }
  // LLVM expands most atomics that a chip lacks, but not all.
  auto Exists = [&](Variant Kind) {
    return findInstruction(T.CPU,
                           Traits.IsFlat ? Form::Flat : Form::GlobalVAddr,
                           A.action(), A.bits(), Kind);
  };
  if (Traits.IsStore && !A.isPlain() &&
      (Traits.IsFlat || T.CPU.has(Feature::GlobalInsts)) &&
      !Exists(Variant::Plain) && !Exists(Variant::Returning)) {
    T.diagnose(MI, "this atomic operation is not supported on " +
                       processorName(T.MF.getSubtarget()) +
                       ": the chip has no such " +
                       (Traits.IsFlat ? "flat" : "global") + " instruction");
    return discard(MI, Helper.MIRBuilder);
  }
  widenPointer(A, T, Helper);
  if (!A.isPlain())
    return;

  // Whether a load is uniform is not yet known. One that may be scalar stays as
  // wide as the scalar unit allows, and the bank pass cuts it further.
  Traits.IsUnitFinal = false;
  Rules.focus(MI, Traits);
  Pieces Plan;
  if (Traits.Size > 8 && Traits.Size % 4 == 0)
    Plan = Rules.split(Unit::ScalarPointerUnit);
  const bool MayWiden = !Plan.empty() && Traits.Size < 32;
  AccessRemarks Remarks(MI, T);
  Rules.recordRefusals(Remarks.refusals());
  if (Plan.empty())
    Plan = Rules.split(Unit::VectorPointerUnit);
  Rules.recordRefusals(nullptr);
  if (Plan.empty() || MayWiden)
    Plan = {{nullptr, 0, unsigned(Traits.Size)}};

  const LLT Ty = T.MRI.getType(A.value()),
            MemoryTy = A.memory().getMemoryType();
  const bool HasLegalType =
      Traits.Size < 4
          ? Ty == LLT::scalar(32) && MemoryTy == LLT::scalar(A.bits())
          : isRegisterType(Ty) &&
                Ty.getSizeInBits() == MemoryTy.getSizeInBits();
  if (Plan.front().Bytes == Traits.Size && HasLegalType)
    return;
  const auto Built = AccessBuilder(A).build(Helper.MIRBuilder, Plan);
  // The bank pass names the rule of each piece, but cannot see that it grew.
  if (const Piece &Last = Plan.back(); Last.Offset + Last.Bytes > Traits.Size)
    countRule(T, Last.By->Name);
  Remarks.refused(*Built.front());
  MI.eraseFromParent();
}

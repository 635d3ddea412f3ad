//===- Copies.cpp - Short copies of memory --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Copies.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

constexpr uint64_t MaxCopyBytes = 1024, PieceBytes = 16;

static void expand(MachineInstr &Copy, const GCNTarget &T) {
  const auto [To, From, Length] = Copy.getFirst3Regs();
  const auto Known = getIConstantVRegValWithLookThrough(Length, T.MRI);
  const uint64_t Bytes = Known ? Known->Value.getLimitedValue() : 0;
  if (Bytes < PieceBytes || Bytes > MaxCopyBytes || Bytes % 4 ||
      Copy.getNumMemOperands() != 2 ||
      any_of(Copy.memoperands(), [](const MachineMemOperand *MMO) {
        return MMO->isVolatile() || MMO->getAlign() < 4;
      }))
    return;
  MachineIRBuilder B(Copy);
  auto At = [&](Register Base, uint64_t Offset) {
    Register Place;
    B.materializeObjectPtrOffset(
        Place, Base, LLT::scalar(T.MRI.getType(Base).getSizeInBits()), Offset);
    return Place;
  };
  for (uint64_t Offset = 0; Offset < Bytes; Offset += PieceBytes) {
    const LLT Ty = dwordType(std::min(Bytes - Offset, PieceBytes) / 4);
    auto Part = [&](unsigned Index) {
      return T.MF.getMachineMemOperand(Copy.memoperands()[Index], Offset, Ty);
    };
    const auto Value = B.buildLoad(Ty, At(From, Offset), *Part(1));
    B.buildStore(Value, At(To, Offset), *Part(0));
  }
  Copy.eraseFromParent();
}

void wavesel::expandMemoryCopies(const GCNTarget &T) {
  if (T.MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return;
  auto IsPlain = [&](const MachineOperand &MO) {
    const LLT Ty = T.MRI.getType(MO.getReg());
    return !Ty.isPointer() || Ty.getSizeInBits() <= 64;
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == TargetOpcode::G_MEMCPY &&
          all_of(MI.all_uses(), IsPlain))
        expand(MI, T);
}

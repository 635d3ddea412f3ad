//===- Stack.cpp - The stack pointer --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A private pointer counts the bytes of one lane. So does the stack pointer
// under flat scratch; under buffer instructions it counts those of the wave.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Stack.h"
#include "support/mir/Types.h"

using namespace llvm;
using namespace wavesel;

void wavesel::legalizeStackOperation(MachineInstr &MI, const GCNTarget &T,
                                     MachineIRBuilder &B) {
  // A kernel's is chosen after selection.
  const CallingConv::ID Convention = T.MF.getFunction().getCallingConv();
  const bool IsCalled = isCallableCC(Convention) ||
                        Convention == CallingConv::AMDGPU_CS_Chain ||
                        Convention == CallingConv::AMDGPU_CS_ChainPreserve;
  const Register StackPointer = IsCalled ? GCN::SGPR32 : GCN::SP_REG;
  const bool IsFlat = hasFlatScratch(T.CPU);
  auto Scale = [&](unsigned Shift, Register Value) {
    return IsFlat
               ? Value
               : B.buildInstr(Shift, {S32},
                              {Value, B.buildConstant(S32, T.byWaveSize(5, 6))})
                     .getReg(0);
  };
  auto Read = [&] {
    return Scale(TargetOpcode::G_LSHR,
                 B.buildCopy(S32, StackPointer).getReg(0));
  };
  auto Write = [&](Register Top) {
    B.buildCopy(StackPointer, Scale(TargetOpcode::G_SHL, Top));
  };

  const Register Pointer = MI.getOperand(0).getReg();
  if (MI.getOpcode() == TargetOpcode::G_STACKSAVE) {
    B.buildIntToPtr(Pointer, Read());
  } else if (MI.getOpcode() == TargetOpcode::G_STACKRESTORE) {
    Write(B.buildPtrToInt(S32, Pointer).getReg(0));
  } else {
    Register Start = Read();
    if (const int64_t Alignment = MI.getOperand(2).getImm(); Alignment > 1)
      Start =
          B.buildAnd(
               S32, B.buildAdd(S32, Start, B.buildConstant(S32, Alignment - 1)),
               B.buildConstant(S32, -Alignment))
              .getReg(0);
    // Every lane gets as much as the one that asks for most.
    const auto Size =
        B.buildIntrinsic(Intrinsic::amdgcn_wave_reduce_umax, {S32})
            .add(MI.getOperand(1))
            .addImm(0);
    Write(B.buildAdd(S32, Start, Size).getReg(0));
    B.buildIntToPtr(Pointer, Start);
  }
  MI.eraseFromParent();
}

//===- ShortVectors.cpp - Variable indices into 64 bits -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM would choose the dword by selects and then shift within it. One shift of
// 64 bits does both.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Vectors.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

/// \p Whole with \p Element at bit \p First.
static Register setElement(Register Whole, Register Element, Register First,
                           MachineIRBuilder &B) {
  const LLT Ty = B.getMRI()->getType(Element);
  const unsigned Width = Ty.getSizeInBits();
  const auto Mask = B.buildShl(
      S64, B.buildConstant(S64, maskTrailingOnes<uint64_t>(Width)), First);
  const auto Repeated = B.buildBitcast(
      S32, B.buildSplatBuildVector(LLT::fixed_vector(32 / Width, Ty), Element));
  const auto Differences =
      B.buildXor(S64, B.buildMergeLikeInstr(S64, {Repeated, Repeated}), Whole);
  return B.buildXor(S64, B.buildAnd(S64, Differences, Mask), Whole).getReg(0);
}

void wavesel::shiftToElements(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!isa<GExtractVectorElement, GInsertVectorElement>(MI))
        continue;
      const auto [Result, Vector] = MI.getFirst2Regs();
      const Register Index = MI.getOperand(MI.getNumOperands() - 1).getReg();
      const LLT Ty = T.MRI.getType(Vector);
      const unsigned Width = Ty.getScalarSizeInBits();
      if (Ty.getSizeInBits() != 64 || (Width != 8 && Width != 16) ||
          T.MRI.getType(Index) != S32 ||
          getIConstantVRegValWithLookThrough(Index, T.MRI))
        continue;
      MachineIRBuilder B(MI);
      const Register Whole = B.buildBitcast(S64, Vector).getReg(0),
                     First = B.buildShl(S32, Index,
                                        B.buildConstant(S32, Log2_32(Width)))
                                 .getReg(0);
      if (isa<GExtractVectorElement>(MI))
        B.buildTrunc(Result, B.buildLShr(S64, Whole, First));
      else
        B.buildBitcast(Result,
                       setElement(Whole, MI.getOperand(2).getReg(), First, B));
      MI.eraseFromParent();
    }
}

//===- ShortVectors.cpp - Variable indices into one or two dwords ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM would choose the dword by selects and then shift within it. One shift of
// 64 bits does both. Within one dword, it would take the bytes apart to set
// one.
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
  const LLT Ty = B.getMRI()->getType(Element),
            WholeTy = B.getMRI()->getType(Whole);
  const unsigned Width = Ty.getSizeInBits();
  const auto Mask = B.buildShl(
      WholeTy, B.buildConstant(WholeTy, maskTrailingOnes<uint64_t>(Width)),
      First);
  auto Repeated = B.buildBitcast(
      S32, B.buildSplatBuildVector(LLT::fixed_vector(32 / Width, Ty), Element));
  if (WholeTy == S64)
    Repeated = B.buildMergeLikeInstr(S64, {Repeated, Repeated});
  const auto Differences = B.buildXor(WholeTy, Repeated, Whole);
  return B.buildXor(WholeTy, B.buildAnd(WholeTy, Differences, Mask), Whole)
      .getReg(0);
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
      const LLT WholeTy = LLT::scalar(Ty.getSizeInBits());
      if ((WholeTy != S64 && WholeTy != S32) || (Width != 8 && Width != 16) ||
          T.MRI.getType(Index) != S32 ||
          getIConstantVRegValWithLookThrough(Index, T.MRI))
        continue;
      MachineIRBuilder B(MI);
      const Register Whole = B.buildBitcast(WholeTy, Vector).getReg(0),
                     First = B.buildShl(S32, Index,
                                        B.buildConstant(S32, Log2_32(Width)))
                                 .getReg(0);
      if (isa<GExtractVectorElement>(MI))
        B.buildTrunc(Result, B.buildLShr(WholeTy, Whole, First));
      else
        B.buildBitcast(Result,
                       setElement(Whole, MI.getOperand(2).getReg(), First, B));
      MI.eraseFromParent();
    }
}

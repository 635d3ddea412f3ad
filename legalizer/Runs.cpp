//===- Runs.cpp - Neighbouring elements that are set together -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An array of short vectors becomes one long vector, in which LLVM sets each
// byte or half by itself. Each would take its dword out, and put it back.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Vectors.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace wavesel;

/// The index of \p Insert, as a variable and a constant.
static std::pair<Register, int64_t> placeOf(const GInsertVectorElement &Insert,
                                            GISelValueTracking &Known) {
  const MachineRegisterInfo &MRI = Insert.getMF()->getRegInfo();
  const Register Index = Insert.getIndexReg();
  Register Base;
  APInt Step;
  if (mi_match(Index, MRI, m_GAdd(m_Reg(Base), m_ICst(Step))) ||
      (mi_match(Index, MRI, m_GOr(m_Reg(Base), m_ICst(Step))) &&
       Known.maskedValueIsZero(Base, Step)))
    return {Base, Step.getSExtValue()};
  return {Index, 0};
}

/// \p Last sets the highest element of a dword, and the inserts before it the
/// others.
static void joinRun(GInsertVectorElement &Last, GISelValueTracking &Known) {
  MachineIRBuilder B(Last);
  MachineRegisterInfo &MRI = *B.getMRI();
  const LLT Ty = MRI.getType(Last.getReg(0));
  const unsigned Width = Ty.getScalarSizeInBits(), Bits = Ty.getSizeInBits();
  if ((Width != 8 && Width != 16) || Bits % 32 || Bits == 32 ||
      Bits > MaxRegisterBits || MRI.getType(Last.getIndexReg()) != S32 ||
      getIConstantVRegValWithLookThrough(Last.getIndexReg(), MRI))
    return;
  const unsigned Count = 32 / Width, Shift = Log2_32(Count);
  const auto [Base, End] = placeOf(Last, Known);
  if (End < 0 || (End + 1) % Count ||
      Known.getKnownBits(Base).countMinTrailingZeros() < Shift)
    return;
  SmallVector<GInsertVectorElement *, 4> Run = {&Last};
  while (Run.size() != Count) {
    const Register Before = Run.back()->getVectorReg();
    auto *Earlier = dyn_cast<GInsertVectorElement>(MRI.getVRegDef(Before));
    if (!Earlier || !MRI.hasOneNonDBGUse(Before) ||
        placeOf(*Earlier, Known) != std::pair(Base, End - int64_t(Run.size())))
      return;
    Run.push_back(Earlier);
  }
  const auto Elements = to_vector(map_range(
      reverse(Run), std::mem_fn(&GInsertVectorElement::getElementReg)));
  const auto Dword = B.buildBitcast(
      S32, B.buildBuildVector(LLT::fixed_vector(Count, Width), Elements));
  const LLT Whole = LLT::fixed_vector(Bits / 32, S32);
  const auto Old = B.buildBitcast(Whole, Run.back()->getVectorReg());
  // The dwords of one row then share their base.
  auto Index = B.buildLShr(S32, Base, B.buildConstant(S32, Shift));
  if (const int64_t Step = End >> Shift) {
    // A sum that wraps would be in range before the shift, and not after it.
    if (!Known.signBitIsZero(Base))
      Index = B.buildLShr(S32, Run.back()->getIndexReg(),
                          B.buildConstant(S32, Shift));
    else
      Index = B.buildAdd(S32, Index, B.buildConstant(S32, Step));
  }
  B.buildBitcast(Last.getReg(0),
                 B.buildInsertVectorElement(Whole, Old, Dword, Index));
  for (GInsertVectorElement *Insert : Run) {
    if (Insert != &Last)
      MRI.markUsesInDebugValueAsUndef(Insert->getReg(0));
    Insert->eraseFromParent();
  }
}

void wavesel::joinElementRuns(const GCNTarget &T) {
  GISelValueTracking Known(T.MF);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (auto *Insert = dyn_cast<GInsertVectorElement>(&MI))
        joinRun(*Insert, Known);
}

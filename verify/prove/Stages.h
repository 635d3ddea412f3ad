//===- Stages.h - What each stage must prove --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_STAGES_H
#define WAVESEL_VERIFY_PROVE_STAGES_H

#include "verify/prove/Instance.h"

namespace wavesel::prove {

/// An access, as far as it can matter to an address.
struct AccessShape {
  AccessKind Kind = AccessKind::Load;
  /// Zero for a format access, and where one proof covers every size.
  unsigned Bytes = 0;
};

/// A row of the instruction table, and what its opcode does.
struct MemoryInstruction {
  /// Fails if the opcode has no semantics.
  static std::optional<MemoryInstruction> of(const InstructionInfo &Row);

  const InstructionInfo *Row;
  MemoryOpcode Op;
  /// Of each explicit operand.
  llvm::ArrayRef<Role> Roles;
};

/// Combine and Select: the result refines the matched value.
void requireSameValue(Instance &I);

/// The accesses that \p P, a pattern for a view, can meet.
llvm::SmallVector<AccessShape> shapesOf(const Pattern &P);
/// Fold and Move: the result is a valid view of the same access.
void requireSameView(Instance &I, AccessShape Shape);
/// Address: \p Inst makes the access that the view names.
void requireSameAccess(Instance &I, const MemoryInstruction &Inst);

/// Split: \p R's unit can make the leading bytes one access.
void requirePiece(Instance &I, const Rule &R);
/// A Merge: the window holds the load's bytes, and cannot fault.
void requireWindow(Instance &I, const Rule &R);
/// A Merge in LDS: one instruction makes both accesses.
void requireLocalPair(Instance &I, const Rule &R);
/// What every Split shows of its piece, and Address rules may assume.
Term isAlignedFor(const Hardware &HW, Unit On, const Term &Address,
                  unsigned Bytes);

/// One trip of \p Loop keeps its invariant, for operands that are compared in
/// \p Chunks of one or two dwords.
Obligation waterfallObligation(const WaterfallLoop &Loop, unsigned WaveSize,
                               llvm::ArrayRef<unsigned> Chunks);

/// These describe the first disagreement with the semantics, or are empty.
std::string checkInstruction(const InstructionInfo &Row,
                             llvm::ArrayRef<const Setting *> Settings);
std::string checkImageShape(const ImageShape &Shape);
std::string checkImageForm(const ImageForm &Form, const Hardware &HW);
std::string checkRanges(const ChipInfo &Limits, const Hardware &HW);
std::string checkPolicies(const ChipInfo &Limits, const Hardware &HW);

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_STAGES_H

//===- Duals.h - Two vector instructions in one -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx11, a wave32 issues two simple instructions at once if their VGPRs
// lie in different banks.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_DUALS_H
#define WAVESEL_FINISH_DUALS_H

#include "support/host/Target.h"

namespace wavesel {

/// An instruction that could be half of a dual one, and what it would take of
/// the ports that both halves share.
class DualHalf {
public:
  static std::optional<DualHalf> of(llvm::MachineInstr &MI, const GCNTarget &T);

  /// Neither may depend on the other; that is for the caller to see to.
  bool fits(const DualHalf &Other, const GCNTarget &T) const;
  /// Replaces both by one instruction, where this one stands.
  void join(const DualHalf &Other, const GCNTarget &T) const;

private:
  bool clashes(const DualHalf &Other, const GCNTarget &T) const;
  bool canCommute() const { return MI->isCommutable() && Banks[1] && Banks[2]; }

  llvm::MachineInstr *MI;
  /// The first half is never an integer operation.
  bool CanLead;
  /// The bank of the result and of each source, as a bit. A source that is no
  /// VGPR has none.
  std::array<uint8_t, 4> Banks = {};
  llvm::Register Scalar;
  bool ReadsVcc;
  std::optional<uint32_t> Literal;
};

} // namespace wavesel

#endif // WAVESEL_FINISH_DUALS_H

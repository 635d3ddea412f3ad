//===- Generic.h - Generic integer opcodes ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_GENERIC_H
#define WAVESEL_VERIFY_SEMANTICS_GENERIC_H

#include "verify/semantics/OpenPoints.h"
#include "llvm/IR/InstrTypes.h"
#include <optional>

namespace wavesel {

struct GenericResult {
  Term Value;
  /// Whether this operation makes poison out of operands that are not poison.
  Term Poison;
};

/// Evaluates the scalar TargetOpcode::G_* \p Opcode, with MachineInstr \p
/// Flags, to a result of \p Width bits. An immediate, as of G_SEXT_INREG, is
/// passed as a constant. Fails on an opcode that has no meaning here.
std::optional<GenericResult> evaluateGeneric(unsigned Opcode, uint32_t Flags,
                                             unsigned Width,
                                             llvm::ArrayRef<Term> Operands);

/// G_PTR_ADD, with what inbounds means in \p AddressSpace: no object straddles
/// flat apertures or, where pointers go into descriptors, lies beyond 48 bits.
GenericResult evaluatePointerAdd(const OpenPoints &R, unsigned AddressSpace,
                                 uint32_t Flags, const Term &Base,
                                 const Term &Offset);

/// G_ICMP.
Term evaluateCompare(llvm::CmpInst::Predicate Predicate, const Term &A,
                     const Term &B);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_GENERIC_H

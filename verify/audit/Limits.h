//===- Limits.h - Use beyond a kernel's descriptor --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_LIMITS_H
#define WAVESEL_VERIFY_AUDIT_LIMITS_H

#include "verify/audit/Routine.h"

namespace wavesel::audit {

enum class Resource { Vgprs, Agprs, Sgprs, SpecialSgprs, Lds, Scratch };
inline constexpr unsigned NumResources = 6;

/// The least amount of a resource that some code needs, in registers or bytes,
/// and the instruction that needs it.
struct Demand {
  uint64_t Amount = 0;
  unsigned Inst = Fault::Nowhere;
};
using Demands = std::array<Demand, NumResources>;

Demands demandsOf(const Routine &F);

/// What \p Kernel lacks of \p Needed. \p DynamicLds is what a launch adds.
std::vector<std::pair<Resource, Fault>>
auditLimits(const Symbol &Kernel, const Decoder &On, const Demands &Needed,
            std::optional<uint64_t> DynamicLds);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_LIMITS_H

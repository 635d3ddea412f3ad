//===- Shuffles.h - Which lane a lane reads ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_SHUFFLES_H
#define WAVESEL_VERIFY_SEMANTICS_SHUFFLES_H

#include "verify/semantics/Hardware.h"
#include "llvm/ADT/APInt.h"
#include <optional>

namespace wavesel {

/// Under a DPP control; negative if \p Lane has no source. Fails on a control
/// that is not modelled.
std::optional<int> dppSource(unsigned Control, int Lane);

/// Under a pattern of ds_swizzle_b32. Fails likewise.
std::optional<unsigned> swizzleSource(unsigned Pattern, unsigned Lane);

/// Under the 16 \p Selectors of v_permlane16_b32, or of v_permlanex16_b32 if it
/// \p Crosses to the other row.
unsigned rowPermuteSource(uint64_t Selectors, unsigned Lane, bool Crosses);

/// What v_mbcnt counts in \p Mask, which is for the low or the high 32 lanes.
unsigned lanesBefore(unsigned Lane, uint32_t Mask, bool IsHigh);

/// The lane that a byte \p Address names in ds_permute_b32 and ds_bpermute_b32.
unsigned crossbarLane(const Hardware &HW, unsigned Lane, uint64_t Address);

/// What \p Lane gets of a load that transposes elements of \p Bits, if the
/// lanes have \p Loaded these rows.
llvm::APInt transposedColumn(const Hardware &HW,
                             llvm::ArrayRef<llvm::APInt> Loaded, unsigned Bits,
                             unsigned Lane);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_SHUFFLES_H

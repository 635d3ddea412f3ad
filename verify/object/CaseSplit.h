//===- CaseSplit.h - Equality on each side of a join ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_CASESPLIT_H
#define WAVESEL_VERIFY_OBJECT_CASESPLIT_H

#include "verify/object/Lanes.h"

namespace wavesel::code {

/// Whether \p A and \p B are equal in every lane, as they are if one computes
/// after a join what the other computes on each way to it.
bool areEqualByCases(Lanes &Values, const Term &A, const Term &B);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_CASESPLIT_H

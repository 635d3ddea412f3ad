//===- LongDivision.h - Integer division by digits --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_LONGDIVISION_H
#define WAVESEL_VERIFY_REWRITE_LONGDIVISION_H

#include "verify/smt/Term.h"
#include "llvm/IR/Module.h"

namespace wavesel {

/// Whether the size of a dividend of 64 bits fits a dword. \p Opcode is one of
/// IR.
Term isShortDividend(unsigned Opcode, const Term &Dividend);

/// The form that may stand for a division or a remainder of 32 or 64 bits in
/// \p M. With \p IsShort, it is only for such a dividend.
Term divideByDigits(unsigned Opcode, const Term &Dividend, const Term &Divisor,
                    bool IsShort, const llvm::Module &M);

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_LONGDIVISION_H

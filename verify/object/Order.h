//===- Order.h - Machine IR in the order of its machine code ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_ORDER_H
#define WAVESEL_VERIFY_OBJECT_ORDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace llvm {
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace wavesel::code {

/// The positions of the instructions of \p MF, in a new order in which those
/// with a rank are sorted within each block. This is a guess: it minds
/// registers, but not memory.
std::vector<unsigned>
orderBy(const llvm::MachineFunction &MF,
        const llvm::DenseMap<const llvm::MachineInstr *, unsigned> &Ranks);

/// The text of machine IR, with the instructions of its Nth function in the Nth
/// order, if that is not empty.
std::string reordered(llvm::StringRef Text,
                      llvm::ArrayRef<std::vector<unsigned>> Orders);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_ORDER_H

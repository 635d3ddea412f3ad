//===- Repairs.h - After LLVM's legalizer -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_REPAIRS_H
#define WAVESEL_LEGALIZER_REPAIRS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace wavesel {

class GCNTarget;

/// Turns each merge of all the parts of a value of another type into a cast.
/// LLVM 22's combiner would turn it into a copy, which is invalid.
void castRemergedValues(llvm::MachineFunction &MF);

/// Gives all parts of a merge one type. LLVM 22's legalizer joins the sources
/// of unmerges whatever theirs are.
void castMixedParts(llvm::MachineFunction &MF);

/// Casts each pointer to an integer before it is taken apart. If only the first
/// part is used, LLVM 22's combiner truncates the source, whatever its type.
void castUnmergedPointers(llvm::MachineFunction &MF);

/// Compares pointers as integers. LLVM 22's combiner makes a
/// truncation of a test on what is known to be 0 or 1, whatever its type.
void castComparedPointers(const GCNTarget &T);

/// In a wide product, a partial sum that is known to be zero has no register.
void supplyMissingAddends(llvm::MachineFunction &MF);

/// Joins halves in pairs before they are merged.
void pairMergedHalves(llvm::MachineFunction &MF);

/// Erases the dead instructions of the function of \p Refused, if only unused
/// copies read it. Returns whether they did.
bool eraseWithDeadCopies(llvm::MachineInstr &Refused,
                         llvm::MachineRegisterInfo &MRI);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_REPAIRS_H

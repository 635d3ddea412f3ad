//===- ImageSelector.h - Selecting an image instruction ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_IMAGESELECTOR_H
#define WAVESEL_GISEL_IMAGESELECTOR_H

#include "support/mir/Images.h"

namespace wavesel {

/// Builds the instruction for \p MI before it, by a form of td/Images.td. Fails
/// if the chip has none.
bool selectImage(llvm::MachineInstr &MI, const ImageAccess &A,
                 const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_IMAGESELECTOR_H

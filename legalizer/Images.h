//===- Images.h - The address of an image instruction -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_IMAGES_H
#define WAVESEL_LEGALIZER_IMAGES_H

#include "support/mir/Images.h"

namespace llvm {
class LegalizerHelper;
} // namespace llvm

namespace wavesel {

/// Packs the address of \p MI into the registers that its form takes.
/// \p ShapeData is LLVM's legalization, which is left only the texel. Returns
/// what that does.
bool legalizeImage(llvm::MachineInstr &MI, const ImageAccess &A,
                   const GCNTarget &T, llvm::LegalizerHelper &Helper,
                   llvm::function_ref<bool()> ShapeData);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_IMAGES_H

//===- Images.h - Reading only the channels in use --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_IMAGES_H
#define WAVESEL_GISEL_IMAGES_H

#include "support/host/Target.h"

namespace wavesel {

/// Takes the unused channels out of each image load and sample. Returns whether
/// there were any.
bool trimImageChannels(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_IMAGES_H

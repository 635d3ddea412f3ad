//===- Frame.h - The layout of a frame, and what calls keep -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_FRAME_H
#define WAVESEL_VERIFY_OBJECT_FRAME_H

#include "verify/check/MirFile.h"
#include "verify/object/Program.h"

namespace wavesel::code {

/// The frame of \p F, whose machine IR is the document \p Early. \p Late is
/// that after frame lowering: a hint, whose objects must fit and not overlap.
llvm::Expected<Frame> frameOf(const MirFunction &F, llvm::StringRef Early,
                              llvm::StringRef Late);

/// The first cell of the register that has this name, if there is one.
std::optional<Cell> cellOf(llvm::StringRef Register);

unsigned frameBytesIn(llvm::StringRef Late);

/// The registers that a call of \p Callee, or of any function if that is null,
/// keeps under this register mask.
std::vector<Cell> keptBy(const llvm::MachineFunction &MF,
                         const llvm::Function *Callee, const uint32_t *Mask);

/// The others, but for those that the code of the site's callee never writes.
std::vector<Cell> changedBy(const CallSite &Site, const audit::Image &Object,
                            audit::Decoder &On);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_FRAME_H

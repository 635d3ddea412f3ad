//===- Layout.h - Which machine blocks are which source block ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_LAYOUT_H
#define WAVESEL_VERIFY_CHECK_LAYOUT_H

#include "verify/check/Source.h"

namespace wavesel {

/// Selection keeps the source's blocks, but may cut one into a chain with
/// waterfall loops in it. The pairing here is a guess, which the proof of each
/// branch then confirms.
class Layout {
public:
  using BlockRef = const llvm::MachineBasicBlock *;

  /// Fails if the machine's control flow has another shape.
  static llvm::Expected<Layout> find(const SourceFunction &Source,
                                     const MirFunction &Generic,
                                     const MirFunction &Selected);

  llvm::ArrayRef<BlockRef> chainOf(BlockRef SourceBlock) const {
    return Chains.find(SourceBlock)->second;
  }
  /// Null for a machine block that is not reached.
  BlockRef sourceOf(BlockRef MachineBlock) const {
    return Sources.lookup(MachineBlock);
  }
  /// The first block of the waterfall loop around \p MachineBlock, or null.
  BlockRef waterfallOf(BlockRef MachineBlock) const {
    return Waterfalls.lookup(MachineBlock);
  }

private:
  llvm::DenseMap<BlockRef, llvm::SmallVector<BlockRef, 1>> Chains;
  llvm::DenseMap<BlockRef, BlockRef> Sources, Waterfalls;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_LAYOUT_H

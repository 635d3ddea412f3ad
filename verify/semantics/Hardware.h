//===- Hardware.h - What a chip is, for the semantics -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These facts come from docs/hardware.md and not from td/, so that a wrong
// limit in a rule is refuted instead of assumed.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_HARDWARE_H
#define WAVESEL_VERIFY_SEMANTICS_HARDWARE_H

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"
#include <string>

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace wavesel {

enum class Generation { Gfx6, Gfx7, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12, Gfx1250 };

/// An immediate's place in an encoding. Bits beyond it are lost.
struct ImmediateField {
  unsigned Bits;
  bool IsSigned;
};

struct Hardware {
  /// Fails on a name that is no amdgcn processor. The AMDGPU target must have
  /// been initialized.
  static llvm::Expected<Hardware>
  forChip(llvm::StringRef Chip,
          const llvm::Triple &TT = llvm::Triple("amdgcn--"));
  static Hardware forSubtarget(const llvm::MCSubtargetInfo &STI);

  /// In dwords before gfx8, then in bytes.
  ImmediateField scalarOffset() const;
  ImmediateField bufferOffset() const;
  ImmediateField flatOffset() const;
  ImmediateField globalOffset() const;

  std::string Name;
  Generation Gen = Generation::Gfx6;
  unsigned WaveSize = 64;
  /// gfx10.1: a flat access that reaches global memory ignores its immediate.
  bool FlatIgnoresOffset = false;
  /// gfx10.1: several dwords of LDS must be aligned as a whole.
  bool LdsNeedsWholeAlignment = false;
  /// gfx942 and gfx950, whose cache policy bits name a scope.
  bool IsCdna3 = false;
  /// gfx90a and gfx942 have a third cache policy bit, scc or sc1.
  bool HasSystemCoherenceBit = false;
  /// The driver lets vector accesses be unaligned, as amdhsa does from gfx7.
  bool AllowsUnalignedAccess = false;
  /// The dispatcher sets FLAT_SCRATCH, so no SGPR brings the wave's offset.
  bool StartsWithScratch = false;
  /// The three work-item IDs share v0, with ten bits for each.
  bool PacksWorkItemIds = false;
  /// gfx942's floats of 8 bits have no infinity and no negative zero.
  bool HasUnsignedZeroFp8 = false;
  /// gfx8.0 gives each half of a texel a register.
  bool HasUnpackedD16 = false;
  /// With ECC in its registers, a D16 load zeroes the half that it does not
  /// fill.
  bool ZeroesOtherHalf = false;
  /// The LDS that one work-group can have.
  unsigned LocalBytes = 64 << 10;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_HARDWARE_H

//===- Chip.h - LLVM's machine code layer for one chip ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_CHIP_H
#define WAVESEL_VERIFY_AUDIT_CHIP_H

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

namespace wavesel::audit {

/// The AMDGPU target must have been initialized.
struct Chip {
  /// \p Features are as for llc's -mattr.
  Chip(const llvm::Triple &TT, llvm::StringRef Name, llvm::StringRef Features);

  /// Whether all of a list like "+gfx9-insts,-gfx10-insts" hold.
  bool is(llvm::StringRef Features) const {
    return Features.empty() || Subtarget->checkFeatures(Features);
  }

  const llvm::Target *Target;
  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
};

/// A chip as in "gfx90a:sramecc+:xnack-".
struct TargetId {
  static llvm::Expected<TargetId> parse(llvm::StringRef Text);

  /// LLVM's first name for it: gfx803, not fiji.
  std::string Name;
  /// As for llc's -mattr.
  std::string Features;
};

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_CHIP_H

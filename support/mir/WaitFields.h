//===- WaitFields.h - The operand of s_waitcnt ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_WAITFIELDS_H
#define WAVESEL_SUPPORT_MIR_WAITFIELDS_H

#include "td/Tables.h"

namespace wavesel {

/// The bits of each counter. All ones there waits for nothing.
struct WaitFields {
  explicit WaitFields(const Processor &CPU)
      : Vm(CPU.has(Feature::Gfx11Insts)  ? 0xfc00
           : CPU.has(Feature::Gfx9Insts) ? 0xc00f
                                         : 0xf),
        Exp(CPU.has(Feature::Gfx11Insts) ? 0x7 : 0x70),
        Lgkm(CPU.has(Feature::Gfx11Insts)   ? 0x3f0
             : CPU.has(Feature::Gfx10Insts) ? 0x3f00
                                            : 0xf00) {}

  const int64_t Vm, Exp, Lgkm;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_WAITFIELDS_H

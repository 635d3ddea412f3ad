//===- Launch.h - The state in which a wave starts --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_LAUNCH_H
#define WAVESEL_VERIFY_OBJECT_LAUNCH_H

#include "verify/check/MirFile.h"
#include "verify/object/Program.h"

namespace wavesel::code {

/// The scratch of a function and of its callees.
struct ScratchNeed {
  uint64_t Bytes = 0;
  /// It recurses or calls unknown code, so that the launch has to add more.
  bool IsOpen = false;
};

/// Whether the hardware starts \p Kernel as its machine IR expects.
llvm::Error checkDescriptor(const MirFunction &F, const audit::Symbol &Kernel,
                            const Hardware &HW, uint64_t LdsBytes,
                            ScratchNeed Scratch);

/// The registers that a shader asks of Mesa, by their addresses. Fails for
/// other drivers.
using ShaderRegisters = llvm::SmallDenseMap<uint64_t, uint32_t>;
std::optional<ShaderRegisters> registersOf(const audit::Image &Object,
                                           audit::Location Shader);
llvm::Error checkInputs(const MirFunction &F, const ShaderRegisters &Asked);

/// The floating-point mode of a function that expects \p Expected, and asks for
/// \p Resources.
uint32_t modeOf(uint32_t Expected, uint32_t Resources, const Hardware &HW);

/// COMPUTE_PGM_RSRC1, in a shader's list.
inline constexpr uint64_t ComputeResources = 0xb848;

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_LAUNCH_H

//===- Descriptors.cpp - The descriptors that a driver makes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Descriptors.h"
#include "verify/isa/BufferFormat.h"
#include "verify/run/AddressSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

BufferDescriptor run::scratchDescriptor(const Hardware &HW) {
  constexpr uint32_t Swizzle = 1u << 31, AddLane = 1 << 23;
  uint32_t Flags = AddLane | (Log2_32(HW.WaveSize) - 3) << 21;
  if (HW.Gen <= Generation::Gfx8)
    Flags |= 1 << 19; // elements of four bytes
  if (HW.Gen >= Generation::Gfx10)
    Flags |= 2 << 28; // OOB_SELECT: only an empty buffer is out of range
  return {Lo_32(layout::Scratch), Hi_32(layout::Scratch) | Swizzle, ~0u, Flags};
}

BufferDescriptor run::bufferDescriptor(const Hardware &HW, uint64_t Address,
                                       uint32_t Bytes, unsigned Stride) {
  // gfx8 counts bytes even if there is a stride.
  const uint32_t Records =
      Stride && HW.Gen != Generation::Gfx8 ? Bytes / Stride : Bytes;
  Address &= maskTrailingOnes<uint64_t>(48);
  if (HW.Gen == Generation::Gfx1250)
    return {Lo_32(Address), Hi_32(Address) | Records << 25, Records >> 7,
            Stride << 12};
  uint32_t Flags =
      BufferFormat::floatsInDescriptor(std::clamp(Stride / 4, 1u, 4u), HW);
  if (HW.Gen >= Generation::Gfx10)
    Flags |= (Stride ? 1 : 3) << 28; // OOB_SELECT: by index, or by offset
  if (HW.Gen == Generation::Gfx10)
    Flags |= 1 << 24; // RESOURCE_LEVEL
  return {Lo_32(Address), Hi_32(Address) | Stride << 16, Records, Flags};
}

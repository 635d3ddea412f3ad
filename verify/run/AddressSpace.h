//===- AddressSpace.h - Global memory ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_ADDRESSSPACE_H
#define WAVESEL_VERIFY_RUN_ADDRESSSPACE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <string>
#include <vector>

namespace wavesel::run {

/// An allocation: a buffer, a segment of the program, or LDS.
struct Region {
  /// Whether a store of \p Bytes at \p Address stays inside.
  bool holds(uint64_t Address, uint64_t Bytes) const {
    return Address - Base < Data.size() &&
           Bytes <= Data.size() - (Address - Base);
  }
  /// Copies out \p Into, unless it is out of range. A compiler may widen a load
  /// to an aligned block, so the rest of the last such block reads as zero.
  bool read(uint64_t Address, llvm::MutableArrayRef<uint8_t> Into) const;
  /// Where \p Address is, for a message.
  std::string describe(uint64_t Address) const;

  std::string Name;
  uint64_t Base = 0;
  std::vector<uint8_t> Data;
  bool IsWritable = true;
  bool IsExecutable = false;
};

/// Where the interpreter puts things. Everything between is unmapped.
namespace layout {
/// Buffers for 32-bit pointers follow one another from here.
inline constexpr uint64_t LowBuffers = 0x1000'0000;
/// What PAL and Mesa give a shader for its scratch, and the shader itself.
inline constexpr uint64_t ScratchTable = 0x7000'0000, Shader = 0x8000'0000;
inline constexpr uint64_t Program = 0x10'0000'0000;
inline constexpr uint64_t KernelArguments = 0x20'0000'0000;
inline constexpr uint64_t DispatchPacket = 0x21'0000'0000;
inline constexpr uint64_t Queue = 0x22'0000'0000;
inline constexpr uint64_t Scratch = 0x30'0000'0000;
inline constexpr uint64_t ScratchEnd = 0x38'0000'0000;
/// Buffer N has its middle at Buffers + N * BufferSpacing. That is a multiple
/// of 4 GiB, so code that loses a carry between the halves of an address
/// faults.
inline constexpr uint64_t Buffers = 0x40'0000'0000, BufferSpacing = Buffers / 2;
/// On gfx1250, a flat address of scratch adds the lane from bit 52 to this.
inline constexpr uint64_t ScratchAperture = uint64_t(3) << 58;

/// A descriptor has 48 bits of an address, of which the last is a sign.
inline uint64_t canonical(uint64_t Address) {
  return Address >> 48 ? Address : llvm::SignExtend64<48>(Address);
}
} // namespace layout

/// The most that the program, all buffers, or a work-group's scratch may take.
inline constexpr uint64_t MaxMemoryBytes = 256 << 20;

class AddressSpace {
public:
  /// \p New must not overlap another region.
  Region &add(Region New);
  /// The region that holds \p Address, else the closest. One must exist.
  Region &nearest(uint64_t Address);

private:
  std::map<uint64_t, Region> Regions;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_ADDRESSSPACE_H

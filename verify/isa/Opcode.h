//===- Opcode.h - The table of instructions ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One row for each of LLVM's opcodes, pseudo or real. Only the table reads an
// opcode's name; the prover, the validator and the interpreter read its row.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_OPCODE_H
#define WAVESEL_VERIFY_ISA_OPCODE_H

#include "verify/isa/Alu.h"
#include "verify/isa/MemoryOpcode.h"

namespace llvm {
class MCInstrDesc;
} // namespace llvm

namespace wavesel {

/// VDst is the register that a vector load or a returning atomic writes, and
/// VDstIn the value that a load into half a register merges with.
enum class Role : uint8_t {
#define ROLE(Name, Opcode, Index) Name,
#include "verify/isa/Roles.def"
  Other
};

enum class Effect : uint8_t {
  Unknown,
  /// Nothing but timing, caches and the compiler's own books.
  None,
  /// Opcode::Alu says what.
  Compute,
  /// Opcode::Memory says what.
  Access,
  Image,
  Fence,
  Barrier,

  End,
  Trap,
  Branch,
  GetPc,
  SetPc,
  SwapPc,
  Call,

  SetRounding,
  SetDenormals,
  GetRegister,
  SetRegister,
  IndexOn,
  SetIndex,
  IndexOff,

  /// Opcode::Alu of the source and exec goes to exec. The result is the old
  /// mask, or with WriteExec the new one.
  SaveExec,
  WriteExec,
  MoveIfScc,
  /// M0 adds to the number of the source's register, the result's, or both.
  MoveRelative,
  Swap,

  ReadFirstLane,
  ReadLane,
  WriteLane,
  CountLanes,
  RowPermute,
  SwapHalves,
  Push,
  Pull,
  Swizzle,

  // Only real instructions have these.
  /// Two instructions in one; see Opcode::Halves.
  Dual,
  /// MatrixOpcode says what.
  Matrix,
  Wait,
  /// Flushes or invalidates a cache, and counts as a load while it does.
  Cache,
  Signal,
  Message,
  ReadClock,
  AddPc,
  /// Chooses the banks of 256 VGPRs that the operands name.
  SetBanks,
  /// Exchanges odd rows of one register with even rows of the other.
  SwapRows,
  /// Adds the number of active lanes to a counter in LDS.
  Append,
  Export,

  // LLVM's pseudos.
  If,
  Else,
  IfBreak,
  ToMask,
  Loop,
  EndRegion,
  WaterfallLoop,
  /// Takes lanes out of exec for good, or sets it as the wave starts.
  ChooseLanes,
  PcRelative,
  IndexedRead,
  IndexedWrite
};

struct Opcode {
  enum Trait : uint32_t {
    /// Runs once for each active lane.
    PerLane = 1 << 0,
    /// Two operations on the halves of its registers.
    Packed = 1 << 1,
    /// Works on floats, of which sources and result may be halves.
    Mixed = 1 << 2,
    /// A compare whose mask also goes to exec.
    WritesExec = 1 << 3,
    /// On gfx9, its result of 16 bits leaves the other half alone.
    KeepsHalf = 1 << 4,
    /// A literal of 32 bits is signed in its 64-bit operands.
    SignedLiteral = 1 << 5,
    /// Each bit of its result depends only on that bit of its sources.
    Bitwise = 1 << 6,
    Moves = 1 << 7,
    /// An integer compare for equality, or with Inverted for inequality.
    Equates = 1 << 8,
    /// A branch on zero, or an update of exec that swaps its operands.
    Inverted = 1 << 9,
    /// The upper half: of a register, of the wave's lanes, or of a pair of
    /// rows.
    Upper = 1 << 10,
    /// The result of a mixed operation is a half.
    Narrows = 1 << 11,
    OnScc = 1 << 12,
    OnVcc = 1 << 13,
    OnExec = 1 << 14,
    IndexesSource = 1 << 15,
    IndexesResult = 1 << 16,
    /// The index is in M0, not in an operand.
    ByM0 = 1 << 17,
    /// It moves 64 bits.
    Wide = 1 << 18,
    /// It goes to the units for LDS or for vector memory.
    VectorMemory = 1 << 19,
    /// It counts or scans the bits of a scalar.
    Counts = 1 << 20,
    /// Its first two sources are pairs of halves, with a packed one's
    /// modifiers.
    TakesPairs = 1 << 21,
    /// op_sel chooses a dword of each source.
    PicksDwords = 1 << 22,
    /// The halves of a mixed operation are bfloats.
    OnBFloats = 1 << 23,
    /// A mixed operation flushes its halves in every mode.
    FlushesHalves = 1 << 24
  };

  /// The AMDGPU target must have been initialized.
  static const Opcode &get(unsigned Number);
  static const Opcode *find(llvm::StringRef Name);
  static std::vector<const Opcode *> startingWith(llvm::StringRef Prefix);
  /// Fails if the table was made from another LLVM than the one that runs.
  static llvm::Error checkHost();

  bool has(Trait T) const { return Traits & T; }
  /// The first explicit operand in that role.
  std::optional<unsigned> indexOf(Role R) const;

  unsigned Number;
  /// LLVM's name, V_ADD_U32_e32_gfx9, and its stem, V_ADD_U32.
  llvm::StringRef Name, Stem;
  const llvm::MCInstrDesc *Desc;
  llvm::SmallVector<Role, 16> Roles;
  Effect Does = Effect::Unknown;
  uint32_t Traits = 0;
  const AluOp *Alu = nullptr;
  MemoryOpcode Memory;
  /// Of a dual instruction. Each has one result, and then its own sources.
  std::vector<Opcode> Halves;
};

/// Whether an export reads its source \p Index. Pairs of halves come in the
/// first two, with two bits of \p Enabled for each.
inline bool isExported(unsigned Index, int64_t Enabled, bool IsPacked) {
  return IsPacked ? Index < 2 && Enabled >> 2 * Index & 3
                  : Enabled >> Index & 1;
}

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_OPCODE_H

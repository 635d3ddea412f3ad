//===- Instruction.h - An opcode and its immediates -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What an instruction does depends on its opcode and its immediates, whether it
// is an MCInst, a MachineInstr or the result of a rule. Its registers are for
// the caller to read and write, by the operand numbers given here.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_INSTRUCTION_H
#define WAVESEL_VERIFY_ISA_INSTRUCTION_H

#include "verify/isa/Opcode.h"

namespace llvm {
class MachineInstr;
class MCInst;
} // namespace llvm

namespace wavesel {

/// The bits of a source's modifier operand.
namespace modifier {
enum : unsigned {
  Negate = 1,
  /// A packed instruction takes this to negate the high half.
  Absolute = 2,
  TakesHigh = 4,
  /// The high operation of a packed instruction takes the high half. A mixed
  /// one takes a half, not a float. On src0 of others, the result goes high.
  HighTakesHigh = 8,
  SignExtends = 16
};
} // namespace modifier

class MachineOp {
public:
  /// \p Immediates has an entry for each explicit operand.
  MachineOp(const Opcode &Op, llvm::ArrayRef<std::optional<int64_t>> Immediates)
      : Op(&Op), Immediates(Immediates) {}
  explicit MachineOp(const llvm::MCInst &Inst);
  explicit MachineOp(const llvm::MachineInstr &MI);

  const Opcode *operator->() const { return Op; }
  const Opcode &opcode() const { return *Op; }

  std::optional<int64_t> immediateAt(unsigned Index) const {
    return Index < Immediates.size() ? Immediates[Index] : std::nullopt;
  }
  /// The immediate in that role, or \p Default.
  int64_t operator[](Role R) const { return immediate(R, 0); }
  int64_t immediate(Role R, int64_t Default) const;
  /// Whether an operand is set whose meaning is not modelled.
  bool hasUnknownOperand() const;
  /// A true 16-bit encoding can choose a half by the register's name alone.
  void setHighHalf(unsigned Index) { HighHalves |= 1u << Index; }
  bool isHighHalf(unsigned Index) const { return HighHalves >> Index & 1; }

private:
  const Opcode *Op;
  uint32_t HighHalves = 0;
  llvm::SmallVector<std::optional<int64_t>, 16> Immediates;
};

/// What an ALU instruction computes for one lane, or for the wave, with all
/// that its encoding adds: modifiers, parts of registers and packing.
class Computation {
public:
  struct Input {
    /// Absent for SCC or VCC where no operand names it.
    std::optional<unsigned> Operand;
    /// The low bits that are read; 1 for SCC or the lane's bit of a mask.
    unsigned Width;
  };

  /// Fails if \p I is no arithmetic, or has a modifier that is not modelled.
  /// Which lane DPP reads is not part of this; see LanePermutation.
  static std::optional<Computation> of(const MachineOp &I, const Hardware &HW);

  llvm::ArrayRef<Input> inputs() const { return Inputs; }
  /// Of the register that operand 0 gets, or 0 if there is only a flag.
  unsigned resultWidth() const { return RegisterWidth; }
  bool writesFlag() const { return Row->WritesFlag; }
  /// Absent for SCC or VCC where no operand names it.
  std::optional<unsigned> flagOperand() const { return FlagOperand; }
  /// Whether some bits of the result's register stay as they were.
  bool keepsBits() const { return Rest == Spare::Kept; }

  /// \p Old is the result's register, if keepsBits().
  AluResult evaluate(llvm::ArrayRef<Term> Values, const Term &Old,
                     FloatMode Mode) const;

private:
  /// Bits of a register.
  struct Field {
    unsigned Low = 0, Width = 32;
  };
  struct Source {
    Field Bits;
    bool SignExtends = false, Negates = false, TakesAbs = false;
    /// A half that a mixed instruction widens.
    bool Widens = false;
    /// Of a pair, the half that goes above Bits.
    std::optional<Field> Second;
    bool NegatesSecond = false;
  };
  /// One evaluation of the row. A packed instruction has two.
  struct Slice {
    llvm::SmallVector<Source, 4> Sources;
    Field Result;
  };
  /// What becomes of the bits of the register outside the result.
  enum class Spare { Zeroed, SignExtended, Kept };

  bool findInputs(const MachineOp &I);
  void placePlain(const MachineOp &I, const Hardware &HW);
  void placeSubDword(const MachineOp &I);
  void placePacked(const MachineOp &I);
  void placeMixed(const MachineOp &I);
  void placePairs();
  Term finish(Term Value, const AluInput &From) const;

  const AluOp *Row = nullptr;
  llvm::SmallVector<Input, 4> Inputs;
  llvm::SmallVector<unsigned, 4> Modifiers;
  llvm::SmallVector<Slice, 1> Slices;
  std::optional<unsigned> FlagOperand;
  unsigned RegisterWidth = 0;
  Spare Rest = Spare::Zeroed;
  bool Clamps = false, Narrows = false, OnBFloats = false,
       FlushesHalves = false, HasUnsignedZeroFp8 = false;
  unsigned Variants = 0;
  /// The output modifier multiplies by two to this power.
  int Scale = 0;
};

/// The lanes from which a DPP instruction takes src0.
struct LanePermutation {
  static bool isUsedBy(const Opcode &Op) {
    return Op.indexOf(Role::DppCtrl) || Op.indexOf(Role::Dpp8);
  }
  /// Fails on a control that is not modelled.
  static std::optional<LanePermutation> of(const MachineOp &I);

  /// Negative where the control points outside the row or wave.
  std::array<int, 64> From;
  /// The lanes that row_mask and bank_mask leave on.
  uint64_t Enabled = 0;
  /// A missing source lane gives zero, instead of disabling its reader.
  bool ReadsZero = false;
  bool FetchesInactive = false;
};

/// The bits of a hardware register that s_getreg or s_setreg names.
struct RegisterField {
  enum Name {
    Mode = 1,
    Apertures = 15,
    FlatScratchLow = 20,
    FlatScratchHigh,
    /// On gfx1250, it says whether work-groups come in clusters.
    IbStatus2 = 28
  };

  /// The operand that names only the bit FloatMode::ClampsOverflow.
  static constexpr unsigned OverflowBit = 23 << 6 | Mode;

  explicit RegisterField(const MachineOp &I)
      : Register(I[Role::SImm16] & 63), Low(I[Role::SImm16] >> 6 & 31),
        Width(std::min<unsigned>((I[Role::SImm16] >> 11 & 31) + 1, 32 - Low)) {}

  uint32_t bits() const {
    return llvm::maskTrailingOnes<uint32_t>(Width) << Low;
  }

  unsigned Register, Low, Width;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_INSTRUCTION_H

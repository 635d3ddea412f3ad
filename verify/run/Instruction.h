//===- Instruction.h - Decoded instructions ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_INSTRUCTION_H
#define WAVESEL_VERIFY_RUN_INSTRUCTION_H

#include "verify/semantics/Hardware.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace llvm {
class MCAsmInfo;
class MCContext;
class MCDisassembler;
class MCInstPrinter;
class MCInstrInfo;
class MCOperand;
class MCRegisterInfo;
} // namespace llvm

namespace wavesel::run {

/// Places in the scalar register file after the SGPRs. Pairs take two.
namespace sreg {
enum : unsigned {
  Vcc = 106,
  Exec = 108,
  FlatScratch = 110,
  SharedBase = 112,
  PrivateBase = 114,
  M0 = 116,
  Count
};
} // namespace sreg

/// Accumulation registers follow the VGPRs.
inline constexpr unsigned NumVgprs = 256, NumVectorRegisters = 2 * NumVgprs;

struct Operand {
  /// Null is the register that reads as zero and ignores writes.
  enum Kind { Constant, Null, Scalar, Vector };
  /// The bits of a source modifier operand. A packed instruction takes Abs to
  /// negate the high half. On src0 of others, OpSelHigh picks the result's
  /// half.
  enum Modifier { Neg = 1, Abs = 2, OpSel = 4, OpSelHigh = 8, SignExtend = 16 };

  static Operand scalar(unsigned Index) { return {Scalar, Index}; }
  bool has(Modifier M) const { return Modifiers & M; }

  Kind File = Null;
  unsigned Index = 0;
  uint64_t Value = 0;
  unsigned Modifiers = 0;
};

struct DecodedInst {
  llvm::ArrayRef<Operand> results() const {
    return llvm::ArrayRef(Operands).take_front(NumResults);
  }
  llvm::ArrayRef<Operand> sources() const {
    return llvm::ArrayRef(Operands).drop_front(NumResults);
  }

  /// What follows "Name:" in the assembly, empty for a bare flag. LLVM does not
  /// export the names of operands, so the printer is what tells them apart.
  std::optional<llvm::StringRef> field(llvm::StringRef Name) const;
  bool has(llvm::StringRef Name) const { return field(Name).has_value(); }
  int64_t number(llvm::StringRef Name, int64_t Default = 0) const;
  /// The elements of a field like "quad_perm:[1,0,3,2]".
  llvm::SmallVector<unsigned, 8> list(llvm::StringRef Name) const;

  uint64_t Address = 0;
  unsigned Bytes = 0;
  /// LLVM's name, V_ADD_U32_e32_gfx9, and its stem, V_ADD_U32. Both are empty
  /// if the bytes are no instruction or name a register that is not modelled.
  llvm::StringRef Opcode, Mnemonic;
  std::string Text;
  /// In the order of the MCInst, with source modifiers folded into sources.
  llvm::SmallVector<Operand, 6> Operands;
  unsigned NumResults = 0;
};

/// LLVM's disassembler for one chip and wave size.
class Decoder {
public:
  explicit Decoder(const Hardware &HW);
  ~Decoder();

  DecodedInst decode(llvm::ArrayRef<uint8_t> Code, uint64_t Address) const;

private:
  std::optional<Operand> convert(const llvm::MCOperand &Op) const;

  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
  /// The target's operand type for source modifiers.
  unsigned ModifierType = 0;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_INSTRUCTION_H

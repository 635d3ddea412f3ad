//===- Instruction.h - Decoded instructions ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_INSTRUCTION_H
#define WAVESEL_VERIFY_RUN_INSTRUCTION_H

#include "verify/isa/Instruction.h"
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
  /// gfx1250's flat address of the wave's scratch.
  ScratchAperture = 118,
  /// The trap handler's, of which gfx12 uses some for the work-group's ID.
  Temporaries = 120,
  Count = Temporaries + 16
};
} // namespace sreg

/// Accumulation registers follow the VGPRs.
inline constexpr unsigned NumVgprs = 256;

struct Operand {
  /// Null is the register that reads as zero and ignores writes.
  enum Kind { Constant, Null, Scalar, Vector };
  static Operand scalar(unsigned Index) { return {Scalar, Index}; }

  Kind File = Null;
  unsigned Index = 0;
  uint64_t Value = 0;
  /// The registers that it names, and the half of one that is used.
  unsigned Dwords = 1;
  RegisterHalf Half = RegisterHalf::Whole;
};

struct DecodedInst {
  /// The first operand in that role, or the null register.
  Operand operator[](Role R) const;

  uint64_t Address = 0;
  unsigned Bytes = 0;
  /// Absent if the bytes are no instruction, or name a register that is not
  /// modelled.
  std::optional<MachineOp> Op;
  /// For messages.
  std::string Text;
  /// In the order of the opcode's roles.
  llvm::SmallVector<Operand, 12> Operands;
};

/// LLVM's disassembler for one chip and wave size.
class Decoder {
public:
  explicit Decoder(const Hardware &HW);
  ~Decoder();

  /// \p Banks is what s_set_vgpr_msb has last set.
  DecodedInst decode(llvm::ArrayRef<uint8_t> Code, uint64_t Address,
                     unsigned Banks) const;

private:
  std::optional<Operand> convert(const llvm::MCOperand &Op) const;

  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_INSTRUCTION_H

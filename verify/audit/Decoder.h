//===- Decoder.h - From bytes to classified instructions --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_DECODER_H
#define WAVESEL_VERIFY_AUDIT_DECODER_H

#include "verify/audit/Chip.h"
#include "verify/audit/Instruction.h"

namespace wavesel::audit {

/// One thread's decoder for a chip, a wave size and a setting of XNACK, with
/// the rows of the tables that apply there.
class Decoder : public Chip {
public:
  /// It lives as long as the thread.
  static Decoder &get(llvm::StringRef Name, unsigned WaveSize, bool HasXnack);
  Decoder(llvm::StringRef Name, unsigned WaveSize, bool HasXnack);
  ~Decoder();

  /// \p Written, if given, is the instruction as the assembler read it.
  std::optional<Decoded> decode(llvm::ArrayRef<uint8_t> Code, uint64_t Address,
                                const llvm::MCInst *Written);
  std::string text(const Decoded &I) const;

  const unsigned WaveSize;
  std::vector<Counter> Counters;
  std::vector<const WaitRow *> Waits;
  std::vector<const QueueRow *> Queues;
  std::vector<const HazardRow *> Hazards;

private:
  /// What all instructions of one opcode share.
  struct Shape {
    llvm::StringRef Mnemonic;
    std::bitset<NumIs> Classes;
    /// The classes that depend on operands.
    std::vector<uint16_t> Open;
    uint8_t PassIndex = 0;
  };

  const Shape &shapeOf(const llvm::MCInst &Inst);
  uint8_t passIndex(const llvm::MCInst &Inst) const;
  void add(Decoded &I, llvm::MCRegister Reg, Usage Does, int Index);
  void findRegisters(Decoded &I);
  SetOf<Trait> findTraits(Decoded &I) const;

  llvm::MCContext Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
  llvm::DenseMap<unsigned, Shape> Shapes;
  llvm::DenseMap<unsigned, std::optional<Operand>> Places;
  unsigned NopMask;
};

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_DECODER_H

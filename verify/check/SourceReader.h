//===- SourceReader.h - Builds a SourceFunction -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_SOURCEREADER_H
#define WAVESEL_VERIFY_CHECK_SOURCEREADER_H

#include "verify/check/Source.h"
#include "verify/decide/Decider.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachinePostDominators.h"

namespace wavesel {

class SourceReader {
public:
  SourceReader(SourceFunction &F, bool IsTranslated,
               const llvm::MachineFunction &Selected);
  void run();

private:
  // Source.cpp: control flow, registers and calls.
  void findMasks();
  void enterBlock();
  void readPhi(const llvm::GPhi &Phi);
  void completePhi(const llvm::MachineBasicBlock *MBB, SourcePhi &Phi);
  void readBranches();
  void readCopy(const llvm::MachineInstr &MI);
  void readHandover(const llvm::MachineInstr &MI);
  void assumeOfArgument(llvm::Register Reg);
  Term definedUnder(const Term &T, const Term &Premise, Decider &Proofs);
  void ignoreExitingLanes();
  void findDivergence();
  void findUsedBytes();
  void acceptPromises();
  SourceValue valueOf(llvm::Register Reg);
  Element scalar(const llvm::MachineOperand &Operand);
  unsigned widthOf(llvm::Register Reg) const;
  unsigned elementWidthOf(llvm::Register Reg) const;
  /// Cuts \p Value into the elements of \p Reg's type.
  void define(llvm::Register Reg, const SourceValue &Value);
  void define(llvm::Register Reg, const Term &Bits) {
    define(Reg, SourceValue{{Bits}});
  }
  Term undefined(unsigned Width);
  bool isUndefined(const Term &T);
  Term isInRange(const Term &Value, const llvm::ConstantRange &Range);

  // SourceValues.cpp: operations.
  void read(const llvm::MachineInstr &MI);
  bool readStructural(const llvm::MachineInstr &MI);
  bool readElementwise(const llvm::MachineInstr &MI);
  std::optional<Element> operate(const llvm::MachineInstr &MI, unsigned Width,
                                 llvm::ArrayRef<Element> Operands);
  bool readOverflowing(const llvm::MachineInstr &MI);
  Term castAddressSpace(const Term &Pointer, unsigned From, unsigned To,
                        bool MayBeNull);
  Term divide(const llvm::MachineInstr &MI, const Term &X,
              const llvm::APInt &Divisor);
  void readOpaque(const llvm::MachineInstr &MI);
  std::string operationName(const llvm::MachineInstr &MI) const;

  // SourceFloats.cpp.
  std::optional<Element> operateOnFloats(const llvm::MachineInstr &MI,
                                         unsigned Result, unsigned Width,
                                         llvm::ArrayRef<Element> Operands);
  class FormFinder;

  // SourceIntrinsics.cpp.
  bool readIntrinsic(const llvm::GIntrinsic &MI);
  std::string acrossLanes(llvm::StringRef Function) const {
    return laneFunction(Function, *Block->MBB, Block->Kills);
  }
  bool readAcrossLanes(const llvm::GIntrinsic &MI);
  bool readDpp(const llvm::GIntrinsic &MI);
  bool readRowSwap(const llvm::GIntrinsic &MI);
  bool readMatrixProduct(const llvm::GIntrinsic &MI);
  bool readByteFloats(const llvm::GIntrinsic &MI);
  Term ballot(const Element &Bit);
  Term readFirstLane(const llvm::MachineInstr &MI, const Term &Value);

  // Images.cpp.
  bool readImage(const llvm::GIntrinsic &MI);

  // Shaders.cpp.
  bool readShaderInput(const llvm::GIntrinsic &MI);
  bool readShaderOutput(const llvm::GIntrinsic &MI);

  // SourceAccesses.cpp: memory.
  bool readAccess(const llvm::MachineInstr &MI);
  void readLoad(const llvm::GAnyLoad &Load);
  bool readTransposingLoad(const llvm::GIntrinsic &MI);
  bool readCommand(const llvm::GIntrinsic &MI);
  bool readLocalCopy(const llvm::GIntrinsic &MI);
  void readAtomic(const llvm::MachineInstr &MI);
  void readTransfer(const llvm::MachineInstr &MI);
  bool readBufferIntrinsic(const llvm::GIntrinsic &MI);
  void readScalarBufferLoad(const llvm::GIntrinsic &MI);
  SourceAccess &addAccess(const llvm::MachineInstr &MI, AccessKind Kind,
                          unsigned Bytes, const llvm::MachineMemOperand *MMO);
  SourceAccess &addPointerAccess(const llvm::MachineInstr &MI, AccessKind Kind,
                                 unsigned Bytes, llvm::Register Pointer,
                                 const llvm::MachineMemOperand &MMO);
  void findReadableMemory(SourceAccess &A) const;
  /// Adds that \p A is defined to what is known, and gives it a result of
  /// \p ResultBytes, which \p Operands and \p Offset locate.
  void complete(SourceAccess &A, llvm::ArrayRef<Element> Operands,
                int64_t Offset, unsigned ResultBytes);
  void addBarrier();

  SourceFunction &F;
  Symbols &Table;
  const OpenPoints &R;
  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetRegisterInfo &TRI;
  llvm::MachinePostDominatorTree PostDominators;
  bool IsTranslated;
  bool HasFlatAccess = false;
  llvm::DenseSet<llvm::Register> Masks;
  /// The low dwords of the machine code's constants.
  llvm::DenseSet<uint64_t> Literals;
  /// The factors of each product that may be fused with a sum.
  llvm::DenseMap<const TermNode *, std::tuple<Term, Term, bool>> Products;

  SourceBlock *Block = nullptr;
  /// What holds of a lane at the instruction being read.
  Term Known;
  llvm::StringMap<SourceValue> Physical;
  /// Those of the block, by their incoming values.
  llvm::DenseMap<const TermNode *, Element> PhiElements;
  /// Changes whenever memory may.
  unsigned MemoryVersion = 0;
  unsigned AccessCount = 0;
  /// Values that have an effect.
  llvm::SmallVector<Term> Effects;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_SOURCEREADER_H

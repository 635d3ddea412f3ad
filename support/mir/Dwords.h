//===- Dwords.h - Values as the dwords that memory holds --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_DWORDS_H
#define WAVESEL_SUPPORT_MIR_DWORDS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace wavesel {

using Dwords = llvm::SmallVector<llvm::Register, 4>;

/// s32, or a vector of them.
llvm::LLT dwordType(unsigned NumDwords);

inline bool isUsualElement(unsigned Bits) {
  return llvm::is_contained({8U, 16U, 32U, 64U}, Bits);
}

/// The longest row of registers.
constexpr unsigned MaxRegisterBits = 1024;

/// Whether \p Ty is a vector of a length that has no register class, and of
/// elements that LLVM's legalizer does not pad to one.
bool lacksRegisterRow(llvm::LLT Ty);

/// The bits of \p Value, lowest first. Its last byte is padded with zeros, and
/// the rest of its last dword is undefined.
Dwords toDwords(llvm::MachineIRBuilder &B, llvm::Register Value);

/// The value whose bits start \p Parts. Given a register of a type that LLVM
/// can hold, this and toDwords build only legal instructions.
llvm::Register fromDwords(llvm::MachineIRBuilder &B, const llvm::DstOp &Result,
                          llvm::ArrayRef<llvm::Register> Parts);

/// Defines the 16-bit results of the unmerge \p MI anew, by shifts and
/// truncations of its source's dwords.
void buildHalvesByShifts(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// No one instruction casts between a pointer and a vector or another pointer.
llvm::Register buildCastThroughScalar(llvm::MachineIRBuilder &B,
                                      const llvm::DstOp &Result,
                                      llvm::Register Source);

/// Turns each copy between different types into a cast. LLVM makes such a copy
/// of a merge of all the parts of a value, and of a function's dispatch ID.
void castMistypedCopies(llvm::MachineFunction &MF);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_DWORDS_H

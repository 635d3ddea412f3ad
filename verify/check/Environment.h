//===- Environment.h - What both programs start from ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_ENVIRONMENT_H
#define WAVESEL_VERIFY_CHECK_ENVIRONMENT_H

#include "verify/check/MirFile.h"
#include "verify/check/Symbols.h"
#include "verify/semantics/OpenPoints.h"
#include "llvm/IR/Intrinsics.h"

namespace wavesel {

/// Registers on entry, the addresses of symbols, and the results of calls. The
/// calling convention is LLVM's and is trusted.
class Environment {
public:
  Environment(Symbols &Table, const MirFunction &F, const OpenPoints &R);

  /// \p Name is that of one 32-bit register, like SGPR4.
  Term entryRegister(llvm::StringRef Name);
  Term callResult(const llvm::MachineBasicBlock &Block, unsigned Call,
                  llvm::StringRef Name);
  /// The value of an intrinsic that reads a preloaded register, if \p ID is
  /// one.
  Term preloaded(llvm::Intrinsic::ID ID);
  /// 64 bits.
  Term addressOf(const llvm::GlobalValue &GV);
  Term relocation(llvm::StringRef Name);
  Term frameAddress(int Index);
  Term lane();
  /// The word that has \p Bit of each lane that is active in \p Block.
  Term ballot(const llvm::MachineBasicBlock &Block, const Term &Bit);
  /// The dword that the instruction called \p Name gives in \p Block, if it is
  /// one that moves or counts across lanes. Both programs get the same variable
  /// from the same \p Operands.
  Term acrossLanes(llvm::StringRef Name, const llvm::MachineBasicBlock &Block,
                   llvm::ArrayRef<Term> Operands);
  /// \p Pointer as 64 bits: a 32-bit constant pointer has a fixed high half.
  Term widePointer(const Term &Pointer) const;
  /// Call once the source is read. What only the machine reads, like the stack
  /// pointer, is no origin of a value.
  void endOfSource() { SourceIsRead = true; }

  const OpenPoints &R;

private:
  Term input(const llvm::Twine &Name, unsigned Width, bool Divergent);
  Term argument(llvm::StringRef Name);
  void placeWorkItemId(unsigned Dimension);
  void alignPointer(llvm::StringRef Name, unsigned Bits);
  Term workGroupId(unsigned Dimension);
  Term waveOperation(llvm::StringRef Name, const llvm::MachineBasicBlock &Block,
                     unsigned Width, llvm::ArrayRef<Term> Operands,
                     bool IsUniform);

  Symbols &Table;
  const MirFunction &F;
  llvm::StringMap<Term> Registers;
  Term WorkItemIds[3];
  bool SourceIsRead = false;
};

/// The names of the 32-bit registers in \p RegisterName; none if it is not made
/// of numbered ones.
llvm::SmallVector<llvm::StringRef, 4>
dwordRegisters(llvm::StringRef RegisterName);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_ENVIRONMENT_H

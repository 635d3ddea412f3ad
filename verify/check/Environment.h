//===- Environment.h - What both programs start from ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_ENVIRONMENT_H
#define WAVESEL_VERIFY_CHECK_ENVIRONMENT_H

#include "verify/check/MirFile.h"
#include "verify/check/Symbols.h"
#include "verify/semantics/Float.h"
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
  /// The same for the machine code, which may have had arguments preloaded.
  Term machineRegister(llvm::StringRef Name);
  /// The kernel's argument at \p Address, if the machine has it in SGPRs.
  Term preloadedArgument(const Term &Address, unsigned Bytes);
  Term callResult(const llvm::MachineBasicBlock &Block, unsigned Call,
                  llvm::StringRef Name);
  /// The value of an intrinsic that reads a preloaded register, if \p ID is
  /// one.
  Term preloaded(llvm::Intrinsic::ID ID);
  /// Whether the code can learn where LDS and scratch lie among flat addresses.
  bool hasApertures() const;
  /// The aperture that is stored at \p Address, on a chip with no register for
  /// it. \p Same says whether two addresses are.
  Term apertureAt(const Term &Address,
                  llvm::function_ref<bool(const Term &, const Term &)> Same);
  /// 64 bits.
  Term addressOf(const llvm::GlobalValue &GV);
  Term relocation(llvm::StringRef Name);
  Term frameAddress(const llvm::MachineFunction &MF, int Index);
  Term lane();
  /// Absent if the function moves it, other than in its prologue.
  Term stackPointer(llvm::StringRef Register);

  /// \p Pointer as 64 bits: a 32-bit constant pointer has a fixed high half.
  Term widePointer(const Term &Pointer) const;
  /// Call once the source is read. What only the machine reads, like the stack
  /// pointer, is no origin of a value.
  void endOfSource() { SourceIsRead = true; }

  const OpenPoints &R;
  /// In which the function starts.
  const FloatMode Mode;
  /// Of the machine code.
  unsigned PreloadedDwords = 0;

private:
  Term input(const llvm::Twine &Name, unsigned Width, bool Divergent);
  Term argument(llvm::StringRef Name);
  Term argumentDword(unsigned Index);
  void placeWorkItemId(unsigned Dimension);
  void alignPointer(llvm::StringRef Name, unsigned Bits);
  Term workGroupId(unsigned Dimension);

  Symbols &Table;
  const MirFunction &F;
  llvm::StringMap<Term> Registers;
  Term WorkItemIds[3];
  bool SourceIsRead = false;
};

/// The name under which both programs know \p Function of the lanes that are
/// active in \p Block after so many \p Kills. It is a ballot, or the stem of an
/// instruction.
std::string laneFunction(llvm::StringRef Function,
                         const llvm::MachineBasicBlock &Block, unsigned Kills);

/// The names of the 32-bit registers in \p RegisterName; none if it is not made
/// of numbered ones.
llvm::SmallVector<llvm::StringRef, 4>
dwordRegisters(llvm::StringRef RegisterName);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_ENVIRONMENT_H

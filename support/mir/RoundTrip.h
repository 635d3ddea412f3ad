//===- RoundTrip.h - Code as the MIR parser would give it -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_ROUNDTRIP_H
#define WAVESEL_SUPPORT_MIR_ROUNDTRIP_H

namespace llvm {
class MachineFunction;
class MachineInstr;
class MDNode;
} // namespace llvm

namespace wavesel {

/// Settles what printed MIR does not keep and later passes depend on, so that a
/// run resumed from it gives the same code.
void settleAsIfParsed(llvm::MachineFunction &MF);

/// Spells otherwise what LLVM 22 prints and cannot parse: wave32's implicit
/// vcc_lo, and memory-model annotations. Only the printer may follow.
void makeParseable(llvm::MachineFunction &MF);

/// The memory-model annotations of \p MI, in either spelling.
llvm::MDNode *annotationsOf(const llvm::MachineInstr &MI);

/// Gives parsed code the annotations that makeParseable has spelled as labels.
void restoreAnnotations(llvm::MachineFunction &MF);

/// The parser counts all that a call clobbers as used, and so reserves vcc.
void forgetClobbers(llvm::MachineFunction &MF);

/// Aligns no argument on the stack beyond the frame, which the parser would
/// then align likewise, and so enlarge.
void alignArgumentsAsFrame(llvm::MachineFunction &MF);

/// Gives back their types to the inputs that no instruction mentions, which MIR
/// prints without one. LLVM's legalizer may yet read them.
void retypeUnusedInputs(llvm::MachineFunction &MF);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_ROUNDTRIP_H

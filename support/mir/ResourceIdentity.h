//===- ResourceIdentity.h - Buffers in memory operands ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Machine passes take two memory operands with one IR value to be as far apart
// as their offsets say. So a resource itself may stand only in the operands of
// accesses whose offset is known. Every other access gets an anchor: a pointer
// of its own that alias analysis traces to the resource.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_RESOURCEIDENTITY_H
#define WAVESEL_SUPPORT_MIR_RESOURCEIDENTITY_H

#include "td/Tables.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class CallInst;
class MachineFunction;
class Use;
class Value;
} // namespace llvm

namespace wavesel {

/// Whether constant offset operands fix where \p Op accesses its buffer.
bool hasKnownOffset(const AccessOp &Op);

bool isAccessAnchor(const llvm::Value *V);

/// Gives the calls of one function resources that memory operands can name.
class ResourceNamer {
public:
  /// May replace \p Call, a call of \p Op.
  void name(llvm::CallInst &Call, const AccessOp &Op);

private:
  llvm::Value *asPointer(llvm::Value *Descriptor, llvm::CallInst &User);

  llvm::DenseMap<llvm::Value *, llvm::Value *> Pointers;
};

/// Gives each s.buffer.load a memory operand that names its resource. LLVM's
/// translator gives it none.
void nameScalarResources(llvm::MachineFunction &MF);

/// The argument of a call of \p Op that is called \p Name, or null.
llvm::Use *findArgument(llvm::CallInst &Call, const AccessOp &Op,
                        OperandName Name);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_RESOURCEIDENTITY_H

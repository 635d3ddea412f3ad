//===- Memory.h - What memory instructions do -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_MEMORY_H
#define WAVESEL_VERIFY_ISA_MEMORY_H

#include "verify/isa/Instruction.h"
#include "verify/semantics/OpenPoints.h"

namespace wavesel {

/// One lane's operands. Those that the opcode lacks stay absent, and an absent
/// offset or policy is 0.
struct MemoryOperands {
  /// Sets the operand of that name, if an address depends on it.
  void set(Role Name, const Term &Value);

  /// 64 bits, or the 128 of a descriptor for s_buffer_load.
  Term SBase;
  Term SRsrc;
  Term SAddr;
  /// 32 bits for one index or offset. With both, the index is the low half.
  Term VAddr;
  Term SOffset;
  /// The immediate as the instruction's operand holds it, of any width: in
  /// dwords for scalar loads before gfx8, and not yet cut to its field.
  Term Offset;
  Term CPol;
  /// The lane's number, which a descriptor can add to the index.
  Term Lane;
  /// Read by LDS instructions.
  Term M0;
};

/// The unit of the bounds check: a dword or less, or a whole atomic or format
/// access.
struct Extent {
  /// Where it lies in the data, and its size, in bytes.
  unsigned Start, Bytes;
  /// 64 bits.
  Term Address;
  /// If not, a load gives zero and a store or atomic is dropped.
  Term InBounds;
};

/// What one lane's access touches, in the source or on the machine.
struct Footprint {
  llvm::SmallVector<Extent, 4> Pieces;
  /// The access is illegal, or no document says what it does. A proof assumes
  /// that this is false of the source, and must show it false of the machine.
  Term Undefined = Term::boolean(false);
  /// 32 bits, of which those in PolicyMask have a meaning for this access.
  Term Policy = Term::constant(32, 0);
  uint32_t PolicyMask = 0;
};

Footprint machineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                        const MemoryOperands &Operands);

/// The bits that an access reads from its operand in role \p R for its address;
/// 0 if the address does not depend on it.
unsigned addressWidth(const MemoryOpcode &Op, Role R);

/// An instruction makes one access, or in LDS perhaps two, each like \p I's
/// opcode but with its own offset and registers.
struct AccessElement {
  int64_t Offset;
  /// The operands whose dataWidth() bits make the data, from the low end.
  llvm::SmallVector<unsigned, 2> Data;
};
llvm::SmallVector<AccessElement, 2> elementsOf(const MachineOp &I);

/// The bits that a store or an atomic reads from its data registers.
unsigned dataWidth(const MemoryOpcode &Op);

/// An access to LDS or scratch, at a 32-bit address.
Footprint segmentAccess(const Term &Address, unsigned Bytes, uint64_t Alignment,
                        AccessKind Kind);

/// A load, store or atomic of the IR, at a 64-bit address.
Footprint pointerAccess(const OpenPoints &R, const Term &Address,
                        unsigned Bytes, uint64_t Alignment, AccessKind Kind);

/// The operands of a buffer or tbuffer intrinsic.
struct BufferOperands {
  Term Rsrc;
  /// Absent for a raw access.
  Term Index;
  Term VOffset, SOffset, Aux;
  Term Lane;
  /// 64 bits that are added as an instruction's immediate is, though no field
  /// cuts them. The intrinsics have none.
  Term Immediate;
};

/// A buffer intrinsic. \p Bytes is 0 for a format access.
Footprint bufferAccess(const OpenPoints &R, const BufferOperands &Operands,
                       unsigned Bytes, AccessKind Kind);

/// llvm.amdgcn.s.buffer.load, whose offset must be aligned to its size or to a
/// dword.
Footprint scalarBufferAccess(const OpenPoints &R, const Term &Rsrc,
                             const Term &Offset, const Term &Aux,
                             unsigned Bytes);

/// Whether the policies agree in the bits that have a meaning for both.
Term samePolicy(const Footprint &A, const Footprint &B);

/// Whether both have the same bounds verdicts, addresses where in bounds, and
/// policy. False if they are cut into different pieces.
Term sameAccess(const Footprint &A, const Footprint &B);

/// What a load leaves in its register, given the \p Data read and, for a D16
/// load, the register's \p Previous value.
Term loadedRegister(const MemoryOpcode &Op, const Term &Data,
                    const Term &Previous = Term());

/// The bytes that a store takes from \p Register.
Term storedData(const MemoryOpcode &Op, const Term &Register);

/// What an atomic leaves in memory; absent if that is not modelled.
/// For a compare-and-swap, the high half of \p Data is the expected value.
Term atomicResult(AtomicOp Op, const Term &Old, const Term &Data);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_MEMORY_H

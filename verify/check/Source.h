//===- Source.h - A generic function, as one lane runs it -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The source is generic machine IR as the IR translator leaves it. A lane takes
// an ordinary path through it, on which a control-flow intrinsic's mask is one
// bit. Loops are cut at their phis, which become variables.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_SOURCE_H
#define WAVESEL_VERIFY_CHECK_SOURCE_H

#include "verify/check/Environment.h"
#include "verify/check/Fence.h"
#include "verify/isa/Memory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace wavesel {

/// A scalar, or one element of a vector.
struct Element {
  Term Bits;
  Term Poison = Term::boolean(false);
};

/// Elements, from the lowest bits up.
struct SourceValue : llvm::SmallVector<Element, 1> {
  using SmallVector::SmallVector;

  unsigned width() const;
  Term bits() const;
  Term poison() const;
  /// The parts of the elements that lie in these bits.
  SourceValue slice(unsigned Low, unsigned Width) const;
};

struct SourceAccess {
  enum class Through { Pointer, Buffer, ScalarBuffer };

  bool writes() const { return Shape.Kind != AccessKind::Load; }
  /// The address space, if it is apart from global memory; otherwise 0.
  unsigned segment() const {
    return AddressSpace == llvm::AMDGPUAS::LOCAL_ADDRESS ||
                   AddressSpace == llvm::AMDGPUAS::REGION_ADDRESS ||
                   AddressSpace == llvm::AMDGPUAS::PRIVATE_ADDRESS
               ? AddressSpace
               : 0;
  }
  /// Selection must neither drop, repeat nor widen it.
  bool isExact() const { return MMO && (MMO->isVolatile() || MMO->isAtomic()); }

  const llvm::MachineInstr *MI = nullptr;
  const llvm::MachineMemOperand *MMO = nullptr;
  Through Path = Through::Pointer;
  unsigned AddressSpace = 1;
  /// Kind, size, atomic operation and format, in the terms of an opcode.
  MemoryOpcode Shape;
  int64_t Format = 0;
  bool Swizzled = false;
  /// Nothing writes the memory while the kernel runs.
  bool Invariant = false;
  /// Its address is marked !amdgpu.uniform, and not known to be uniform.
  bool UsesPromise = false;
  /// An operand that the program promises to be the same in all lanes.
  Term MustBeUniform;
  /// Memory around it that the IR declares dereferenceable, in bytes from its
  /// address. That holds in the blocks that \p From dominates.
  struct {
    int64_t Start = 0, End = 0;
    const llvm::MachineBasicBlock *From = nullptr;
  } Readable;
  Footprint Place;
  /// Of a buffer access; see bufferPosition.
  Term Position;
  /// What a load or an atomic gives, and what a store or an atomic is given.
  Term Result;
  SourceValue Data;
  /// Holds whenever the access is reached and defined.
  Term Premise;
  /// Its place among all accesses, and the fences and calls before it in its
  /// block.
  unsigned Index = 0, Barriers = 0;
  /// The state of memory that it meets. Each write and barrier starts another.
  unsigned Version = 0;
  /// Why it cannot be checked, if so.
  std::string Unsupported;
};

struct SourcePhi {
  llvm::Register Reg;
  SourceValue Value;
  llvm::SmallMapVector<const llvm::MachineBasicBlock *, SourceValue, 2>
      Incoming;
};

/// The registers that a call or a return passes on.
struct Handover {
  const llvm::MachineInstr *MI;
  std::vector<std::pair<std::string, SourceValue>> Registers;
  Term Premise;
  /// Of a call.
  Term Target;
};

/// A store or an atomic on an image.
struct ImageWrite {
  const llvm::MachineInstr *MI;
  /// Empty if it is not modelled.
  std::string Function;
  SourceValue Operands, Data;
  Term Premise;
};

/// An export, a kill of the lanes in which a condition is false, or a command.
struct Output {
  const llvm::MachineInstr *MI;
  /// What it does, with all of its immediates.
  std::string Action;
  /// One for each register that it reads.
  llvm::SmallVector<SourceValue, 4> Values;
  Term Premise = {};
  /// What a command gives, and the operands that it needs the same in all
  /// lanes.
  Term Result = {};
  llvm::SmallVector<Term, 0> MustBeUniform = {};
};

/// A dword of llvm.amdgcn.readfirstlane.
struct FirstLaneRead {
  const llvm::MachineInstr *MI;
  Term Operand, Result;
};

struct SourceBlock {
  const llvm::MachineBasicBlock *MBB = nullptr;
  /// Whether a lane in the immediate dominator comes here.
  Term FromDominator = Term::boolean(true);
  /// What holds of a lane that enters it, and of one that leaves it.
  Term AtStart = Term::boolean(true), AtEnd;
  llvm::SmallMapVector<const llvm::MachineBasicBlock *, Term, 2> Successors;
  std::vector<SourcePhi> Phis;
  std::vector<SourceAccess> Accesses;
  std::vector<Handover> Handovers;
  std::vector<FirstLaneRead> FirstLaneReads;
  std::vector<ImageWrite> ImageWrites;
  std::vector<Output> Outputs;
  /// The masks of its end.cf intrinsics.
  llvm::SmallVector<Term, 1> Rejoined;
  /// The states of memory at its two ends.
  unsigned FirstVersion = 0, LastVersion = 0;
  unsigned Barriers = 0, Kills = 0;
  /// Those of its barriers that are fences, by their numbers.
  std::map<unsigned, Fence> Fences;
  /// Its branch is marked !amdgpu.uniform, and not known to be uniform.
  bool UsesPromise = false;
};

class SourceFunction {
public:
  /// \p IsTranslated says that the first virtual registers hold the arguments,
  /// as they do straight from the IR translator. \p Selected only suggests
  /// which of several equal forms a value should take.
  static std::unique_ptr<SourceFunction> read(const MirFunction &F,
                                              const OpenPoints &R,
                                              bool IsTranslated,
                                              const MirFunction &Selected);

  const SourceBlock &block(const llvm::MachineBasicBlock *MBB) const {
    return Blocks.find(MBB)->second;
  }
  bool isBackEdge(const llvm::MachineBasicBlock *From,
                  const llvm::MachineBasicBlock *To) const {
    return Dominators.dominates(To, From);
  }
  /// Whether a lane in the immediate dominator of \p To enters it from \p From.
  Term edge(const llvm::MachineBasicBlock *From,
            const llvm::MachineBasicBlock *To) const;

  const llvm::MachineFunction &MF;
  llvm::MachineDominatorTree Dominators;
  llvm::MachineLoopInfo Loops;
  Symbols Table;
  Environment Env;
  /// The reachable blocks, in reverse post-order.
  llvm::MapVector<const llvm::MachineBasicBlock *, SourceBlock> Blocks;
  llvm::DenseMap<llvm::Register, SourceValue> Values;
  /// The IR's arguments by name, for counterexamples.
  std::vector<std::pair<std::string, Term>> Arguments;
  /// Why the function cannot be checked, if so.
  std::string Unsupported;
  /// It sets the floating-point mode, which is not followed.
  bool ChangesMode = false;
  /// The mode from the end of its first block on.
  FloatMode LaterMode;
  /// At some point, small floats saturate. That is followed only for 8 bits.
  bool ClampsOverflow = false;
  /// For each operation on images, the ways in which its addresses leave high
  /// halves unread, with a bit for each dword.
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> ImagePaddings;
  /// The readfirstlane intrinsics whose operand is uniform already.
  llvm::DenseSet<const llvm::MachineInstr *> RedundantReads;

private:
  SourceFunction(const MirFunction &F, const OpenPoints &R);
};

/// 32 bits that grow with a buffer access's offset, whatever the descriptor
/// makes of that. They only help to guess which bytes an instruction is for.
Term bufferPosition(const Term &Rsrc, const Term &Index,
                    llvm::ArrayRef<Term> Offsets);

/// The IR's access or intrinsic call that became \p MI, if it can be told.
const llvm::Instruction *originalInstruction(const llvm::MachineInstr &MI);

/// The name of what the lanes do with a load that transposes.
std::string transposeFunction(unsigned ElementBits);

/// Calls \p Visit with each byte of a loaded variable that \p T uses directly.
void forEachLoadedByte(Symbols &Table, const Term &T,
                       llvm::function_ref<void(Symbol &, unsigned)> Visit);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_SOURCE_H

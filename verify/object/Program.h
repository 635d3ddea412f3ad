//===- Program.h - One form for machine IR and for machine code -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_PROGRAM_H
#define WAVESEL_VERIFY_OBJECT_PROGRAM_H

#include "verify/audit/Routine.h"
#include "verify/isa/Instruction.h"
#include <set>

namespace llvm {
class Function;
class GlobalValue;
class MachineFunction;
} // namespace llvm

namespace wavesel::code {

/// A dword of storage. Those from FirstVirtual on are the registers of machine
/// IR, or the places to which code spills.
using Cell = unsigned;
namespace cell {
enum : Cell {
  ReturnAddress = 30,
  StackPointer = 32,
  FramePointer,
  Vcc = audit::scalar::Vcc,
  FlatScratch = audit::scalar::FlatScratch,
  Exec = audit::scalar::Count,
  M0 = Exec + 2,
  Scc,
  Mode,
  /// All that the accesses and barriers so far have done.
  Memory,
  Vgprs = 256,
  Agprs = 512,
  FirstVirtual = 768
};
} // namespace cell

/// The arguments of an export.
namespace exports {
enum : unsigned { Target, Sources, ValidMask = 5, Compressed, Enabled, Count };
} // namespace exports

struct Place {
  enum Kind { Null, Constant, Cells, Undefined, Symbol, InFrame };
  static Place cells(Cell First, unsigned Count) {
    return {Cells, First, Count};
  }
  /// The register of LLVM's that has this name.
  static llvm::Expected<Place> named(llvm::StringRef Name);
  static Cell firstOf(audit::File In);

  Kind Is = Null;
  Cell First = 0;
  unsigned Count = 0;
  int64_t Value = 0;
  /// Of a value that the linker or the hardware gives.
  std::string Name;
  RegisterHalf Half = RegisterHalf::Whole;
};

struct Step {
  enum Kind {
    /// What its opcode says.
    Instruction,
    /// Its first argument gets its second.
    Move,
    /// The start of SI_ELSE's block: it saves exec and adds the other lanes.
    Else,
    /// Its arguments: the return address, which is null in a tail call, the
    /// target, and in machine IR the number of its CallSite.
    Call,
    /// Exec gains the helper lanes of a pixel shader, or loses them.
    AddHelpers,
    DropHelpers,
    /// Its arguments: the lanes that live, a mask, and the bit in that which
    /// kills an active lane. SCC says whether any lives on.
    Kill
  };

  Kind Is;
  std::optional<MachineOp> Op;
  /// One for each of the opcode's operands.
  llvm::SmallVector<Place, 6> Arguments;
  /// In the function's machine IR or in its routine, for messages and orders.
  unsigned Origin = 0;
  /// Its results are written only after the next step has read its sources.
  bool JoinsNext = false;

  /// The arguments start with these.
  unsigned numResults() const { return Op ? (*Op)->Desc->getNumDefs() : 1; }
};

struct Block {
  enum Exit { Jump, OnScc, OnVcc, OnExec, End, Return };

  std::vector<Step> Steps;
  Exit Leaves = Jump;
  /// After a test: if it gives zero, and if not. Else one at most.
  llvm::SmallVector<unsigned, 2> Successors;
  /// Where a return goes, or the registers that it hands over.
  llvm::SmallVector<Place, 0> Returned;
};

struct Circuit {
  std::vector<bool> Has;
  /// Those whose value one trip may leave to the next, or to the code after it.
  std::vector<Cell> Carried, LiveOut;
  /// The halves of those that it leaves alone.
  std::set<std::pair<Cell, RegisterHalf>> Untouched;
  /// Those that it may change in lanes that are not in it.
  std::vector<Cell> Spoiled;
  /// Those that it reads and does not write.
  std::vector<Cell> Inputs;
};

/// A kind of call that a function makes.
struct CallSite {
  std::vector<Cell> Inputs, Results;
  /// Null unless the target must be this function of the same module, at
  /// Address.
  const llvm::Function *Callee = nullptr;
  Place Address;
  /// What the callee's convention keeps, and in code, what it may change.
  std::vector<Cell> Kept, Changed;
};

/// A function's part of each lane's scratch.
struct Frame {
  /// The function has objects, spills or calls.
  bool IsUsed = false;
  /// It starts at zero, and not at the stack pointer.
  bool IsOfKernel = false;
  unsigned Bytes = 0;
  /// By frame index.
  std::map<int, unsigned> Offsets;
  /// The offsets of the dwords that no object has.
  std::vector<unsigned> Free;
  /// Without flat scratch: the descriptor, as it arrives and as machine IR
  /// names it.
  std::optional<Cell> GivenDescriptor, Descriptor;
  /// What a kernel adds to that, and to the pair from which it sets
  /// FLAT_SCRATCH.
  std::optional<Cell> WaveOffset, FlatInit;
};

struct Program {
  bool isVector(Cell C) const {
    return C < cell::FirstVirtual ? C >= cell::Vgprs
                                  : VirtualIsVector[C - cell::FirstVirtual];
  }
  /// From gfx11, makes each access of up to 16 bits name half a register.
  void nameHalves(const Hardware &HW);
  /// Finds the loops, after copying blocks until each cycle has one entry.
  llvm::Error findLoops();
  /// Gives the edges that enter a loop their own copy of its header, so that
  /// the next block heads it. False if a cycle then has two entries.
  bool peel(unsigned Header);
  /// Gives the first block that leads to the step from \p Origin its own copy
  /// of the steps up to that one. False if only one leads there, or it heads a
  /// loop.
  bool unmerge(unsigned Origin);
  /// The registers that \p S may write, but for exec, SCC and the mode.
  llvm::SmallVector<Cell> writtenBy(const Step &S) const;
  Place allocate(unsigned Count, bool IsVector);

  /// In reverse post-order.
  std::vector<Block> Blocks;
  /// By their headers.
  std::map<unsigned, Circuit> Loops;
  std::vector<bool> VirtualIsVector;
  bool IsInSsaForm = false, WritesHalves = false;
  /// The cells through which values reach the phis of loop headers.
  llvm::DenseSet<Cell> Incoming;
  std::vector<CallSite> Calls;
  /// The cell for each free dword of the frame, by its offset.
  llvm::DenseMap<int64_t, Cell> Spills;
  uint32_t Mode = 0;

private:
  void sortBlocks(unsigned Entry);
  using Edges = std::vector<llvm::SmallVector<unsigned, 2>>;
  Edges predecessors() const;
  /// Gives the first block of a cycle that has another entry, if there is one.
  std::optional<unsigned> findCycles();
  bool findNaturalLoops();
  void leaveOneEntry(unsigned First);
  void findCells(Circuit &L) const;
};

/// Machine IR in SSA form, and what its machine code is read by.
struct Reference : Program {
  static llvm::Expected<Reference> of(const llvm::MachineFunction &MF,
                                      const Frame &Stack);

  struct Address {
    const llvm::GlobalValue *Of;
    int64_t Offset;
    bool IsInGot;
    Place Value;
  };
  std::vector<const llvm::MachineInstr *> Origins;
  std::vector<Address> Addresses;
  /// The most dwords of each image instruction's address, which gfx9 does not
  /// encode.
  llvm::StringMap<unsigned> ImageAddresses;
  /// The origins of the fences, and of the accesses that are volatile or order
  /// others.
  std::vector<unsigned> Fences;
  /// It has one of those for which the memory model's code is not known here.
  bool OrdersMemory = false;
  /// It is a pixel shader that computes in whole quads.
  bool HasHelpers = false;
  bool HasTailCalls = false;
  /// The SGPRs in which arguments arrive. Its value is the first of the pair
  /// that points to them.
  Place Preloaded;
};

llvm::Expected<Program> programOf(const audit::Routine &Code,
                                  const audit::Image &Object,
                                  const Reference &Hints, const Frame &Stack);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_PROGRAM_H

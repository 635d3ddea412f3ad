//===- Program.h - One form for machine IR and for machine code -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_PROGRAM_H
#define WAVESEL_VERIFY_OBJECT_PROGRAM_H

#include "verify/audit/Routine.h"
#include "verify/isa/Instruction.h"

namespace llvm {
class GlobalValue;
class MachineFunction;
} // namespace llvm

namespace wavesel::code {

/// A dword of storage. Those from FirstVirtual on belong to machine IR.
using Cell = unsigned;
namespace cell {
enum : Cell {
  Vcc = audit::scalar::Vcc,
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

struct Place {
  enum Kind { Null, Constant, Cells, Undefined, Symbol };
  static Place cells(Cell First, unsigned Count) {
    return {Cells, First, Count};
  }
  /// The register of LLVM's that has this name.
  static llvm::Expected<Place> named(llvm::StringRef Name);

  Kind Is = Null;
  Cell First = 0;
  unsigned Count = 0;
  int64_t Value = 0;
  /// Of a value that the linker or the hardware gives.
  std::string Name;
};

struct Step {
  enum Kind {
    /// What its opcode says.
    Instruction,
    /// Its first argument gets its second.
    Move,
    /// The start of SI_ELSE's block: it saves exec and adds the other lanes.
    Else
  };

  Kind Is;
  std::optional<MachineOp> Op;
  /// One for each of the opcode's operands.
  llvm::SmallVector<Place, 6> Arguments;
  /// In the function's machine IR or in its routine, for messages and orders.
  unsigned Origin = 0;
  /// Its results are written only after the next step has read its sources.
  bool JoinsNext = false;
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
  /// Those that it may change in lanes that are not in it.
  std::vector<Cell> Spoiled;
};

struct Program {
  bool isVector(Cell C) const {
    return C < cell::FirstVirtual ? C >= cell::Vgprs
                                  : VirtualIsVector[C - cell::FirstVirtual];
  }
  /// Finds the loops, if all are natural.
  llvm::Error findLoops();

  /// In reverse post-order.
  std::vector<Block> Blocks;
  /// By their headers.
  std::map<unsigned, Circuit> Loops;
  std::vector<bool> VirtualIsVector;
  /// The cells through which values reach the phis of loop headers.
  llvm::DenseSet<Cell> Incoming;
  uint32_t Mode = 0;
};

/// Machine IR in SSA form, and what its machine code is read by.
struct Reference : Program {
  static llvm::Expected<Reference> of(const llvm::MachineFunction &MF);

  struct Address {
    const llvm::GlobalValue *Of;
    int64_t Offset;
    bool IsInGot;
    Place Value;
  };
  std::vector<const llvm::MachineInstr *> Origins;
  std::vector<Address> Addresses;
  /// The dwords of each image instruction's address, which gfx9 does not
  /// encode.
  llvm::StringMap<unsigned> ImageAddresses;
  /// The origins of the fences that can be checked.
  std::vector<unsigned> Fences;
  /// It has others, or accesses whose cache policy LLVM sets late.
  bool OrdersMemory = false;
};

llvm::Expected<Program> programOf(const audit::Routine &Code,
                                  const audit::Image &Object,
                                  const Reference &Hints);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_PROGRAM_H

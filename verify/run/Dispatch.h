//===- Dispatch.h - Running a kernel over a grid ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_DISPATCH_H
#define WAVESEL_VERIFY_RUN_DISPATCH_H

#include "verify/isa/MemoryOpcode.h"
#include "verify/run/CodeObject.h"
#include "verify/run/Instruction.h"
#include <functional>

namespace wavesel::run {

struct Wave;

/// A value that is known only at the launch.
struct Reference {
  /// Of a named buffer: 8, 4, 4 and 16 bytes. Then 4 for a work-group's ID.
  enum Kind { Address, Low, High, Descriptor, GroupId };

  Kind Gives;
  std::string Name;
  /// A descriptor's stride, or the axis of an ID.
  unsigned Number;
  /// Where it goes in the data.
  uint64_t Offset;
};

/// What the user passes for one parameter of a kernel.
struct KernelArgument {
  enum Kind { Value, Buffer, Local, NullPointer };

  Kind Passes = Value;
  /// The value, the buffer's contents, or as many bytes as the LDS block has.
  std::vector<uint8_t> Data;
  std::vector<Reference> References;
};

/// Who executes an instruction.
struct Position {
  Dimensions Group = {};
  unsigned Wave = 0;
  /// Absent for the scalar unit.
  std::optional<unsigned> Lane;
};

enum class Segment { Global, Local, Scratch };

inline llvm::StringRef segmentName(Segment S) {
  static constexpr llvm::StringLiteral Names[] = {"global", "lds", "scratch"};
  return Names[static_cast<unsigned>(S)];
}

inline llvm::StringRef accessKindName(AccessKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {"load", "store", "atomic"};
  return Names[static_cast<unsigned>(Kind)];
}

/// Adjacent bytes that one lane, or the scalar unit, accesses.
struct TracedAccess {
  const DecodedInst &Inst;
  Position Who;
  AccessKind Kind;
  Segment Where;
  /// Within the work-group's LDS or the lane's scratch, if it goes there.
  uint64_t Address;
  unsigned Bytes;
  /// False if a buffer descriptor's bounds check drops it.
  bool InBounds;
};

struct Launch {
  /// Adds where the named buffers will be to \p Options, as the values of the
  /// symbols of their names.
  void defineBuffers(LoadOptions &Options) const;

  /// In work-items. The last work-group of a dimension may be partial.
  Dimensions Grid = {1, 1, 1};
  /// By default what the kernel requires, or the largest that divides the grid.
  std::optional<Dimensions> Group;
  unsigned NumDimensions = 1;
  std::vector<KernelArgument> Arguments;
  /// Buffers that only references reach.
  std::vector<std::pair<std::string, KernelArgument>> Named;
  /// What a shader's first VGPRs hold in each lane, in place of its IDs.
  KernelArgument Vgprs;
  /// Beyond what the kernel declares.
  uint32_t DynamicLocalBytes = 0;
  /// Written over the start of the implicit arguments.
  std::vector<uint8_t> ImplicitArguments;
  /// Instructions, summed over all waves.
  uint64_t MaxSteps = 0;
  std::function<void(const TracedAccess &)> Trace;
};

/// Instructions, each counted once for the wave that executes it.
struct InstructionCounts {
  uint64_t total() const { return Scalar + Vector + Memory; }

  uint64_t Scalar = 0, Vector = 0, Memory = 0;
};

enum class RunStatus {
  Finished,
  /// The kernel did something illegal.
  Fault,
  /// The interpreter does not know an instruction.
  Unsupported,
  StepLimit
};

/// What one lane of a graphics stage sends on to the next.
struct Export {
  Position Who;
  /// As the assembler numbers them: mrt0 is 0, pos0 12 and param0 32.
  unsigned Target;
  /// The four registers, of which some may be off.
  std::array<std::optional<uint32_t>, 4> Values;
};

struct RunResult {
  RunStatus Status = RunStatus::Finished;
  /// Unless finished: the instruction, the lane and the cause.
  std::string Message;
  InstructionCounts Counts;
  std::vector<Export> Exports;
};

/// A launch that suits its kernel, with its arguments in memory.
class Dispatch {
public:
  /// \p Object, \p K and \p Memory must outlive the result.
  static llvm::Expected<Dispatch> prepare(const CodeObject &Object,
                                          const Kernel &K, AddressSpace &Memory,
                                          Launch Request);
  RunResult run();

  const Kernel &kernel() const { return K; }
  const Hardware &hardware() const { return HW; }
  uint64_t maxSteps() const { return Request.MaxSteps; }
  uint64_t localBytes() const { return LocalBytes; }
  uint32_t countGroups() const;
  /// The ID and the size of the work-group that is number \p N to run.
  std::pair<Dimensions, Dimensions> group(uint32_t N) const;

  /// The memory of argument \p Index, or null if that is no buffer.
  const Region *buffer(unsigned Index) const { return Buffers[Index]; }
  const Region *buffer(llvm::StringRef Name) const {
    return Named.lookup(Name);
  }

private:
  Dispatch(const CodeObject &Object, const Kernel &K, AddressSpace &Memory,
           Launch Request);

  bool isShader() const { return Object.LaunchedBy != Driver::Hsa; }
  llvm::Error place();
  llvm::Error chooseGroup();
  Region &placeLow(std::string Name, std::vector<uint8_t> Data);
  uint64_t placeGlobal(unsigned Index, bool IsLow);
  llvm::Error resolve(const KernelArgument &A,
                      std::vector<uint8_t> &Data) const;
  llvm::Error placeNamedBuffers();
  llvm::Error placeShaderArguments();
  llvm::Error placeArguments();
  llvm::Expected<uint64_t> placeBuffer(unsigned Index);
  uint64_t hiddenArgument(llvm::StringRef Kind) const;
  void placePacket();
  void startKernel(Wave &W, unsigned NumWaves) const;
  void startShader(Wave &W) const;
  void startWave(Wave &W, const Dimensions &Size) const;

  const CodeObject &Object;
  const Kernel &K;
  AddressSpace &Memory;
  Launch Request;
  Hardware HW;
  Dimensions Group = {1, 1, 1};
  std::vector<const Region *> Buffers;
  llvm::StringMap<Region *> Named;
  uint64_t NextLowBuffer = layout::LowBuffers;
  /// For a work-group and for a lane.
  uint64_t LocalBytes, ScratchBytes;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_DISPATCH_H

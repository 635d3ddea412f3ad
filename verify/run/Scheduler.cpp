//===- Scheduler.cpp - Stepping waves and work-groups ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Work-groups run one after another. The waves of one take turns, so that a
// wave that spins on another's store gets to see it.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "llvm/Support/FormatVariadic.h"
#include <unordered_map>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static constexpr unsigned StepsPerTurn = 1000;

namespace {
struct BoundInstruction {
  DecodedInst Inst;
  Action Run;
  uint64_t InstructionCounts::*Counter = &InstructionCounts::Scalar;
};

class Scheduler {
public:
  Scheduler(const CodeObject &Object, const Hardware &HW, AddressSpace &Memory,
            uint64_t MaxSteps)
      : Object(Object), HW(HW), Memory(Memory), MaxSteps(MaxSteps), Decode(HW) {
  }

  /// Runs \p Waves to their end. False if the run stopped.
  bool runGroup(std::deque<Wave> &Waves);

  RunResult Result;

private:
  const BoundInstruction *fetch(const Wave &W);
  void takeTurn(Wave &W);
  void report(const Wave &W, const DecodedInst *I);

  const CodeObject &Object;
  const Hardware &HW;
  AddressSpace &Memory;
  uint64_t MaxSteps;
  Decoder Decode;
  /// The barrier at which each wave has last waited.
  DenseMap<unsigned, const DecodedInst *> Waiting;
  /// By the banks of VGPRs, then by address.
  std::array<std::unordered_map<uint64_t, BoundInstruction>, 256> Caches;
};
} // namespace

/// Null if the wave has left the program's code.
const BoundInstruction *Scheduler::fetch(const Wave &W) {
  const uint64_t Address = W.Pc;
  auto &Cache = Caches[W.Banks];
  if (auto It = Cache.find(Address); It != Cache.end())
    return &It->second;
  const Region &Code = Memory.nearest(Address);
  if (!Code.IsExecutable || !Code.holds(Address, 4) || Address % 4)
    return nullptr;

  BoundInstruction &B = Cache[Address];
  B.Inst = Decode.decode(ArrayRef(Code.Data).drop_front(Address - Code.Base),
                         Address, W.Banks);
  if (!B.Inst.Op)
    return &B;
  for (auto *Bind : {bindControl, bindMemory, bindCrossLane, bindMatrix,
                     bindScalarAlu, bindVectorAlu})
    if (!B.Run)
      B.Run = Bind(B.Inst, HW);
  const Opcode &Op = B.Inst.Op->opcode();
  if (Op.has(Opcode::PerLane))
    B.Counter = &InstructionCounts::Vector;
  else if (Op.Does == Effect::Access || Op.has(Opcode::VectorMemory))
    B.Counter = &InstructionCounts::Memory;
  return &B;
}

void Scheduler::report(const Wave &W, const DecodedInst *I) {
  Result.Status = W.StopStatus;
  raw_string_ostream OS(Result.Message);
  if (I)
    OS << Object.placeOf(I->Address) << ": '" << I->Text << "' in ";
  OS << formatv("work-group {0:$[,]}, wave {1}, ", iterator_range(W.Group.Id),
                W.Number);
  // What the wave does as a whole is put down to its first active lane.
  if (W.StopLane || W.exec())
    OS << "lane " << W.StopLane.value_or(countr_zero(W.exec()));
  else
    OS << "no active lane";
  OS << ": " << W.StopCause;
}

void Scheduler::takeTurn(Wave &W) {
  const BoundInstruction *B = fetch(W);
  if (!B) {
    W.stop(RunStatus::Fault, {},
           "the kernel's entry is not in the program's code");
    return report(W, nullptr);
  }
  for (unsigned Step = 0; Step != StepsPerTurn; ++Step) {
    if (Result.Counts.total() == MaxSteps) {
      W.stop(RunStatus::StepLimit, {},
             "the run passed the limit of " + Twine(MaxSteps) + " steps");
    } else if (!B->Run) {
      W.stop(RunStatus::Unsupported, {}, "unknown instruction");
    } else if (const Scoreboard::Load *Late = W.Loads.findRegisters(B->Inst)) {
      W.stopEarly({}, W, *Late);
    } else {
      ++W.Steps;
      ++(Result.Counts.*B->Counter);
      W.Pc += B->Inst.Bytes;
      B->Run(W);
    }
    if (W.Now == Wave::State::Ended) {
      // A wave ends only when its loads into LDS have.
      W.Loads.wait(Queue::Vector, 0);
      return W.Loads.wait(Queue::Async, 0);
    }
    const BoundInstruction *Next = fetch(W);
    if (!Next)
      W.stop(RunStatus::Fault, {},
             formatv("goes on at {0:x}, which is not in the program's code",
                     W.Pc));
    if (W.Now == Wave::State::Stopped)
      return report(W, &B->Inst);
    if (W.Now == Wave::State::AtBarrier) {
      Waiting[W.Number] = &B->Inst;
      return;
    }
    B = Next;
  }
}

bool Scheduler::runGroup(std::deque<Wave> &Waves) {
  auto Any = [&](Wave::State S) {
    return any_of(Waves, [S](const Wave &W) { return W.Now == S; });
  };
  while (Any(Wave::State::Running)) {
    for (Wave &W : Waves) {
      if (W.Now == Wave::State::Running)
        takeTurn(W);
      if (W.Now == Wave::State::Stopped)
        return false;
    }
    // A barrier does not wait for waves that have ended.
    uint64_t Passed = UINT64_MAX;
    for (const Wave &W : Waves)
      if (W.Now != Wave::State::Ended)
        Passed = std::min(Passed, W.Signals);
    for (Wave &W : Waves)
      if (W.Now == Wave::State::AtBarrier && W.BarrierWaits <= Passed)
        W.Now = Wave::State::Running;
  }
  for (Wave &W : Waves)
    if (W.Now == Wave::State::AtBarrier) {
      W.stop(RunStatus::Fault, {},
             "it waits for a barrier that is never signalled");
      report(W, Waiting[W.Number]);
      return false;
    }
  return true;
}

RunResult Dispatch::run() {
  OpenPoints Chip = OpenPoints::likeliest(HW);
  Scheduler Steps(Object, HW, Memory, Request.MaxSteps);
  for (uint32_t N : seq(countGroups())) {
    const auto [Id, Size] = group(N);
    std::deque<Wave> Waves;
    WorkGroup Shared{
        Object, Chip,
        Memory, Request.Trace,
        Id,     {"LDS", 0, std::vector<uint8_t>(LocalBytes, UnwrittenByte)},
        Waves,  Steps.Result.Exports};
    while (Waves.size() * HW.WaveSize < Size[0] * Size[1] * Size[2])
      startWave(Waves.emplace_back(Shared, Waves.size(), ScratchBytes), Size);
    if (!Steps.runGroup(Waves))
      break;
  }
  return std::move(Steps.Result);
}

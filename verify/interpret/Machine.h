//===- Machine.h - The state of a run of IR ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_MACHINE_H
#define WAVESEL_VERIFY_INTERPRET_MACHINE_H

#include "verify/interpret/Memory.h"
#include "verify/interpret/Schedule.h"
#include "llvm/IR/IntrinsicInst.h"
#include <unordered_map>

namespace wavesel::interpret {

struct Item {
  static constexpr unsigned Ended = ~0u;

  run::Dimensions Id;
  /// In the schedule.
  unsigned Stop = 0;
  std::vector<Datum> Slots;
};

struct Wave {
  bool hasEnded() const {
    return llvm::all_of(
        Items, [](const Item &Own) { return Own.Stop == Item::Ended; });
  }
  auto activeLanes() const {
    return llvm::make_filter_range(
        llvm::seq<unsigned>(Items.size()),
        [Lanes = Active](unsigned Lane) { return Lanes >> Lane & 1; });
  }

  std::vector<Item> Items;
  Moment Now;
  Environment Env;
  /// Null between blocks.
  const llvm::Instruction *Next = nullptr;
  uint64_t Active = 0;
};

class Machine {
public:
  Machine(const llvm::Function &Kernel, const Schedule &Order,
          const run::Dispatch &D, run::AddressSpace &Regions);

  run::RunResult run();

private:
  // Interpreter.cpp
  Wave startWave(unsigned Group, unsigned Number, const run::Dimensions &Size);
  void runGroup(unsigned Number);
  void takeTurn(Wave &W);
  void step(Wave &W, const llvm::Instruction &I);
  void branch(Wave &W, const llvm::Instruction &I);
  Datum execute(Wave &W, const llvm::Instruction &I, Operands In);
  std::optional<Datum> callForEffect(Wave &W, const llvm::CallBase &Call,
                                     Operands In);
  std::optional<uint64_t> launchValue(const Wave &W,
                                      const llvm::CallBase &Call) const;
  const Datum &valueOf(const Item &In, const llvm::Value *V);
  const Datum &valueOf(const llvm::Constant &C);
  void report(const Wave &W, const llvm::Instruction &I);

  // Accesses.cpp
  uint64_t place(const llvm::GlobalVariable &Variable);
  void initialize(uint64_t Address, const llvm::Constant &C);
  uint64_t place(const llvm::AllocaInst &Variable);
  Access accessAt(const Wave &W, uint64_t Address,
                  llvm::MaybeAlign Alignment = {}, bool IsOrdered = false);
  Access accessOf(const Wave &W, const llvm::Value *Pointer, const Datum &Bits,
                  llvm::MaybeAlign Alignment, bool IsOrdered = false);
  Datum load(const Access &A, llvm::Type *Ty);
  void store(const Access &A, const Datum &Value, llvm::Type *Ty);
  Datum update(const Wave &W, Access A, llvm::AtomicRMWInst::BinOp Op,
               const Datum &Operand, llvm::Type *Ty);
  void copyBytes(const Wave &W, const llvm::MemIntrinsic &Call, Operands In);
  std::optional<Datum> accessMasked(const Wave &W, const llvm::CallBase &Call,
                                    Operands In);
  std::optional<Datum> accessBuffer(const Wave &W, const llvm::CallBase &Call,
                                    Operands In);
  std::optional<Datum> access(const Wave &W, const llvm::Instruction &I,
                              Operands In);
  std::optional<std::vector<Datum>> loadTransposed(const Wave &W,
                                                   const llvm::CallBase &Call);

  const llvm::Function &Kernel;
  const llvm::DataLayout &DL;
  const Schedule &Order;
  const run::Dispatch &D;
  Halt Stop;
  uint64_t Folds = 0;
  Memory Bytes;
  run::RunResult Result;
  run::Dimensions GroupId = {};
  /// The one that is executing.
  unsigned Lane = 0;
  std::unordered_map<const llvm::Constant *, Datum> Constants;
  llvm::DenseMap<const llvm::AllocaInst *, uint64_t> Allocas;
};

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_MACHINE_H

//===- RegMatrixPool.cpp - One matrix for three allocators ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/RegMatrixPool.h"

using namespace llvm;
using namespace wavesel;

/// LiveRegMatrix has a move constructor, but no assignment.
static void assign(LiveRegMatrix &To, LiveRegMatrix &&From) {
  To.~LiveRegMatrix();
  new (&To) LiveRegMatrix(std::move(From));
}

namespace {
class BorrowedMatrix final : public LiveRegMatrixWrapperLegacy {
public:
  explicit BorrowedMatrix(LiveRegMatrix &Pooled) : Pooled(Pooled) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    setBorrowed(true);
    return LiveRegMatrixWrapperLegacy::runOnMachineFunction(MF);
  }
  void releaseMemory() override {
    LiveRegMatrixWrapperLegacy::releaseMemory();
    setBorrowed(false);
  }

private:
  void setBorrowed(bool Wanted) {
    if (std::exchange(IsBorrowed, Wanted) == Wanted)
      return;
    LiveRegMatrix Own(std::move(getLRM()));
    assign(getLRM(), std::move(Pooled));
    assign(Pooled, std::move(Own));
  }

  LiveRegMatrix &Pooled;
  bool IsBorrowed = false;
};
} // namespace

Pass *RegMatrixPool::createPass() {
  return new BorrowedMatrix(Holder.getLRM());
}

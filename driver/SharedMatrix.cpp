//===- SharedMatrix.cpp - One matrix for three allocators -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/SharedMatrix.h"
#include "llvm/CodeGen/LiveRegMatrix.h"

using namespace llvm;
using namespace wavesel;

namespace {
class MatrixBorrower final : public LiveRegMatrixWrapperLegacy {
public:
  explicit MatrixBorrower(std::shared_ptr<LiveRegMatrixWrapperLegacy> Keeper)
      : Keeper(std::move(Keeper)) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!std::exchange(HasBorrowed, true))
      trade();
    return LiveRegMatrixWrapperLegacy::runOnMachineFunction(MF);
  }
  void releaseMemory() override {
    LiveRegMatrixWrapperLegacy::releaseMemory();
    if (std::exchange(HasBorrowed, false))
      trade();
  }

private:
  /// A matrix can be moved, but not assigned.
  void trade() {
    LiveRegMatrix Own = std::move(getLRM());
    replace(getLRM(), Keeper->getLRM());
    replace(Keeper->getLRM(), Own);
  }
  static void replace(LiveRegMatrix &Old, LiveRegMatrix &New) {
    std::destroy_at(&Old);
    new (&Old) LiveRegMatrix(std::move(New));
  }

  const std::shared_ptr<LiveRegMatrixWrapperLegacy> Keeper;
  bool HasBorrowed = false;
};
} // namespace

Pass *SharedMatrix::createPass() {
  if (!Keeper)
    Keeper = std::make_shared<LiveRegMatrixWrapperLegacy>();
  return new MatrixBorrower(Keeper);
}

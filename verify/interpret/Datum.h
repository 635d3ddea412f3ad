//===- Datum.h - The value of an instruction in one lane --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_DATUM_H
#define WAVESEL_VERIFY_INTERPRET_DATUM_H

#include "verify/run/Dispatch.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/KnownBits.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace wavesel::interpret {

/// An integer, a float or an address. Its unknown bits are undef, and poison is
/// a conflict in all.
using Scalar = llvm::KnownBits;
/// The scalars of a value, in the order of its fields and elements.
using Datum = llvm::SmallVector<Scalar, 1>;
using Operands = llvm::ArrayRef<const Datum *>;

inline bool isDefined(const Scalar &S) {
  return !S.hasConflict() && S.isConstant();
}
inline Scalar known(const llvm::APInt &Bits) {
  return Scalar::makeConstant(Bits);
}
inline Scalar known(unsigned Width, uint64_t Number) {
  return known(llvm::APInt(64, Number).zextOrTrunc(Width));
}
Scalar poison(unsigned Width);
/// \p Value with undef for its poison.
Datum frozen(Datum Value);

/// Visits the scalars of \p Ty, each with the number of its first bit in
/// memory.
void forEachScalar(llvm::Type *Ty, const llvm::DataLayout &DL,
                   llvm::function_ref<void(llvm::Type *, uint64_t)> Visit,
                   uint64_t First = 0);
uint64_t countScalars(llvm::Type *Ty);

/// A value of \p Ty whose scalars \p Make gives by their width.
Datum filled(llvm::Type *Ty, const llvm::DataLayout &DL,
             llvm::function_ref<Scalar(unsigned)> Make);
inline Datum zeroed(llvm::Type *Ty, const llvm::DataLayout &DL) {
  return filled(Ty, DL, [](unsigned Width) { return known(Width, 0); });
}
/// The bits that \p Value has in memory, and back. Padding is undef.
Scalar pack(const Datum &Value, llvm::Type *Ty, const llvm::DataLayout &DL);
Datum unpack(const Scalar &Bits, llvm::Type *Ty, const llvm::DataLayout &DL);

/// The first cause for which a run cannot go on.
class Halt {
public:
  void because(run::RunStatus Kind, const llvm::Twine &Why) {
    if (!*this) {
      Status = Kind;
      Cause = Why.str();
    }
  }
  void fault(const llvm::Twine &Why) { because(run::RunStatus::Fault, Why); }
  void unknown() {
    because(run::RunStatus::Unsupported, "unknown instruction");
  }
  /// The number in \p Value, which must be defined because it is \p What.
  uint64_t need(const Datum &Value, const char *What);
  explicit operator bool() const { return Status != run::RunStatus::Finished; }

  run::RunStatus Status = run::RunStatus::Finished;
  std::string Cause;
};

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_DATUM_H

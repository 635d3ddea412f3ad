//===- Datum.cpp - The value of an instruction in one lane ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Datum.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

Scalar interpret::poison(unsigned Width) {
  Scalar Result(Width);
  Result.setAllConflict();
  return Result;
}

Datum interpret::frozen(Datum Value) {
  for (Scalar &Own : Value)
    if (Own.hasConflict())
      Own.resetAll();
  return Value;
}

void interpret::forEachScalar(Type *Ty, const DataLayout &DL,
                              function_ref<void(Type *, uint64_t)> Visit,
                              uint64_t First) {
  if (auto *Fields = dyn_cast<StructType>(Ty)) {
    for (auto [Index, Field] : enumerate(Fields->elements()))
      forEachScalar(
          Field, DL, Visit,
          First + DL.getStructLayout(Fields)->getElementOffsetInBits(Index));
  } else if (Ty->isArrayTy()) {
    Type *Element = Ty->getArrayElementType();
    for (uint64_t Index : seq(Ty->getArrayNumElements()))
      forEachScalar(Element, DL, Visit,
                    First + Index * DL.getTypeAllocSizeInBits(Element));
  } else {
    Type *Element = Ty->getScalarType();
    for (uint64_t Index : seq(countScalars(Ty)))
      Visit(Element, First + Index * DL.getTypeSizeInBits(Element));
  }
}

uint64_t interpret::countScalars(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  if (Ty->isArrayTy())
    return SaturatingMultiply(Ty->getArrayNumElements(),
                              countScalars(Ty->getArrayElementType()));
  uint64_t Count = Ty->isSized() && !Ty->isStructTy();
  for (Type *Field : Ty->subtypes())
    Count = SaturatingAdd(Count, countScalars(Field));
  return Count;
}

Datum interpret::filled(Type *Ty, const DataLayout &DL,
                        function_ref<Scalar(unsigned)> Make) {
  Datum Result;
  forEachScalar(Ty, DL, [&](Type *Own, uint64_t) {
    Result.push_back(Make(DL.getTypeSizeInBits(Own)));
  });
  return Result;
}

Scalar interpret::pack(const Datum &Value, Type *Ty, const DataLayout &DL) {
  Scalar Bits(DL.getTypeSizeInBits(Ty));
  const Scalar *Next = Value.begin();
  forEachScalar(
      Ty, DL, [&](Type *, uint64_t First) { Bits.insertBits(*Next++, First); });
  return Bits;
}

Datum interpret::unpack(const Scalar &Bits, Type *Ty, const DataLayout &DL) {
  Datum Result;
  forEachScalar(Ty, DL, [&](Type *Own, uint64_t First) {
    Scalar &Part =
        Result.emplace_back(Bits.extractBits(DL.getTypeSizeInBits(Own), First));
    if (Part.hasConflict())
      Part.setAllConflict();
  });
  return Result;
}

uint64_t Halt::need(const Datum &Value, const char *What) {
  if (isDefined(Value[0]))
    return Value[0].One.getLimitedValue();
  fault(What + Twine(" is undefined"));
  return 0;
}

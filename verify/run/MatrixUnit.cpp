//===- MatrixUnit.cpp - Runs MFMA and WMMA --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Matrix.h"
#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static MatrixProduct::Lanes allLanes(const Wave &W, const Operand &Op) {
  MatrixProduct::Lanes Values;
  for (unsigned Lane : seq(Op.File == Operand::Null ? 0 : W.Size))
    Values.push_back(W.readTerm(Op, 32 * Op.Dwords, Lane).value());
  return Values;
}

Action run::bindMatrix(const DecodedInst &I, const Hardware &HW) {
  if ((*I.Op)->Does != Effect::Matrix || I[Role::Src0].File != Operand::Vector)
    return nullptr;
  const unsigned Width = 32 * I.Operands[0].Dwords;
  const std::optional<MatrixProduct> Product =
      MatrixProduct::of(*I.Op, HW, 32 * I[Role::Src0].Dwords, Width);
  if (!Product)
    return nullptr;
  // They work on all lanes, whatever EXEC holds.
  return [&I, Width, P = *Product](Wave &W) {
    const Operand Sum = I[Role::Src2];
    const MatrixProduct::Operands In{
        allLanes(W, I[Role::Src0]), allLanes(W, I[Role::Src1]),
        Sum.File == Operand::Vector
            ? allLanes(W, Sum)
            : MatrixProduct::Lanes(W.Size, P.splat(W.read(Sum, 64), Width)),
        allLanes(W, I[Role::ScaleA]), allLanes(W, I[Role::ScaleB])};
    if (const std::optional<unsigned> Lane = P.findStrayLane(In))
      return W.stop(RunStatus::Fault, Lane,
                    "its part of A or B differs from that of lane " +
                        Twine(*Lane % 16));
    MatrixProduct::Lanes Result = allLanes(W, I.Operands[0]);
    P.evaluate(In, Result);
    for (auto [Lane, Value] : enumerate(Result))
      W.writeTerm(I.Operands[0], Value, Lane);
  };
}

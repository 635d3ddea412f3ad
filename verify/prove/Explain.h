//===- Explain.h - Counterexamples for people and tools ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_EXPLAIN_H
#define WAVESEL_VERIFY_PROVE_EXPLAIN_H

#include "verify/decide/Samples.h"
#include "verify/prove/Prover.h"
#include "verify/prove/Stages.h"

namespace wavesel::prove {

/// Fills in \p Out's problem and the values of its counterexample.
void explain(const Obligation &O, Sample &Values, Report &Out);

/// The choices that, with a Case, make one obligation of a pattern.
struct Variation {
  unsigned Absent = 0;
  AccessShape Shape;
  const MemoryInstruction *Inst = nullptr;
};

/// A generic function that has the pattern \p P on \p Values.
std::string replayFunction(const Rule &R, const Pattern &P, const Case &C,
                           const Variation &V, Sample &Values);

/// The modes that are on, as -mattr takes them.
std::string modesOf(const Setting &S);

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_EXPLAIN_H

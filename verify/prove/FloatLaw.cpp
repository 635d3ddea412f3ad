//===- FloatLaw.cpp - The law that proofs of floats assume ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Prover.h"
#include "verify/semantics/Float.h"
#include "verify/smt/Solver.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

/// Fusing changes a sum. An exact product is left out, as IEEE 754 then defines
/// both as one rounding of the same number. With a wider exponent, every
/// product with a power of two is exact.
constexpr StringLiteral Violation = R"(
(declare-const operand Float32)
(declare-const keeps-inputs Bool)
(declare-const keeps-results Bool)
(define-fun flush ((keeps Bool) (v Float32)) Float32
  (ite (or keeps (not (fp.isSubnormal v))) v
       (ite (fp.isNegative v) (_ -zero 8 24) (_ +zero 8 24))))
(define-fun read ((v Float32)) Float32 (flush keeps-inputs v))
(define-fun write ((v Float32)) Float32 (flush keeps-results v))
(define-fun wide ((v Float32)) (_ FloatingPoint 11 24) ((_ to_fp 11 24) RNE v))
(define-fun x () Float32 (read operand))
(define-fun k () Float32 (read ((_ to_fp 8 24) $factor)))
(define-fun c () Float32 (read ((_ to_fp 8 24) $addend)))
(define-fun product () Float32 (read (write (fp.mul RNE x k))))
(assert (not (and (= ((_ extract 22 0) $factor) (_ bv0 23))
                  (= (wide product) (fp.mul RNE (wide x) (wide k))))))
(assert (distinct (write (fp.fma RNE x k c)) (write (fp.add RNE product c))))
)";

Report prove::proveFloatLaw(FloatLaw Law, const Scope &S) {
  const TermScope Terms;
  const Satisfiable Answer = solveWithFloats(
      Law({}, Term::variable("factor", 32), Term::variable("addend", 32)),
      Violation, S.Timeout);
  Report Out = {FloatLawName, "verify/semantics/Float.cpp"};
  Out.Applies = true;
  Out.Cases = Out.Queries = 1;
  if (Answer == Satisfiable::Yes) {
    Out.Outcome = Verdict::Wrong;
    Out.Problem = "fusing changes a sum";
  } else if (Answer != Satisfiable::No) {
    Out.Outcome = Verdict::Timeout;
  }
  return Out;
}

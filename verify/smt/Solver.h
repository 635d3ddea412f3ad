//===- Solver.h - Satisfiability of terms, by Z3 ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SMT_SOLVER_H
#define WAVESEL_VERIFY_SMT_SOLVER_H

#include "verify/smt/Term.h"
#include <chrono>
#include <string>

namespace wavesel {

/// Concrete values for variables and uninterpreted functions; zero where none
/// is set. It evaluates with the interpreter's arithmetic, not with Z3's.
class Model : TermRewriter {
public:
  /// \p Leaf is a variable, or an application whose arguments have their
  /// values already.
  void set(const Term &Leaf, const llvm::APInt &Value);
  /// The constant that \p T comes to.
  Term evaluate(const Term &T) { return rewrite(T); }

private:
  Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) override;

  /// Keyed on variables and on applications to constants.
  llvm::DenseMap<const TermNode *, Term> Values;
};

enum class Satisfiable {
  No,
  Yes,
  /// Only if some function of the formula were not the one that it is.
  Abstractly,
  OutOfMemory,
  Unknown
};

struct Solution {
  Satisfiable Answer;
  /// If the answer is Yes, values on which the formula evaluates to true.
  Model Values;
};

/// Looks for values that make the boolean \p Formula true. Every query gets a
/// fresh solver, as Z3 4.8 can stall under push and pop. Threads may call this
/// at the same time. The answer is Unknown once time runs out, or
/// after \p Effort of Z3's steps if that is not 0.
Solution solve(const Term &Formula, std::chrono::milliseconds Timeout,
               unsigned Effort = 0);

/// Whether \p Formula can be true along with \p Assertions, which are in
/// SMT-LIB 2, put $ before its variables, and may use the theory of floats.
Satisfiable solveWithFloats(const Term &Formula, llvm::StringRef Assertions,
                            std::chrono::milliseconds Timeout);

/// The question of solve() in linear integer arithmetic, which is far quicker
/// on sums and comparisons. The answer is Unknown if it depends on the bits of
/// other operations, or takes more than \p Effort of Z3's steps.
Solution solveOverIntegers(const Term &Formula, unsigned Effort);

/// Whether \p Formula multiplies in more than 64 bits.
bool hasLongProduct(const Term &Formula);

/// Gives this thread's later queries other first choices.
void reseedSolver(unsigned Seed);

/// The query of solve() as an SMT-LIB 2 script.
std::string toSmtLib(const Term &Formula);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SMT_SOLVER_H

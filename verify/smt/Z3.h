//===- Z3.h - What the translations to Z3 share -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SMT_Z3_H
#define WAVESEL_VERIFY_SMT_Z3_H

#include "verify/smt/Solver.h"
#include <z3.h>

namespace wavesel {

/// This thread's context for one query. It voids those of earlier queries.
Z3_context contextForQuery();

/// Runs \p Solver, which has just been made, on \p Root. That stands for
/// \p Formula, so the answer is Yes only if the values that \p Read takes from
/// Z3's model make the formula true.
Solution runSolver(Z3_context Z3, Z3_solver Solver,
                   llvm::ArrayRef<std::pair<const char *, unsigned>> Options,
                   Z3_ast Root, const Term &Formula,
                   llvm::function_ref<Model(Z3_model)> Read);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SMT_Z3_H

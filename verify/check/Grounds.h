//===- Grounds.h - What a verdict rests on, besides proofs ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_GROUNDS_H
#define WAVESEL_VERIFY_CHECK_GROUNDS_H

#include "verify/check/Report.h"
#include "verify/check/Symbols.h"
#include <map>

namespace wavesel {

/// Follows guesses and expansions from each symbol to all that depend on it.
class Grounds {
public:
  /// Call once all pairings are made.
  explicit Grounds(Symbols &Table);

  /// Adds to \p F what \p T rests on. A guess makes a proved finding assumed.
  void addTo(Finding &F, const Term &T);

private:
  Symbols &Table;
  /// For each symbol, one behind it that is guessed.
  std::vector<const Symbol *> Guessed;
  /// For each name of an expansion, the symbols that depend on it.
  std::map<llvm::StringRef, SymbolSet> Expanded;
};

/// The verdict on what would be proved, but for \p Guess.
Judgement restingOn(const llvm::Twine &Guess);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_GROUNDS_H

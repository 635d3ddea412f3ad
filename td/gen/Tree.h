//===- Tree.h - Patterns, guards and results as written ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_GEN_TREE_H
#define WAVESEL_TD_GEN_TREE_H

#include "llvm/TableGen/Record.h"

namespace wavesel {

/// A dag or a leaf. With neither Def nor Literal it is a use of Name.
struct Tree {
  const llvm::Record *Def = nullptr;
  std::optional<int64_t> Literal;
  std::string Name;
  bool IsDag = false;
  /// Of the whole value, or zero; and the number of its elements.
  int Bits = 0, Lanes = 1;
  std::vector<Tree> Children;

  bool is(llvm::StringRef Class) const {
    return Def && Def->isSubClassOf(Class);
  }
  bool isReference() const { return !Def && !Literal; }
};

/// Errors are reported at \p In.
Tree parseTree(const llvm::Record *In, const llvm::Init *I,
               llvm::StringRef Name = "");
/// \p T with the leaf \p Type in place of the type parameter.
Tree instantiate(Tree T, const llvm::Record *Type);

/// The records that hold the patterns of \p Rule: its cases, or else itself.
std::vector<const llvm::Record *> casesOf(const llvm::Record *Rule);

std::string print(const Tree &T);

} // namespace wavesel

#endif // WAVESEL_TD_GEN_TREE_H

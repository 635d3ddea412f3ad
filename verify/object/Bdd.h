//===- Bdd.h - Boolean functions in a canonical form ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_BDD_H
#define WAVESEL_VERIFY_OBJECT_BDD_H

#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace wavesel::code {

/// Reduced, ordered binary decision diagrams. Equal functions are one node.
/// Older variables are nearer to the root.
class Bdd {
public:
  using Node = unsigned;
  static constexpr Node False = 0, True = 1;
  struct Decision {
    unsigned Variable;
    Node Low, High;
  };

  Node addVariable() { return make(Variables++, False, True); }
  const Decision &operator[](Node F) const { return Nodes[F]; }

  Node ite(Node F, Node G, Node H);
  Node both(Node F, Node G) { return ite(F, G, False); }
  Node either(Node F, Node G) { return ite(F, True, G); }
  Node without(Node F, Node G) { return ite(G, False, F); }
  Node negate(Node F) { return ite(F, False, True); }
  /// The generalized cofactor: a function that is \p F wherever \p Care holds.
  /// Functions that agree there give the same one.
  Node constrain(Node F, Node Care);

  /// Past its limit of work, all results are meaningless.
  bool isExhausted() const { return Results.size() > MaxResults; }

private:
  static constexpr unsigned MaxResults = 2000000, NoVariable = ~0u;
  using Key = std::tuple<unsigned, Node, Node>;

  Node make(unsigned Variable, Node Low, Node High);
  Node side(Node F, unsigned Variable, bool IsHigh) const {
    const Decision &D = Nodes[F];
    return D.Variable != Variable ? F : IsHigh ? D.High : D.Low;
  }

  unsigned Variables = 0;
  std::vector<Decision> Nodes{{NoVariable, False, False},
                              {NoVariable, True, True}};
  llvm::DenseMap<Key, Node> Unique, Results;
};

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_BDD_H

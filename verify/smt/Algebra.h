//===- Algebra.h - Terms as integer polynomials -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Z3 works on bits, and stalls on sums taken in another order or a product put
// together from halves. Here a term's unsigned value is a polynomial over the
// integers, whose atoms are variables, operations with no arithmetic meaning,
// and quotients floor(P / 2^k). A wrapping sum is P - 2^w * floor(P / 2^w) and
// a carry is that same quotient, so carries cancel and the two become one form.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SMT_ALGEBRA_H
#define WAVESEL_VERIFY_SMT_ALGEBRA_H

#include "verify/smt/Term.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <optional>
#include <vector>

namespace wavesel {

/// Sound but incomplete: terms that it does not find equal may still be.
class Algebra {
public:
  /// Terms that get the same number have the same unsigned value.
  unsigned classOf(const Term &T);
  bool provesEqual(const Term &A, const Term &B);
  /// A number of low bits that hold all of \p T's value.
  unsigned activeBits(const Term &T);
  /// The variables on which \p A - \p B can depend.
  llvm::DenseSet<const TermNode *> variablesOfDifference(const Term &A,
                                                         const Term &B);
  /// From now on, answers hold only where the boolean \p Fact does.
  void assume(const Term &Fact);

private:
  using Int = __int128;
  /// Coefficients by monomial. Monomial 0 is the constant 1.
  using Polynomial = std::vector<std::pair<unsigned, Int>>;
  /// Inclusive; at +-Unbounded, unknown.
  struct Range {
    Int Low, High;
  };
  struct Value {
    Polynomial P;
    Range Bounds;
  };
  struct Atom {
    Range Bounds;
    std::vector<Polynomial> Operands;
    /// For floor(Operands[0] / 2^Shift).
    unsigned Shift = 0;
    /// For a variable, or a term that is not looked into.
    const TermNode *Node = nullptr;
  };

  static Value constant(Int C);
  Int times(Int A, Int B);
  Polynomial combine(const Polynomial &A, const Polynomial &B, Int Factor);
  Value add(const Value &A, const Value &B, Int Factor = 1);
  Value multiply(const Value &A, const Value &B);
  Value bounded(Polynomial P);
  Value reduce(const Polynomial &P, unsigned Width);
  Value floor(const Value &V, unsigned Shift);
  Value floorOfRemainder(const Polynomial &P, unsigned Shift);
  Value wrap(const Value &V, unsigned Width);

  unsigned monomial(std::vector<unsigned> Factors);
  unsigned number(const Polynomial &P);
  Value atom(std::vector<unsigned> Key, Atom New);
  Value operation(unsigned Kind, llvm::ArrayRef<Value> Operands, Range Bounds);
  Polynomial substitute(const Polynomial &P);
  void assumeZero(const Polynomial &P);

  Value valueOf(const Term &T);
  Value signedValueOf(const Term &T, unsigned Depth = 0);
  Value whole(const TermNode &Node);
  Value translate(const TermNode &Node);
  Value product(const Value &A, const Value &B, unsigned Width);
  Value bitwise(TermOp Op, const Value &A, const Value &B, unsigned Width);
  Value choice(const Value &Condition, const Value &A, const Value &B,
               unsigned Width);
  Value equality(const Value &A, const Value &B, unsigned Width);
  std::optional<Value> extremum(const TermNode &Node);

  std::vector<Atom> Atoms;
  std::map<std::vector<unsigned>, unsigned> AtomNumbers;
  std::vector<std::vector<unsigned>> Monomials{{}};
  std::map<std::vector<unsigned>, unsigned> MonomialNumbers{{{}, 0}};
  std::map<Polynomial, unsigned> PolynomialNumbers;
  std::map<std::pair<Polynomial, unsigned>, Value> Quotients;
  /// What assumptions make of atoms.
  std::map<unsigned, Polynomial> Solved;
  llvm::DenseMap<const TermNode *, Value> Values;
  /// A coefficient has left Int's range, so the value being built is void.
  bool Overflowed = false;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_SMT_ALGEBRA_H

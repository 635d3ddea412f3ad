//===- Lanes.h - The values of a wave ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A term stands for a value in each lane, and a boolean function for a set of
// lanes. Its variables are the bits that compares give. A condition of the
// whole wave is the set of all lanes, or of none.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_LANES_H
#define WAVESEL_VERIFY_OBJECT_LANES_H

#include "verify/isa/MemoryOpcode.h"
#include "verify/object/Bdd.h"
#include "verify/smt/Term.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace wavesel::code {

using Mask = Bdd::Node;

/// What a register holds, by lanes. The masks are disjoint, and cover all.
using Cases = llvm::SmallVector<std::pair<Mask, Term>, 2>;

inline unsigned widthOf(RegisterHalf Half) {
  return Half == RegisterHalf::Whole ? 32 : 16;
}
inline unsigned offsetOf(RegisterHalf Half) {
  return Half == RegisterHalf::High ? 16 : 0;
}

class Lanes : public Bdd {
public:
  explicit Lanes(unsigned WaveSize);

  /// The lanes in which \p Bit is set, and back.
  Mask maskOf(const Term &Bit);
  Term bitOf(Mask M);
  /// As maskOf(), for a bit that the scalar unit has computed.
  Mask conditionOf(const Term &Bit);
  /// The lanes that a dword enables as half \p Half of a mask, and back.
  Mask maskOf(const Term &Word, unsigned Half);
  Term wordOf(Mask M, unsigned Half);
  Mask maskOf(const Cases &Value, unsigned Half);
  /// The half for which \p Word was made, if it was made of a mask.
  std::optional<unsigned> halfOf(const Term &Word) const;
  Mask join(Mask Low, Mask High) { return ite(UpperHalf, High, Low); }
  /// Whether \p M has a lane.
  Mask any(Mask M);
  /// The whole quads of which \p M has a lane.
  Mask quads(Mask M);

  /// One term for \p Width bits of \p Value, which is right in \p Care.
  Term read(const Cases &Value, Mask Care, unsigned Width, unsigned Low = 0);
  /// What read() has made \p Value of.
  Cases casesOf(const Term &Value) const;
  void write(Cases &Value, Mask Where, const Term &New);
  /// Leaves the other half as it is.
  void write(Cases &Value, Mask Where, const Term &New, RegisterHalf Half);

  /// A value that the reference leaves to the compiler.
  Term undefined(unsigned Width);
  /// A value that equals no other.
  Term unknown(unsigned Width);
  /// Whether \p Actual is \p Wanted, once that has a value for each of its
  /// undefined parts. With \p Commits, they keep those values from now on.
  bool refines(const Term &Actual, const Term &Wanted, bool Commits);
  /// Whether two values of the reference differ only where one is undefined.
  bool mayCoincide(const Term &A, const Term &B);
  bool isOpen(const Term &T);
  bool isUndefined(const Term &T) const;

  const unsigned WaveSize;
  /// The lanes with which the function starts, of which there is at least one.
  Mask Initial;
  /// From now on, a new bit may be one of the reference's.
  bool IsFollowing = false;
  /// The condition on which the block that is running is reached.
  Mask Path = True;
  /// A compare with a constant is made for each case of its other side, so that
  /// it may stand before a join or after it. That makes far more conditions.
  bool SplitsCompares = false;
  /// The halves of a register may hold values that have nothing in common.
  bool HasHalves = false;

private:
  struct Binding {
    const TermNode *Of;
    Mask Where;
    Term Value;
  };

  Cases halvesOf(const Term &Value, unsigned Low);
  Mask addAtom(const Term &Bit);
  bool unify(const Term &Actual, const Term &Wanted, Mask Where);
  bool unifyParts(const Term &Actual, const Term &Wanted, Mask Where);
  void undo(size_t Count);

  Mask UpperHalf = False;
  std::vector<Term> Atoms;
  /// Those with undefined parts, and the paths on which they arose.
  std::vector<std::pair<Mask, Mask>> OpenAtoms;
  /// The atoms that are the same in all lanes, by their variables.
  std::map<unsigned, Mask> Uniform;
  llvm::DenseSet<Mask> WholeQuads;
  llvm::DenseMap<Mask, Term> Bits;
  llvm::DenseMap<const TermNode *, Mask> Masks;
  llvm::DenseMap<const TermNode *, std::pair<Mask, unsigned>> Words;
  llvm::DenseMap<const TermNode *, Cases> Choices;
  llvm::DenseMap<const TermNode *, bool> Open;
  llvm::DenseSet<const TermNode *> Undefined;
  /// What unify() has settled, in its order. Not all are undefined values.
  std::vector<Binding> Bindings;
  llvm::DenseMap<const TermNode *, llvm::SmallVector<unsigned, 1>> BindingsOf;
  unsigned Names = 0, Budget = 0;
};

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_LANES_H

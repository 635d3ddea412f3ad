//===- Term.h - Concrete or symbolic bit-vectors ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Instruction semantics are written once over Term. On constants every
// operation is plain APInt arithmetic that allocates nothing, which is how the
// interpreter runs them. On variables it builds a shared expression graph,
// which Solver hands to Z3.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SMT_TERM_H
#define WAVESEL_VERIFY_SMT_TERM_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <memory>

namespace wavesel {

class Term;
struct TermNode;

/// Division by zero and shifts past the width are as SMT-LIB defines them.
enum class TermOp : uint8_t {
  Constant,
  Variable,
  Apply,
  Not,
  And,
  Or,
  Xor,
  Add,
  Sub,
  Mul,
  UDiv,
  URem,
  Shl,
  LShr,
  AShr,
  Eq,
  Ult,
  Slt,
  Ite,
  Extract,
  Concat,
  SExt
};

/// A function that terms name without spelling it out.
struct TermFunction {
  enum Property {
    /// Its body works on symbolic arguments too, so a solver can look inside.
    Transparent = 1,
    /// The order of its first two arguments does not matter.
    Commutes = 2,
    /// The hardware only comes close to what its body gives.
    Approximate = 4
  };

  llvm::StringLiteral Name;
  Term (*Body)(llvm::ArrayRef<Term> Arguments, unsigned Width);
  unsigned Properties = 0;
};

/// A bit-vector. A boolean is a bit-vector of width 1. A symbolic term belongs
/// to the thread that made it; see TermScope.
class Term {
public:
  /// No value: an operand that an instruction lacks.
  Term() : Value(llvm::APInt::getZeroWidth()) {}
  Term(llvm::APInt Value) : Value(std::move(Value)) {}
  explicit Term(const TermNode *Node) : Node(Node) {}

  /// \p Value is sign-extended or truncated to \p Width.
  static Term constant(unsigned Width, int64_t Value) {
    return llvm::APInt(Width, Value, /*isSigned=*/true, /*implicitTrunc=*/true);
  }
  static Term boolean(bool Value) { return llvm::APInt(1, Value); }
  /// The same name and width give the same variable.
  static Term variable(const llvm::Twine &Name, unsigned Width);
  /// An uninterpreted function, such as the contents of memory.
  static Term apply(const llvm::Twine &Name, unsigned Width,
                    llvm::ArrayRef<Term> Arguments);
  /// \p F's value if the arguments are constants, or else an application.
  static Term call(const TermFunction &F, unsigned Width,
                   llvm::ArrayRef<Term> Arguments);

  bool isValid() const { return width() != 0; }
  unsigned width() const;
  bool isConstant() const { return !Node; }
  const llvm::APInt &value() const { return Value; }
  uint64_t zextValue() const { return Value.getZExtValue(); }
  /// These hold only of constants.
  bool isZero() const { return !Node && Value.isZero(); }
  bool isAllOnes() const { return !Node && Value.isAllOnes(); }
  bool isTrue() const { return isAllOnes(); }
  bool isFalse() const { return isZero(); }
  /// Whether both are the same expression. eq() builds the comparison.
  bool isSame(const Term &Other) const {
    if (Node || Other.Node)
      return Node == Other.Node;
    return width() == Other.width() && Value == Other.Value;
  }

  const TermNode *node() const { return Node; }
  bool hasCall() const;
  bool hasWideCall() const;
  TermOp op() const;
  const Term &operand(unsigned Index) const;

  Term extract(unsigned Low, unsigned Width) const;
  Term bit(unsigned Index) const { return extract(Index, 1); }
  Term signBit() const { return bit(width() - 1); }
  Term trunc(unsigned Width) const { return extract(0, Width); }
  Term zext(unsigned Width) const;
  Term sext(unsigned Width) const;
  Term zextOrTrunc(unsigned Width) const {
    return Width < width() ? trunc(Width) : zext(Width);
  }
  Term sextOrTrunc(unsigned Width) const {
    return Width < width() ? trunc(Width) : sext(Width);
  }
  /// This term with the bits from \p Low up replaced by \p Field.
  Term insert(unsigned Low, const Term &Field) const;
  Term shl(unsigned Amount) const;
  Term lshr(unsigned Amount) const;
  Term ashr(unsigned Amount) const;
  /// A constant as wide as this term.
  Term like(int64_t Constant) const { return constant(width(), Constant); }

  /// Hexadecimal for a constant, otherwise an expression cut off at \p Depth.
  std::string str(unsigned Depth = 6) const;

private:
  llvm::APInt Value;
  const TermNode *Node = nullptr;
};

/// A symbolic expression. Equal expressions are one node.
struct TermNode {
  TermOp Op;
  unsigned Width;
  /// The lowest bit that an Extract takes.
  unsigned Low;
  /// Grows with the time of creation, so it is above that of each operand.
  unsigned Id;
  /// Of a Variable or an Apply.
  llvm::StringRef Name;
  /// A Concat has two: the high part, then the low part.
  llvm::SmallVector<Term, 2> Operands;
  /// Of an Apply that Term::call has made.
  const TermFunction *Function = nullptr;
  /// Such an Apply lies at or below this node; and one that is no boolean.
  bool HasCall = false, HasWideCall = false;
};

inline unsigned Term::width() const {
  return Node ? Node->Width : Value.getBitWidth();
}
inline bool Term::hasCall() const { return Node && Node->HasCall; }
inline bool Term::hasWideCall() const { return Node && Node->HasWideCall; }
inline TermOp Term::op() const { return Node ? Node->Op : TermOp::Constant; }
inline const Term &Term::operand(unsigned Index) const {
  return Node->Operands[Index];
}

/// Owns the symbolic terms that this thread makes while it lives. Terms of
/// different scopes must not meet. Without a scope, they live as long as the
/// thread.
class TermScope {
public:
  TermScope();
  ~TermScope();

  /// Whether this thread's scope has seen an operation on terms of the wrong
  /// widths. That gives zero, so nothing in the scope may count as proved.
  static bool isMalformed();
  struct Arena;

private:
  std::unique_ptr<Arena> Outer;
};

Term operator~(const Term &A);
inline Term operator!(const Term &A) { return ~A; }
Term operator-(const Term &A);
Term operator&(const Term &A, const Term &B);
Term operator|(const Term &A, const Term &B);
Term operator^(const Term &A, const Term &B);
Term operator+(const Term &A, const Term &B);
Term operator-(const Term &A, const Term &B);
Term operator*(const Term &A, const Term &B);
inline Term &operator&=(Term &A, const Term &B) { return A = A & B; }
inline Term &operator|=(Term &A, const Term &B) { return A = A | B; }
Term udiv(const Term &A, const Term &B);
Term urem(const Term &A, const Term &B);
Term sdiv(const Term &A, const Term &B);
Term srem(const Term &A, const Term &B);
/// The amount is unsigned and may have any width.
Term shl(const Term &A, const Term &Amount);
Term lshr(const Term &A, const Term &Amount);
Term ashr(const Term &A, const Term &Amount);

Term eq(const Term &A, const Term &B);
Term ult(const Term &A, const Term &B);
Term slt(const Term &A, const Term &B);
inline Term ne(const Term &A, const Term &B) { return !eq(A, B); }
inline Term ugt(const Term &A, const Term &B) { return ult(B, A); }
inline Term sgt(const Term &A, const Term &B) { return slt(B, A); }
inline Term ule(const Term &A, const Term &B) { return !ult(B, A); }
inline Term sle(const Term &A, const Term &B) { return !slt(B, A); }
inline Term uge(const Term &A, const Term &B) { return !ult(A, B); }
inline Term sge(const Term &A, const Term &B) { return !slt(A, B); }
inline Term isZero(const Term &A) { return eq(A, A.like(0)); }
inline Term implies(const Term &A, const Term &B) { return ~A | B; }
Term ite(const Term &Condition, const Term &Then, const Term &Else);
/// Either part may be absent.
Term concat(const Term &High, const Term &Low);

inline Term umin(const Term &A, const Term &B) { return ite(ult(A, B), A, B); }
inline Term umax(const Term &A, const Term &B) { return ite(ult(A, B), B, A); }
inline Term smin(const Term &A, const Term &B) { return ite(slt(A, B), A, B); }
inline Term smax(const Term &A, const Term &B) { return ite(slt(A, B), B, A); }
inline Term abs(const Term &A) { return ite(A.signBit(), -A, A); }
/// \p Alignment is a power of two.
Term isAligned(const Term &A, uint64_t Alignment);
Term alignDown(const Term &A, uint64_t Alignment);
/// These have the width of \p A, and count that width for zero.
Term countLeadingZeros(const Term &A);
Term countTrailingZeros(const Term &A);
Term countOnes(const Term &A);
Term reverseBits(const Term &A);

/// The operation of \p Node on other operands, folded where possible.
Term rebuild(const TermNode &Node, llvm::ArrayRef<Term> Operands);

/// \p T with the bodies of its transparent functions in place of their names.
Term inlineFunctions(const Term &T);

/// The operands of the conjunction \p T, oldest first.
llvm::SmallVector<Term> conjunctsOf(const Term &T);

/// Where \p A and \p B first differ, on the way down through equal operations.
std::pair<Term, Term> firstDifference(Term A, Term B);

/// \p T as a term and a constant added to it.
std::pair<Term, int64_t> splitConstant(const Term &T);

/// Calls \p Visit once on each node under \p Roots, operands first.
void forEachNode(llvm::ArrayRef<Term> Roots,
                 llvm::function_ref<void(const TermNode &)> Visit);

/// Rewrites terms from the leaves up, visiting each node once.
class TermRewriter {
public:
  virtual ~TermRewriter() = default;
  Term rewrite(const Term &Root);
  /// Makes \p From, which is symbolic, rewrite to \p To.
  void replace(const Term &From, const Term &To) { Done[From.node()] = To; }

protected:
  /// What \p Node becomes, given what its operands became.
  virtual Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) {
    return rebuild(Node, Operands);
  }
  /// Whether \p Node is known to stay as it is, with all below it.
  virtual bool keeps(const TermNode &Node) { return false; }

private:
  llvm::DenseMap<const TermNode *, Term> Done;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_SMT_TERM_H

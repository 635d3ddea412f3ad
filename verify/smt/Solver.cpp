//===- Solver.cpp - Satisfiability of terms, by Z3 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Z3.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include <map>

using namespace llvm;
using namespace wavesel;

static constexpr unsigned MemoryLimitMiB = 1536;

void Model::set(const Term &Leaf, const APInt &Value) {
  SmallVector<Term> Arguments;
  for (const Term &T : Leaf.node()->Operands)
    Arguments.push_back(evaluate(T));
  Values[rebuild(*Leaf.node(), Arguments).node()] = Value;
}

Term Model::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  Term Result = rebuild(Node, Operands);
  return Result.isConstant() ? Result
                             : Values.lookup_or(Result.node(), Result.like(0));
}

namespace {
/// A Z3 context is costly to make and never frees an expression, so a thread
/// keeps one for a number of queries.
class Context {
public:
  ~Context() { reset(); }

  Z3_context get() {
    if (++Queries % 64 == 0)
      reset();
    if (!Z3) {
      Z3_config Config = Z3_mk_config();
      Z3 = Z3_mk_context(Config);
      Z3_del_config(Config);
      Z3_set_error_handler(Z3, nullptr);
    }
    return Z3;
  }

private:
  void reset() {
    if (Z3)
      Z3_del_context(std::exchange(Z3, nullptr));
  }

  Z3_context Z3 = nullptr;
  unsigned Queries = 0;
};

/// One formula as Z3 expressions. Terms of width 1 have Z3's boolean sort.
class Translation {
public:
  explicit Translation(const Term &Formula) {
    forEachNode(Formula, [&](const TermNode &Node) {
      Z3_ast Ast = translate(Node);
      if (Node.Width == 1 &&
          Z3_get_sort_kind(Z3, Z3_get_sort(Z3, Ast)) != Z3_BOOL_SORT)
        Ast = Z3_mk_eq(Z3, Ast, bits(Term::boolean(true)));
      Asts[&Node] = Ast;
    });
    Root = natural(Formula);
  }

  const char *logic() const { return HasFunctions ? "QF_UFBV" : "QF_BV"; }
  Model read(Z3_model Z3Model);

  Z3_context Z3 = contextForQuery();
  Z3_ast Root;

private:
  Z3_sort sort(unsigned Width) {
    return Width == 1 ? Z3_mk_bool_sort(Z3) : Z3_mk_bv_sort(Z3, Width);
  }
  Z3_ast natural(const Term &T);
  Z3_ast bits(const Term &T);
  Z3_ast leaf(const TermNode &Node);
  Z3_ast translate(const TermNode &Node);

  DenseMap<const TermNode *, Z3_ast> Asts;
  SmallVector<Term> Leaves;
  /// The sorts with which each name was first declared.
  std::map<std::string, std::string> Signatures;
  bool HasFunctions = false;
};
} // namespace

Z3_ast Translation::natural(const Term &T) {
  if (T.node())
    return Asts.lookup(T.node());
  if (T.width() == 1)
    return T.isTrue() ? Z3_mk_true(Z3) : Z3_mk_false(Z3);
  return bits(T);
}

Z3_ast Translation::bits(const Term &T) {
  if (T.isConstant())
    return Z3_mk_numeral(Z3, toString(T.value(), 10, /*Signed=*/false).c_str(),
                         Z3_mk_bv_sort(Z3, T.width()));
  if (T.width() == 1)
    return Z3_mk_ite(Z3, natural(T), bits(T.like(1)), bits(T.like(0)));
  return natural(T);
}

Z3_ast Translation::leaf(const TermNode &Node) {
  SmallVector<Z3_sort> Sorts;
  SmallVector<Z3_ast> Arguments;
  std::string Signature = utostr(Node.Width);
  for (const Term &T : Node.Operands) {
    Sorts.push_back(sort(T.width()));
    Arguments.push_back(natural(T));
    Signature += "_" + utostr(T.width());
  }
  // A name may hold a user's symbol. Escaping keeps it one SMT-LIB symbol, and
  // the prefix keeps it apart from the reserved ones.
  std::string Name = "$";
  for (char C : Node.Name)
    Name += isAlnum(C) || StringRef("_.$").contains(C)
                ? std::string(1, C)
                : "%" + toHex(StringRef(&C, 1));
  if (Signatures.try_emplace(Name, Signature).first->second != Signature)
    Name += "!" + Signature;
  HasFunctions |= !Arguments.empty();
  if (!Node.Function)
    Leaves.push_back(Term(&Node));
  Z3_func_decl Declaration =
      Z3_mk_func_decl(Z3, Z3_mk_string_symbol(Z3, Name.c_str()), Sorts.size(),
                      Sorts.data(), sort(Node.Width));
  return Z3_mk_app(Z3, Declaration, Arguments.size(), Arguments.data());
}

Z3_ast Translation::translate(const TermNode &Node) {
  ArrayRef<Term> Ops = Node.Operands;
  auto OnBits = [&](auto Make) { return Make(Z3, bits(Ops[0]), bits(Ops[1])); };
  auto OnBooleans = [&](auto Make) {
    Z3_ast Both[] = {natural(Ops[0]), natural(Ops[1])};
    return Make(Z3, 2, Both);
  };
  bool IsBoolean = Node.Width == 1;
  switch (Node.Op) {
  case TermOp::Constant:
  case TermOp::Variable:
  case TermOp::Apply:
    return leaf(Node);
  case TermOp::Not:
    return (IsBoolean ? Z3_mk_not : Z3_mk_bvnot)(Z3, natural(Ops[0]));
  case TermOp::And:
    return IsBoolean ? OnBooleans(Z3_mk_and) : OnBits(Z3_mk_bvand);
  case TermOp::Or:
    return IsBoolean ? OnBooleans(Z3_mk_or) : OnBits(Z3_mk_bvor);
  case TermOp::Xor:
    return (IsBoolean ? Z3_mk_xor : Z3_mk_bvxor)(Z3, natural(Ops[0]),
                                                 natural(Ops[1]));
  case TermOp::Add:
    return OnBits(Z3_mk_bvadd);
  case TermOp::Sub:
    return OnBits(Z3_mk_bvsub);
  case TermOp::Mul:
    return OnBits(Z3_mk_bvmul);
  case TermOp::UDiv:
    return OnBits(Z3_mk_bvudiv);
  case TermOp::URem:
    return OnBits(Z3_mk_bvurem);
  case TermOp::Shl:
    return OnBits(Z3_mk_bvshl);
  case TermOp::LShr:
    return OnBits(Z3_mk_bvlshr);
  case TermOp::AShr:
    return OnBits(Z3_mk_bvashr);
  case TermOp::Eq:
    return OnBits(Z3_mk_eq);
  case TermOp::Ult:
    return OnBits(Z3_mk_bvult);
  case TermOp::Slt:
    return OnBits(Z3_mk_bvslt);
  case TermOp::Ite:
    return Z3_mk_ite(Z3, natural(Ops[0]), natural(Ops[1]), natural(Ops[2]));
  case TermOp::Extract:
    return Z3_mk_extract(Z3, Node.Low + Node.Width - 1, Node.Low, bits(Ops[0]));
  case TermOp::Concat:
    return OnBits(Z3_mk_concat);
  case TermOp::SExt:
    return Z3_mk_sign_ext(Z3, Node.Width - Ops[0].width(), bits(Ops[0]));
  }
  llvm_unreachable("covered switch");
}

Model Translation::read(Z3_model Z3Model) {
  Model Values;
  for (const Term &Leaf : Leaves) {
    Z3_ast Value;
    if (Z3_model_eval(Z3, Z3Model, bits(Leaf), /*model_completion=*/true,
                      &Value) &&
        Z3_is_numeral_ast(Z3, Value))
      Values.set(Leaf,
                 APInt(Leaf.width(), Z3_get_numeral_string(Z3, Value), 10));
  }
  return Values;
}

Z3_context wavesel::contextForQuery() {
  static thread_local Context ThreadContext;
  return ThreadContext.get();
}

static thread_local unsigned ThreadSeed = 0;

void wavesel::reseedSolver(unsigned Seed) { ThreadSeed = Seed; }

Solution wavesel::runSolver(Z3_context Z3, Z3_solver Solver,
                            ArrayRef<std::pair<const char *, unsigned>> Options,
                            Z3_ast Root, const Term &Formula,
                            function_ref<Model(Z3_model)> Read) {
  Z3_solver_inc_ref(Z3, Solver);
  Z3_params Limits = Z3_mk_params(Z3);
  Z3_params_inc_ref(Z3, Limits);
  for (auto [Name, Value] : Options)
    Z3_params_set_uint(Z3, Limits, Z3_mk_string_symbol(Z3, Name), Value);
  Z3_params_set_uint(Z3, Limits, Z3_mk_string_symbol(Z3, "max_memory"),
                     MemoryLimitMiB);
  if (ThreadSeed)
    Z3_params_set_uint(Z3, Limits, Z3_mk_string_symbol(Z3, "random_seed"),
                       ThreadSeed);
  Z3_params_set_bool(Z3, Limits, Z3_mk_string_symbol(Z3, "ctrl_c"), false);
  Z3_solver_set_params(Z3, Solver, Limits);
  Z3_params_dec_ref(Z3, Limits);
  Z3_solver_assert(Z3, Solver, Root);

  Solution Result{Satisfiable::Unknown, {}};
  Z3_lbool Answer = Z3_solver_check(Z3, Solver);
  if (Answer == Z3_L_FALSE) {
    Result.Answer = Satisfiable::No;
  } else if (Answer == Z3_L_TRUE) {
    Z3_model Z3Model = Z3_solver_get_model(Z3, Solver);
    Z3_model_inc_ref(Z3, Z3Model);
    Result.Values = Read(Z3Model);
    Z3_model_dec_ref(Z3, Z3Model);
    if (Result.Values.evaluate(Formula).isTrue())
      Result.Answer = Satisfiable::Yes;
    else if (Formula.node()->HasCall)
      Result.Answer = Satisfiable::Abstractly;
  } else if (Z3_get_error_code(Z3) == Z3_MEMOUT_FAIL ||
             StringRef(Z3_solver_get_reason_unknown(Z3, Solver))
                 .contains("mem")) {
    Result.Answer = Satisfiable::OutOfMemory;
  }
  Z3_solver_dec_ref(Z3, Solver);
  return Result;
}

Solution wavesel::solve(const Term &Formula, std::chrono::milliseconds Timeout,
                        unsigned Effort) {
  if (Formula.isConstant())
    return {Formula.isTrue() ? Satisfiable::Yes : Satisfiable::No, {}};
  Translation Query(Formula);
  Z3_context Z3 = Query.Z3;
  return runSolver(
      Z3, Z3_mk_solver_for_logic(Z3, Z3_mk_string_symbol(Z3, Query.logic())),
      {{"timeout", std::clamp<int64_t>(Timeout.count(), 1, INT32_MAX)},
       {"rlimit", Effort}},
      Query.Root, Formula, [&](Z3_model M) { return Query.read(M); });
}

Satisfiable wavesel::solveWithFloats(const Term &Formula, StringRef Assertions,
                                     std::chrono::milliseconds Timeout) {
  Translation Query(Formula);
  Z3_context Z3 = Query.Z3;
  const std::string Script =
      Z3_benchmark_to_smtlib_string(Z3, "", "", "unknown", "", 0, nullptr,
                                    Query.Root) +
      Assertions.str();
  Z3_solver Solver = Z3_mk_solver(Z3);
  Z3_solver_inc_ref(Z3, Solver);
  Z3_solver_from_string(Z3, Solver, Script.c_str());
  const Satisfiable Answer =
      runSolver(
          Z3, Solver,
          {{"timeout", std::clamp<int64_t>(Timeout.count(), 1, INT32_MAX)}},
          Query.Root, Formula, [&](Z3_model M) { return Query.read(M); })
          .Answer;
  Z3_solver_dec_ref(Z3, Solver);
  return Answer;
}

std::string wavesel::toSmtLib(const Term &Formula) {
  Translation Query(Formula);
  return Z3_benchmark_to_smtlib_string(Query.Z3, "", Query.logic(), "unknown",
                                       "", 0, nullptr, Query.Root);
}

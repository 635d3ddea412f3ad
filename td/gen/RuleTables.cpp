//===- RuleTables.cpp - Rules as trees of nodes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Expands each Shape into its alternatives and each Define into its body, and
// checks that variables and words are used as td/Language.td describes.
//
//===----------------------------------------------------------------------===//

#include "td/gen/Emitter.h"
#include "td/gen/RuleOrder.h"
#include "td/gen/Tree.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;
using namespace wavesel;

namespace {
using Bindings = std::map<std::string, Tree>;

/// A pattern without shapes, and the guards of the alternatives that it took.
struct Choice {
  Tree Match;
  std::vector<Tree> When;
};

class RuleWriter {
public:
  explicit RuleWriter(const Emitter &E) : E(E) {}
  void write();

private:
  const Emitter &E;
  const Record *Rule = nullptr;
  /// The Case being written, or else the rule.
  const Record *Part = nullptr;
  /// The type that the rule's parameter stands for at present.
  const Record *Type = nullptr;
  std::vector<Rewrite> Rewrites;
  unsigned NumTemporaries = 0;
  std::vector<std::string> Nodes;
  std::string Tables;
  /// The variables of the pattern being written, and which are constants.
  std::vector<std::string> Vars;
  std::set<std::string> Constants;

  [[noreturn]] void fail(const Twine &Message) const {
    PrintFatalError(Rule, "in rule '" + Rule->getName() + "': " + Message);
  }

  Tree parse(const Init *I) const {
    const Tree T = parseTree(Rule, I);
    return Type ? instantiate(T, Type) : T;
  }
  std::vector<Tree> parseList(const Record *R, StringRef Field) const;
  Bindings bind(const Tree &Use) const;
  Tree expandWords(Tree T) const;
  std::vector<Choice> expandOperands(const Tree &Root, ArrayRef<Tree> Operands);
  std::vector<Choice> expandShapes(Tree T);

  Tree addModifiers(Tree T) const;
  unsigned variable(const Tree &T, bool Binds);
  std::pair<StringRef, int64_t> classify(const Tree &T);
  void checkOperands(const Tree &T) const;
  void fill(unsigned Index, const Tree &T, bool IsPattern);
  std::string add(const Tree &T, bool IsPattern);
  std::string patternRow(const Choice &C, StringRef Id);
  std::string ruleRow();
};
} // namespace

/// The first hint in a guard, from the outside in.
static StringRef hint(const Tree &T) {
  StringRef Hint;
  if (T.is("Word") || T.is("Define"))
    Hint = T.Def->getValueAsString("Hint");
  for (const Tree &Child : T.Children)
    if (Hint.empty())
      Hint = hint(Child);
  return Hint;
}

static Tree substitute(Tree T, const Bindings &Values) {
  if (auto Found = Values.find(T.Name);
      T.isReference() && Found != Values.end())
    return Found->second;
  for (Tree &Child : T.Children)
    Child = substitute(std::move(Child), Values);
  return T;
}

static bool keepsLanes(const Tree &T, int Lanes) {
  return !T.is("Generic") ||
         T.Def->getValueAsString("Opcode").ends_with("CONSTANT") ||
         (T.Lanes == Lanes && all_of(T.Children, [&](const Tree &Child) {
            return keepsLanes(Child, Lanes);
          }));
}

static Tree reference(StringRef Name) {
  Tree T;
  T.Name = Name;
  return T;
}

std::vector<Tree> RuleWriter::parseList(const Record *R,
                                        StringRef Field) const {
  std::vector<Tree> List;
  for (const Init *I : *R->getValueAsListInit(Field))
    List.push_back(parse(I));
  return List;
}

/// Pairs the parameters of a Shape or a Define with the arguments of a use.
Bindings RuleWriter::bind(const Tree &Use) const {
  const DagInit *Parameters = Use.Def->getValueAsDag("Parameters");
  if (Parameters->getNumArgs() != Use.Children.size())
    fail("wrong number of operands in " + print(Use));
  Bindings Values;
  for (auto [Index, Child] : enumerate(Use.Children))
    Values[Parameters->getArgNameStr(Index).str()] = Child;
  return Values;
}

Tree RuleWriter::expandWords(Tree T) const {
  if (T.is("Define"))
    return expandWords(
        substitute(parse(T.Def->getValueAsDag("Body")), bind(T)));
  for (Tree &Child : T.Children)
    Child = expandWords(std::move(Child));
  return T;
}

std::vector<Choice> RuleWriter::expandOperands(const Tree &Root,
                                               ArrayRef<Tree> Operands) {
  std::vector<Choice> Choices = {{Root, {}}};
  for (const Tree &Operand : Operands) {
    const std::vector<Choice> Options = expandShapes(Operand);
    for (const Choice &Prefix : std::exchange(Choices, {}))
      for (const Choice &Option : Options) {
        Choice &Longer = Choices.emplace_back(Prefix);
        Longer.Match.Children.push_back(Option.Match);
        append_range(Longer.When, Option.When);
      }
  }
  return Choices;
}

std::vector<Choice> RuleWriter::expandShapes(Tree T) {
  std::vector<Choice> Choices;
  if (!T.is("Shape")) {
    std::vector<Tree> Children = std::exchange(T.Children, {});
    if (!T.is("Commuted"))
      return expandOperands(T, Children);
    if (Children.size() != 2 ||
        !E.Host.describe(E.Host.opcode(Rule, T.Def->getValueAsString("Opcode")))
             .isCommutable())
      fail(print(T) + " does not commute");
    Choices = expandOperands(T, Children);
    append_range(Choices, expandOperands(T, {Children[1], Children[0]}));
    return Choices;
  }

  for (const Record *Alt : T.Def->getValueAsListOfDefs("Alternatives")) {
    // An alternative's guards refer to the operands by name.
    const std::vector<Tree> When = parseList(Alt, "When");
    Tree Use = T;
    auto NameOf = [&](Tree &Value) {
      if (Value.Name.empty() && !When.empty())
        Value.Name = "t" + utostr(NumTemporaries++);
      return reference(Value.Name);
    };
    Tree Named = Use;
    for (auto [Name, Child] : zip(Named.Children, Use.Children))
      Name = NameOf(Child);
    Bindings Names = bind(Named);
    Names["self"] = NameOf(Use);

    Tree Match = substitute(parse(Alt->getValueAsDag("Pattern")), bind(Use));
    if (!Use.Name.empty())
      Match.Name = Use.Name;
    for (Choice &C : expandShapes(Match)) {
      for (const Tree &Guard : When)
        C.When.push_back(substitute(Guard, Names));
      Choices.push_back(C);
    }
  }
  return Choices;
}

/// Writes a zero for each modifier that a machine instruction leaves out.
Tree RuleWriter::addModifiers(Tree T) const {
  for (Tree &Child : T.Children)
    Child = addModifiers(std::move(Child));
  if (!T.is("Machine"))
    return T;
  const MCInstrDesc &Desc =
      E.Host.describe(E.Host.opcode(Rule, T.Def->getValueAsString("Opcode")));
  const ArrayRef<MCOperandInfo> Uses =
      Desc.operands().drop_front(Desc.getNumDefs());
  for (auto [Index, Use] : enumerate(Uses)) {
    if (T.Children.size() >= Uses.size() || Index > T.Children.size())
      break;
    // Only a literal stands for the modifier of a source.
    if (Use.RegClass < 0 &&
        (Index == T.Children.size() ||
         (Index + 1 != Uses.size() && Uses[Index + 1].RegClass >= 0 &&
          leafKind(T.Children[Index]) != "Literal")))
      T.Children.insert(T.Children.begin() + Index, Tree{nullptr, 0});
  }
  return T;
}

unsigned RuleWriter::variable(const Tree &T, bool Binds) {
  if (T.Name.empty())
    return 255;
  if (!is_contained(Vars, T.Name)) {
    if (!Binds)
      fail("$" + T.Name + " is not in the pattern");
    Vars.push_back(T.Name);
  }
  if (T.is("Leaf") && T.Def->getValueAsString("Kind") == "Constant")
    Constants.insert(T.Name);
  return find(Vars, T.Name) - Vars.begin();
}

/// The kind and the value of the node for \p T.
std::pair<StringRef, int64_t> RuleWriter::classify(const Tree &T) {
  if (T.isReference())
    return {"Reference", 0};
  if (T.Literal)
    return {"Literal", *T.Literal};
  if (T.is("Leaf"))
    return {T.Def->getValueAsString("Kind"), T.Def->getValueAsInt("Default")};
  if (T.Def->getName() == "Piece")
    return {"None", 0};
  if (T.is("NumberOf"))
    return {"Literal", E.Host.number(Rule, T.Def->getValueAsString("Name"))};
  if (T.is("Relocation"))
    return {"Relocation",
            E.Host.operandFlag(Rule, T.Def->getValueAsString("Flag"))};
  for (StringRef Class : {"Generic", "Machine"})
    if (T.is(Class))
      return {Class, E.Host.opcode(Rule, T.Def->getValueAsString("Opcode"))};
  for (StringRef Class : {"View", "Form", "Word"})
    if (T.is(Class))
      return {Class, E.index(Class, T.Def)};
  for (StringRef Class : {"Feature", "Assumption", "Field"})
    if (T.is(Class))
      return {"Literal", E.index(Class, T.Def)};
  fail(print(T) + " has no meaning here");
}

void RuleWriter::checkOperands(const Tree &T) const {
  int64_t Arity = -1;
  if (T.is("Word")) {
    Arity = T.Def->getValueAsInt("Arity");
  } else if (T.is("Form")) {
    Arity = T.Def->getValueAsListInit("Operands")->size();
  } else if (T.is("Machine")) {
    const MCInstrDesc &Desc =
        E.Host.describe(E.Host.opcode(Rule, T.Def->getValueAsString("Opcode")));
    Arity = Desc.getNumOperands() - Desc.getNumDefs() +
            E.Host.readsScc(Desc.getOpcode());
  }
  if (Arity >= 0 && size_t(Arity) != T.Children.size())
    fail("wrong number of operands in " + print(T));

  if (!T.is("Word") || T.is("Fact"))
    return;
  for (const Tree &Child : T.Children)
    if (Child.isReference() && !Constants.count(Child.Name))
      fail("$" + Child.Name + " is not a constant, in " + print(T));
}

void RuleWriter::fill(unsigned Index, const Tree &T, bool IsPattern) {
  auto [Kind, Value] = classify(T);
  const unsigned Var = variable(T, IsPattern && !T.isReference());
  const unsigned First = Nodes.size();
  Nodes.resize(First + T.Children.size());
  for (auto [Offset, Child] : enumerate(T.Children))
    fill(First + Offset, Child, IsPattern);
  checkOperands(T);
  if (T.Bits < 0)
    fail(print(T) + " needs the rule to have Types");
  Nodes[Index] = formatv("{{NodeKind::{0}, {1}, {2}, {3}, {4}, {5}, {6}}", Kind,
                         T.Bits, T.Lanes, Var, T.Children.size(),
                         T.Children.empty() ? 0 : First, Value);
}

std::string RuleWriter::add(const Tree &T, bool IsPattern) {
  const unsigned Index = Nodes.size();
  Nodes.emplace_back();
  fill(Index, T, IsPattern);
  return formatv("&Nodes[{0}]", Index);
}

std::string RuleWriter::patternRow(const Choice &C, StringRef Id) {
  Vars.clear();
  Constants.clear();
  const std::string Match = add(C.Match, /*IsPattern=*/true);

  // Preferences come first: a rule that would not pay has nothing to explain.
  std::vector<std::string> Guards;
  auto AddGuards = [&](ArrayRef<Tree> List, bool IsPreference) {
    for (const Tree &Guard : List)
      Guards.push_back(formatv("{{{0}, {1}, {2}, {3}}",
                               add(expandWords(Guard), false), IsPreference,
                               E.quote(print(Guard)), E.quote(hint(Guard))));
  };
  auto AddField = [&](StringRef Field) {
    AddGuards(parseList(Rule, Field), Field == "Prefer");
    if (Part != Rule)
      AddGuards(parseList(Part, Field), Field == "Prefer");
  };
  AddField("Prefer");
  AddGuards(C.When, false);
  AddField("When");

  const Tree Result =
      addModifiers(expandWords(parse(Part->getValueAsDag("Emit"))));
  const std::string Emit = add(Result, false);
  Rewrites.push_back({Rule, C.Match, Result});
  // Poison in one element must not spread to the others.
  if (C.Match.Lanes > 1 && !keepsLanes(Result, C.Match.Lanes))
    fail("a generic instruction in the result has other elements than the "
         "pattern");

  auto Array = [&](StringRef Type, StringRef Name, ArrayRef<std::string> Rows) {
    if (Rows.empty())
      return std::string("{}");
    Tables += formatv("constexpr {0} {1}{2}[] = {{{3}};\n", Type, Name, Id,
                      join(Rows, ",\n  "));
    return (Name + Id).str();
  };
  Tables += formatv("static_assert({0} <= MaxRuleVars, \"{1}\");\n",
                    Vars.size(), Rule->getName());
  transform(Vars, Vars.begin(), E.quote);
  return formatv("{{{0}, {1}, {2}, {3}, {4}}", Match, Emit,
                 Array("Guard", "Guards", Guards),
                 Array("const char *", "Vars", Vars),
                 E.availability(Rule, Part));
}

std::string RuleWriter::ruleRow() {
  const StringRef Name = Rule->getName();
  if (Rule->isAnonymous())
    fail("a rule needs a name");
  std::vector<std::string> Patterns;
  std::vector<const Record *> Types = Rule->getValueAsListOfDefs("Types");
  if (Types.empty())
    Types.push_back(nullptr);
  for (const Record *Own : Types) {
    const SaveAndRestore Instance(Type, Own);
    for (const Record *Case : casesOf(Rule)) {
      Part = Case;
      for (const Choice &C : expandShapes(parse(Part->getValueAsDag("Match"))))
        Patterns.push_back(
            patternRow(C, formatv("{0}_{1}", Patterns.size(), Name).str()));
    }
  }
  Tables += formatv("constexpr Pattern Patterns_{0}[] = {{{1}};\n", Name,
                    join(Patterns, ",\n  "));

  const bool IsSized = Rule->getValue("Bytes");
  return formatv("{{\"{0}\", {1}, Stage::{2}, {3}, {4}, Unit({5}), {6}, "
                 "Patterns_{0}}",
                 Name, E.place(Rule), Rule->getValueAsString("Stage"),
                 Rule->getValueAsInt("Rank"), E.availability(Rule),
                 IsSized ? E.index("Unit", Rule->getValueAsDef("On")) : 0,
                 IsSized ? Rule->getValueAsInt("Bytes") : 0);
}

void RuleWriter::write() {
  std::vector<std::string> Rules;
  for (const Record *R : orderedRules(E)) {
    Rule = R;
    Rules.push_back(ruleRow());
  }
  checkOverlaps(E, Rewrites);
  checkCycles(Rewrites);
  E.OS << "constexpr Node Nodes[] = {\n  " << join(Nodes, ",\n  ") << "};\n"
       << Tables << "constexpr Rule Rules[] = {\n  " << join(Rules, ",\n  ")
       << "};\n";
}

void wavesel::emitRules(const Emitter &E) {
  RuleWriter(E).write();
  E.OS << "constexpr FlagInfo Flags[] = {\n";
  for (const Record *R : E.all("Flag"))
    for (StringRef Opcode : R->getValueAsListOfStrings("Opcodes"))
      E.OS << formatv("  {{{0}, Word::{1}, MachineInstr::{2}, \"{3}\"},\n",
                      E.Host.opcode(R, Opcode), R->getName(),
                      R->getValueAsString("Member"),
                      R->getValueAsString("Keyword"));
  E.OS << "};\n";
}

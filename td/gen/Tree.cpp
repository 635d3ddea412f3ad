//===- Tree.cpp - Patterns, guards and results as written -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/Tree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace wavesel;

Tree wavesel::parseTree(const Record *In, const Init *I, StringRef Name) {
  Tree T;
  T.Name = Name;
  if (const auto *Dag = dyn_cast<DagInit>(I)) {
    T.IsDag = true;
    T.Def = Dag->getOperatorAsDef(In->getLoc());
    if (Dag->getName())
      T.Name = Dag->getNameStr();
    for (unsigned Arg = 0; Arg != Dag->getNumArgs(); ++Arg)
      T.Children.push_back(
          parseTree(In, Dag->getArg(Arg), Dag->getArgNameStr(Arg)));
    if (T.Def->getName() == "Value" && T.Children.size() == 1)
      return T.Children.front();
  } else if (const auto *Def = dyn_cast<DefInit>(I)) {
    T.Def = Def->getDef();
  } else if (const auto *Int = dyn_cast<IntInit>(I)) {
    T.Literal = Int->getValue();
  } else if (Name.empty()) {
    PrintFatalError(In, "in '" + In->getName() + "': '" + I->getAsString() +
                            "' has no meaning here");
  }
  if (T.Def && T.Def->getValue("Bits"))
    T.Bits = T.Def->getValueAsInt("Bits");
  if (T.Def && T.Def->getValue("Lanes"))
    T.Lanes = T.Def->getValueAsInt("Lanes");
  return T;
}

Tree wavesel::instantiate(Tree T, const Record *Type) {
  const int Bits = Type->getValueAsInt("Bits"),
            Lanes = Type->getValueAsInt("Lanes");
  if (T.Def && T.Def->getName() == "BitsOfT")
    return {nullptr, Bits / Lanes};
  if (T.Bits < 0) {
    T.Bits = Bits;
    T.Lanes = Lanes;
  }
  for (Tree &Child : T.Children)
    Child = instantiate(std::move(Child), Type);
  return T;
}

std::vector<const Record *> wavesel::casesOf(const Record *Rule) {
  std::vector<const Record *> Cases = Rule->getValueAsListOfDefs("Cases");
  if (Cases.empty())
    Cases.push_back(Rule);
  return Cases;
}

static std::string printGeneric(const Tree &T) {
  std::string Text = formatv("{0}<{1}>", T.Def->getValueAsString("Opcode"),
                             T.Bits < 0 ? "OfT" : itostr(T.Bits / T.Lanes));
  if (T.Lanes > 1)
    Text = "Packed<" + Text + ">";
  return T.is("Commuted") ? "Commuted<" + Text + ">" : Text;
}

std::string wavesel::print(const Tree &T) {
  std::string Text;
  if (T.Literal)
    Text = *T.Literal > 0xffff ? "0x" + utohexstr(*T.Literal, true)
                               : itostr(*T.Literal);
  else if (T.is("Generic"))
    Text = printGeneric(T);
  else if (T.is("NumberOf"))
    Text = T.Def->getValueAsString("Name");
  else if (T.Def)
    Text =
        T.is("Machine") ? T.Def->getValueAsString("Opcode") : T.Def->getName();
  if (!T.Name.empty())
    Text += (Text.empty() ? "$" : ":$") + T.Name;
  ListSeparator Comma(",");
  for (const Tree &Child : T.Children)
    Text += StringRef(Comma).str() + " " + print(Child);
  return T.IsDag ? "(" + Text + ")" : Text;
}

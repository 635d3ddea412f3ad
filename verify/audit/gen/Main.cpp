//===- Main.cpp - Turns td/Hazards.td into tables -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record becomes a braced list of its fields, so this file knows no field.
//
//===----------------------------------------------------------------------===//

#include "llvm/TableGen/Main.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

static constexpr StringLiteral Tables[] = {"Is",    "Counter", "Wait",
                                           "Queue", "Primer",  "Hazard"};

namespace {
class Writer {
public:
  explicit Writer(const RecordKeeper &Records);
  void write(raw_ostream &OS) const;

private:
  void number(const Init *Value);
  std::string text(const Init *Value) const;
  std::string fields(const Record *R) const;

  /// For each class. A row comes after those that it refers to.
  MapVector<StringRef, SetVector<const Record *>> Rows;
};
} // namespace

/// The table or the enumeration that has \p R, if any does.
static StringRef classOf(const Record *R) {
  if (R->isSubClassOf("Word"))
    return R->getDirectSuperClasses().front().first->getName();
  const auto *Table =
      find_if(Tables, [&](StringRef Name) { return R->isSubClassOf(Name); });
  return Table == std::end(Tables) ? "" : StringRef(*Table);
}

static auto fieldsOf(const Record *R) {
  return make_filter_range(
      R->getValues(), [](const RecordVal &V) { return !V.isTemplateArg(); });
}

Writer::Writer(const RecordKeeper &Records) {
  std::vector<const Record *> All;
  for (const auto &[Name, R] : Records.getDefs())
    All.push_back(R.get());
  sort(All, LessRecordByID());
  for (const Record *R : All)
    number(R->getDefInit());
}

void Writer::number(const Init *Value) {
  if (const auto *List = dyn_cast<ListInit>(Value))
    for (const Init *Element : *List)
      number(Element);
  const auto *Def = dyn_cast<DefInit>(Value);
  if (!Def || classOf(Def->getDef()).empty() ||
      Rows[classOf(Def->getDef())].contains(Def->getDef()))
    return;
  for (const RecordVal &Field : fieldsOf(Def->getDef()))
    number(Field.getValue());
  Rows[classOf(Def->getDef())].insert(Def->getDef());
}

std::string Writer::fields(const Record *R) const {
  return join(map_range(fieldsOf(R),
                        [&](const RecordVal &V) { return text(V.getValue()); }),
              ", ");
}

std::string Writer::text(const Init *Value) const {
  if (const auto *List = dyn_cast<ListInit>(Value))
    return "{" +
           join(map_range(*List, [&](const Init *E) { return text(E); }),
                ", ") +
           "}";
  const auto *Def = dyn_cast<DefInit>(Value);
  if (!Def)
    return Value->getAsString();
  const Record *R = Def->getDef();
  const StringRef Class = classOf(R);
  if (Class.empty())
    return "{" + fields(R) + "}";
  const auto &Table = Rows.find(Class)->second;
  return Class.str() + "(" + utostr(find(Table, R) - Table.begin()) + ")";
}

void Writer::write(raw_ostream &OS) const {
  OS << "// Generated from td/Hazards.td. Do not edit.\n// NOLINTBEGIN\n"
        "#ifdef GET_ENUMS\n#undef GET_ENUMS\n";
  for (const auto &[Class, Table] : Rows) {
    OS << "enum class " << Class << " : uint16_t {\n";
    if (Class != "Hazard")
      for (auto [Index, R] : enumerate(Table))
        if (!R->isAnonymous())
          OS << "  " << R->getName() << " = " << Index << ",\n";
    OS << "};\ninline constexpr unsigned Num" << Class << " = " << Table.size()
       << ";\n";
  }
  OS << "#else\n";
  for (StringRef Class : Tables) {
    OS << "static const " << Class << "Row " << Class << "Rows[] = {\n";
    for (const Record *R : Rows.find(Class)->second)
      OS << "  {" << fields(R)
         << (Class == "Hazard" ? ", \"" + R->getName() + "\"" : Twine())
         << "},\n";
    OS << "};\n";
  }
  OS << "#endif\n// NOLINTEND\n";
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0],
                      [](raw_ostream &OS, const RecordKeeper &Records) {
                        Writer(Records).write(OS);
                        return false;
                      });
}

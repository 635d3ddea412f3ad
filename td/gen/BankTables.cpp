//===- BankTables.cpp - Tables of banks -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/Emitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;
using namespace wavesel;

/// An intrinsic and an opcode, of which one is zero.
using Key = std::pair<unsigned, unsigned>;

static std::vector<Key> keysOf(const Emitter &E, const Record *R,
                               StringRef Name) {
  if (isUpper(Name.front()))
    return {{0, E.Host.opcode(R, Name)}};
  std::vector<Key> Keys;
  for (Intrinsic::ID ID = 1; ID != Intrinsic::num_intrinsics; ++ID)
    if (StringRef Rest = Intrinsic::getBaseName(ID);
        Rest.consume_front("llvm.amdgcn.") &&
        (Name.ends_with(".") ? Rest.starts_with(Name) : Rest == Name))
      Keys.emplace_back(ID, 0);
  if (Keys.empty())
    PrintFatalError(R, "LLVM has no intrinsic 'llvm.amdgcn." + Name + "'");
  return Keys;
}

static bool alwaysFits(const Record *Row) {
  return all_of(
      std::array{"Tests", "OperandTypes", "Chips", "Needs", "Lacks"},
      [&](StringRef Field) { return Row->getValueAsListInit(Field)->empty(); });
}

static std::string rowText(const Emitter &E, const Record *Row) {
  const auto Types = Row->getValueAsListOfDefs("OperandTypes");
  return formatv("{{{0}, {1}, {2}, {{{3}}, {{{4}}, {{{5}}, {6}}",
                 E.set("BankTest", Row->getValueAsListOfDefs("Tests")),
                 E.availability(Row), Types.size(),
                 join(map_range(Types,
                                [](const Record *Set) {
                                  return itostr(Set->getValueAsInt("Members"));
                                }),
                      ", "),
                 Emitter::operands(Row, "Placement", "Places"),
                 Emitter::operands(Row, "Placement", "Last"),
                 Emitter::member(Row, "By", "BankLowering"));
}

static void emitInstructionBanks(const Emitter &E) {
  std::vector<const Record *> AllRows;
  std::map<Key, std::pair<size_t, size_t>> Ranges;
  for (const Record *R : E.all("Banks")) {
    const std::vector<const Record *> Rows = R->getValueAsListOfDefs("Rows");
    if (Rows.empty() || find_if(Rows, alwaysFits) != std::prev(Rows.end()))
      PrintFatalError(R, "the last row, and no other, must always fit");
    for (StringRef Name : R->getValueAsListOfStrings("Names"))
      for (const Key &K : keysOf(E, R, Name))
        if (!Ranges.try_emplace(K, AllRows.size(), Rows.size()).second)
          PrintFatalError(R, "'" + Name + "' has rows already");
    append_range(AllRows, Rows);
  }
  E.table("BankRow BankRows", AllRows,
          [&](const Record *Row) { return rowText(E, Row); });
  E.OS << "constexpr BankRowRange BankRowRanges[] = {\n";
  for (const auto &[K, Range] : Ranges)
    E.OS << formatv("  {{{0}, {1}, {2}, {3}},\n", K.first, K.second,
                    Range.first, Range.second);
  E.OS << "};\nconstexpr BankRow VectorRow = "
       << rowText(E, E.Records.getDef("OnValu")) << ";\n";
}

void wavesel::emitBanks(const Emitter &E) {
  E.table("AccessBankRow AccessBankRows", E.all("AccessBanks"),
          [](const Record *R) {
            return formatv(
                "{{{0}, {1}, {{{2}}}", Emitter::member(R, "On", "Unit"),
                Emitter::member(R, "Where", "Placement"), Emitter::operands(R));
          });

  emitInstructionBanks(E);
  const Record *Loop = E.Records.getDef("waterfall");
  std::string Parts;
  for (StringRef Part : {"Before", "Read", "Compare32", "Compare64", "Join",
                         "Enter", "Leave", "After"}) {
    Parts += (", Waterfall" + Part).str();
    E.table(("LoopStep Waterfall" + Part).str(),
            Loop->getValueAsListOfDefs(Part), [&](const Record *R) {
              return formatv("{{{0}, {1}, {2}}",
                             E.Host.opcode(R, R->getValueAsString("Wave32")),
                             E.Host.opcode(R, R->getValueAsString("Wave64")),
                             Emitter::operands(R, "LoopValue"));
            });
  }
  E.OS << "constexpr WaterfallLoop Waterfall = {" << E.quote(Loop->getName())
       << ", " << E.place(Loop) << Parts << "};\n";
}

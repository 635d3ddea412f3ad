//===- DataTables.cpp - Chips, instructions and banks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/Emitter.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace wavesel;

void wavesel::emitEnums(const Emitter &E) {
  for (StringRef Class :
       {"Feature", "Assumption", "Field", "Chip", "OperandName", "Action",
        "Unit", "Form", "Variant", "View", "Word", "Placement", "LoopValue",
        "BankTest", "BankLowering", "Workaround", "Tuning"}) {
    E.OS << "enum class " << Class << " : uint8_t {\n";
    for (const Record *R : E.all(Class))
      E.OS << "  " << R->getName() << ",\n";
    E.OS << "};\nconstexpr unsigned Num" << Class
         << "s = " << E.all(Class).size() << ";\n";
  }
}

static std::string chipRow(const Emitter &E, const Record *R) {
  std::vector<std::string> Ranges(E.all("Field").size(), "{0, 0, 0}");
  for (const Record *Range : R->getValueAsListOfDefs("Ranges"))
    Ranges[E.index("Field", Range->getValueAsDef("Of"))] =
        formatv("{{{0}, {1}, {2}}", Range->getValueAsInt("Min"),
                Range->getValueAsInt("Max"), Range->getValueAsInt("Shift"));
  E.Host.checkFeature(R, R->getValueAsString("Marker"));
  std::string Row =
      formatv("{{\"{0}\", \"{1}\", \"{2}\", {{{3}}, {4}", R->getName(),
              R->getValueAsString("Processor"), R->getValueAsString("Marker"),
              join(Ranges, ", "),
              E.set("Assumption", R->getValueAsListOfDefs("Assumes")));
  for (StringRef Field : {"ConstantBus", "LoadPolicy", "StorePolicy",
                          "ScalarPolicy", "SwizzleBit"})
    Row += ", " + itostr(R->getValueAsInt(Field));
  return Row + "}";
}

void wavesel::emitChips(const Emitter &E) {
  E.table("FeatureInfo Features", E.all("Feature"), [&](const Record *R) {
    E.Host.checkFeature(R, R->getValueAsString("Name"));
    return formatv("{{\"{0}\", {1}}", R->getValueAsString("Name"),
                   R->getValueAsBit("IsMode"));
  });
  auto Name = [&](const Record *R) {
    return E.quote(R->getValueAsString("Name"));
  };
  E.table("const char *AssumptionNames", E.all("Assumption"), Name);
  E.table("const char *WorkaroundNames", E.all("Workaround"), Name);
  E.table("const char *TuningNames", E.all("Tuning"), Name);
  E.table("ChipInfo Chips", E.all("Chip"),
          [&](const Record *R) { return chipRow(E, R); });
}

/// The intrinsic and the opcode that an AccessOp names; one is zero.
static std::pair<unsigned, unsigned> accessKey(const Emitter &E,
                                               const Record *R) {
  const StringRef Name = R->getValueAsString("Name");
  const unsigned Number = E.Host.number(R, Name);
  return Name.contains('.') ? std::pair(Number, 0u) : std::pair(0u, Number);
}

/// Checks an Instruction's operand names against LLVM's description of it.
static void checkOperands(const Record *R, const MCInstrDesc &Desc) {
  std::vector<const Record *> Names = R->getValueAsListOfDefs("Operands");
  bool Agree = Names.size() == Desc.getNumOperands();
  for (unsigned I = 0; Agree && I != Names.size(); ++I) {
    const StringRef Name = Names[I]->getName();
    const bool IsImmediate = is_contained(
        {"offset", "offset1", "format", "cpol", "swz", "gds", "lines"}, Name);
    Agree = IsImmediate == (Desc.operands()[I].RegClass < 0) &&
            (Name == "dst") == (I < Desc.getNumDefs());
  }
  if (!Agree)
    PrintFatalError(R, "the operands of " + R->getValueAsString("Name") +
                           " are not those that LLVM describes");
}

static std::vector<const Record *> sortedInstructions(const Emitter &E) {
  auto Key = [](const Record *R) {
    return std::tuple(R->getValueAsDef("Takes")->getID(),
                      R->getValueAsDef("Does")->getID(),
                      R->getValueAsInt("Bits"),
                      R->getValueAsDef("Kind")->getID(), R->getID());
  };
  std::vector<const Record *> List = E.all("Instruction");
  // Families are products, in which some rows need a feature that they lack.
  erase_if(List, [](const Record *R) {
    return any_of(R->getValueAsListOfDefs("Needs"), [&](const Record *F) {
      return is_contained(R->getValueAsListOfDefs("Lacks"), F);
    });
  });
  sort(List, [&](auto *A, auto *B) { return Key(A) < Key(B); });
  return List;
}

void wavesel::emitAccesses(const Emitter &E) {
  auto Name = [&](const Record *R) { return E.quote(R->getName()); };
  E.table("const char *OperandNames", E.all("OperandName"), Name);
  E.table("const char *FieldNames", E.all("Field"), Name);
  E.table("const char *WordNames", E.all("Word"), Name);
  E.table("ActionInfo Actions", E.all("Action"), [](const Record *R) {
    return formatv("{{\"{0}\", {1}, {2}}", R->getName(),
                   R->getValueAsBit("Reads"), R->getValueAsBit("Writes"));
  });
  E.table("FormInfo Forms", E.all("Form"), [](const Record *R) {
    return formatv("{{\"{0}\", {1}, {{{2}}}", R->getName(),
                   Emitter::member(R, "On", "Unit"), Emitter::operands(R));
  });

  std::vector<const Record *> Ops = E.all("AccessOp");
  sort(Ops,
       [&](auto *A, auto *B) { return accessKey(E, A) < accessKey(E, B); });
  E.table("AccessOp AccessOps", Ops, [&](const Record *R) {
    auto [IntrinsicID, Opcode] = accessKey(E, R);
    return formatv("{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {{{7}}}", Opcode,
                   IntrinsicID, Emitter::member(R, "On", "Unit"),
                   Emitter::member(R, "Does", "Action"),
                   R->getValueAsInt("Bits"), R->getValueAsBit("IsOrdered"),
                   R->getValueAsBit("IsLate"), Emitter::operands(R))
        .str();
  });

  E.table("InstructionInfo Instructions", sortedInstructions(E),
          [&](const Record *R) {
            const StringRef Name = R->getValueAsString("Name");
            const unsigned Opcode = E.Host.opcode(R, Name);
            checkOperands(R, E.Host.describe(Opcode));
            return formatv("{{{0}, {1}, {2}, {3}, {4} /*{5}*/, {{{6}}, {7}}",
                           Emitter::member(R, "Takes", "Form"),
                           Emitter::member(R, "Does", "Action"),
                           R->getValueAsInt("Bits"),
                           Emitter::member(R, "Kind", "Variant"), Opcode, Name,
                           Emitter::operands(R), E.availability(R))
                .str();
          });
}

void wavesel::emitImages(const Emitter &E) {
  E.table("ImageShape ImageShapes", E.all("ImageShape"), [](const Record *R) {
    return formatv("{{\"{0}\", {1}, {2}, {3}}", R->getValueAsString("Name"),
                   R->getValueAsInt("Number"), R->getValueAsInt("Axes"),
                   R->getValueAsBit("IsLayered"));
  });
  E.table("ImageForm ImageForms", E.all("ImageForm"), [&](const Record *R) {
    return formatv(
               "{{\"{0}\", {1}, {2}, {{{3}}, {{{4}}, {5}, {6}, {7}, {8}, {9}}",
               R->getName(), Emitter::place(R), E.availability(R),
               Emitter::operands(R),
               join(map_range(R->getValueAsListOfStrings("Endings"),
                              Emitter::quote),
                    ", "),
               Emitter::quote(R->getValueAsString("Scattered")),
               R->getValueAsInt("MaxRegisters"), R->getValueAsBit("HasTail"),
               R->getValueAsBit("Samples"), R->getValueAsBit("Others"))
        .str();
  });
}

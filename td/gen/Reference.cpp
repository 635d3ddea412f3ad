//===- Reference.cpp - docs/rules.md --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/Emitter.h"
#include "td/gen/RuleOrder.h"
#include "td/gen/Tree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace wavesel;

static constexpr StringLiteral Introduction = R"(# Rule reference

This page is generated from `td/` by `scripts/build rule-reference`. The rules of each stage are listed in the order in
which they are tried. `when` holds a proof's premises, and `prefer` says whether the rule pays. `on` lists chip classes
and features; a rule without it runs everywhere. `td/Shapes.td` defines the views, and `td/Vocabulary.td` the primitive
words. See [adding-a-rule.md](adding-a-rule.md) and [proofs.md](proofs.md).
)";

static constexpr std::pair<StringLiteral, StringLiteral> Stages[] = {
    {"Combine", "Rewrites generic instructions, before banks are chosen."},
    {"Merge", "Serves neighbouring accesses by one instruction."},
    {"Split", "Takes the leading bytes of an access as one instruction."},
    {"Move", "Hands an access from the scalar to the vector unit."},
    {"Fold", "Exposes more of an access's arithmetic."},
    {"Address", "Chooses the instruction form for the most folded view."},
    {"Select", "Turns generic instructions into machine instructions."}};

static const MemoryBuffer &fileOf(const Record *R) {
  return *SrcMgr.getMemoryBuffer(
      SrcMgr.FindBufferContainingLoc(R->getLoc().front()));
}

/// The comment lines directly above the definition of \p R.
static void emitComment(raw_ostream &OS, const Record *R) {
  const char *Start = fileOf(R).getBufferStart();
  StringRef Above(Start, R->getLoc().front().getPointer() - Start);
  SmallVector<StringRef> Lines;
  while (Above.contains('\n')) {
    Above = Above.rsplit('\n').first;
    StringRef Line = Above.rsplit('\n').second.trim();
    if (!Line.consume_front("// "))
      break;
    Lines.push_back(Line);
  }
  for (StringRef Line : reverse(Lines))
    OS << "// " << Line << '\n';
}

static void emitField(raw_ostream &OS, StringRef Label, StringRef Text) {
  if (!Text.empty())
    OS << formatv("{0,-7} {1}\n", Label, Text);
}

static std::string textOf(const Record *R, StringRef Field) {
  return print(parseTree(R, R->getValueAsDag(Field)));
}

static void emitGuards(raw_ostream &OS, StringRef Label, const Record *R,
                       StringRef Field) {
  for (const Init *Guard : *R->getValueAsListInit(Field))
    emitField(OS, std::exchange(Label, ""), print(parseTree(R, Guard)));
}

static std::string availabilityOf(const Record *R) {
  SmallVector<std::string> Parts;
  for (auto [Field, Prefix] :
       {std::pair("Chips", ""), {"Needs", "with "}, {"Lacks", "without "}})
    for (const Record *Named : R->getValueAsListOfDefs(Field))
      Parts.push_back((Prefix + Named->getName()).str());
  return join(Parts, ", ");
}

static void beginEntry(raw_ostream &OS, const Record *R) {
  OS << "\n### " << R->getName() << "\n\n```text\n";
  emitComment(OS, R);
  emitField(
      OS, "file",
      ("td/" + sys::path::filename(fileOf(R).getBufferIdentifier())).str());
}

static void emitRule(raw_ostream &OS, const Record *R) {
  beginEntry(OS, R);
  emitField(OS, "on", availabilityOf(R));
  if (R->getValue("Bytes"))
    emitField(OS, "size",
              formatv("{0} on the {1}", R->getValueAsInt("Bytes"),
                      R->getValueAsDef("On")->getName())
                  .str());
  const bool HasPattern = !R->isSubClassOf("Split");
  emitField(OS, "types",
            join(map_range(R->getValueAsListOfDefs("Types"),
                           std::mem_fn(&Record::getName)),
                 ", "));
  const std::vector<const Record *> Cases = R->getValueAsListOfDefs("Cases");
  const bool HasOwn = HasPattern && Cases.empty();
  emitField(OS, "match", HasOwn ? textOf(R, "Match") : "");
  emitGuards(OS, "when", R, "When");
  emitGuards(OS, "prefer", R, "Prefer");
  emitField(OS, "emit", HasOwn ? textOf(R, "Emit") : "");
  for (const Record *Case : Cases) {
    emitField(OS, "case", textOf(Case, "Match"));
    emitField(OS, " on", availabilityOf(Case));
    emitGuards(OS, " when", Case, "When");
    emitGuards(OS, " prefer", Case, "Prefer");
    emitField(OS, " emit", textOf(Case, "Emit"));
  }
  emitField(OS, "ends", R->getValueAsString("Ends"));
  OS << "```\n";
}

static void emitImageForm(raw_ostream &OS, const Record *R) {
  beginEntry(OS, R);
  emitField(OS, "on", availabilityOf(R));
  emitField(OS, "address",
            formatv("in up to {0} registers{1}",
                    R->getValueAsInt("MaxRegisters"),
                    R->getValueAsBit("HasTail") ? ", the last a row" : "")
                .str());
  emitField(OS, "fields",
            join(map_range(R->getValueAsListOfDefs("Operands"),
                           std::mem_fn(&Record::getName)),
                 ", "));
  OS << "```\n";
}

static void emitLoop(raw_ostream &OS, const Record *Loop) {
  OS << "\n## Banks\n\nServes a divergent resource or soffset. The opcodes are "
        "those of wave64.\n";
  beginEntry(OS, Loop);
  for (const RecordVal &Part : Loop->getValues())
    for (const Record *Step : Loop->getValueAsListOfDefs(Part.getName())) {
      OS << formatv("{0,-10} {1}", Part.getName(),
                    Step->getValueAsString("Wave64"));
      ListSeparator Comma(",");
      for (const Record *Operand : Step->getValueAsListOfDefs("Operands"))
        OS << Comma << ' ' << Operand->getName();
      OS << '\n';
    }
  OS << "```\n";
}

/// A use of a Shape or a Define.
static std::string signatureOf(const Record *R) {
  Tree Use = parseTree(R, R->getValueAsDag("Parameters"));
  Use.Def = R;
  return print(Use);
}

void wavesel::emitReference(const Emitter &E) {
  raw_ostream &OS = E.OS;
  OS << Introduction;
  const std::vector<const Record *> Rules = orderedRules(E);
  for (const auto &[Stage, Purpose] : Stages) {
    OS << "\n## " << Stage << "\n\n" << Purpose << '\n';
    for (const Record *R : Rules)
      if (R->getValueAsString("Stage") == Stage)
        emitRule(OS, R);
  }
  OS << "\n## Images\n\nThe encodings of image instructions.\n";
  for (const Record *R : E.all("ImageForm"))
    emitImageForm(OS, R);
  emitLoop(OS, E.Records.getDef("waterfall"));

  OS << "\n## Shapes\n\nA shape matches any of its alternatives.\n";
  for (const Record *R : E.all("Shape")) {
    beginEntry(OS, R);
    emitField(OS, "shape", signatureOf(R));
    for (const Record *Choice : R->getValueAsListOfDefs("Alternatives")) {
      emitField(OS, "match", textOf(Choice, "Pattern"));
      emitGuards(OS, "  when", Choice, "When");
    }
    OS << "```\n";
  }

  OS << "\n## Words\n\nThe hint is what [`wavesel explain`](explain.md) says "
        "when a guard with the word fails.\n";
  for (const Record *R : E.all("Define")) {
    beginEntry(OS, R);
    emitField(OS, "word", signatureOf(R));
    emitField(OS, "means", textOf(R, "Body"));
    emitField(OS, "hint", R->getValueAsString("Hint"));
    OS << "```\n";
  }

  for (auto [Class, Flag] :
       {std::pair("Workaround", "workaround"), {"Tuning", "tuning"}}) {
    OS << "\n## " << Class << "s\n\n`-wavesel-disable-" << Flag
       << "=NAME` turns one off.\n\n| Name | Reason |\n|---|---|\n";
    for (const Record *R : E.all(Class))
      OS << "| `" << R->getValueAsString("Name") << "` | "
         << R->getValueAsString("Reason") << " |\n";
  }
}

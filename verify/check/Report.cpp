//===- Report.cpp - What the validator finds ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Report.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace wavesel;

static constexpr std::pair<StringLiteral, std::string Finding::*> Texts[] = {
    {"function", &Finding::Function}, {"block", &Finding::Block},
    {"location", &Finding::Location}, {"reason", &Finding::Reason},
    {"source", &Finding::Source},     {"machine", &Finding::Machine}};

static constexpr std::pair<StringLiteral, std::vector<NamedValue> Finding::*>
    Lists[] = {{"inputs", &Finding::Inputs},
               {"source_values", &Finding::SourceValues},
               {"machine_values", &Finding::MachineValues}};

json::Value wavesel::jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

json::Value wavesel::toJSON(const Finding &F) {
  json::Object O{{"verdict", verdictName(F.Result)},
                 {"access", F.IsAccess},
                 {"opaque", F.Result == Verdict::Assumed}};
  if (!F.Expansions.empty())
    O["expansions"] = F.Expansions;
  if (F.UsesPromise)
    O["promises"] = json::Array{"amdgpu.uniform"};
  for (auto [Key, Member] : Texts)
    if (!(F.*Member).empty())
      O[Key] = jsonText(F.*Member);
  for (auto [Key, Member] : Lists) {
    json::Array Values;
    for (const NamedValue &V : F.*Member)
      Values.push_back(
          json::Object{{"name", jsonText(V.Name)}, {"value", V.Value}});
    if (!Values.empty())
      O[Key] = std::move(Values);
  }
  return O;
}

namespace wavesel {
static bool fromJSON(const json::Value &V, NamedValue &Named, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", Named.Name) && O.map("value", Named.Value);
}
} // namespace wavesel

bool wavesel::fromJSON(const json::Value &V, Finding &F, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string Name;
  if (!O || !O.map("verdict", Name) || !O.map("access", F.IsAccess) ||
      !O.mapOptional("expansions", F.Expansions))
    return false;
  F.UsesPromise = V.getAsObject()->get("promises");
  F.Result = Verdict::Unsupported;
  for (Verdict Candidate : AllVerdicts)
    if (Name == verdictName(Candidate))
      F.Result = Candidate;
  auto Map = [&](const auto &Field) {
    return O.mapOptional(Field.first, F.*Field.second);
  };
  return all_of(Texts, Map) && all_of(Lists, Map);
}

void wavesel::printFinding(raw_ostream &OS, StringRef File, const Finding &F) {
  OS << File << ": " << verdictName(F.Result) << ": @" << F.Function << ": "
     << F.Reason << '\n';
  auto Line = [&](StringRef Label, StringRef Text) {
    if (!Text.empty())
      OS << "  " << left_justify(Label, 9) << Text << '\n';
  };
  auto Values = [&](StringRef Label, ArrayRef<NamedValue> List) {
    for (const NamedValue &V : List)
      Line(std::exchange(Label, ""), V.Name + " = " + V.Value);
  };
  Line("at", F.Location);
  Line("block", F.Block);
  Values("given", F.Inputs);
  Line("source", F.Source);
  Values("", F.SourceValues);
  Line("machine", F.Machine);
  Values("", F.MachineValues);
}

std::string wavesel::describe(const MachineInstr &MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return StringRef(Text).split(" :: ").first.str();
}

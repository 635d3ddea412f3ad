//===- Batch.cpp - Sharding and caching of a command's work ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Batch.h"
#include "tools/wavesel/Options.h"
#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavesel;

Batch::Batch(Command &Of)
    : Shard("shard",
            cl::desc("Take only every Nth item, from the Ith on (1 <= I <= N)"),
            cl::init("1/1"), cl::value_desc("I/N"), cl::sub(Of),
            cl::cat(toolOptions())),
      Folder("cache", cl::desc("Keep verdicts here, and reuse them"),
             cl::value_desc("directory"), cl::sub(Of), cl::cat(toolOptions())),
      Reports(Of) {}

static std::string digest(ArrayRef<StringRef> Parts) {
  BLAKE3 Hash;
  for (StringRef Part : Parts) {
    Hash.update(utostr(Part.size()) + ":");
    Hash.update(Part);
  }
  return toHex(Hash.final(), /*LowerCase=*/true);
}

Error Batch::start() {
  const auto [OwnText, CountText] = StringRef(Shard).split('/');
  if (!to_integer(OwnText, Own, 10) || !to_integer(CountText, Count, 10) ||
      !Own || Own > Count)
    return createStringError("--shard=" + Shard +
                             ": expected I/N with 1 <= I <= N");
  if (Error E = Reports.check(); E || Folder.empty())
    return E;
  if (std::error_code EC = sys::fs::create_directories(Folder))
    return createFileError(Folder, EC);
  if (!sys::fs::is_directory(Folder))
    return createStringError("--cache=" + Folder + ": not a directory");
  // The program holds the rules, the selector and the validators.
  const std::string Self = sys::fs::getMainExecutable("wavesel", this);
  auto Program = MemoryBuffer::getFile(Self);
  if (!Program)
    return createFileError(Self, Program.getError());
  unsigned Major, Minor, Patch;
  LLVMGetVersion(&Major, &Minor, &Patch);
  Identity = digest({(*Program)->getBuffer(),
                     formatv("{0}.{1}.{2}", Major, Minor, Patch).str()});
  return Error::success();
}

std::string Batch::keyOf(ArrayRef<StringRef> Parts) const {
  if (Folder.empty())
    return "";
  const std::string Assumed =
      AssumeOption.getNumOccurrences() ? "=" + AssumeOption : "";
  return digest({Identity, TripleOption.getValue(), ChipOption.getValue(),
                 Assumed, digest(Parts)});
}

// An entry is its JSON after a digest of that and the key, so one that is
// damaged, or is under another's name, is a miss.
std::optional<json::Value> Batch::recall(StringRef Key) {
  if (Key.empty())
    return std::nullopt;
  ++Lookups;
  auto Entry = MemoryBuffer::getFile(Folder + "/" + Key);
  if (!Entry)
    return std::nullopt;
  const auto [Seal, Text] = (*Entry)->getBuffer().split('\n');
  if (Seal != digest({Key, Text}))
    return std::nullopt;
  ++Hits;
  return expectedToOptional(json::parse(Text));
}

void Batch::remember(StringRef Key, const json::Value &Verdict) {
  if (Key.empty())
    return;
  const std::string Text = formatv("{0}", Verdict);
  Unstored += errorToBool(
      writeToOutput((Folder + "/" + Key).str(), [&](raw_ostream &OS) {
        OS << digest({Key, Text}) << '\n' << Text;
        return Error::success();
      }));
}

Error Batch::finish(json::Object Fields, function_ref<void()> PrintText) {
  if (Count > 1)
    Fields["shard"] = formatv("{0}/{1}", Own, Count).str();
  const json::Value Report(std::move(Fields));
  if (Error E = Reports.write(Report))
    return E;
  if (JsonOption)
    outs() << formatv("{0:2}\n", Report);
  else
    PrintText();
  outs().flush();
  if (!Folder.empty())
    errs() << "cache: " << Hits << " of " << Lookups << " reused\n";
  if (Unstored)
    WithColor::warning(errs(), "wavesel")
        << Unstored << " verdicts could not be written to " << Folder << '\n';
  return Error::success();
}

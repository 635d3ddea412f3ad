//===- CompileCommands.cpp - The GPU code of a build ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The database's compiler is never run. LLVM 22's clang takes its arguments,
// and its driver says which compilations for a GPU they come to.
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/CompileCommands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel;

using Words = std::vector<std::string>;

namespace {
struct Entry {
  std::string Directory, File;
  Words Arguments;
};
} // namespace

static Words wordsOf(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Command, Saver, Tokens);
  return {Tokens.begin(), Tokens.end()};
}

namespace {
bool fromJSON(const json::Value &V, Entry &E, json::Path P) {
  json::ObjectMapper O(V, P);
  if (!O || !O.map("directory", E.Directory) || !O.map("file", E.File) ||
      !O.mapOptional("arguments", E.Arguments))
    return false;
  std::string Command;
  if (E.Arguments.empty() && O.map("command", Command))
    E.Arguments = wordsOf(Command);
  return !E.Arguments.empty();
}
} // namespace

bool wavesel::isCompileCommands(StringRef Path) {
  return Path.ends_with(".json");
}

/// Removes the \p Flags, and the \p Options with the word after each.
static Words without(ArrayRef<std::string> All, ArrayRef<StringRef> Flags,
                     ArrayRef<StringRef> Options) {
  Words Rest;
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (is_contained(Options, All[Index]))
      ++Index;
    else if (!is_contained(Flags, StringRef(All[Index]).split('=').first))
      Rest.push_back(All[Index]);
  return Rest;
}

static StringRef valueOf(ArrayRef<std::string> All, StringRef Option) {
  const auto *Found = find(All, Option);
  return All.end() - Found < 2 ? StringRef() : StringRef(Found[1]);
}

/// Spares the driver the host's files, whose flags may be another compiler's.
static bool mayTargetGpu(const Entry &E) {
  return any_of(E.Arguments, [](StringRef Word) {
    return Word.contains("amdgcn") || Word.contains("gfx") ||
           Word.starts_with("--offload-arch") || Word.ends_with(".hip") ||
           Word == "hip" || Word == "-xhip" || Word.ends_with("hipcc") ||
           Word.starts_with("@");
  });
}

static Error addUnits(const Entry &E, StringRef Chip,
                      std::vector<DeviceUnit> &Units) {
  ArrayRef<std::string> Command = E.Arguments;
  while (Command.size() > 1 &&
         is_contained({"ccache", "sccache", "distcc", "icecc"},
                      sys::path::filename(Command[0])))
    Command = Command.drop_front();
  const StringRef Compiler = sys::path::filename(Command[0]);
  Words Arguments{"-###", "-working-directory=" + E.Directory};
  if (Compiler.contains("++") || Compiler == "hipcc")
    Arguments.emplace_back("--driver-mode=g++");
  if (Compiler == "hipcc")
    Arguments.emplace_back("-xhip");
  for (std::string &Word : without(Command.drop_front(),
                                   {"-save-temps", "--save-temps", "-MD",
                                    "-MMD", "-MP", "-ftime-trace"},
                                   {"-o", "-MF", "-MT", "-MQ", "-MJ"})) {
    // The driver reads response files before it changes its directory.
    if (Word[0] == '@' && sys::path::is_relative(Word.substr(1)))
      Word = "@" + E.Directory + "/" + Word.substr(1);
    Arguments.push_back(std::move(Word));
  }
  Expected<std::string> Plan = runLLVMTool(
      "clang", SmallVector<StringRef>(Arguments.begin(), Arguments.end()));
  if (!Plan)
    return Plan.takeError();

  for (StringRef Line : split(*Plan, '\n')) {
    const Words Job = wordsOf(Line);
    if (Job.size() < 2 || Job[1] != "-cc1" || is_contained(Job, "-E") ||
        !Triple(valueOf(Job, "-triple")).isAMDGCN() ||
        (!Chip.empty() &&
         AMDGPU::parseArchAMDGCN(valueOf(Job, "-target-cpu")) !=
             AMDGPU::parseArchAMDGCN(Chip)))
      continue;
    DeviceUnit &Unit = Units.emplace_back(DeviceUnit{E.File});
    Unit.Arguments = without(
        ArrayRef(Job).drop_front(),
        {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc", "-fsyntax-only"},
        {"-o", "-dependency-file", "-MT", "-serialize-diagnostic-file",
         "-opt-record-file"});
    for (StringRef Word : Job)
      if (Word.consume_front("-O") && !to_integer(Word, Unit.OptLevel))
        Unit.OptLevel = Word == "fast" ? 3 : Word == "g" ? 1 : 2;
  }
  return Error::success();
}

Expected<std::vector<DeviceUnit>> wavesel::deviceUnits(StringRef Path,
                                                       StringRef Chip) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError(Path + ": " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  Expected<std::vector<Entry>> Entries =
      json::parse<std::vector<Entry>>(Text, "commands");
  if (!Entries)
    return createStringError(Path + ": not a compilation database: " +
                             toString(Entries.takeError()));
  SmallString<128> Folder(sys::path::parent_path(Path));
  if (std::error_code EC = sys::fs::make_absolute(Folder))
    return createFileError(Path, EC);
  auto Resolve = [](StringRef Base, std::string &Name) {
    SmallString<128> Whole(Name);
    sys::path::make_absolute(Base, Whole);
    sys::path::remove_dots(Whole);
    Name = Whole.str();
  };
  std::vector<DeviceUnit> Units;
  for (Entry &E : make_filter_range(*Entries, mayTargetGpu)) {
    Resolve(Folder, E.Directory);
    Resolve(E.Directory, E.File);
    if (Error Problem = addUnits(E, Chip, Units))
      return createStringError(E.File + ": " + toString(std::move(Problem)));
  }
  if (Units.empty())
    return createStringError(Path + ": it compiles nothing for " +
                             (Chip.empty() ? "an AMD GPU" : Chip));
  return Units;
}

Expected<TemporaryFile> DeviceUnit::emitIR() const {
  Expected<TemporaryFile> Output = TemporaryFile::create("bc");
  if (!Output)
    return Output.takeError();
  SmallVector<StringRef> All(Arguments.begin(), Arguments.end());
  All.append({"-emit-llvm-bc", "-o", Output->path()});
  if (Error E = runLLVMTool("clang", All).takeError())
    return createStringError(File + ": " + toString(std::move(E)));
  return Output;
}

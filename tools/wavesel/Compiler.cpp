//===- Compiler.cpp - Loading and compiling an input ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Compiler.h"
#include "ir/Names.h"
#include "tools/wavesel/Options.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/TargetParser.h"
#include <unistd.h>

using namespace llvm;
using namespace wavesel;

static constexpr unsigned MaxInputMiB = 256;

StringRef wavesel::selectorName(Selector S) {
  static constexpr StringLiteral Names[] = {"wavesel", "gisel", "dag"};
  return Names[static_cast<unsigned>(S)];
}

Expected<TemporaryFile> TemporaryFile::create(StringRef Suffix,
                                              StringRef Contents) {
  SmallString<128> Path;
  int Descriptor;
  if (std::error_code EC =
          sys::fs::createTemporaryFile("wavesel", Suffix, Descriptor, Path))
    return createStringError("cannot create a temporary file: " + EC.message());
  sys::RemoveFileOnSignal(Path);
  TemporaryFile File(Path);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Contents;
  OS.close();
  if (std::error_code EC = OS.error()) {
    OS.clear_error();
    return createFileError(Path, EC);
  }
  return File;
}

TemporaryFile::~TemporaryFile() {
  if (Path.empty())
    return;
  sys::fs::remove(Path);
  sys::DontRemoveFileOnSignal(Path);
}

Expected<std::unique_ptr<MemoryBuffer>> TemporaryFile::read() const {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return std::move(*Buffer);
}

static Error parseError(const Input &In, const SMDiagnostic &Problem) {
  std::string Place = In.Name;
  if (Problem.getLineNo() > 0)
    Place += (":" + Twine(Problem.getLineNo()) + ":" +
              Twine(Problem.getColumnNo() + 1))
                 .str();
  const bool IsBitcode =
      identify_magic(In.Contents->getBuffer()) == file_magic::bitcode;
  return createStringError(Place +
                           (IsBitcode ? ": unreadable bitcode: " : ": ") +
                           Problem.getMessage());
}

Expected<std::unique_ptr<Module>>
wavesel::parseModule(const Input &In, LLVMContext &Context,
                     AsmParserContext *Places) {
  SMDiagnostic Problem;
  const scope_exit Detach(
      [&] { Context.setDiagnosticHandlerCallBack(nullptr); });
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Out) {
        if (const auto *Parse = dyn_cast<DiagnosticInfoMIRParser>(Info))
          *static_cast<SMDiagnostic *>(Out) = Parse->getDiagnostic();
      },
      &Problem);
  // Allocas parse only under the layout of the target that llc will use.
  auto Layout = [](StringRef Own, StringRef) -> std::optional<std::string> {
    Triple TT(TripleOption.empty() ? Own : TripleOption);
    return (TT.isAMDGCN() ? TT : Triple("amdgcn--")).computeDataLayout();
  };
  std::unique_ptr<Module> M;
  MemoryBufferRef Text = In.Contents->getMemBufferRef();
  if (!In.IsMachineIR)
    M = parseIR(Text, Problem, Context, ParserCallbacks(Layout), Places);
  else if (auto Parser =
               createMIRParser(MemoryBuffer::getMemBuffer(Text), Context))
    M = Parser->parseIRModule(Layout);
  if (!M)
    return parseError(In, Problem);

  std::string Complaint;
  raw_string_ostream OS(Complaint);
  if (verifyModule(*M, &OS))
    return createStringError(In.Name +
                             ": invalid IR: " + StringRef(Complaint).rtrim());
  return M;
}

static StringRef chipOf(const Module &M) {
  if (!ChipOption.empty())
    return ChipOption;
  for (const Function &F : M)
    if (StringRef Chip = F.getFnAttribute("target-cpu").getValueAsString();
        !Chip.empty())
      return Chip;
  return "gfx1030";
}

/// SelectionDAG refuses these under amdhsa.
static bool isShader(const Function &F) {
  using namespace CallingConv;
  return is_contained<unsigned>({AMDGPU_VS, AMDGPU_LS, AMDGPU_HS, AMDGPU_ES,
                                 AMDGPU_GS, AMDGPU_PS, AMDGPU_CS,
                                 AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve},
                                F.getCallingConv());
}

Expected<Input> wavesel::loadInput(StringRef Path) {
  Input In;
  In.Name = Path == "-" ? "<stdin>" : Path;
  uint64_t Size = 0;
  if (Path != "-" && !sys::fs::file_size(Path, Size) &&
      Size >> 20 >= MaxInputMiB)
    return createStringError(In.Name + ": larger than the limit of " +
                             Twine(MaxInputMiB) + " MiB");
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createStringError(In.Name + ": " + Buffer.getError().message());
  In.Contents = std::move(*Buffer);
  if (StringRef Text = In.Contents->getBuffer();
      Text.consume_front("\xef\xbb\xbf"))
    In.Contents = MemoryBuffer::getMemBufferCopy(Text, In.Name);
  In.IsMachineIR =
      Path.ends_with(".mir") ||
      (Path == "-" && (In.Contents->getBuffer().starts_with("---") ||
                       In.Contents->getBuffer().contains("\n---")));

  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseModule(In, Context);
  if (!M)
    return M.takeError();
  In.TT = TripleOption.empty() ? (*M)->getTargetTriple()
                               : Triple(Triple::normalize(TripleOption));
  if (In.TT.str().empty())
    In.TT = Triple(any_of(**M, isShader) ? "amdgcn-amd-amdpal"
                                         : "amdgcn-amd-amdhsa");
  Expected<Hardware> HW = Hardware::forChip(chipOf(**M), In.TT);
  if (!HW)
    return createStringError(In.Name + ": " + toString(HW.takeError()));
  In.HW = std::move(*HW);
  nameUnnamedFunctions(**M);
  for (const Function &F : **M)
    if (!F.isDeclaration() && !F.isDiscardableIfUnused())
      In.Exported.push_back(F.getName().str());
  return In;
}

std::unique_ptr<MemoryBuffer> wavesel::asBitcode(const Module &M) {
  // With no symbol table, for which LLVM would assemble the module's assembly
  // as if for gfx6, and exit on an error.
  SmallString<0> Bytes;
  BitcodeWriter Writer(Bytes);
  Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true);
  Writer.writeStrtab();
  return MemoryBuffer::getMemBufferCopy(Bytes);
}

Error wavesel::nameFunctions(Input &In) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseModule(In, Context);
  if (M && !In.IsMachineIR && nameUnnamedFunctions(**M))
    In.Contents = asBitcode(**M);
  return M.takeError();
}

Error wavesel::adoptTarget(Input &In, StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  LLVMContext Context, OtherContext;
  std::unique_ptr<Module> Source, Made;
  if (Error E = parseModule(In, Context).moveInto(Source))
    return E;
  if (Error E = parseModule({Path.str(), MemoryBuffer::getMemBufferCopy(Text),
                             /*IsMachineIR=*/true},
                            OtherContext)
                    .moveInto(Made))
    return E;
  nameUnnamedFunctions(*Source);
  auto Mismatch = [&](StringRef Theirs, StringRef Ours) {
    return createStringError(Path + " was made for " + Theirs + ", not for " +
                             Ours);
  };

  const Triple &TT = Made->getTargetTriple();
  if (TT.isAMDGCN() && TT.getOS() != In.TT.getOS()) {
    if (!TripleOption.empty())
      return Mismatch(TT.str(), In.TT.str());
    In.TT = TT;
  }
  // llc has written its chip into each function that named none, and appended
  // its features.
  std::string Chip = In.HW.Name;
  for (const Function &F : *Source) {
    const Function *Twin = Made->getFunction(F.getName());
    if (F.isDeclaration() || !Twin)
      continue;
    auto Both = [&](StringRef Key) {
      return std::pair(F.getFnAttribute(Key).getValueAsString(),
                       Twin->getFnAttribute(Key).getValueAsString());
    };
    auto [Named, Used] = Both("target-cpu");
    Named = Named.empty() ? ChipOption : Named;
    if (Named.empty() && !Used.empty())
      Chip = Used;
    else if (!Used.empty() &&
             AMDGPU::parseArchAMDGCN(Named) != AMDGPU::parseArchAMDGCN(Used))
      return Mismatch(Used, Named);
    if (auto [Own, All] = Both("target-features"); All.consume_front(Own))
      In.Features = All.ltrim(',');
  }
  return Hardware::forChip(Chip, In.TT).moveInto(In.HW);
}

Expected<std::string> wavesel::pluginPath() {
  static int Anchor;
  SmallString<128> Path(sys::path::parent_path(
      sys::path::parent_path(sys::fs::getMainExecutable("wavesel", &Anchor))));
  sys::path::append(Path, "lib", "wavesel.so");
  if (!sys::fs::exists(Path))
    return createStringError("the plugin is missing: " + Path);
  return std::string(Path);
}

/// The line of a tool's output that says what went wrong.
static StringRef complaintIn(StringRef Log) {
  for (StringRef Line : split(Log.split("Stack dump:").first, '\n'))
    if (Line.contains_insensitive("error") || Line.contains("Bad machine code"))
      return Line.trim();
  return Log.split('\n').first;
}

Expected<std::string> wavesel::runLLVMTool(StringRef Tool,
                                           ArrayRef<StringRef> Arguments) {
  Expected<TemporaryFile> Log = TemporaryFile::create("log");
  if (!Log)
    return Log.takeError();
  SmallString<128> Program(WAVESEL_LLVM_BINDIR);
  sys::path::append(Program, Tool);
  SmallVector<StringRef> Command{Program};
  append_range(Command, Arguments);
  // Symbolizing a crash's stack takes seconds, and nobody reads it.
  SmallVector<StringRef> Environment{"LLVM_DISABLE_SYMBOLIZATION=1"};
  for (char **Variable = environ; *Variable; ++Variable)
    Environment.push_back(*Variable);

  std::string Failure;
  int Status = sys::ExecuteAndWait(
      Program, Command, Environment, {StringRef(), Log->path(), Log->path()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Failure);
  auto Text = Log->read();
  if (!Text)
    return Text.takeError();
  // llc goes on without a plugin that it cannot load.
  if (!Status && !(*Text)->getBuffer().contains("-load request ignored"))
    return (*Text)->getBuffer().str();
  StringRef Complaint = complaintIn((*Text)->getBuffer());
  return createStringError(
      Tool +
      " failed: " + (Complaint.empty() ? StringRef(Failure) : Complaint));
}

Expected<std::unique_ptr<MemoryBuffer>>
wavesel::compile(const Input &In, Selector S, ArrayRef<StringRef> Flags,
                 std::string *Messages) {
  Expected<TemporaryFile> Source = TemporaryFile::create(
      In.IsMachineIR ? "mir" : "ll", In.Contents->getBuffer());
  if (!Source)
    return Source.takeError();
  Expected<TemporaryFile> Output = TemporaryFile::create("out");
  if (!Output)
    return Output.takeError();

  SmallVector<std::string> Own;
  if (S == Selector::Wavesel) {
    Expected<std::string> Plugin = pluginPath();
    if (!Plugin)
      return Plugin.takeError();
    Own.push_back("-load=" + *Plugin);
    if (AssumeOption.getNumOccurrences())
      Own.push_back("-wavesel-assume=" + AssumeOption);
  }
  Own.push_back(S == Selector::SelectionDAG ? "-global-isel=0"
                                            : "-global-isel");
  Own.push_back("-mtriple=" + In.TT.str());
  Own.push_back("-mcpu=" + In.HW.Name);
  Own.push_back("-mattr=" + In.Features);
  Own.push_back("-pass-remarks=amdgpu-remove-incompatible-functions");
  SmallVector<StringRef> Arguments(Own.begin(), Own.end());
  append_range(Arguments, Flags);
  Arguments.append({Source->path(), "-o", Output->path()});
  std::string Log;
  if (Error E = runLLVMTool("llc", Arguments).moveInto(Log)) {
    std::string Message = toString(std::move(E));
    if (size_t At = Message.find(Source->path()); At != std::string::npos)
      Message.replace(At, Source->path().size(), In.Name);
    return createStringError(Message);
  }
  for (StringRef Line : split(Log, '\n')) {
    const auto [Name, Reason] =
        Line.split("removing function '").second.rsplit("': ");
    if (!Reason.empty() && is_contained(In.Exported, Name))
      return createStringError("LLVM drops @" + Name +
                               " for its chip: " + Reason);
  }
  if (Messages)
    *Messages = std::move(Log);
  return Output->read();
}

//===- Assembler.cpp - From assembly to a code object ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Assembler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectStreamer.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

namespace {
/// Puts a label before each instruction that it encodes.
struct LabellingEmitter : MCCodeEmitter {
  LabellingEmitter(const Chip &On, MCContext &Context, SourceMgr &Sources)
      : On(On), Context(Context), Sources(Sources),
        Inner(On.Target->createMCCodeEmitter(*On.Opcodes, Context)) {}

  void encodeInstruction(const MCInst &Inst, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override {
    Inner->encodeInstruction(Inst, Bytes, Fixups, STI);
    // Layout encodes some branches again.
    if (!Inst.getLoc().isValid())
      return;
    auto &[Label, S] = Labels.emplace_back();
    Streamer->emitLabel(Label = Context.createTempSymbol());
    // Only debug information leads from a macro's expansion to its use.
    if (Sources.FindBufferContainingLoc(Inst.getLoc()) ==
        Sources.getMainFileID())
      S.Line = Sources.FindLineNumber(Inst.getLoc(), Sources.getMainFileID());
    else if (Context.getGenDwarfForAssembly())
      S.Line = Context.getCurrentDwarfLoc().getLine();
    if (On.Opcodes->getName(Inst.getOpcode()).starts_with("IMAGE_") &&
        On.is("-gfx10-insts"))
      S.Written = Inst;
  }

  const Chip &On;
  MCContext &Context;
  SourceMgr &Sources;
  std::unique_ptr<MCCodeEmitter> Inner;
  MCStreamer *Streamer = nullptr;
  mutable std::vector<std::pair<MCSymbol *, Assembled::Statement>> Labels;
};
} // namespace

static void keepFirstError(const SMDiagnostic &Problem, void *Message) {
  auto &Text = *static_cast<std::string *>(Message);
  if (Problem.getKind() != SourceMgr::DK_Error || !Text.empty())
    return;
  raw_string_ostream OS(Text);
  if (Problem.getLineNo() > 0)
    OS << Problem.getFilename() << ':' << Problem.getLineNo() << ':'
       << Problem.getColumnNo() + 1 << ": ";
  OS << Problem.getMessage();
}

static Expected<Assembled> assembleFor(MemoryBufferRef Text, const Chip &On) {
  const Triple &TT = On.Subtarget->getTargetTriple();
  const StringRef Name = Text.getBufferIdentifier();
  std::string Problem;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(Text.getBuffer(), Name), SMLoc());
  Sources.setIncludeDirs({sys::path::parent_path(Name).str()});
  Sources.setVirtualFileSystem(vfs::getRealFileSystem());
  Sources.setDiagHandler(keepFirstError, &Problem);
  MCContext Context(TT, On.Syntax.get(), On.Registers.get(), On.Subtarget.get(),
                    &Sources, &On.Options);
  Context.setDiagnosticHandler(
      [&](const SMDiagnostic &D, auto &&...) { keepFirstError(D, &Problem); });
  const std::unique_ptr<MCObjectFileInfo> Format(
      On.Target->createMCObjectFileInfo(Context, /*PIC=*/true));
  Context.setObjectFileInfo(Format.get());
  Context.setGenDwarfForAssembly(true);
  Context.setDwarfVersion(5);
  Context.setGenDwarfRootFile(Name, Text.getBuffer());

  Assembled Out;
  raw_svector_ostream OS(Out.Bytes);
  std::unique_ptr<MCAsmBackend> Backend(
      On.Target->createMCAsmBackend(*On.Subtarget, *On.Registers, On.Options));
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(OS);
  auto Owned = std::make_unique<LabellingEmitter>(On, Context, Sources);
  LabellingEmitter &Emitter = *Owned;
  const std::unique_ptr<MCStreamer> Streamer(On.Target->createMCObjectStreamer(
      TT, Context, std::move(Backend), std::move(Writer), std::move(Owned),
      *On.Subtarget));
  Emitter.Streamer = Streamer.get();
  const std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, Context, *Streamer, *On.Syntax));
  const std::unique_ptr<MCTargetAsmParser> Own(On.Target->createMCAsmParser(
      *On.Subtarget, *Parser, *On.Opcodes, On.Options));
  Parser->setTargetParser(*Own);
  if (Parser->Run(/*NoInitialTextSection=*/false) || !Problem.empty())
    return createStringError(
        StringRef(Problem).starts_with(Name) ? Problem : Name + ": " + Problem);

  const MCAssembler &Layout =
      static_cast<MCObjectStreamer &>(*Streamer).getAssembler();
  for (auto &[Label, S] : Emitter.Labels)
    Out.Statements[Label->getSection().getName()]
                  [Layout.getSymbolOffset(*Label)] = std::move(S);
  Out.HasSourceLines = !Context.getGenDwarfForAssembly();
  Out.WaveSize = On.is("+wavefrontsize32") ? 32 : 64;
  return Out;
}

/// What the first directive that names the target says: a triple and a chip.
static std::pair<StringRef, StringRef> declaredTarget(StringRef Text) {
  for (StringRef Directive : {".amdgcn_target", ".amd_amdgpu_isa"})
    for (size_t At = 0; (At = Text.find(Directive, At)) != StringRef::npos;
         ++At) {
      const StringRef Line =
          Text.substr(Text.rfind('\n', At) + 1).split('\n').first.ltrim();
      SmallVector<StringRef, 3> Parts;
      if (Line.starts_with(Directive) &&
          Regex("\"(amdgcn-[^-]*-[^-]*-[^-]*)-([^\"]+)\"").match(Line, &Parts))
        return {Parts[1], Parts[2]};
    }
  return {};
}

Expected<Assembled> audit::assemble(MemoryBufferRef File,
                                    const std::optional<TargetId> &Asked,
                                    unsigned WaveSize) {
  StringRef Text = File.getBuffer();
  const StringRef Name = File.getBufferIdentifier();
  if (Text.starts_with("\xff\xfe") || Text.starts_with("\xfe\xff"))
    return createStringError(Name + ": it is UTF-16; save it as UTF-8");
  if (Text.contains('\0'))
    return createStringError(
        Name + ": not a code object, an offload bundle or assembly");
  Text.consume_front("\xef\xbb\xbf");

  StringRef System, Declared;
  std::tie(System, Declared) = declaredTarget(Text);
  std::optional<TargetId> Id = Asked;
  if (!Declared.empty())
    if (Error E = TargetId::parse(Declared).moveInto(Id))
      return createStringError(Name + ": " + toString(std::move(E)));
  if (!Id)
    return createStringError(
        Name + ": the assembly has no .amdgcn_target; give --mcpu");
  if (Asked && Asked->Name != Id->Name)
    return createStringError(Name + ": it was written for " + Id->Name +
                             ", not for " + Asked->Name);
  if (System.empty())
    System = Text.contains(".amdgpu_pal_metadata") ||
                     Text.contains(".amd_amdgpu_pal_metadata")
                 ? "amdgcn-amd-amdpal"
                 : "amdgcn-amd-amdhsa";

  auto Try = [&](unsigned Size) {
    return assembleFor({Text, Name},
                       Chip(Triple(System), Id->Name,
                            Id->Features + "+wavefrontsize" + utostr(Size)));
  };
  if (Chip(Triple(System), Id->Name, "").is("-gfx10-insts"))
    return Try(64);
  if (WaveSize)
    return Try(WaveSize);
  // Each wave size refuses the other's lane masks and descriptors.
  const bool SuggestsWide = Text.contains("exec,") || Text.contains("vcc,");
  Expected<Assembled> Likely = Try(SuggestsWide ? 64 : 32);
  if (Likely)
    return Likely;
  Expected<Assembled> Other = Try(SuggestsWide ? 32 : 64);
  if (!Other)
    std::swap(Likely, Other);
  consumeError(Likely.takeError());
  return Other;
}

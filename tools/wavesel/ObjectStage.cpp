//===- ObjectStage.cpp - check, as far as the encoded bytes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/ObjectStage.h"
#include "tools/wavesel/ObjectSearch.h"
#include "tools/wavesel/Options.h"
#include "verify/audit/Assembler.h"
#include "verify/audit/Containers.h"
#include "verify/audit/Image.h"
#include "verify/object/ObjectCheck.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::holdsCode(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  return Path.ends_with_insensitive(".s") ||
         (File && audit::Contents::isBinary((*File)->getBuffer()));
}

static Expected<std::string> codeIn(Input &In, MemoryBufferRef File) {
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error E = parseModule(In, Context).moveInto(M))
    return E;
  const bool NamesChip =
      !ChipOption.empty() || any_of(*M, [](const Function &F) {
        return F.hasFnAttribute("target-cpu");
      });
  std::optional<audit::TargetId> Asked;
  if (NamesChip)
    Asked = expectedToOptional(audit::TargetId::parse(In.HW.Name));
  audit::Assembled Text;
  if (!audit::Contents::isBinary(File.getBuffer())) {
    if (Error E = audit::assemble(File, Asked, 0).moveInto(Text))
      return E;
    File = {Text.Bytes, ""};
  }
  Expected<audit::Contents> Inside = audit::Contents::of(File);
  if (!Inside)
    return Inside.takeError();
  std::optional<std::string> Found;
  for (const audit::Contents::Member &Member : Inside->Objects) {
    Expected<audit::Image> Object = audit::Image::read(Member.Bytes);
    if (!Object)
      return Object.takeError();
    if (Object->Chip.empty() || (Asked && Asked->Name != Object->Chip))
      continue;
    if (Found)
      return createStringError("it holds several code objects; give --mcpu, or "
                               "take out the one to check");
    Found = Member.Bytes.str();
    if (Error E = Hardware::forChip(Object->Chip, In.TT).moveInto(In.HW))
      return E;
    for (const auto &[Entry, S] : Object->Symbols)
      if (S.Descriptor && In.HW.WaveSize == 32 &&
          !(S.Descriptor->kernel_code_properties &
            amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32))
        In.Features = "+wavefrontsize64";
  }
  if (!Found)
    return createStringError("it was not made for " + In.HW.Name);
  return *Found;
}

Expected<std::string> wavesel::adoptCode(Input &In, StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<std::string> Code = codeIn(In, **File);
  if (Code)
    return Code;
  const std::string Problem = toString(Code.takeError());
  return createStringError(
      StringRef(Problem).starts_with(Path) ? Problem : Path + ": " + Problem);
}

namespace {
class CodeCheck {
public:
  CodeCheck(const Input &In, const CheckRequest &Request)
      : In(In), Request(Request),
        Level("-O" + utostr(Request.Target.OptLevel)) {}

  Expected<CheckResult> run(const std::optional<std::string> &Given,
                            bool Blames);

private:
  Expected<std::string> llc(ArrayRef<StringRef> Flags) const;
  StringRef lastSsaPass() const {
    return Request.Target.OptLevel ? code::LastSsaPass : "finalize-isel";
  }
  /// The proof of selected code needs each block of the source.
  Expected<std::string> machineIRAfter(const Twine &Pass) const {
    return llc({"-disable-early-taildup", ("-stop-after=" + Pass).str()});
  }
  Expected<std::string> llcLog(StringRef Flag) const;
  Error search(CheckResult &Out, StringRef Object);
  Error blameByProof(StringSet<> Open);
  Error blameByRun(StringRef Function, const Experiment &E);

  const Input &In;
  const CheckRequest &Request;
  const std::string Level;
  std::map<std::string, Experiment> Experiments;
  /// By function.
  StringMap<std::string> Culprits;
};
} // namespace

Expected<std::string> CodeCheck::llc(ArrayRef<StringRef> Flags) const {
  SmallVector<StringRef> All(Flags);
  All.push_back(Level);
  auto Output = compile(In, Request.By, All);
  if (!Output)
    return Output.takeError();
  return (*Output)->getBuffer().str();
}

Error CodeCheck::search(CheckResult &Out, StringRef Bytes) {
  StringMap<Judgement> Verdicts;
  for (const Finding &F : Out.Findings)
    Verdicts[F.Function].merge({F.Result});
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error E = parseModule(In, Context).moveInto(M))
    return E;
  Expected<TemporaryFile> Object = TemporaryFile::create("o", Bytes);
  if (!Object)
    return Object.takeError();
  for (const Function &F : *M) {
    if (is_contained({Verdict::Proved, Verdict::Wrong},
                     Verdicts.lookup(F.getName()).Result))
      continue;
    auto Found = findCounterexample(F, In, *Object);
    if (!Found)
      continue;
    Finding &Own = Out.Findings.emplace_back(Finding{Found->second});
    Own.Function = F.getName();
    Own.IsAccess = false;
    Experiments.emplace(F.getName(), std::move(Found->first));
  }
  return Error::success();
}

/// What llc says with \p Flag.
Expected<std::string> CodeCheck::llcLog(StringRef Flag) const {
  std::string Log;
  if (Error E = compile(In, Request.By, {Level, Flag}, &Log).takeError())
    return E;
  return Log;
}

/// Checks the machine IR after each pass, for as long as it is in SSA form.
Error CodeCheck::blameByProof(StringSet<> Open) {
  auto Blame = [&](const CheckRequest &R, const Twine &Pass) {
    for (const Finding &F : checkModule(R).Findings)
      if (F.Result == Verdict::Wrong && Open.erase(F.Function))
        Culprits[F.Function] = ("first wrong after " + Pass).str();
  };
  Blame(Request, "instruction selection");
  Expected<std::string> Log = llcLog("-debug-pass=Arguments");
  if (!Log)
    return Log.takeError();
  StringMap<unsigned> Instances;
  bool IsSelected = false;
  for (StringRef Pass : split(StringRef(*Log).split('\n').first, " -")) {
    const unsigned Instance = Instances[Pass]++;
    if (Open.empty() || Pass == lastSsaPass())
      break;
    const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Pass);
    if (!(IsSelected |= Pass == "finalize-isel") ||
        (Info && Info->isAnalysis()))
      continue;
    // Nor does llc stop after a pass that only another has asked for.
    const std::optional<std::string> Text =
        expectedToOptional(machineIRAfter(Pass + "," + Twine(Instance)));
    if (!Text || StringRef(*Text).contains("\nisSSA:           false"))
      continue;
    CheckRequest R = Request;
    R.Against = MemoryBufferRef(*Text, "machine IR");
    Blame(R, Pass);
  }
  // Only the order of the code is left.
  for (const auto &Function : Open)
    if (!Experiments.count(Function.first().str()))
      Culprits[Function.first()] =
          "right until the passes that order its instructions";
  return Error::success();
}

/// Turns on the optional passes after selection, one after another.
Error CodeCheck::blameByRun(StringRef Function, const Experiment &E) {
  Expected<std::string> Log = llcLog("-opt-bisect-limit=-1");
  if (!Log)
    return Log.takeError();
  SetVector<StringRef> Passes;
  for (StringRef Line : split(*Log, '\n')) {
    const auto [Pass, Rest] = Line.split(") ").second.split(" on function (");
    if (Rest.drop_back() == Function &&
        (!Passes.empty() || Pass == "early-tailduplication" ||
         Pass == "opt-phis"))
      Passes.insert(Pass);
  }
  for (size_t Count : seq_inclusive<size_t>(0, Passes.size())) {
    const std::string Flag =
        "-opt-disable=" + join(Passes.getArrayRef().drop_front(Count), ",");
    Expected<std::string> Bytes = llc({"-filetype=obj", Flag});
    if (!Bytes)
      return Bytes.takeError();
    Expected<TemporaryFile> Object = TemporaryFile::create("o", *Bytes);
    if (!Object)
      return Object.takeError();
    if (!E.refute(*Object))
      continue;
    Culprits[Function] =
        Count ? ("first wrong once " + Passes[Count - 1] + " runs").str()
              : "wrong with no optional pass after selection";
    break;
  }
  return Error::success();
}

Expected<CheckResult> CodeCheck::run(const std::optional<std::string> &Given,
                                     bool Blames) {
  std::string Bytes = Given.value_or(""), Hint;
  if (Error E =
          Given ? Error::success() : llc({"-filetype=obj"}).moveInto(Bytes))
    return E;
  if (Error E = machineIRAfter(lastSsaPass()).moveInto(Hint))
    return E;
  // A frame depends on the registers of callees, which LLVM notes only this
  // late.
  CheckResult Out = code::checkObject(
      Request, Bytes, Hint,
      [&] {
        return expectedToOptional(llc({"-stop-after=livedebugvalues"}))
            .value_or("");
      },
      !Given);
  if (Error E = search(Out, Bytes))
    return E;
  if (!Blames)
    return Out;

  auto Wrong = make_filter_range(Out.Findings, [](const Finding &F) {
    return F.Result == Verdict::Wrong;
  });
  auto IsAudited = [](const Finding &F) {
    return StringRef(F.Reason).starts_with("audit: ");
  };
  StringSet<> Open;
  for (const Finding &F : Wrong)
    if (!IsAudited(F))
      Open.insert(F.Function);
  if (Error E = Open.empty() ? Error::success() : blameByProof(Open))
    return E;
  for (const auto &[Function, Launch] : Experiments)
    if (!Culprits.contains(Function))
      if (Error E = blameByRun(Function, Launch))
        return E;
  for (Finding &F : Wrong) {
    const StringRef Reason = F.Reason;
    const std::string Culprit =
        !IsAudited(F)                      ? Culprits.lookup(F.Function)
        : Reason.ends_with("[wait]")       ? "left so by si-insert-waitcnts"
        : Reason.ends_with("[descriptor]") ? "left so by amdgpu-resource-usage"
        : Reason.ends_with("_read]") && In.HW.Gen >= Generation::Gfx12
            ? "left so by amdgpu-wait-sgpr-hazards"
            : "left so by post-RA-hazard-rec";
    F.Reason +=
        "; " + (Culprit.empty() ? "no pass is found to blame" : Culprit);
  }
  return Out;
}

CheckResult wavesel::checkCode(const Input &In, const CheckRequest &Request,
                               const std::optional<std::string> &Given,
                               bool Blames) {
  Expected<CheckResult> Out = CodeCheck(In, Request).run(Given, Blames);
  return Out ? std::move(*Out) : CheckResult{toString(Out.takeError())};
}

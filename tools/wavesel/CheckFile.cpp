//===- CheckFile.cpp - Checking one input ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/CheckFile.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CycleAnalysis.h"

using namespace llvm;
using namespace wavesel;

json::Value wavesel::toJSON(const FileResult &Result) {
  json::Object O{{"file", jsonText(Result.Name)},
                 {"chip", Result.Chip},
                 {"assumptions", Result.Assumed},
                 {"findings", Result.Findings}};
  if (!Result.Failure.empty())
    O["failure"] = jsonText(Result.Failure);
  if (Result.IsBadInput)
    O["bad_input"] = true;
  return O;
}

bool wavesel::fromJSON(const json::Value &V, FileResult &Result, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("findings", Result.Findings) &&
         O.mapOptional("failure", Result.Failure) &&
         O.mapOptional("bad_input", Result.IsBadInput);
}

/// The IR that a file of machine IR carries as its first document.
static std::string embeddedModule(StringRef MachineIR) {
  std::string Module;
  for (StringRef Line :
       split(MachineIR.split("--- |\n").second.split("\n...").first, '\n'))
    Module += (Line.drop_front(std::min<size_t>(2, Line.size())) + "\n").str();
  return Module;
}

/// The source of the selection that gave \p Selected. SelectionDAG has no
/// generic code, so the IR that it started from is translated.
static Expected<std::unique_ptr<MemoryBuffer>>
genericCode(const Input &In, Selector S, StringRef OptLevel, StringRef Selected,
            bool IsOwnOutput) {
  if (In.IsMachineIR)
    return compile(In, Selector::GlobalISel, {"-run-pass=none"});
  if (S != Selector::SelectionDAG)
    return compile(In, S, {OptLevel, "-stop-after=irtranslator"});
  std::unique_ptr<MemoryBuffer> Own;
  if (!IsOwnOutput) {
    if (Error E = compile(In, S, {OptLevel, "-stop-before=amdgpu-isel"})
                      .moveInto(Own))
      return std::move(E);
    Selected = Own->getBuffer();
  }
  Input Prepared{In.Name,
                 MemoryBuffer::getMemBufferCopy(embeddedModule(Selected)),
                 /*IsMachineIR=*/false, In.TT, In.HW};
  auto Translate = [&](Selector With) {
    return compile(
        Prepared, With,
        {OptLevel, "-start-before=irtranslator", "-stop-after=irtranslator"});
  };
  Expected<std::unique_ptr<MemoryBuffer>> Stock =
      Translate(Selector::GlobalISel);
  if (Stock)
    return Stock;
  // LLVM's translator refuses bfloat, which the plugin lowers ahead of it.
  consumeError(Stock.takeError());
  return Translate(Selector::Wavesel);
}

static Expected<std::unique_ptr<MemoryBuffer>> selectedCode(const Input &In,
                                                            Selector S,
                                                            StringRef OptLevel,
                                                            StringRef Against) {
  if (!Against.empty()) {
    auto Buffer = MemoryBuffer::getFile(Against);
    if (!Buffer)
      return createFileError(Against, Buffer.getError());
    return std::move(*Buffer);
  }
  SmallVector<StringRef> Flags{
      OptLevel, S == Selector::SelectionDAG ? "-stop-after=finalize-isel"
                                            : "-stop-after=instruction-select"};
  if (In.IsMachineIR)
    Flags.push_back("-start-after=irtranslator");
  return compile(In, S, Flags);
}

/// The proof starts after LLVM's pass that gives each cycle one entry, and that
/// pass mixes up the inputs of phis.
static void distrustIrreducibleCycles(const Input &In,
                                      std::vector<Finding> &Findings) {
  LLVMContext Context;
  const std::unique_ptr<Module> M = cantFail(parseModule(In, Context));
  for (Function &F : *M) {
    CycleInfo Cycles;
    if (!F.isDeclaration())
      Cycles.compute(F);
    if (all_of(Cycles.toplevel_cycles(), [](const Cycle *Top) {
          return all_of(depth_first(Top), std::mem_fn(&Cycle::isReducible));
        }))
      continue;
    Finding &Doubt = Findings.emplace_back();
    Doubt.Function = F.getName();
    Doubt.IsAccess = false;
    Doubt.merge(Judgement::unsupported(
        "LLVM may miscompile its irreducible control flow before the proof "
        "starts"));
  }
}

FileResult wavesel::checkFile(const Input &In, Selector S, StringRef OptLevel,
                              StringRef Against, ValidatorOptions Options) {
  FileResult Result;
  auto Fail = [&](Error E, bool IsBadInput, StringRef Context = "") {
    Result.Failure = Context.str() + toString(std::move(E));
    Result.IsBadInput =
        IsBadInput || StringRef(Result.Failure).contains("LLVM drops @");
    return Result;
  };
  bool IsGiven = !Against.empty();
  std::unique_ptr<MemoryBuffer> SelectedText, GenericText;
  std::unique_ptr<MirFile> Selected, Generic;
  if (In.IsMachineIR)
    if (Error E =
            genericCode(In, S, OptLevel, "", !IsGiven).moveInto(GenericText))
      return Fail(std::move(E), /*IsBadInput=*/true);
  if (Error E = selectedCode(In, S, OptLevel, Against).moveInto(SelectedText)) {
    // No selector or chip could make sense of a malformed relocation constant.
    Fail(std::move(E), IsGiven);
    Result.IsBadInput |=
        StringRef(Result.Failure).contains(": llvm.amdgcn.reloc.constant");
    return Result;
  }
  if (!GenericText)
    if (Error E =
            genericCode(In, S, OptLevel, SelectedText->getBuffer(), !IsGiven)
                .moveInto(GenericText))
      return Fail(std::move(E), /*IsBadInput=*/false,
                  "the source has no generic form: ");
  if (Error E = MirFile::parse(GenericText->getBuffer(), "generic code", In.TT,
                               In.HW.Name)
                    .moveInto(Generic))
    return Fail(std::move(E), In.IsMachineIR);
  if (Error E =
          MirFile::parse(SelectedText->getBuffer(),
                         IsGiven ? Against : "selected code", In.TT, In.HW.Name)
              .moveInto(Selected))
    return Fail(std::move(E), IsGiven);
  Options.IsTranslated = !In.IsMachineIR;
  if (Error E =
          validate(*Generic, *Selected, Options).moveInto(Result.Findings))
    return Fail(std::move(E), IsGiven || In.IsMachineIR);
  if (S != Selector::Wavesel && !In.IsMachineIR)
    distrustIrreducibleCycles(In, Result.Findings);
  return Result;
}

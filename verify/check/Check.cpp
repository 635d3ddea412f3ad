//===- Check.cpp - Compiling a module and validating the result -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Check.h"
#include "verify/check/Lockstep.h"
#include "verify/isa/Opcode.h"
#include "verify/rewrite/Rewrites.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

static constexpr StringRef Translator = "irtranslator";

/// Machine IR as it stands.
static Stretch unchanged() {
  return {
      Selector::GlobalISel, /*ReadsMachineIR=*/true, "", Translator, Translator,
      markPromises};
}

static Stretch selection(const CheckRequest &R) {
  Stretch Part{
      R.By, R.IsMachineIR, "", R.IsMachineIR ? Translator : StringRef(),
      R.By == Selector::SelectionDAG ? "finalize-isel" : "instruction-select"};
  Part.IgnoresPreferences = R.IgnoresPreferences;
  return Part;
}

/// SelectionDAG has no generic code, so the IR that it started from is
/// translated.
static std::unique_ptr<MirFile>
translate(const Module &Prepared, Options Target, RewriteObserver &Rewrites) {
  // With no symbol table, for which LLVM would assemble the module's assembly.
  SmallString<0> Bytes;
  BitcodeWriter Writer(Bytes);
  Writer.writeModule(Prepared, /*ShouldPreserveUseListOrder=*/true);
  Writer.writeStrtab();
  Stretch Part{Selector::GlobalISel, false, Translator, "", Translator};
  auto Stock = std::make_unique<MirFile>(Bytes, Target, Part);
  if (Stock->Made.Outcome == Status::Success)
    return Stock;
  // LLVM's translator refuses bfloat, which our passes lower ahead of it.
  Part.By = Selector::Wavesel;
  Part.Observer = &Rewrites;
  return std::make_unique<MirFile>(Bytes, Target, Part);
}

/// The proof starts after LLVM's pass that gives each cycle one entry, and that
/// pass mixes up the inputs of phis.
static void distrustIrreducibleCycles(Module &M,
                                      std::vector<Finding> &Findings) {
  for (Function &F : M) {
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

/// Takes the bodies of the functions that are too large, before any is
/// compiled.
static std::vector<Finding> dropLargeFunctions(Module &M) {
  std::vector<Finding> Findings;
  for (Function &F : M)
    if (F.getInstructionCount() > MaxInstructions) {
      Findings.push_back(tooLarge(F.getName()));
      F.deleteBody();
    }
  return Findings;
}

static Finding findingOf(const RewriteDoubt &Doubt) {
  Finding F{{Doubt.Result, Doubt.Reason},
            Doubt.Function,
            Doubt.Block,
            Doubt.Location,
            Doubt.Before,
            Doubt.After,
            /*IsAccess=*/false};
  for (const auto &[Name, Value] : Doubt.Inputs)
    F.Inputs.push_back({Name, Value});
  if (!Doubt.Expansion.empty())
    F.Expansions.push_back(Doubt.Expansion.str());
  if (Doubt.Result == Verdict::Wrong) {
    F.SourceValues = {{"value", Doubt.ValueBefore}};
    F.MachineValues = {{"value", Doubt.ValueAfter}};
  }
  return F;
}

static Expected<ValidatorOptions> optionsOf(const CheckRequest &R) {
  const Options &Asked = R.Target;
  ValidatorOptions Own{std::nullopt,
                       std::chrono::milliseconds(Asked.TimeoutMilliseconds),
                       !R.IsMachineIR, R.TraceDepth};
  if (!Asked.TimeoutMilliseconds)
    return createStringError("the timeout must not be zero");
  if (Asked.Assumptions)
    if (Error E = Assumptions::parse(Asked.Assumptions->empty()
                                         ? "none"
                                         : join(*Asked.Assumptions, ","))
                      .moveInto(Own.Assumed))
      return E;
  return Own;
}

std::string wavesel::inFile(StringRef Name, StringRef Failure) {
  return (Name + (Failure.take_while(isDigit).empty() ? ": " : ":") + Failure)
      .str();
}

static CheckResult checkOnce(const CheckRequest &R) {
  CheckResult Out;
  auto Fails = [&](Error E, bool IsBadInput, const Twine &Context = "") {
    if (!E)
      return false;
    Out.Failure = (Context + toString(std::move(E))).str();
    // No selector or chip could make sense of a malformed relocation constant.
    Out.IsBadInput =
        IsBadInput || StringRef(Out.Failure).contains("LLVM drops @") ||
        StringRef(Out.Failure).contains(": llvm.amdgcn.reloc.constant");
    return true;
  };
  ValidatorOptions Own;
  if (Fails(optionsOf(R).moveInto(Own), /*IsBadInput=*/true))
    return Out;

  RewriteValidator Rewrites(Own.Timeout);
  std::unique_ptr<MirFile> Generic, Selected, Given;
  if (R.IsMachineIR) {
    Generic = std::make_unique<MirFile>(R.Module, R.Target, unchanged());
    if (Fails(Generic->check(), /*IsBadInput=*/true))
      return Out;
  }
  if (R.Against) {
    Given = std::make_unique<MirFile>(R.Against->getBuffer(), R.Target,
                                      unchanged());
    if (Fails(Given->check(), /*IsBadInput=*/true)) {
      Out.Failure = inFile(R.Against->getBufferIdentifier(), Out.Failure);
      return Out;
    }
  }
  std::vector<Finding> Doubts;
  auto Inspect = [&](Module &M) {
    Out.HasShuffles =
        Intrinsic::getDeclarationIfExists(&M, Intrinsic::amdgcn_ds_bpermute);
    markPromises(M);
    if (R.IsMachineIR)
      return;
    std::vector<Finding> Own = dropLargeFunctions(M);
    if (R.By != Selector::Wavesel)
      distrustIrreducibleCycles(M, Own);
    if (Doubts.empty())
      Doubts = std::move(Own);
  };
  Stretch Translation{R.By, false, "", "", Translator};
  Translation.Observer = &Rewrites;
  Translation.OnLoad = [](Module &M) {
    markPromises(M);
    dropLargeFunctions(M);
  };
  auto AddDoubts = [&] {
    Out.HasLostBlocks = Rewrites.HasLostBlocks;
    append_range(Out.Findings, Doubts);
    append_range(Out.Findings, map_range(Rewrites.Found, findingOf));
  };
  if (!Generic && !Given && R.By != Selector::SelectionDAG) {
    Stretch Part = selection(R);
    Part.OnLoad = Inspect;
    LockstepResult Both =
        validateInLockstep(R.Module, R.Target, Translation, Part, Own);
    Out.Selection = Both.Selected->Made;
    if (Fails(Both.Selected->check(), /*IsBadInput=*/false))
      return Out;
    Out.Failure = Both.Invalid;
    if (Out.Failure.empty())
      Out.Findings = std::move(Both.Findings);
    AddDoubts();
    return Out;
  }
  if (!Given || R.By == Selector::SelectionDAG) {
    Stretch Part = selection(R);
    Part.OnLoad = Inspect;
    Selected = std::make_unique<MirFile>(R.Module, R.Target, Part);
    Out.Selection = Selected->Made;
    if (Fails(Selected->check(), /*IsBadInput=*/false))
      return Out;
  }
  if (!Generic) {
    Translation.OnLoad = Inspect;
    Generic = R.By == Selector::SelectionDAG
                  ? translate(Selected->Made.module(), R.Target, Rewrites)
                  : std::make_unique<MirFile>(R.Module, R.Target, Translation);
    if (Generic->Made.Outcome != Status::Success &&
        Fails(Generic->check(), /*IsBadInput=*/false,
              "the source has no generic form: "))
      return Out;
  }
  if (!Fails(Opcode::checkHost(), /*IsBadInput=*/true) &&
      !Fails(validate(*Generic, Given ? *Given : *Selected, Own)
                 .moveInto(Out.Findings),
             Given || R.IsMachineIR))
    AddDoubts();
  return Out;
}

CheckResult wavesel::checkModule(const CheckRequest &R) {
  auto Doubts = [](const CheckResult &Of) {
    // Code that does not fit its source at all is unsupported.
    return sum_of(map_range(Of.Findings, [](const Finding &F) {
      return !F.isProved() + (F.Result == Verdict::Unsupported);
    }));
  };
  CheckResult Out = checkOnce(R);
  if (!R.Against || R.IsMadeAlike)
    return Out;
  // Given code may have been made without the tunings that change its source
  // beyond what a proof can follow.
  CheckRequest Plain = R;
  auto TryWithout = [&](const char *Tuning) {
    Plain.Target.DisabledTunings.push_back(Tuning);
    CheckResult Other = checkOnce(Plain);
    if (Other.Failure.empty() && Doubts(Other) < Doubts(Out))
      Out = std::move(Other);
    else
      Plain.Target.DisabledTunings.pop_back();
  };
  if (Doubts(Out) && Out.HasLostBlocks)
    TryWithout("flat-regions");
  if (Doubts(Out) && Out.HasShuffles)
    TryWithout("fixed-shuffles");
  auto Expands = [&](StringRef Kind) {
    return any_of(Out.Findings, [&](const Finding &F) {
      return any_of(F.Expansions,
                    [&](StringRef Name) { return Name.ends_with(Kind); });
    });
  };
  if (Doubts(Out) && Expands("long-division"))
    TryWithout("long-divisions");
  if (Doubts(Out) && Expands("-quotient"))
    TryWithout("loose-quotients");
  return Out;
}

//===- ObjectCheck.cpp - Validating a code object against its IR ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The proof has three links. checkModule() shows that machine IR refines the
// module, compare() that the code does what that machine IR does if each
// instruction finishes before the next, and the audit that it may be read so.
// The machine IR is first put in the order of the code, so that it is for the
// first link to show that accesses may change places.
//
//===----------------------------------------------------------------------===//

#include "verify/object/ObjectCheck.h"
#include "verify/audit/Audit.h"
#include "verify/check/AccessMatcher.h"
#include "verify/object/Fences.h"
#include "verify/object/Frame.h"
#include "verify/object/Launch.h"
#include "verify/object/Order.h"
#include "verify/object/Shapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

namespace {
/// A module's machine IR as text, with a document for each function.
class Hints {
public:
  Hints(StringRef Text, function_ref<std::string()> Layout);

  /// The place of \p F among the documents, where callees come first.
  std::optional<unsigned> numberOf(const Function &F) const {
    const auto Found = Numbers.find(F.getName());
    return Found == Numbers.end() ? std::nullopt : std::optional(Found->second);
  }
  unsigned size() const { return Early.size(); }
  StringRef early(const Function &F) const { return documentOf(F, Early); }
  /// After frame lowering, which takes another run of llc.
  StringRef late(const Function &F) {
    if (Late.empty())
      Late = documentsIn(LateText = Layout());
    return documentOf(F, Late);
  }
  ScratchNeed scratchOf(const Function &F);

private:
  static SmallVector<StringRef> documentsIn(StringRef Text) {
    return to_vector(drop_begin(split(Text, "\nname: ")));
  }
  StringRef documentOf(const Function &F, ArrayRef<StringRef> All) const {
    const unsigned Number = numberOf(F).value_or(All.size());
    return Number < All.size() ? All[Number] : "";
  }

  SmallVector<StringRef> Early, Late;
  std::string LateText;
  const function_ref<std::string()> Layout;
  StringMap<unsigned> Numbers;
  StringMap<ScratchNeed> Needs;
};

/// What a comparison that ignores the order of accesses leaves to the proof.
struct Survey {
  /// A guess at the order of the function's machine IR in its code.
  std::vector<unsigned> Order;
  Plan How;
  /// Not proved if the two differ in more than their order.
  Finding Differs;
  /// Each event has a counterpart, so a comparison in order may succeed.
  bool HasEvents = false;
};

/// One function, in both forms.
class Pair {
public:
  Pair(const MirFunction &F, const audit::Image &Object, Hints &Text,
       unsigned TraceDepth)
      : F(F), Source(F.MF->getFunction()), Object(Object), Text(Text),
        By{Hardware::forSubtarget(F.MF->getSubtarget())} {
    By.TraceDepth = TraceDepth;
  }

  Survey survey();
  Finding prove(Survey Earlier);

private:
  Error read();
  Error checkStart() const;
  Comparison compare(Plan &How, Finding &Into) const;

  const MirFunction &F;
  const Function &Source;
  const audit::Image &Object;
  Hints &Text;
  Rules By;
  std::optional<audit::Routine> Decoded;
  std::optional<ShaderRegisters> Registers;
  Reference Wanted;
  Program Code;
};
} // namespace

Hints::Hints(StringRef Text, function_ref<std::string()> Layout)
    : Early(documentsIn(Text)), Layout(Layout) {
  for (auto [Number, Document] : enumerate(Early)) {
    SourceMgr Sources;
    yaml::Stream Line(Document.split('\n').first, Sources);
    SmallString<64> Storage;
    if (auto *Name =
            dyn_cast_or_null<yaml::ScalarNode>(Line.begin()->getRoot()))
      Numbers[Name->getValue(Storage)] = Number;
  }
}

// Each callee's own proof shows that it keeps within its hinted frame.
ScratchNeed Hints::scratchOf(const Function &F) {
  const auto [Entry, IsNew] =
      Needs.try_emplace(F.getName(), ScratchNeed{0, /*IsOpen=*/true});
  if (!IsNew || !numberOf(F))
    return Entry->second;
  ScratchNeed Deepest;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && !Call->isInlineAsm() && !Call->getIntrinsicID()) {
      const Function *Callee = Call->getCalledFunction();
      const ScratchNeed Own =
          Callee ? scratchOf(*Callee) : ScratchNeed{0, /*IsOpen=*/true};
      Deepest = {std::max(Deepest.Bytes, Own.Bytes),
                 Deepest.IsOpen || Own.IsOpen};
    }
  Deepest.Bytes += frameBytesIn(late(F));
  return Needs[F.getName()] = Deepest;
}

Error Pair::read() {
  const auto Address = Object.Addresses.find(F.MF->getName());
  if (Address == Object.Addresses.end() ||
      !Object.Symbols.count(Address->second))
    return createStringError("the code object has no symbol for it");
  Decoded.emplace(
      Object, nullptr, Address->second,
      audit::Decoder::get(Object.Chip, By.HW.WaveSize, Object.HasXnack));
  if (!Decoded->Faults.empty())
    return createStringError(Decoded->Faults[0].Message);
  if (std::max<size_t>(Decoded->Code.size(), F.MF->getInstructionCount()) >
      MaxSteps)
    return createStringError("it has more than " + Twine(MaxSteps) +
                             " instructions");
  const MachineFrameInfo &Info = F.MF->getFrameInfo();
  const bool MayHaveFrame = Info.getNumObjects() || Info.hasCalls() ||
                            any_of(Decoded->Code, [](const audit::Decoded &I) {
                              return I.Mnemonic.starts_with("scratch_") ||
                                     I.Mnemonic == "buffer_store_dword";
                            });
  if (Error E =
          frameOf(F, Text.early(Source), MayHaveFrame ? Text.late(Source) : "")
              .moveInto(By.Stack))
    return E;
  if (Error E = Reference::of(*F.MF, By.Stack).moveInto(Wanted))
    return E;
  auto Start = [&](StringRef Argument) {
    return cellOf(F.Arguments.lookup(Argument).Register).value_or(0);
  };
  Wanted.Preloaded = {Place::Cells, Start("firstKernArgPreloadReg"),
                      F.PreloadedDwords, Start("kernargSegmentPtr")};
  if (Error E = programOf(*Decoded, Object, Wanted, By.Stack).moveInto(Code))
    return E;
  By.IgnoresCachePolicy = Wanted.OrdersMemory;
  By.HasHelpers = Wanted.HasHelpers;
  if (const auto &D = Decoded->Own.Descriptor;
      D && F.Arguments.contains("kernargSegmentPtr")) {
    By.Arguments = Start("kernargSegmentPtr");
    By.ArgumentBytes = D->kernarg_size;
  }
  Registers = registersOf(Object, Address->second);
  Code.Mode = Wanted.Mode = FloatMode::of(Source, By.HW).Bits;
  if (const auto &D = Decoded->Own.Descriptor)
    Code.Mode = modeOf(Code.Mode, D->compute_pgm_rsrc1, By.HW);
  else if (Registers && Registers->contains(ComputeResources) &&
           !Decoded->isCallable())
    Code.Mode = modeOf(Code.Mode, Registers->at(ComputeResources), By.HW);
  return Error::success();
}

Error Pair::checkStart() const {
  if (Source.getCallingConv() != CallingConv::AMDGPU_KERNEL)
    return Registers ? checkInputs(F, *Registers) : Error::success();
  uint64_t LdsBytes = 0;
  Text.early(Source)
      .split("\n  ldsSize:")
      .second.ltrim()
      .consumeInteger(10, LdsBytes);
  return checkDescriptor(F, Decoded->Own, By.HW, LdsBytes,
                         By.Stack.IsUsed ? Text.scratchOf(Source)
                                         : ScratchNeed());
}

Comparison Pair::compare(Plan &How, Finding &Into) const {
  const std::vector<Cell> Preserved =
      Source.getCallingConv() == CallingConv::AMDGPU_KERNEL
          ? std::vector<Cell>()
          : keptBy(*F.MF, &Source,
                   F.MF->getSubtarget().getRegisterInfo()->getCallPreservedMask(
                       *F.MF, Source.getCallingConv()));
  Comparison Found = code::compare(Wanted, Code, By, Preserved, How);
  if (!Found.Problem.empty())
    Into.merge(Judgement::unsupported(Found.Problem));
  if (Found.InReference && Wanted.Origins[*Found.InReference])
    Into.Source = describe(*Wanted.Origins[*Found.InReference]);
  if (Found.InCode) {
    const audit::Decoded &I = Decoded->Code[*Found.InCode];
    Into.Machine =
        formatv("{0}+{1:x}: {2}", Source.getName(),
                I.Address - Decoded->Entry.second, Decoded->On.text(I));
  }
  return Found;
}

Survey Pair::survey() {
  Survey Result;
  Result.Differs.Function = Source.getName();
  Result.Differs.IsAccess = false;
  if (Error E = read()) {
    Result.Differs.merge(Judgement::unsupported(toString(std::move(E))));
    return Result;
  }
  const Comparison Found = compare(Result.How, Result.Differs);
  DenseMap<const MachineInstr *, unsigned> Ranks;
  if (!Found.Flaws.second)
    for (auto [Own, Rank] : Found.Ranks)
      Ranks[Wanted.Origins[Own]] = Rank;
  Result.Order = orderBy(*F.MF, Ranks);
  Result.HasEvents = !Found.Flaws.second;
  return Result;
}

Finding Pair::prove(Survey Earlier) {
  const bool IsKernel = Source.getCallingConv() == CallingConv::AMDGPU_KERNEL;
  Finding Result;
  Result.Function = Source.getName();
  Result.IsAccess = false;
  auto Fails = [&](Error E) {
    if (E)
      Result.merge(Judgement::unsupported(toString(std::move(E))));
    return !Result.isProved();
  };
  if (Fails(read()) || Fails(checkStart()))
    return Result;
  if (!Earlier.HasEvents)
    return Earlier.Differs;
  By.KeepsOrder = true;
  const Comparison Found = compare(Earlier.How, Result);
  if (!Result.isProved())
    return Earlier.Differs.isProved() ? Result : Earlier.Differs;
  if (Wanted.OrdersMemory)
    Result.merge({Verdict::Assumed, "the cache bits, waits and invalidations "
                                    "that it needs are not checked"});
  if (const MachineInstr *Broken = brokenOrdering(Wanted, *Decoded, Found)) {
    Result.merge(
        Judgement::unsupported("the code may lack a wait or an invalidation "
                               "that a fence or an access needs"));
    Result.Block = findingIn(*Broken->getParent()).Block;
    Result.Source = describe(*Broken);
  }
  if (!IsKernel && !Decoded->isCallable() && !Registers)
    Result.merge({Verdict::Assumed,
                  "the registers with which a shader starts are not checked"});
  return Result;
}

/// The first finding of the audit that is no note, as a verdict.
static void addAudit(Finding &Into, const audit::ObjectReport &Report) {
  for (const audit::Finding &F : Report.Findings) {
    if (F.Level == audit::Severity::Note ||
        (!F.Function.empty() && F.Function != Into.Function))
      continue;
    const Verdict Before = Into.Result;
    Into.merge({F.Level == audit::Severity::Wrong      ? Verdict::Wrong
                : F.Level == audit::Severity::Disputed ? Verdict::Assumed
                                                       : Verdict::Unsupported,
                "audit: " + F.Message + " [" + F.Rule + "]"});
    if (Into.Result != Before && F.Second) {
      Into.Source.clear();
      Into.Machine = F.Second->Address + ": " + F.Second->Text;
      Into.Location = F.Second->Source;
    }
  }
}

CheckResult code::checkObject(CheckRequest Request, StringRef Bytes,
                              StringRef Hint,
                              function_ref<std::string()> Layout,
                              bool IsMadeOfHint) {
  CheckResult Out;
  auto Fails = [&](Error E) {
    if (E)
      Out.Failure = toString(std::move(E));
    return !Out.Failure.empty();
  };
  audit::Image Object;
  std::vector<audit::ObjectReport> Audit;
  if (Fails(audit::Image::read(Bytes).moveInto(Object)))
    return Out;
  const Stretch Unchanged{Selector::GlobalISel, /*ReadsMachineIR=*/true, "",
                          "irtranslator", "irtranslator"};
  Hints Text(Hint, Layout);
  std::vector<Survey> Surveys;
  std::vector<std::vector<unsigned>> Orders(Text.size());
  audit::AuditOptions Options;
  {
    const MirFile Given(Hint, Request.Target, Unchanged);
    if (Fails(Given.check()))
      return Out;
    for (const MirFunction &F : Given.functions()) {
      Surveys.push_back(Pair(F, Object, Text, Request.TraceDepth).survey());
      if (const std::optional<unsigned> Number =
              Text.numberOf(F.MF->getFunction()))
        Orders[*Number] = Surveys.back().Order;
      Options.WaveSize = Hardware::forSubtarget(F.MF->getSubtarget()).WaveSize;
    }
  }
  const std::string Ordered = reordered(Hint, Orders);
  const MirFile Middle(Ordered, Request.Target, Unchanged);
  if (Fails(Middle.check()) ||
      Fails(audit::auditFile({Bytes, "the object"}, Options).moveInto(Audit)))
    return Out;
  Request.Against = MemoryBufferRef(Ordered, "machine IR");
  Request.IsMadeAlike = IsMadeOfHint;
  Out = checkModule(Request);
  if (!Out.Failure.empty())
    return Out;

  std::vector<Finding> Functions;
  StringMap<Judgement> ByName;
  // Those whose code may be right even if their machine IR is not.
  StringSet<> Unlinked;
  for (auto [F, Earlier] : zip(Middle.functions(), Surveys)) {
    Finding &Own = Functions.emplace_back(
        Pair(F, Object, Text, Request.TraceDepth).prove(Earlier));
    if (Own.Result == Verdict::Unsupported &&
        !(IsMadeOfHint && is_sorted(Earlier.Order)))
      Unlinked.insert(Own.Function);
    addAudit(Own, Audit.front());
    if (!Own.isProved())
      ByName[Own.Function] = {
          Own.Result == Verdict::Assumed ? Own.Result : Verdict::Unsupported,
          CodeIsNotProved.str()};
  }
  for (Finding &F : Out.Findings) {
    if (F.Result == Verdict::Wrong && Unlinked.contains(F.Function))
      static_cast<Judgement &>(F) = Judgement::unsupported(
          "in machine IR that its code is not shown to match, " + F.Reason);
    if (F.IsAccess)
      F.merge(ByName.lookup(F.Function));
  }
  append_range(Out.Findings, Functions);
  return Out;
}

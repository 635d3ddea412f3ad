//===- Validator.cpp - Translation validation of selected code ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Validator.h"
#include "verify/check/MachineReader.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;
using namespace wavesel;

/// How often a function is read again after a wrong guess about a loop's phis.
static constexpr unsigned MaxAttempts = 64;

/// GlobalISel leaves the virtual registers of the IR translator their numbers.
static bool sharesRegisters(const MachineFunction &Generic,
                            const MachineFunction &Selected) {
  const MachineRegisterInfo &MRI = Generic.getRegInfo();
  return Selected.getProperties().hasSelected() &&
         none_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
           return !MRI.getVRegName(Register::index2VirtReg(Index)).empty();
         });
}

static Finding unsupportedFunction(StringRef Name, const Twine &Reason) {
  Finding F;
  F.Function = Name;
  F.IsAccess = false;
  F.merge(Judgement::unsupported(Reason));
  return F;
}

Finding wavesel::tooLarge(StringRef Name) {
  return unsupportedFunction(Name, "the function has more than " +
                                       Twine(MaxInstructions) +
                                       " instructions");
}

static std::vector<Finding> giveUp(const SourceFunction &Source,
                                   const Twine &Reason) {
  std::vector<Finding> Findings;
  for (const SourceBlock &Block : make_second_range(Source.Blocks)) {
    for (const SourceAccess &S : Block.Accesses) {
      Finding &F = Findings.emplace_back(findingAt(*S.MI));
      F.IsAccess = !S.segment();
      F.Source = describe(*S.MI);
      F.merge(Judgement::unsupported(Reason));
    }
  }
  if (Findings.empty())
    Findings.push_back(unsupportedFunction(Source.MF.getName(), Reason));
  return Findings;
}

static std::vector<Finding> validateWithin(std::chrono::milliseconds Timeout,
                                           bool &RanOut,
                                           const MirFunction &Generic,
                                           const MirFunction &Selected,
                                           const ValidatorOptions &Options) {
  if (std::max(Generic.MF->getInstructionCount(),
               Selected.MF->getInstructionCount()) > MaxInstructions)
    return {tooLarge(Generic.MF->getName())};
  TermScope Terms;
  Hardware HW = Hardware::forSubtarget(Generic.MF->getSubtarget());
  OpenPoints R =
      OpenPoints::open(HW, Options.Assumed.value_or(Assumptions::defaults(HW)));
  std::unique_ptr<SourceFunction> Source =
      SourceFunction::read(Generic, R, Options.IsTranslated, Selected);
  if (!Source->Unsupported.empty())
    return giveUp(*Source,
                  "the function cannot be checked: " + Source->Unsupported);
  Expected<Layout> Blocks = Layout::find(*Source, Generic, Selected);
  if (!Blocks)
    return giveUp(*Source, toString(Blocks.takeError()));

  Prover Proofs(Source->Table, Timeout, Options.TraceDepth);
  const scope_exit Note([&] { RanOut = Proofs.hasRunOut(); });
  for (auto &[Name, Value] : Source->Arguments)
    Proofs.nameInput(Name, Value);
  std::set<PhiGuess> Refuted;
  for (unsigned Attempt = 0; Attempt != MaxAttempts; ++Attempt)
    if (auto Findings =
            MachineReader(*Source, *Selected.MF, *Blocks, Proofs,
                          sharesRegisters(*Generic.MF, *Selected.MF), Refuted)
                .run())
      return TermScope::isMalformed()
                 ? giveUp(*Source, "an operand has an unexpected width")
                 : std::move(*Findings);
  return giveUp(*Source,
                "the phis of its loops could not be matched with the source's");
}

/// Most queries that are not answered at once are shortcuts that lead nowhere,
/// so a function gets the full time only if it has no better verdict without.
std::vector<Finding>
wavesel::validateFunction(const MirFunction &Generic,
                          const MirFunction &Selected,
                          const ValidatorOptions &Options) {
  const auto Brief =
      std::max(std::chrono::milliseconds(500), Options.Timeout / 20);
  bool RanOut = false;
  std::vector<Finding> Findings = validateWithin(
      std::min(Brief, Options.Timeout), RanOut, Generic, Selected, Options);
  if (!RanOut || Options.Timeout <= Brief ||
      all_of(Findings, [](const Finding &F) {
        return F.isProved() || F.Result == Verdict::Assumed;
      }))
    return Findings;
  return validateWithin(Options.Timeout, RanOut, Generic, Selected, Options);
}

static bool hasGenericCode(const MachineFunction &MF) {
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB,
                  [](const MachineInstr &MI) { return MI.isPreISelOpcode(); });
  });
}

Expected<std::vector<Finding>>
wavesel::validate(const MirFile &Generic, const MirFile &Selected,
                  const ValidatorOptions &Options) {
  StringMap<const MirFunction *> ByName;
  for (const MirFunction &F : Selected.functions())
    ByName[F.MF->getName()] = &F;
  std::vector<Finding> Findings;
  for (const MirFunction &F : Generic.functions()) {
    StringRef Name = F.MF->getName();
    const MirFunction *Own = ByName.lookup(Name);
    if (F.MF->getProperties().hasLegalized())
      return createStringError("@" + Name +
                               " is legalized already; the source must be as "
                               "the IR translator leaves it");
    if (F.MF->empty())
      continue;
    if (!Own || Own->MF->empty())
      return createStringError("the machine code has no function @" + Name);
    if (hasGenericCode(*Own->MF) || !Own->MF->getRegInfo().isSSA() ||
        Own->MF->getProperties().hasTiedOpsRewritten())
      return createStringError("the machine code of @" + Name +
                               " must be selected and still in SSA form");
    append_range(Findings, validateFunction(F, *Own, Options));
  }
  return Findings;
}

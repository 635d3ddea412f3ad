//===- Audit.cpp - Auditing machine code without its source ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Audit.h"
#include "verify/audit/Containers.h"
#include "verify/audit/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

namespace {
/// What is kept of a function for the kernels that call it.
struct Summary {
  Demands Needs;
  /// The function and the instruction of each demand.
  std::array<std::pair<Location, Decoded>, NumResources> Witnesses;
  std::set<Location> Callees;
  Decoder *On;
};

class Auditor {
public:
  Auditor(Image &Object, const Assembled *Text, const AuditOptions &Options,
          ObjectReport &Report)
      : Object(Object), Text(Text), Options(Options), Report(Report) {}

  void run();

private:
  void auditFunction(Location Entry);
  Routine decode(Location Entry);
  void spreadDemands();
  void auditKernel(Location Entry, const Summary &Own);
  Place describe(Location Entry, const Decoded &I, const Decoder &On);
  Finding &add(const Fault &F, StringRef Function);

  Image &Object;
  const Assembled *Text;
  const AuditOptions &Options;
  ObjectReport &Report;
  std::map<Location, Summary> Summaries;
  /// The labels that some function has reached.
  DenseSet<Location> Reached;
  /// That of the kernels, if they agree.
  unsigned KernelWaveSize = 0;
  std::unique_ptr<DWARFContext> Lines;
};
} // namespace

static unsigned waveSizeOf(const Symbol &Kernel) {
  return Kernel.Descriptor->kernel_code_properties &
                 amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32
             ? 32
             : 64;
}

Routine Auditor::decode(Location Entry) {
  auto With = [&](unsigned WaveSize) {
    return Routine(Object, Text, Entry,
                   Decoder::get(Object.Chip, WaveSize, Object.HasXnack));
  };
  const Symbol &Own = Object.Symbols.at(Entry);
  if (Decoder::get(Object.Chip, 64, Object.HasXnack).is("-gfx10-insts"))
    return With(64);
  if (Own.Descriptor)
    return With(waveSizeOf(Own));
  if (const unsigned Known = Options.WaveSize ? Options.WaveSize
                             : Text           ? Text->WaveSize
                                              : KernelWaveSize)
    return With(Known);
  // Only a wave of 64 has a use for the high half of exec.
  Routine Narrow = With(32);
  for (const Decoded &I : Narrow.Code)
    for (const Operand &O : I.Registers)
      if (O.In == File::Exec && O.last())
        return With(64);
  return Narrow;
}

Place Auditor::describe(Location Entry, const Decoded &I, const Decoder &On) {
  const int64_t Offset = I.Address - Entry.second;
  Place P{formatv("{0}{1}{2:x}", Object.Symbols.at(Entry).Name,
                  Offset < 0 ? "-" : "+", std::abs(Offset)),
          On.text(I)};
  if (Text) {
    const auto Own =
        Text->Statements.find(Object.Sections.at(Entry.first).Name);
    if (Own != Text->Statements.end())
      P.Line = Own->second.lookup(I.Address).Line;
    if (!Text->HasSourceLines)
      return P;
  }
  if (!Lines)
    Lines = DWARFContext::create(*Object.File,
                                 DWARFContext::ProcessDebugRelocations::Process,
                                 nullptr, "", consumeError, consumeError);
  const std::optional<DILineInfo> Line = Lines->getLineInfoForAddress(
      {I.Address, Entry.first},
      {DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath,
       DINameKind::None});
  if (Line && Line->Line)
    P.Source = formatv("{0}:{1}:{2}", Line->FileName, Line->Line, Line->Column);
  return P;
}

Finding &Auditor::add(const Fault &F, StringRef Function) {
  return Report.Findings.emplace_back(Finding{
      F.Level, F.Rule.str(), Function.str(), F.Message, F.Fix, F.Source.str()});
}

void Auditor::auditFunction(Location Entry) {
  Routine F = decode(Entry);
  auditWaits(F);
  auditHazards(F);
  sort(F.Faults, [](const Fault &A, const Fault &B) {
    return std::tie(A.Second, A.Level, A.Fix, A.Message) <
           std::tie(B.Second, B.Level, B.Fix, B.Message);
  });
  auto Describe = [&](unsigned Index) -> std::optional<Place> {
    if (Index == Fault::Nowhere)
      return std::nullopt;
    return describe(Entry, F.Code[Index], F.On);
  };
  for (const Fault &Own : F.Faults) {
    Finding &Found = add(Own, F.Own.Name);
    Found.First = Describe(Own.First);
    Found.Second = Describe(Own.Second);
    for (unsigned Block : Own.Path)
      Found.Path.push_back(*Describe(F.Blocks[Block].Begin));
  }
  for (auto Label = F.Code.empty() ? Object.Symbols.end()
                                   : Object.Symbols.lower_bound(
                                         {Entry.first, F.Code[0].Address});
       Label != Object.Symbols.end() &&
       Label->first <= Location(Entry.first, F.Code.back().Address);
       ++Label)
    if (partition_point(F.Code, [&](const Decoded &I) {
          return I.Address < Label->first.second;
        })->Address == Label->first.second)
      Reached.insert(Label->first);
  Report.Functions.push_back(F.Own.Name.str());
  Report.Instructions += F.Code.size();

  Summary &S = Summaries[Entry] = {demandsOf(F), {}, F.Callees, &F.On};
  for (auto [Need, Witness] : zip(S.Needs, S.Witnesses))
    if (Need.Amount)
      Witness = {Entry, F.Code[Need.Inst]};
}

/// Gives each function the demands of those that it calls.
void Auditor::spreadDemands() {
  std::map<Location, std::vector<Location>> Callers;
  for (const auto &[Entry, S] : Summaries)
    for (Location Callee : S.Callees)
      Callers[Callee].push_back(Entry);
  auto Work = to_vector(make_first_range(Summaries));
  while (!Work.empty()) {
    const Location Callee = Work.pop_back_val();
    const Summary &From = Summaries[Callee];
    for (Location Caller : Callers[Callee]) {
      Summary &To = Summaries[Caller];
      for (unsigned R : seq(NumResources))
        // A function that many kernels share may use the LDS of only some.
        if (Resource(R) != Resource::Lds &&
            From.Needs[R].Amount > To.Needs[R].Amount) {
          To.Needs[R] = From.Needs[R];
          To.Witnesses[R] = From.Witnesses[R];
          Work.push_back(Caller);
        }
    }
  }
}

void Auditor::auditKernel(Location Entry, const Summary &Own) {
  const Symbol &Kernel = Object.Symbols.at(Entry);
  for (const auto &[R, F] :
       auditLimits(Kernel, *Own.On, Own.Needs, Options.DynamicLds)) {
    const auto &[In, I] = Own.Witnesses[unsigned(R)];
    add(F, Kernel.Name).Second = describe(In, I, *Own.On);
  }
}

void Auditor::run() {
  std::set<unsigned> WaveSizes;
  for (const auto &[Entry, S] : Object.Symbols)
    if (S.Descriptor)
      WaveSizes.insert(waveSizeOf(S));
  KernelWaveSize = WaveSizes.size() == 1 ? *WaveSizes.begin() : 0;
  // Assembly may start with an instruction, and so may a stripped object. A
  // kernel of the oldest format starts with a header.
  for (const auto &[Index, Section] : Object.Sections) {
    const auto Next = Object.Symbols.lower_bound({Index, 0});
    if (Next == Object.Symbols.end() || Next->first.first != Index ||
        !Next->second.IsKernel || Next->second.Descriptor)
      Object.Symbols.try_emplace({Index, Section.Address},
                                 Symbol{Section.Name});
  }
  for (const auto &[Entry, S] : Object.Symbols)
    if (S.IsFunction)
      auditFunction(Entry);
  // A label in the dead code of a function is no entry.
  Location Covered;
  for (const auto &[Entry, S] : Object.Symbols) {
    const CodeSection &Section = Object.Sections.at(Entry.first);
    if (S.IsFunction)
      Covered = {Entry.first, Entry.second + S.Size};
    else if (Entry >= Covered && !Reached.contains(Entry) &&
             Entry.second - Section.Address < Section.Bytes.size())
      auditFunction(Entry);
  }
  spreadDemands();
  for (const auto &[Entry, S] : Summaries)
    if (Object.Symbols.at(Entry).Descriptor)
      auditKernel(Entry, S);
  if (Decoder::get(Object.Chip, 32, Object.HasXnack).is("+gfx1250-insts"))
    add({Severity::Unsupported, "chip",
         "xcnt, the asynchronous counters and the hazards of gfx1250 are not "
         "audited"},
        "");
}

Expected<std::vector<ObjectReport>>
audit::auditFile(MemoryBufferRef File, const AuditOptions &Options) {
  const StringRef Name = File.getBufferIdentifier();
  std::optional<Assembled> Text;
  if (!Contents::isBinary(File.getBuffer()))
    if (Error E = assemble(File, Options.Chip, Options.WaveSize).moveInto(Text))
      return E;
  auto Bad = [&](StringRef Member, const Twine &Why) {
    return createStringError(Name + (Member.empty() ? "" : ": ") + Member +
                             ": " + Why);
  };
  Expected<Contents> Inside =
      Contents::of(Text ? MemoryBufferRef(Text->Bytes, Name) : File);
  if (!Inside)
    return Bad("", toString(Inside.takeError()));

  std::vector<ObjectReport> Reports;
  std::set<std::string> Others;
  for (const Contents::Member &Member : Inside->Objects) {
    Expected<Image> Object = Image::read(Member.Bytes);
    if (!Object)
      return Bad(Member.Name, toString(Object.takeError()));
    if (Options.Chip && Options.Chip->Name != Object->Chip) {
      Others.insert(Object->Chip.empty() ? "an unknown chip"
                                         : Object->Chip.str());
      continue;
    }
    if (Text && Object->Sections.empty())
      return Bad("", "it holds no instruction");
    ObjectReport &Report =
        Reports.emplace_back(ObjectReport{Member.Name, Object->Chip.str()});
    if (Object->Chip.empty())
      Report.Findings.push_back(
          {Severity::Unsupported, "chip", "",
           "it is for a chip that LLVM 22 does not know"});
    else
      Auditor(*Object, Text ? &*Text : nullptr, Options, Report).run();
  }
  if (Reports.empty())
    return Bad("", "it was built for " + join(Others, ", ") + ", not for " +
                       Options.Chip->Name);
  return Reports;
}

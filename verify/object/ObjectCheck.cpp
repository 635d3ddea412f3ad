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
#include "verify/object/Fences.h"
#include "verify/object/Order.h"
#include "verify/object/Simulation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::code;

namespace {
/// One function, in both forms.
class Pair {
public:
  Pair(const MirFunction &F, const audit::Image &Object)
      : F(F), Object(Object), By{Hardware::forSubtarget(F.MF->getSubtarget())} {
  }

  /// A guess at the order of the function's machine IR in its code.
  std::vector<unsigned> order();
  Finding prove(uint64_t LdsBytes);

private:
  Error read();
  Error checkDescriptor(uint64_t LdsBytes) const;
  std::vector<Cell> preserved() const;

  const MirFunction &F;
  const audit::Image &Object;
  Rules By;
  std::optional<audit::Routine> Decoded;
  Reference Wanted;
  Program Code;
};
} // namespace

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
  if (F.PreloadedDwords)
    return createStringError("it has preloaded arguments");
  if (Error E = Reference::of(*F.MF).moveInto(Wanted))
    return E;
  if (Error E = programOf(*Decoded, Object, Wanted).moveInto(Code))
    return E;
  By.IgnoresCachePolicy = Wanted.OrdersMemory;
  Code.Mode = Wanted.Mode = FloatMode::of(F.MF->getFunction(), By.HW).Bits;
  if (const auto &D = Decoded->Own.Descriptor) {
    const uint32_t Bits = D->compute_pgm_rsrc1;
    Code.Mode = (Code.Mode & ~255) |
                (Bits >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 255);
    if (By.HW.Gen < Generation::Gfx12)
      Code.Mode = (Code.Mode & 255) |
                  (Bits & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP
                       ? unsigned(FloatMode::ClampsNaNToZero)
                       : 0) |
                  (Bits & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE
                       ? unsigned(FloatMode::QuietsNaNs)
                       : 0);
  }
  return Error::success();
}

/// Whether the hardware starts the kernel as its machine IR expects.
Error Pair::checkDescriptor(uint64_t LdsBytes) const {
  if (!Decoded->Own.Descriptor)
    return createStringError("the kernel has no descriptor");
  const kernel_descriptor_t &D = *Decoded->Own.Descriptor;
  auto Differs = [](const Twine &What) {
    return createStringError("its descriptor does not give it " + What);
  };
  StringMap<unsigned> Places;
  unsigned Next = 0;
  // In the order of their bits in the descriptor.
  static constexpr std::pair<StringLiteral, unsigned> User[] = {
      {"privateSegmentBuffer", 4}, {"dispatchPtr", 2}, {"queuePtr", 2},
      {"kernargSegmentPtr", 2},    {"dispatchID", 2},  {"flatScratchInit", 2},
      {"privateSegmentSize", 1}};
  for (auto [Bit, Own] : enumerate(User))
    if (D.kernel_code_properties >> Bit & 1)
      Places[Own.first] = std::exchange(Next, Next + Own.second);
  const uint32_t Bits = D.compute_pgm_rsrc2;
  const unsigned UserCount = Bits >> 1 & 31;
  if (Next > UserCount)
    return Differs("all its user SGPRs");
  Next = UserCount;
  for (auto [Index, Axis] : enumerate(StringRef("XYZ"))) {
    const bool IsSet = Bits & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X
                                  << Index;
    if (IsSet)
      Places[std::string("workGroupID") + Axis] = Next++;
    // From gfx12 on, these arrive in registers that machine IR does not list.
    else if (!F.MF->getFunction().hasFnAttribute(
                 std::string("amdgpu-no-workgroup-id-") + toLower(Axis)) &&
             By.HW.Gen >= Generation::Gfx12)
      return Differs("the id of its work-group");
    if (F.Arguments.contains(std::string("workItemID") + Axis) &&
        AMDHSA_BITS_GET(Bits, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID) <
            Index)
      return Differs("the ids of its work-items");
  }
  for (const auto &[Name, Own] : F.Arguments) {
    const std::optional<audit::Operand> Place =
        audit::Operand::named(Own.Register);
    // Only the prologue of a kernel with a stack reads the wave's offset in it.
    if (StringRef(Own.Register).starts_with("SGPR") &&
        Name != "privateSegmentWaveByteOffset" &&
        (!Places.contains(Name) || Places.lookup(Name) != Place->first()))
      return Differs(Name);
  }
  if (By.HW.Gen >= Generation::Gfx10 &&
      bool(D.kernel_code_properties &
           KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) !=
          (By.HW.WaveSize == 32))
    return Differs("its wave size");
  if (D.group_segment_fixed_size != LdsBytes)
    return Differs("its LDS");
  if (D.kernarg_size < F.ExplicitKernArgBytes || D.kernarg_preload)
    return Differs("its arguments");
  return Error::success();
}

std::vector<Cell> Pair::preserved() const {
  const TargetRegisterInfo &TRI = *F.MF->getRegInfo().getTargetRegisterInfo();
  const uint32_t *Kept =
      TRI.getCallPreservedMask(*F.MF, F.MF->getFunction().getCallingConv());
  // The scratch descriptor, the stack pointer and the frame pointer.
  std::vector<Cell> Cells{32, 33};
  if (F.Arguments.contains("privateSegmentBuffer"))
    append_range(Cells, seq(4u));
  for (unsigned Reg : seq(1u, Kept ? TRI.getNumRegs() : 1))
    if (!MachineOperand::clobbersPhysReg(Kept, Reg))
      if (const auto Own = expectedToOptional(Place::named(TRI.getName(Reg)));
          Own && Own->Is == Place::Cells && Own->Count == 1)
        Cells.push_back(Own->First);
  return Cells;
}

std::vector<unsigned> Pair::order() {
  if (errorToBool(read()))
    return {};
  DenseMap<const MachineInstr *, unsigned> Ranks;
  for (auto [Own, Counterpart] : compare(Wanted, Code, By, {}).Counterparts)
    Ranks[Wanted.Origins[Own]] = Counterpart;
  return orderBy(*F.MF, Ranks);
}

Finding Pair::prove(uint64_t LdsBytes) {
  const Function &Source = F.MF->getFunction();
  const bool IsKernel = Source.getCallingConv() == CallingConv::AMDGPU_KERNEL;
  Finding Result;
  Result.Function = Source.getName();
  Result.IsAccess = false;
  auto Fails = [&](Error E) {
    if (E)
      Result.merge(Judgement::unsupported(toString(std::move(E))));
    return !Result.isProved();
  };
  if (Fails(read()) || (IsKernel && Fails(checkDescriptor(LdsBytes))))
    return Result;
  By.KeepsOrder = true;
  const std::vector<Cell> Preserved =
      IsKernel ? std::vector<Cell>() : preserved();
  Comparison Found = compare(Wanted, Code, By, Preserved);
  // Where accesses differ, their order is a guess and tells little.
  By.KeepsOrder = false;
  if (!Found.Problem.empty())
    if (Comparison Cause = compare(Wanted, Code, By, Preserved);
        !Cause.Problem.empty())
      Found = std::move(Cause);
  if (!Found.Problem.empty())
    Result.merge(Judgement::unsupported(Found.Problem));
  if (Found.InReference && Wanted.Origins[*Found.InReference])
    Result.Source = describe(*Wanted.Origins[*Found.InReference]);
  if (Found.InCode) {
    const audit::Decoded &I = Decoded->Code[*Found.InCode];
    Result.Machine =
        formatv("{0}+{1:x}: {2}", Source.getName(),
                I.Address - Decoded->Entry.second, Decoded->On.text(I));
  }
  if (Wanted.OrdersMemory)
    Result.merge(
        {Verdict::Assumed,
         "the cache bits, waits and invalidations of its fences beyond a "
         "work-group, and of its atomic, volatile or nontemporal accesses, are not checked"});
  if (Found.Problem.empty() && !keepsFences(Wanted, *Decoded, Found))
    Result.merge(Judgement::unsupported(
        "the code may lack a wait or an invalidation that a fence needs"));
  if (!IsKernel && !Decoded->isCallable())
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

/// The LDS of each function, in the order of the text.
static std::vector<uint64_t> ldsSizesIn(StringRef Text) {
  std::vector<uint64_t> Sizes;
  for (StringRef Line : split(Text, '\n'))
    if (Line.starts_with("name:"))
      Sizes.push_back(0);
    else if (!Sizes.empty() && Line.consume_front("  ldsSize:"))
      to_integer(Line.trim(), Sizes.back());
  return Sizes;
}

CheckResult code::checkObject(CheckRequest Request, StringRef Bytes,
                              StringRef Hint, bool IsMadeOfHint) {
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
  std::vector<std::vector<unsigned>> Orders;
  audit::AuditOptions Options;
  {
    const MirFile Given(Hint, Request.Target, Unchanged);
    if (Fails(Given.check()))
      return Out;
    for (const MirFunction &F : Given.functions()) {
      Orders.push_back(Pair(F, Object).order());
      Options.WaveSize = Hardware::forSubtarget(F.MF->getSubtarget()).WaveSize;
    }
  }
  const std::string Ordered = reordered(Hint, Orders);
  const MirFile Middle(Ordered, Request.Target, Unchanged);
  if (Fails(Middle.check()) ||
      Fails(audit::auditFile({Bytes, "the object"}, Options).moveInto(Audit)))
    return Out;
  Request.Against = MemoryBufferRef(Ordered, "machine IR");
  Out = checkModule(Request);
  if (!Out.Failure.empty())
    return Out;

  std::vector<Finding> Functions;
  StringMap<Judgement> ByName;
  // Those whose code may be right even if their machine IR is not.
  StringSet<> Unlinked;
  for (auto [F, LdsBytes, Order] :
       zip(Middle.functions(), ldsSizesIn(Ordered), Orders)) {
    Finding &Own = Functions.emplace_back(Pair(F, Object).prove(LdsBytes));
    if (Own.Result == Verdict::Unsupported &&
        !(IsMadeOfHint && is_sorted(Order)))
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

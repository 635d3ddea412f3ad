//===- Preload.cpp - Kernel arguments in SGPRs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The arguments follow the other user SGPRs, and the work-group's IDs move up.
// LLVM hides the class that records this, except as the YAML of machine IR.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Preload.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

constexpr unsigned MaxUserSgprs = 16;

using FunctionInfo = std::unique_ptr<yaml::MachineFunctionInfo>;

static std::string describe(const MachineFunction &MF) {
  FunctionInfo Info(MF.getTarget().convertFuncInfoToYAML(MF));
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Writer(OS, /*Ctxt=*/nullptr, /*WrapColumn=*/0);
  Writer.setWriteDefaultValues(true);
  Writer << Info;
  return Text;
}

/// Sets what \p Text gives in the function info, as the parser of machine IR
/// would. That counts the SGPRs of each input that is named.
namespace {
StringMap<Register> &registerNames(PerTargetMIParsingState &State);

/// An explicit instantiation may name a private member.
template <auto Member> struct NameTable {
  friend StringMap<Register> &registerNames(PerTargetMIParsingState &State) {
    return State.*Member;
  }
};
template struct NameTable<&PerTargetMIParsingState::Names2Regs>;
} // namespace

/// Tells \p State of the registers in \p Text. Left to itself it lists all,
/// which takes a tenth of a small kernel's compile time.
static void nameRegisters(PerTargetMIParsingState &State, StringRef Text,
                          const TargetRegisterInfo &TRI) {
  StringSet<> Wanted;
  for (const StringRef Rest : drop_begin(split(Text, '$')))
    Wanted.insert(
        Rest.take_while([](char C) { return isAlnum(C) || C == '_'; }).upper());
  registerNames(State)["noreg"] = Register();
  for (const unsigned Reg : seq(1U, TRI.getNumRegs()))
    if (const StringRef Name = TRI.getName(Reg); Wanted.contains(Name))
      registerNames(State)[Name.lower()] = Reg;
}

static void redescribe(MachineFunction &MF, StringRef Text) {
  FunctionInfo Info(MF.getTarget().createDefaultFuncInfoYAML());
  yaml::Input Reader(Text);
  Reader.setContext(&Reader);
  Reader >> Info;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), {});
  const SlotMapping Slots;
  PerTargetMIParsingState Names(MF.getSubtarget());
  nameRegisters(Names, Text, *MF.getSubtarget().getRegisterInfo());
  PerFunctionMIParsingState State(MF, Sources, Slots, Names);
  SMDiagnostic Problem;
  SMRange Place;
  if (Reader.error() ||
      MF.getTarget().parseMachineFunctionInfo(*Info, State, Problem, Place))
    MF.getFunction().getContext().emitError("cannot preload the arguments of " +
                                            MF.getName() + ": " +
                                            Problem.getMessage());
}

static bool isSystemInput(StringRef Key) {
  return Key.starts_with("workGroup") || Key == "privateSegmentWaveByteOffset";
}

/// The number of the last SGPR that \p Entry names.
static std::optional<unsigned> lastSgpr(StringRef Entry) {
  StringRef Tail = Entry.rsplit("sgpr").second;
  unsigned Number;
  return Tail.consumeInteger(10, Number) ? std::nullopt : std::optional(Number);
}

/// The dwords of the leading inreg arguments that fit \p Room SGPRs.
static unsigned countDwords(const Function &F, unsigned Room) {
  const DataLayout &DL = F.getDataLayout();
  uint64_t Bytes = 0;
  for (const Argument &A : F.args()) {
    const uint64_t End = alignTo(Bytes, DL.getABITypeAlign(A.getType())) +
                         DL.getTypeAllocSize(A.getType());
    if (!A.hasInRegAttr() || A.hasByRefAttr() || End > 4 * uint64_t(Room))
      break;
    Bytes = End;
  }
  return divideCeil(Bytes, 4);
}

static void readFromSgprs(const GCNTarget &T, unsigned First, unsigned Count) {
  using namespace MIPatternMatch;
  const TargetRegisterClass &Sgprs = *T.TRI.getRegClass(GCN::SGPR_32RegClassID);
  MachineBasicBlock &Entry = T.MF.front();
  MachineIRBuilder B(Entry, Entry.begin());
  Dwords Preloaded;
  for (const MCRegister Sgpr : Sgprs.getRegisters().slice(First, Count)) {
    Entry.addLiveIn(Sgpr);
    if (!T.MRI.isLiveIn(Sgpr))
      T.MRI.addLiveIn(Sgpr);
    Preloaded.push_back(B.buildCopy(S32, Register(Sgpr)).getReg(0));
  }
  for (MachineInstr &MI : make_early_inc_range(Entry)) {
    // Only the loads of arguments have no address in the IR.
    const auto *Load = dyn_cast<GLoad>(&MI);
    int64_t Offset;
    if (!Load || !Load->getMMO().getPseudoValue() ||
        !mi_match(Load->getPointerReg(), T.MRI,
                  m_GPtrAdd(m_Reg(), m_ICst(Offset))))
      continue;
    const uint64_t Size = Load->getMemSize().getValue();
    if (Offset + Size > 4 * uint64_t(Count) ||
        (Offset % 4 && Offset % 4 + Size > 4))
      continue;
    B.setInstrAndDebugLoc(MI);
    Dwords Own(drop_begin(Preloaded, Offset / 4));
    if (Offset % 4)
      Own[0] = B.buildLShr(S32, Own[0], B.buildConstant(S32, Offset % 4 * 8))
                   .getReg(0);
    fromDwords(B, Load->getDstReg(), Own);
    MI.eraseFromParent();
  }
}

static StringRef inputsIn(StringRef Description) {
  return Description.split("argumentInfo:").second.split("psInputAddr:").first;
}

static unsigned countUserSgprs(StringRef Inputs) {
  unsigned Count = 0;
  for (const StringRef Line : split(Inputs, '\n'))
    if (!isSystemInput(Line.split(':').first.trim()) && lastSgpr(Line))
      Count = std::max(Count, *lastSgpr(Line) + 1);
  return Count;
}

/// Records \p Count more user SGPRs from \p First on, and that the inputs after
/// them have moved by \p Shift.
static void addUserSgprs(MachineFunction &MF, StringRef Before, unsigned First,
                         unsigned Count, unsigned Shift) {
  std::string After;
  for (const StringRef Line : split(Before, '\n')) {
    const auto [Key, Value] = Line.split(':');
    unsigned Old = 0;
    if (isSystemInput(Key.trim()) && lastSgpr(Line))
      After +=
          formatv("{0}: {{ reg: '$sgpr{1}' }", Key, *lastSgpr(Line) + Shift);
    else if ((Key == "numKernargPreloadSGPRs" ||
              Key == "numWaveDispatchSGPRs") &&
             to_integer(Value.trim(), Old))
      After += formatv("{0}: {1}", Key,
                       Old + (Key == "numWaveDispatchSGPRs" ? Shift : Count));
    else if (Key == "argumentInfo")
      After += formatv("{0}\n  firstKernArgPreloadReg: {{ reg: '$sgpr{1}' }",
                       Line, First);
    else if (!lastSgpr(Line) || !Key.starts_with(" "))
      After += Line;
    After += '\n';
  }
  redescribe(MF, After);
}

void wavesel::restoreUserSgprPadding(MachineFunction &MF) {
  if (MF.empty() || !MF.getRegInfo().isSSA() ||
      MF.getFunction().getCallingConv() != CallingConv::AMDGPU_KERNEL ||
      !MF.getSubtarget().checkFeatures(
          "+user-sgpr-init16-bug,+wavefrontsize32"))
    return;
  const std::string Before = describe(MF);
  const StringRef Inputs = inputsIn(Before);
  const unsigned First = countUserSgprs(Inputs),
                 Taken = First + Inputs.count("workGroup");
  if (Taken < MaxUserSgprs && !Inputs.contains("firstKernArgPreloadReg"))
    addUserSgprs(MF, Before, First, MaxUserSgprs - Taken, /*Shift=*/0);
}

void wavesel::preloadArguments(const GCNTarget &T) {
  const Function &F = T.MF.getFunction();
  // A call has already been given the work-group's IDs from their old places.
  if (F.getCallingConv() != CallingConv::AMDGPU_KERNEL ||
      !T.CPU.has(Feature::KernargPreload) ||
      T.MF.getTarget().getTargetTriple().getOS() != Triple::AMDHSA ||
      !countDwords(F, MaxUserSgprs) ||
      any_of(T.MF, [](const MachineBasicBlock &MBB) {
        return any_of(MBB, [](const MachineInstr &MI) { return MI.isCall(); });
      }))
    return;

  const std::string Before = describe(T.MF);
  const StringRef Inputs = inputsIn(Before);
  const unsigned First = countUserSgprs(Inputs);
  const unsigned Count = countDwords(F, MaxUserSgprs - First);
  // The ID of a kernel's LDS would have to follow the arguments.
  if (!Count || Inputs.contains("LDSKernelId"))
    return;

  addUserSgprs(T.MF, Before, First, Count, /*Shift=*/Count);
  readFromSgprs(T, First, Count);
}

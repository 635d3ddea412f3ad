//===- Environment.cpp - What both programs start from --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Environment.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavesel;

SmallVector<StringRef, 4> wavesel::dwordRegisters(StringRef RegisterName) {
  SmallVector<StringRef, 4> Names;
  RegisterName.split(Names, '_');
  for (StringRef Name : Names)
    if (!is_contained({"SGPR", "VGPR", "AGPR", "TTMP"},
                      Name.take_until(isDigit)))
      return {};
  return Names;
}

/// Field \p Index of an attribute like "1,256".
static std::optional<uint64_t> attributeField(const Function &F, StringRef Name,
                                              unsigned Index) {
  SmallVector<StringRef> Fields;
  F.getFnAttribute(Name).getValueAsString().split(Fields, ',');
  uint64_t Value;
  if (Index >= Fields.size() || !to_integer(Fields[Index].trim(), Value))
    return std::nullopt;
  return Value;
}

static uint64_t workGroupSize(const Function &F, const Hardware &HW,
                              unsigned Dimension) {
  if (const MDNode *Required = F.getMetadata("reqd_work_group_size");
      Required && Required->getNumOperands() == 3)
    if (auto *Size =
            mdconst::dyn_extract<ConstantInt>(Required->getOperand(Dimension)))
      return Size->getLimitedValue();
  bool IsGraphics = is_contained(
      {CallingConv::AMDGPU_VS, CallingConv::AMDGPU_LS, CallingConv::AMDGPU_HS,
       CallingConv::AMDGPU_ES, CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS},
      F.getCallingConv());
  return attributeField(F, "amdgpu-flat-work-group-size", 1)
      .value_or(IsGraphics ? HW.WaveSize : 1024);
}

Environment::Environment(Symbols &Table, const MirFunction &F,
                         const OpenPoints &R)
    : R(R), Mode(FloatMode::of(F.MF->getFunction(), R.HW)), Table(Table), F(F) {
  for (unsigned Dimension : {0, 1, 2})
    placeWorkItemId(Dimension);
  alignPointer("kernargSegmentPtr", 4);
  for (StringRef Name :
       {"dispatchPtr", "queuePtr", "implicitArgPtr", "implicitBufferPtr"})
    alignPointer(Name, 2);
}

Term Environment::input(const Twine &Name, unsigned Width, bool Divergent) {
  size_t Count = Table.all().size();
  Symbol &S = Table.named(Name, Width, SymbolKind::Input);
  S.Divergent = Divergent;
  if (SourceIsRead && Table.all().size() != Count)
    S.Origins.clear();
  return S.Variable;
}

void Environment::placeWorkItemId(unsigned Dimension) {
  uint64_t Size = std::clamp<uint64_t>(
      workGroupSize(F.MF->getFunction(), R.HW, Dimension), 1, 1024);
  Term &Id = WorkItemIds[Dimension] = Term::constant(32, 0);
  if (Size > 1) {
    Term Bits = input("workitem.id." + Twine("xyz"[Dimension]),
                      Log2_64_Ceil(Size), /*Divergent=*/true);
    Table.of(Bits).Fact =
        isPowerOf2_64(Size) ? Term::boolean(true) : ult(Bits, Bits.like(Size));
    Id = Bits.zext(32);
  }
  auto It = F.Arguments.find(std::string("workItemID") + "XYZ"[Dimension]);
  unsigned Low, Width;
  if (It == F.Arguments.end() || It->second.Register.empty() ||
      !isShiftedMask_32(It->second.Mask, Low, Width))
    return;
  Term Packed = entryRegister(It->second.Register).insert(Low, Id.trunc(Width));
  Registers[It->second.Register] = Packed;
}

void Environment::alignPointer(StringRef Name, unsigned Bits) {
  auto It = F.Arguments.find(Name);
  if (It == F.Arguments.end() ||
      dwordRegisters(It->second.Register).size() != 2)
    return;
  SmallVector<StringRef, 4> Halves = dwordRegisters(It->second.Register);
  Term Pointer = alignDown(input(Name, 64, /*Divergent=*/false), 1 << Bits);
  Registers[Halves[0]] = Pointer.trunc(32);
  Registers[Halves[1]] = Pointer.extract(32, 32);
}

Term Environment::entryRegister(StringRef Name) {
  if (auto It = Registers.find(Name); It != Registers.end())
    return It->second;
  return input("$" + Name.lower(), 32,
               Name.starts_with("VGPR") || Name.starts_with("AGPR"));
}

Term Environment::argumentDword(unsigned Index) {
  return input("dword " + Twine(Index) + " of the arguments", 32,
               /*Divergent=*/false);
}

/// The hardware puts the arguments between the user and the system SGPRs.
Term Environment::machineRegister(StringRef Name) {
  unsigned Number, First = 0;
  if (!PreloadedDwords || !Name.starts_with("SGPR") ||
      !to_integer(Name.drop_front(4), Number))
    return entryRegister(Name);
  for (StringRef User :
       {"privateSegmentBuffer", "dispatchPtr", "queuePtr", "kernargSegmentPtr",
        "dispatchID", "flatScratchInit", "privateSegmentSize"})
    First += argument(User).width() / 32;
  if (Number < First)
    return entryRegister(Name);
  return Number < First + PreloadedDwords
             ? argumentDword(Number - First)
             : entryRegister("SGPR" + utostr(Number - PreloadedDwords));
}

Term Environment::preloadedArgument(const Term &Address, unsigned Bytes) {
  const Term Segment = argument("kernargSegmentPtr");
  if (!PreloadedDwords || Segment.width() != Address.width())
    return Term();
  Term All;
  for (unsigned Index : seq(PreloadedDwords))
    All = concat(argumentDword(Index), All);
  for (unsigned Offset = 0; 8 * (Offset + Bytes) <= All.width(); ++Offset)
    if (Address.isSame(Segment + Segment.like(Offset)))
      return All.extract(8 * Offset, 8 * Bytes);
  return Term();
}

Term Environment::callResult(const MachineBasicBlock &Block, unsigned Call,
                             StringRef Name) {
  Term Result = input("$" + Name.lower() + " after call " + Twine(Call) +
                          " of bb." + Twine(Block.getNumber()),
                      32, !Name.starts_with("SGPR"));
  Table.of(Result).Block = &Block;
  return Result;
}

Term Environment::argument(StringRef Name) {
  Term Value;
  if (auto It = F.Arguments.find(Name); It != F.Arguments.end())
    for (StringRef Register : dwordRegisters(It->second.Register))
      Value = concat(entryRegister(Register), Value);
  return Value;
}

Term Environment::workGroupId(unsigned Dimension) {
  const Function &IR = F.MF->getFunction();
  // gfx1250 derives it from the ids of a cluster and within the cluster.
  if (R.HW.Gen == Generation::Gfx1250)
    return Term();
  Term Id = argument(std::string("workGroupID") + "XYZ"[Dimension]);
  if (R.HW.Gen == Generation::Gfx12) {
    // Y and Z share a register, whose high half is zero if a kernel has no Z.
    bool HasNoZ = IR.getCallingConv() == CallingConv::AMDGPU_KERNEL &&
                  IR.hasFnAttribute("amdgpu-no-workgroup-id-z");
    Id = entryRegister(Dimension ? "TTMP7" : "TTMP9");
    if (Dimension && !HasNoZ)
      Id = Id.extract(16 * (Dimension - 1), 16).zext(32);
  }
  std::optional<uint64_t> Limit =
      attributeField(IR, "amdgpu-max-num-workgroups", Dimension);
  if (Id.isValid() && Limit && *Limit && isUInt<32>(*Limit))
    for (unsigned Index : Table.in(Id))
      Table[Index].Fact &= ult(Id, Id.like(*Limit));
  return Id;
}

Term Environment::preloaded(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::amdgcn_workitem_id_x:
    return WorkItemIds[0];
  case Intrinsic::amdgcn_workitem_id_y:
    return WorkItemIds[1];
  case Intrinsic::amdgcn_workitem_id_z:
    return WorkItemIds[2];
  case Intrinsic::amdgcn_workgroup_id_x:
    return workGroupId(0);
  case Intrinsic::amdgcn_workgroup_id_y:
    return workGroupId(1);
  case Intrinsic::amdgcn_workgroup_id_z:
    return workGroupId(2);
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return argument("kernargSegmentPtr");
  case Intrinsic::amdgcn_dispatch_ptr:
    return argument("dispatchPtr");
  case Intrinsic::amdgcn_queue_ptr:
    return argument("queuePtr");
  case Intrinsic::amdgcn_dispatch_id:
    return argument("dispatchID");
  case Intrinsic::amdgcn_implicit_buffer_ptr:
    return argument("implicitBufferPtr");
  case Intrinsic::amdgcn_wavefrontsize:
    return Term::constant(32, R.HW.WaveSize);
  case Intrinsic::amdgcn_implicitarg_ptr: {
    Term Segment = argument("kernargSegmentPtr");
    if (!Segment.isValid())
      return argument("implicitArgPtr");
    // They follow the explicit arguments, which without an OS follow 36 bytes
    // of grid sizes.
    Triple::OSType OS = F.MF->getTarget().getTargetTriple().getOS();
    unsigned First =
        is_contained({Triple::AMDHSA, Triple::AMDPAL, Triple::Mesa3D}, OS) ? 0
                                                                           : 36;
    return Segment +
           Segment.like(First + alignTo(F.ExplicitKernArgBytes,
                                        OS == Triple::AMDHSA ? 8 : 4));
  }
  default:
    return Term();
  }
}

bool Environment::hasApertures() const {
  return R.HW.Gen >= Generation::Gfx9 ||
         F.MF->getTarget().getTargetTriple().getOS() == Triple::AMDHSA;
}

Term Environment::apertureAt(
    const Term &Address, function_ref<bool(const Term &, const Term &)> Same) {
  if (R.HW.Gen >= Generation::Gfx9 || !hasApertures())
    return Term();
  // The queue has them, and from code object 5 so do the hidden arguments.
  const auto *Version = mdconst::extract_or_null<ConstantInt>(
      F.MF->getFunction().getParent()->getModuleFlag(
          "amdhsa_code_object_version"));
  const bool AreHidden = !Version || Version->getZExtValue() >= 500;
  const Term Base = preloaded(AreHidden ? Intrinsic::amdgcn_implicitarg_ptr
                                        : Intrinsic::amdgcn_queue_ptr);
  auto IsAt = [&](unsigned Offset) {
    return Base.isValid() && Same(Base + Base.like(Offset), Address);
  };
  if (IsAt(AreHidden ? 196 : 64))
    return R.SharedAperture;
  return IsAt(AreHidden ? 192 : 68) ? R.PrivateAperture : Term();
}

Term Environment::relocation(StringRef Name) {
  Term Value = input("@" + Name, 64, /*Divergent=*/false);
  Table.of(Value).Origins.clear();
  return Value;
}

Term Environment::addressOf(const GlobalValue &GV) {
  std::string Name = GV.getName().str();
  if (Name.empty()) {
    raw_string_ostream OS(Name);
    GV.printAsOperand(OS, /*PrintType=*/false);
  }
  Term Address = relocation(Name);
  if (!SourceIsRead)
    Table.of(Address).Fact =
        isAligned(Address, GV.getPointerAlignment(GV.getDataLayout()).value());
  return Address;
}

Term Environment::frameAddress(const MachineFunction &MF, int Index) {
  // The selectors number the caller's objects as they need them.
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const bool IsFixed = Frame.isFixedObjectIndex(Index);
  const Align Unit = IsFixed ? Align(4) : Frame.getObjectAlign(Index);
  Symbol &S =
      Table.named(IsFixed ? "the stack on entry" : "%stack." + Twine(Index), 32,
                  SymbolKind::Input);
  S.Origins.clear();
  // A lane's scratch is far below 2 GiB.
  if (!SourceIsRead || S.Fact.isTrue())
    S.Fact = isZero(S.Variable.lshr(30)) & isAligned(S.Variable, Unit.value());
  return S.Variable +
         S.Variable.like(IsFixed ? Frame.getObjectOffset(Index) : 0);
}

Term Environment::stackPointer(StringRef Register) {
  const MachineFunction &MF = *F.MF;
  const bool IsArgument = any_of(MF.front().liveins(), [&](const auto &In) {
    return MF.getSubtarget().getRegisterInfo()->getName(In.PhysReg) == Register;
  });
  if ((Register != "SP_REG" && Register != "SGPR32") || IsArgument ||
      MF.getFrameInfo().hasVarSizedObjects())
    return Term();
  Term Pointer = input("the stack pointer", 32, /*Divergent=*/false);
  Table.of(Pointer).Origins.clear();
  return Pointer;
}

Term Environment::lane() {
  Term Lane = input("lane", Log2_32(R.HW.WaveSize), /*Divergent=*/true);
  Table.of(Lane).Origins.clear();
  return Lane;
}

std::string wavesel::laneFunction(StringRef Function,
                                  const MachineBasicBlock &Block,
                                  unsigned Kills) {
  return (Function + "#" + Twine(Block.getNumber()) + " " + Twine(Kills)).str();
}

Term Environment::widePointer(const Term &Pointer) const {
  if (Pointer.width() == 64)
    return Pointer;
  return concat(
      Term::constant(32, attributeField(F.MF->getFunction(),
                                        "amdgpu-32bit-address-high-bits", 0)
                             .value_or(0)),
      Pointer);
}

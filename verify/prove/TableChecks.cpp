//===- TableChecks.cpp - Instruction rows, ranges and policies ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"
#include "verify/isa/Transfers.h"
#include "verify/prove/Stages.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

std::optional<MemoryInstruction>
MemoryInstruction::of(const InstructionInfo &Row) {
  const Opcode &Op = Opcode::get(Row.Opcode);
  // A prefetch has an address, but no effect.
  const std::optional<MemoryOpcode> Memory =
      Op.Does == Effect::Access ? Op.Memory : describeTransfer(Op.Name);
  if (!Memory)
    return std::nullopt;
  return MemoryInstruction{&Row, *Memory, Op.Roles};
}

static StringRef atomicName(AtomicOp Op) {
  static constexpr std::pair<AtomicOp, StringLiteral> Names[] = {
      {AtomicOp::Swap, "Swap"},
      {AtomicOp::CmpSwap, "CmpSwap"},
      {AtomicOp::Add, "Add"},
      {AtomicOp::Sub, "Sub"},
      {AtomicOp::SMin, "SMin"},
      {AtomicOp::UMin, "UMin"},
      {AtomicOp::SMax, "SMax"},
      {AtomicOp::UMax, "UMax"},
      {AtomicOp::And, "And"},
      {AtomicOp::Or, "Or"},
      {AtomicOp::Xor, "Xor"},
      {AtomicOp::Inc, "Inc"},
      {AtomicOp::Dec, "Dec"},
      {AtomicOp::SubClamp, "SubClamp"},
      {AtomicOp::CondSub, "CondSub"},
      {AtomicOp::FAdd, "FAdd"},
      {AtomicOp::FMin, "FMin"},
      {AtomicOp::FMax, "FMax"},
      {AtomicOp::FCmpSwap, "FCmpSwap"},
      {AtomicOp::PackedAddF16, "PkAddF16"},
      {AtomicOp::PackedAddBF16, "PkAddBF16"},
      {AtomicOp::OrderedAdd, "OrderedAdd"}};
  for (auto [Known, Name] : Names)
    if (Known == Op)
      return Name;
  return "";
}

/// What td/Accesses.td calls the action of \p Inst.
static std::string actionOf(const MemoryInstruction &Inst) {
  const MemoryOpcode &Op = Inst.Op;
  if (Op.Kind == AccessKind::Atomic)
    return ("Atomic" + atomicName(Op.Atomic)).str();
  const StringRef Opcode = opcodeName(Inst.Row->Opcode);
  if (Op.TransposedBits)
    return (Opcode.starts_with("DS_READ") ? "ReadTransposed"
                                          : "LoadTransposed") +
           utostr(Op.TransposedBits);
  if (Opcode.starts_with("CLUSTER_"))
    return Op.ToLDS ? "AsyncLoadForCluster" : "LoadForCluster";
  if (Opcode.contains("_PREFETCH_"))
    return "Prefetch";
  if (Opcode.contains("_MONITOR_"))
    return "LoadMonitored";
  if (Opcode.contains("_ASYNC_"))
    return Op.Kind == AccessKind::Load ? "AsyncLoadToLDS" : "AsyncStoreFromLDS";
  std::string Name;
  auto Add = [&](bool Holds, const char *Part) { Name += Holds ? Part : ""; };
  Add(Op.SignExtends, "SExt");
  Add(true, Op.Kind == AccessKind::Load ? "Load" : "Store");
  Add(Op.Components,
      Op.Family == MemoryFamily::TypedBuffer ? "Typed" : "Format");
  Add(Op.FormatD16, "D16");
  Add(Op.Half == RegisterHalf::Low, "Lo");
  Add(Op.Half == RegisterHalf::High, "Hi");
  Add(Op.HasStatus, "TFE");
  Add(Op.ToLDS, "ToLDS");
  return Name;
}

static bool namesRole(OperandName Name, Role Own) {
  static constexpr std::pair<OperandName, Role> Pairs[] = {
      {OperandName::dst, Role::SDst},
      {OperandName::dst, Role::VDst},
      {OperandName::data, Role::VData},
      {OperandName::tied, Role::VDstIn},
      {OperandName::lds, Role::VDst},
      {OperandName::lds, Role::VData},
      {OperandName::sbase, Role::SBase},
      {OperandName::srsrc, Role::SRsrc},
      {OperandName::saddr, Role::SAddr},
      {OperandName::vaddr, Role::VAddr},
      {OperandName::soffset, Role::SOffset},
      {OperandName::offset, Role::Offset},
      {OperandName::format, Role::Format},
      {OperandName::cpol, Role::CPol},
      {OperandName::swz, Role::Swz},
      {OperandName::data1, Role::VData1},
      {OperandName::offset1, Role::Offset1},
      {OperandName::gds, Role::Gds},
      {OperandName::length, Role::SOffset},
      {OperandName::lines, Role::Other}};
  return is_contained(Pairs, std::pair(Name, Own));
}

static bool existsOn(const MemoryInstruction &Inst, const Hardware &HW) {
  MemoryOperands Zeros;
  Zeros.M0 = Term::constant(32, -1);
  for (auto [Index, Role] : enumerate(Inst.Roles))
    if (unsigned Bits = operandSlot(Inst.Row->Opcode, Index).Bits)
      Zeros.set(Role, Term::constant(Bits, 0));
  return machineAccess(OpenPoints::likeliest(HW), Inst.Op, Zeros)
      .Undefined.isFalse();
}

std::string prove::checkInstruction(const InstructionInfo &Row,
                                    ArrayRef<const Setting *> Settings) {
  const std::optional<MemoryInstruction> Inst = MemoryInstruction::of(Row);
  if (!Inst)
    return "has no semantics";
  const MemoryOpcode &Op = Inst->Op;
  const FormInfo &Takes = formInfo(Row.Takes);

  if (std::string Does = actionOf(*Inst); Does != actionInfo(Row.Does).Name)
    return "does " + Does + ", not " + actionInfo(Row.Does).Name;
  const unsigned Bits = 8 * Op.Bytes * (Op.PairUnit ? 2 : 1) +
                        Op.Components * (Op.FormatD16 ? 16 : 32);
  if (Bits != Row.Bits)
    return "accesses " + utostr(Bits) + " bits, not " + utostr(Row.Bits);
  if (Op.Returns != (Row.Kind == Variant::Returning) ||
      Op.True16 != (Row.Kind == Variant::HalfRegister) ||
      (Row.Kind == Variant::EarlyClobber &&
       describe(Row.Opcode).getOperandConstraint(0, MCOI::EARLY_CLOBBER) < 0))
    return "is another variant";
  if (Op.isScalar() != (Takes.On == Unit::ScalarPointerUnit ||
                        Takes.On == Unit::ScalarBufferUnit) ||
      (Op.Family == MemoryFamily::Local) != (Takes.On == Unit::LocalUnit))
    return "is on another unit";
  SmallVector<OperandName, 11> Names(Row.Operands.begin(), Row.Operands.end());
  if (is_contained(Names, OperandName::cmp))
    for (OperandName &Name : Names)
      if (Name == OperandName::cmp || Name == OperandName::data)
        Name = (Name == OperandName::cmp) == Op.ExpectedComesFirst
                   ? OperandName::data
                   : OperandName::data1;
  if (!std::equal(Names.begin(), Names.end(), Inst->Roles.begin(),
                  Inst->Roles.end(), namesRole))
    return "has other operands";
  for (OperandName Name :
       {OperandName::sbase, OperandName::srsrc, OperandName::saddr,
        OperandName::vaddr, OperandName::soffset, OperandName::offset})
    if (is_contained(Row.Operands, Name) !=
            is_contained(Takes.Operands, Name) &&
        (Name != OperandName::srsrc || Takes.On != Unit::ScratchUnit))
      return std::string("does not take the form ") + Takes.Name;

  std::optional<Generation> Checked;
  for (const Setting *S : Settings) {
    if (Checked == S->HW.Gen || !Row.Where.holdsOn(S->Proc))
      continue;
    Checked = S->HW.Gen;
    if (!existsOn(*Inst, S->HW))
      return "does not exist on " + S->HW.Name;
  }
  return "";
}

/// The bytes that \p HW adds for \p Operand in the field \p F.
static int64_t decodeOffset(const Hardware &HW, Field F, int64_t Operand) {
  auto Decode = [&](ImmediateField Layout) {
    return decodeImmediate(Term::constant(64, Operand), Layout)
        .value()
        .getSExtValue();
  };
  switch (F) {
  case Field::BufferOffset:
    return Decode(HW.bufferOffset());
  case Field::FlatOffset:
    return Decode(HW.flatOffset());
  case Field::GlobalOffset:
    return Decode(HW.globalOffset());
  case Field::SLiteralOffset:
    return HW.Gen == Generation::Gfx7 ? 4 * Decode({32, false}) : 0;
  case Field::SLoadOffset:
  case Field::SBufferOffset:
    return (HW.Gen <= Generation::Gfx7 ? 4 : 1) * Decode(HW.scalarOffset());
  }
  llvm_unreachable("covered switch");
}

static bool isLegalScalarBufferOffset(const Hardware &HW, int64_t Operand) {
  MemoryOpcode Op;
  Op.Family = MemoryFamily::ScalarBuffer;
  Op.Bytes = 4;
  Op.HasImmediate = true;
  MemoryOperands Operands;
  Operands.SBase = Term::constant(128, 0);
  Operands.Offset = Term::constant(64, Operand);
  return machineAccess(OpenPoints::likeliest(HW), Op, Operands)
      .Undefined.isFalse();
}

std::string prove::checkRanges(const ChipInfo &Limits, const Hardware &HW) {
  for (auto [Index, Range] : enumerate(Limits.Ranges))
    for (const int64_t End : {Range.Min, Range.Max}) {
      const auto F = static_cast<Field>(Index);
      const int64_t Operand = End >> Range.Shift;
      const std::string What = itostr(End) + " in " + fieldNames()[Index];
      if (const int64_t Read = decodeOffset(HW, F, Operand); Read != End)
        return HW.Name + " reads " + What + " as " + itostr(Read);
      if (F == Field::SBufferOffset && !isLegalScalarBufferOffset(HW, Operand))
        return HW.Name + " does not allow " + What;
    }
  return "";
}

std::string prove::checkPolicies(const ChipInfo &Limits, const Hardware &HW) {
  auto VectorBits = [&](AccessKind Kind) {
    Footprint A;
    setVectorPolicy(A, HW, Kind, Term());
    return A.PolicyMask;
  };
  const uint32_t ScalarBits =
      scalarBufferAccess(OpenPoints::likeliest(HW), Term::constant(128, 0),
                         Term::constant(32, 0), Term(), 4)
          .PolicyMask;
  const uint32_t LoadBits = VectorBits(AccessKind::Load);
  // A scalar load's policy goes with it when it moves to the vector unit.
  const std::pair<const char *, uint32_t> Lost[] = {
      {"LoadPolicy", Limits.LoadPolicy & ~LoadBits},
      {"StorePolicy", Limits.StorePolicy & ~VectorBits(AccessKind::Store)},
      {"ScalarPolicy", Limits.ScalarPolicy & ~(ScalarBits & LoadBits)}};
  for (auto [Name, Bits] : Lost)
    if (Bits)
      return HW.Name + " does not encode bits 0x" + utohexstr(Bits, true) +
             " of " + Name;
  if (Limits.SwizzleBit & LoadBits)
    return "SwizzleBit is a cache policy on " + HW.Name;
  return "";
}

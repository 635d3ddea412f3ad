//===- AccessSelector.cpp - Selecting one memory access -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/AccessSelector.h"
#include "support/engine/Statistics.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// Bounds the work for one access; the rest of a longer chain stays as adds.
constexpr unsigned MaxFolds = 32;

AccessSelector::AccessSelector(const GCNTarget &T, Matcher &Rules,
                               RuleBuilder &Results, MachineIRBuilder &B,
                               const Access &A)
    : T(T), Rules(Rules), Results(Results), B(B), A(A), Traits(A.traits(T)),
      Does(A.action()), Data(A.reg(OperandName::data)), Remarks(A.instr(), T) {}

ViewState AccessSelector::initialView() const {
  auto Reg = [&](OperandName Name) { return RuleValue{A.reg(Name), {}}; };
  const RuleValue Offset = RuleValue::constant(A.imm(OperandName::offset));
  if (is_contained({Unit::LocalUnit, Unit::ScratchUnit}, A.unit(T)))
    return {View::Segment,
            {Reg(OperandName::ptr), {}, Offset, RuleValue::constant(1)}};
  if (A.isByPointer())
    return {View::Pointer,
            {Reg(OperandName::ptr), {}, Offset, RuleValue::constant(1)}};
  if (Traits.IsScalarUnit)
    return {View::ScalarBuffer,
            {Reg(OperandName::rsrc), Reg(OperandName::voffset), Offset}};
  const bool IsRaw = A.find(OperandName::idxen) && !A.imm(OperandName::idxen);
  return {View::Buffer,
          {Reg(OperandName::rsrc),
           IsRaw ? RuleValue() : Reg(OperandName::vindex),
           Reg(OperandName::voffset), Reg(OperandName::soffset), Offset}};
}

void AccessSelector::foldData() {
  while (Does == Action::Store) {
    std::optional<Match> M =
        Rules.find(Stage::Fold, {View::Stored, {{Data, {}}}});
    if (!M)
      return;
    const ViewState Folded = Results.view(*M);
    Data = Folded.Operands.front().Reg;
    if (Folded.Kind == View::StoredHigh)
      Does = Action::StoreHi;
    Applied.push_back(*M);
  }
}

const InstructionInfo *AccessSelector::instructionFor(const Node &Emit) const {
  const Form Takes = static_cast<Form>(Emit.Value);
  if (formInfo(Takes).On != A.unit(T))
    return nullptr;
  auto Find = [&](Variant Kind) {
    return findInstruction(T.CPU, Takes, Does, A.bits(), Kind);
  };
  const Register Result = A.reg(OperandName::dst);
  if (const Register Value = Data ? Data : Result;
      Value && T.MRI.getType(Value).getSizeInBits() == 16 &&
      T.CPU.has(Feature::True16) && Find(Variant::HalfRegister))
    return Find(Variant::HalfRegister);
  if (Result && Data &&
      (!T.MRI.use_nodbg_empty(Result) || !Find(Variant::Plain)))
    return Find(Variant::Returning);
  // Only a load that can straddle two pages can fault part way.
  if (Traits.IsScalarUnit && Traits.Alignment < Traits.Size)
    if (const InstructionInfo *Replayable = Find(Variant::EarlyClobber))
      return Replayable;
  return Find(Variant::Plain);
}

bool AccessSelector::select() {
  // No part of such an offset may move into the base.
  const FieldRange &Range =
      T.CPU.info().Ranges[static_cast<unsigned>(Field::GlobalOffset)];
  if (const int64_t Offset = A.imm(OperandName::offset);
      A.isByPointer() && (Offset <= Range.Min || Offset > Range.Max) && Offset)
    return false;

  Rules.focus(A.instr(), Traits);
  foldData();

  // States[I] follows from the first FirstFold + I rules of Applied.
  const unsigned FirstFold = Applied.size();
  SmallVector<ViewState, 4> States = {initialView()};
  Rules.recordRefusals(Remarks.refusals());
  while (States.size() <= MaxFolds) {
    std::optional<Match> M = Rules.find(Stage::Fold, States.back());
    if (!M)
      break;
    if (Remarks)
      Remarks.refusals()->clear();
    ViewState Next = Results.view(*M);
    // A copy to or from LDS adds its immediate to the LDS address too.
    const unsigned Constant = Next.Kind == View::Buffer ? 4 : 2;
    if (A.find(OperandName::lds) &&
        Next.Operands[Constant].Constant !=
            States.back().Operands[Constant].Constant)
      break;
    States.push_back(std::move(Next));
    Applied.push_back(*M);
  }

  // Where a fold was refused, that is why the best forms are out of reach.
  if (Remarks && !Remarks.refusals()->empty())
    Rules.recordRefusals(nullptr);
  std::optional<Match> Chosen;
  while (!Chosen && !States.empty()) {
    Applied.truncate(FirstFold + States.size() - 1);
    Chosen = Rules.find(Stage::Address, States.pop_back_val(),
                        [&](const Node &N) { return instructionFor(N); });
    Rules.recordRefusals(Remarks.refusals());
  }
  Rules.recordRefusals(nullptr);
  if (!Chosen)
    return false;

  const MachineInstr &Built = build(*Chosen);
  Applied.push_back(*Chosen);
  for (const Match &M : Applied)
    countRule(T, M.Of->Name);
  if (Remarks)
    report(Built);
  return true;
}

/// The registers of the operands `data` and `data1` of \p Info.
std::array<Register, 2>
AccessSelector::dataRegisters(const InstructionInfo &Info) {
  if (is_contained(Info.Operands, OperandName::data1)) {
    const LLT Half = LLT::scalar(A.bits() / 2);
    const std::array Both = {T.createRegister(Half, T.Vgpr),
                             T.createRegister(Half, T.Vgpr)};
    Results.Generic.push_back(B.buildUnmerge(Both, Data));
    return Both;
  }
  // Outside LDS, a compare-and-swap takes both of its values in one register.
  const Register Expected = A.reg(OperandName::cmp);
  if (!Expected || is_contained(Info.Operands, OperandName::cmp))
    return {Data};
  const Register Pair = T.createRegister(LLT::scalar(2 * A.bits()), T.Vgpr);
  Results.Generic.push_back(B.buildMergeLikeInstr(Pair, {Data, Expected}));
  return {Pair};
}

void AccessSelector::addAddress(MachineInstrBuilder &MIB, OperandName Name,
                                const RuleValue &Value) const {
  const MachineInstr *Def =
      Value.Reg.isVirtual() ? T.MRI.getVRegDef(Value.Reg) : nullptr;
  if (Name == OperandName::offset || Name == OperandName::offset1)
    MIB.addImm(*Value.Constant);
  else if (Def && Def->getOpcode() == TargetOpcode::G_FRAME_INDEX &&
           Traits.IsScratch)
    MIB.add(Def->getOperand(1));
  else if (Value.Reg)
    MIB.addUse(Value.Reg);
  else if (T.CPU.has(Feature::RestrictedSOffset))
    MIB.addUse(GCN::SGPR_NULL);
  else
    MIB.addImm(0);
}

void wavesel::addPrefetchLength(MachineInstrBuilder &MIB, Register Length,
                                const MachineRegisterInfo &MRI) {
  const std::optional<int64_t> Known = getIConstantVRegSExtVal(Length, MRI);
  if (Known && isUInt<5>(*Known))
    MIB.addUse(GCN::SGPR_NULL).addImm(*Known);
  else
    MIB.addUse(Length).addImm(0);
}

MachineInstr &AccessSelector::build(Match &M) {
  const InstructionInfo &Info = *instructionFor(*M.Shape->Emit);
  const OperandList &AddressNames = formInfo(Info.Takes).Operands;
  const SmallVector<RuleValue, 5> Address = Results.operands(M);
  const std::array<Register, 2> Sources = dataRegisters(Info);
  if (const Register InM0 =
          A.reg(Does == Action::LoadToLDS ? OperandName::lds
                                          : OperandName::receivers))
    Results.Generic.push_back(B.buildCopy(Register(GCN::M0), InM0));
  const bool IsLocal = A.unit(T) == Unit::LocalUnit;
  const bool IsGds = IsLocal && A.addressSpace() == AMDGPUAS::REGION_ADDRESS;
  // Until gfx9, M0 holds the limit of LDS addresses.
  if (IsLocal && !T.CPU.has(Feature::Gfx9Insts))
    B.buildInstr(GCN::S_MOV_B32).addDef(GCN::M0).addImm(-1);

  // A buffer's compare-and-swap returns the old value in the first half of its
  // data register.
  const Register Result = A.reg(OperandName::dst);
  const bool ReturnsPair = Does == Action::AtomicCmpSwap &&
                           Info.Kind == Variant::Returning &&
                           is_contained(AddressNames, OperandName::srsrc);
  const Register Written =
      ReturnsPair ? T.createRegister(LLT::scalar(2 * A.bits()), T.Vgpr)
                  : Result;

  MachineInstrBuilder MIB = B.buildInstr(Info.Opcode);
  for (OperandName Name : Info.Operands) {
    const OperandName *Found = find(AddressNames, Name);
    const RuleValue *Given = Found == AddressNames.end()
                                 ? nullptr
                                 : &Address[Found - AddressNames.begin()];
    if (Name == OperandName::cpol) {
      // On an atomic, bit 0 asks for the old value.
      MIB.addImm((Given ? *Given->Constant : Traits.Policy) |
                 (Info.Kind == Variant::Returning));
    } else if (Given) {
      addAddress(MIB, Name, *Given);
    } else if (Name == OperandName::dst) {
      MIB.addDef(Written);
    } else if (Name == OperandName::data || Name == OperandName::data1) {
      MIB.addUse(Sources[Name == OperandName::data1]);
    } else if (Name == OperandName::gds) {
      MIB.addImm(IsGds);
    } else if (Name == OperandName::srsrc) {
      // LLVM puts the function's scratch descriptor in this register's place.
      MIB.addUse(GCN::PRIVATE_RSRC_REG);
    } else if (Name == OperandName::swz) {
      MIB.addImm(Traits.IsSwizzled);
    } else if (Name == OperandName::length) {
      addPrefetchLength(MIB, A.reg(Name), T.MRI);
    } else if (Name != OperandName::lines) {
      MIB.add(*A.find(Name));
    }
  }
  if (IsGds && !MIB->readsRegister(GCN::M0, nullptr))
    MIB.addUse(GCN::M0, RegState::Implicit);
  attachMemory(*MIB);
  // LLVM then does not take the offsets of two accesses for their distance.
  if (M.Shape->Match->Value == unsigned(View::ScaledPointer) &&
      T.has(Workaround::ScaledOverlap))
    MIB.addMemOperand(&A.memory());
  MIB->setFlags(A.instr().getFlags());
  constrainSelectedInstRegOperands(*MIB, T.TII, T.TRI, T.RBI);

  if (ReturnsPair)
    Results.Generic.push_back(B.buildTrunc(Result, Written));
  else if (Result && !is_contained(Info.Operands, OperandName::dst))
    T.MRI.markUsesInDebugValueAsUndef(Result);
  return *MIB;
}

void AccessSelector::attachMemory(MachineInstr &MI) const {
  MachineMemOperand &MMO = A.memory();
  // An atomic buffer load has no scope; its ordering has only kept it in place,
  // as being volatile does too. LLVM bypasses the caches for a volatile load
  // only if it has no ordering.
  if (!A.isByPointer() && MMO.isVolatile() && MMO.isAtomic() &&
      !MMO.isStore()) {
    MI.setMemRefs(
        T.MF, T.MF.getMachineMemOperand(MMO.getPointerInfo(), MMO.getFlags(),
                                        MMO.getMemoryType(), MMO.getBaseAlign(),
                                        MMO.getAAInfo()));
    return;
  }
  if (Does != Action::LoadToLDS) {
    MI.setMemRefs(T.MF, A.instr().memoperands());
    return;
  }
  // LLVM describes the whole access by its LDS pointer, and waits for the
  // transfer only before LDS accesses that may alias this store.
  auto Half = [&](MachinePointerInfo Where, MachineMemOperand::Flags Dropped) {
    return T.MF.getMachineMemOperand(Where, MMO.getFlags() & ~Dropped,
                                     LLT::scalar(A.bits()), MMO.getBaseAlign(),
                                     MMO.getAAInfo());
  };
  MachinePointerInfo Lds = MMO.getPointerInfo();
  Lds.AddrSpace = AMDGPUAS::LOCAL_ADDRESS;
  MI.setMemRefs(T.MF,
                {Half(MachinePointerInfo(PoisonValue::get(PointerType::get(
                          T.MF.getFunction().getContext(),
                          A.isByPointer() ? AMDGPUAS::GLOBAL_ADDRESS
                                          : AMDGPUAS::BUFFER_RESOURCE))),
                      MachineMemOperand::MOStore),
                 Half(Lds, MachineMemOperand::MOLoad)});
}

void AccessSelector::report(const MachineInstr &Built) const {
  SmallVector<const char *> Names;
  EnumSet<Assumption> Assumed;
  for (const Match &M : Applied) {
    Names.push_back(M.Of->Name);
    Assumed.Bits |= M.Assumed.Bits;
  }
  Remarks.applied("Selected", Built, Names, Assumed);
  Remarks.refused(Built);
}

//===- FromMachineIR.cpp - Machine IR as a program ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A phi becomes a move at the end of each predecessor, for the lanes that are
// active there. That is what it means to a wave that runs both sides of an if.
//
//===----------------------------------------------------------------------===//

#include "verify/check/InlineAssembly.h"
#include "verify/object/Frame.h"
#include "verify/object/MemoryModel.h"
#include "verify/object/Wave.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static constexpr unsigned MaxCallSites = 256;

namespace {
class Lowering {
public:
  Lowering(const MachineFunction &MF, const Frame &Stack)
      : MF(MF), Stack(Stack), MRI(MF.getRegInfo()),
        TRI(*MRI.getTargetRegisterInfo()),
        HW(Hardware::forSubtarget(MF.getSubtarget())) {}

  Expected<Reference> run();

private:
  Place whole(Register Reg);
  Place part(Place Whole, unsigned SubRegister);
  Place argument(const MachineOperand &Operand);
  StringRef flagOf(const MachineOperand &Operand) const;
  void move(const Place &To, const Place &From) {
    Steps->push_back({Step::Move, std::nullopt, {To, From}, origin()});
  }
  unsigned origin() const { return Out.Origins.size() - 1; }
  Place incoming(const MachineInstr &Phi);
  void feedPhis(const MachineBasicBlock &MBB, bool Vectors);
  bool lowerMove(const MachineInstr &MI);
  void lowerAddress(const MachineInstr &MI);
  void lowerCall(const MachineInstr &MI);
  bool lowerKill(const MachineInstr &MI);
  void addEarlyEnd();
  void addHelpers();
  Place waveMask(Cell First) const {
    return Place::cells(First, HW.WaveSize / 32);
  }
  void lower(const MachineInstr &MI);
  void lowerExit(const MachineBasicBlock &MBB, Block &Own);
  void refuse(const Twine &Why) {
    if (Problem.empty())
      Problem = Why.str();
  }

  const MachineFunction &MF;
  const Frame &Stack;
  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  const Hardware HW;
  Reference Out;
  /// The lanes of a pixel shader that no kill has taken.
  Place Living;
  bool Demotes = false;
  DenseMap<const MachineBasicBlock *, unsigned> Numbers;
  DenseMap<Register, Place> Registers, Incomings;
  std::vector<Step> *Steps = nullptr;
  std::string Problem;
};
} // namespace

Place Lowering::whole(Register Reg) {
  if (!Reg.isVirtual()) {
    Expected<Place> Own = Place::named(Reg ? TRI.getName(Reg) : "");
    if (Own)
      return *Own;
    refuse(toString(Own.takeError()));
    return {};
  }
  const auto [Entry, IsNew] = Registers.try_emplace(Reg);
  if (!IsNew)
    return Entry->second;
  const TargetRegisterClass *Class = MRI.getRegClassOrNull(Reg);
  const unsigned Bits =
      Class ? TRI.getRegSizeInBits(*Class).getFixedValue() : 0;
  if (!Bits) {
    refuse("it has a register without a class");
    return {};
  }
  const StringRef Name = TRI.getName(Class->getRegister(0));
  Entry->second =
      Out.allocate(divideCeil(Bits, 32),
                   Name.starts_with("VGPR") || Name.starts_with("AGPR"));
  if (Bits == 16)
    Entry->second.Half = RegisterHalf::Low;
  return Entry->second;
}

Place Lowering::part(Place Whole, unsigned SubRegister) {
  if (!SubRegister)
    return Whole;
  const unsigned Low = TRI.getSubRegIdxOffset(SubRegister),
                 Bits = TRI.getSubRegIdxSize(SubRegister);
  if (Bits == 16)
    Whole.Half = Low % 32 ? RegisterHalf::High : RegisterHalf::Low;
  Whole.First += Low / 32;
  Whole.Count = divideCeil(Bits, 32);
  return Whole;
}

StringRef Lowering::flagOf(const MachineOperand &Operand) const {
  for (auto [Flag, Name] :
       MF.getSubtarget()
           .getInstrInfo()
           ->getSerializableDirectMachineOperandTargetFlags())
    if (Flag == Operand.getTargetFlags())
      return Name;
  return "";
}

Place Lowering::argument(const MachineOperand &Operand) {
  if (Operand.isImm())
    return {Place::Constant, 0, 0, Operand.getImm()};
  if (Operand.isReg()) {
    Place Own = part(whole(Operand.getReg()), Operand.getSubReg());
    if (Operand.isUse() && Operand.isUndef())
      Own.Is = Place::Undefined;
    return Own;
  }
  if (StringRef Flag = Operand.isGlobal() ? flagOf(Operand) : "";
      Flag.consume_front("amdgpu-abs32-"))
    return {Place::Symbol, 0, 1, 0,
            (Flag + " of " + Operand.getGlobal()->getName() + "+" +
             Twine(Operand.getOffset()))
                .str()};
  if (Operand.isFI() && Stack.Offsets.count(Operand.getIndex()))
    return {Stack.IsOfKernel ? Place::Constant : Place::InFrame, 0, 0,
            Stack.Offsets.at(Operand.getIndex())};
  if (!Operand.isMBB())
    refuse("it has an operand that is no register and no number");
  return {};
}

/// Where the predecessors put the value of \p Phi. That of a loop's header may
/// still be needed after its next one is known.
Place Lowering::incoming(const MachineInstr &Phi) {
  const Register Reg = Phi.getOperand(0).getReg();
  const Place Own = whole(Reg);
  const MachineBasicBlock *MBB = Phi.getParent();
  if (none_of(MBB->predecessors(), [&](const MachineBasicBlock *From) {
        return Numbers.lookup(From) >= Numbers.lookup(MBB);
      }))
    return Own;
  const auto [Entry, IsNew] = Incomings.try_emplace(Reg);
  if (IsNew) {
    Entry->second = Out.allocate(Own.Count, Out.isVector(Own.First));
    Entry->second.Half = Own.Half;
    for (unsigned Dword : seq(Own.Count))
      Out.Incoming.insert(Entry->second.First + Dword);
  }
  return Entry->second;
}

void Lowering::feedPhis(const MachineBasicBlock &MBB, bool Vectors) {
  for (const MachineBasicBlock *Next : MBB.successors())
    for (const MachineInstr &Phi : Next->phis())
      for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2)
        if (const Place To = incoming(Phi);
            Phi.getOperand(Index + 1).getMBB() == &MBB &&
            Out.isVector(To.First) == Vectors)
          move(To, argument(Phi.getOperand(Index)));
}

bool Lowering::lowerMove(const MachineInstr &MI) {
  const StringRef Name = Opcode::get(MI.getOpcode()).Name;
  if (Name == "SI_INIT_EXEC") {
    move(waveMask(cell::Exec), argument(MI.getOperand(0)));
    return true;
  }
  const bool IsCopy = MI.isCopy() || Name == "WQM";
  if (!MI.isPHI() && !IsCopy && !MI.isImplicitDef() && !MI.isRegSequence() &&
      !MI.isInsertSubreg())
    return false;
  const Place To = argument(MI.getOperand(0));
  if (MI.isPHI()) {
    if (const Place From = incoming(MI); From.First != To.First)
      move(To, From);
    return true;
  }
  const bool HasWhole = IsCopy || MI.isInsertSubreg();
  move(To, HasWhole ? argument(MI.getOperand(1)) : Place{Place::Undefined});
  for (unsigned Index = 1 + HasWhole; Index + 1 < MI.getNumExplicitOperands();
       Index += 2)
    move(part(To, MI.getOperand(Index + 1).getImm()),
         argument(MI.getOperand(Index)));
  return true;
}

// The other link of the proof checks that the halves belong together.
void Lowering::lowerAddress(const MachineInstr &MI) {
  const MachineOperand &Low = MI.getOperand(1);
  if (!Low.isGlobal())
    return refuse("it takes the address of something that is no global");
  const bool IsInGot = flagOf(Low).contains("got");
  const Place Value{
      Place::Symbol, 0, 2, Low.getOffset(),
      (Low.getGlobal()->getName() + (IsInGot ? "@got" : "@")).str()};
  Out.Addresses.push_back({Low.getGlobal(), Low.getOffset(), IsInGot, Value});
  move(argument(MI.getOperand(0)), Value);
  move(Place::cells(cell::Scc, 1), {Place::Undefined});
}

void Lowering::lowerCall(const MachineInstr &MI) {
  // A tail call has no return address, and says how far it moves the stack.
  const bool IsTail = MI.isReturn();
  if (MI.getNumExplicitOperands() < 3 || !MI.getOperand(0).isReg() ||
      (IsTail && (Opcode::get(MI.getOpcode()).Name != "SI_TCRETURN" ||
                  MI.getOperand(2).getImm())))
    return refuse("it makes a kind of call that is not followed");
  Out.HasTailCalls |= IsTail;
  CallSite Site;
  const MachineOperand &Named = MI.getOperand(2 - IsTail);
  const auto *Callee =
      Named.isGlobal() ? dyn_cast<Function>(Named.getGlobal()) : nullptr;
  for (const Reference::Address &A : Out.Addresses)
    if (A.Of == Callee && !A.IsInGot && !A.Offset &&
        Callee->hasExactDefinition()) {
      Site.Callee = Callee;
      Site.Address = A.Value;
    }
  const uint32_t *Mask = nullptr;
  for (const MachineOperand &Own : drop_begin(MI.operands(), 3)) {
    if (Own.isRegMask())
      Mask = Own.getRegMask();
    else if (const Place Cells = argument(Own); Cells.Is == Place::Cells)
      append_range(Own.isDef() ? Site.Results : Site.Inputs,
                   seq(Cells.First, Cells.First + Cells.Count));
  }
  const size_t Number =
      find_if(Out.Calls,
              [&](const CallSite &Other) {
                return std::tie(Site.Inputs, Site.Results, Site.Callee) ==
                       std::tie(Other.Inputs, Other.Results, Other.Callee);
              }) -
      Out.Calls.begin();
  if (Number == MaxCallSites)
    return refuse("it makes more than " + Twine(MaxCallSites) +
                  " kinds of calls");
  if (Number == Out.Calls.size())
    Out.Calls.push_back(Site);
  // Of calls that look alike, each keeps at least what all do.
  const std::vector<Cell> Kept = keptBy(MF, Callee, Mask);
  if (std::vector<Cell> &Shared = Out.Calls[Number].Kept; Shared.empty())
    Shared = Kept;
  else
    erase_if(Shared, [&](Cell C) { return !is_contained(Kept, C); });
  Steps->push_back({Step::Call,
                    std::nullopt,
                    {IsTail ? Place() : argument(MI.getOperand(0)),
                     argument(MI.getOperand(!IsTail)),
                     {Place::Constant, 0, 0, int64_t(Number)}},
                    origin()});
}

bool Lowering::lowerKill(const MachineInstr &MI) {
  const StringRef Name = Opcode::get(MI.getOpcode()).Name;
  if ((Name != "SI_KILL_I1_TERMINATOR" && Name != "SI_DEMOTE_I1") ||
      MF.getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return false;
  Demotes |= Name == "SI_DEMOTE_I1";
  if (Living.Is != Place::Cells)
    Living = Out.allocate(HW.WaveSize / 32, /*IsVector=*/false);
  Steps->push_back(
      {Step::Kill,
       std::nullopt,
       {Living, argument(MI.getOperand(0)), argument(MI.getOperand(1))},
       origin()});
  return true;
}

/// A wave ends once no lane lives. If the hardware awaits an export, it sends
/// an empty one.
void Lowering::addEarlyEnd() {
  for (Block &B : Out.Blocks) {
    const size_t Kills =
        count_if(B.Steps, [](const Step &S) { return S.Is == Step::Kill; });
    if (!Kills)
      continue;
    if (Kills > 1 || B.Leaves != Block::Jump)
      return refuse("a kill does not end its block");
    B.Leaves = Block::OnScc;
    B.Successors.insert(B.Successors.begin(), Out.Blocks.size());
  }
  Steps = &Out.Blocks.emplace_back(Block{{}, Block::End}).Steps;
  move(waveMask(cell::Exec), {Place::Constant});
  const Function &F = MF.getFunction();
  const bool HasColor =
      F.getFnAttributeAsParsedInteger("amdgpu-color-export", 1);
  if (HasColor || F.getFnAttributeAsParsedInteger("amdgpu-depth-export") ||
      HW.Gen < Generation::Gfx10) {
    enum : int64_t { Color = 0, Depth = 8, Nowhere = 9 };
    const Opcode &Op = *Opcode::find("EXP_DONE");
    SmallVector<Place, 6> Arguments(Op.Roles.size(), {Place::Constant});
    Arguments[exports::Target].Value = HW.Gen < Generation::Gfx11 ? Nowhere
                                       : HasColor                 ? Color
                                                                  : Depth;
    Arguments[exports::ValidMask].Value = 1;
    Steps->push_back(
        {Step::Instruction, MachineOp(Op, {}), Arguments, origin()});
  }
  std::vector<Step> &First = Out.Blocks[0].Steps;
  First.insert(First.begin(),
               {Step::Move, std::nullopt, {Living, waveMask(cell::Exec)}});
  Out.Incoming.insert_range(seq(Living.First, Living.First + Living.Count));
}

void Lowering::lower(const MachineInstr &MI) {
  const Opcode &Op = Opcode::get(MI.getOpcode());
  Out.Origins.push_back(&MI);
  const std::optional<unsigned> CacheBits = cacheBitsOf(MI);
  Out.OrdersMemory |= !CacheBits;
  if (CacheBits && needsWaits(MI))
    Out.Fences.push_back(origin());
  if (MI.isCall())
    return lowerCall(MI);
  if (MI.isInlineAsm()) {
    const auto Copies = copiesOfAssembly(MI);
    if (!Copies)
      return refuse("it has inline assembly");
    for (auto [Result, Source] : *Copies)
      move(argument(*Result), argument(*Source));
    return;
  }
  if (lowerMove(MI) || lowerKill(MI) || MI.isDebugInstr() || MI.isReturn() ||
      is_contained(
          {Effect::None, Effect::Fence, Effect::Branch, Effect::WaterfallLoop},
          Op.Does))
    return;
  if (Op.Does == Effect::PcRelative)
    return lowerAddress(MI);
  Step S{Step::Instruction, MachineOp(MI), {}, origin()};
  unsigned AddressDwords = 0;
  for (auto [Operand, R] : zip(MI.explicit_operands(), Op.Roles)) {
    S.Arguments.push_back(argument(Operand));
    AddressDwords += R == Role::VAddr ? S.Arguments.back().Count : 0;
  }
  // What SDWA keeps of its result's register is an implicit operand.
  if (unsigned Use; Op.indexOf(Role::DstUnused) &&
                    MI.isRegTiedToUseOperand(0, &Use) &&
                    Computation::of(*S.Op, HW))
    S.Arguments.push_back(argument(MI.getOperand(Use)));
  if (const std::optional<unsigned> Policy = Op.indexOf(Role::CPol))
    S.Arguments[*Policy].Value |= CacheBits.value_or(0);
  if (Op.Does == Effect::Image)
    Out.ImageAddresses[Op.Stem] =
        std::max(Out.ImageAddresses[Op.Stem], AddressDwords);
  if (Op.Does == Effect::Else) {
    const Place Saved = Out.allocate(S.Arguments[0].Count, /*IsVector=*/false);
    Steps->insert(
        Steps->begin(),
        {Step::Else, std::nullopt, {Saved, S.Arguments[1]}, origin()});
    S.Arguments[1] = Saved;
  }
  Steps->push_back(std::move(S));
}

void Lowering::lowerExit(const MachineBasicBlock &MBB, Block &Own) {
  const MachineBasicBlock *Taken = nullptr, *Other = MBB.getNextNode();
  bool IsOnZero = false;
  for (const MachineInstr &MI : MBB.terminators()) {
    const Opcode &Op = Opcode::get(MI.getOpcode());
    if (MI.isReturn() && MI.isCall()) {
      Own.Leaves = Block::Return;
      return;
    }
    if (MI.isReturn()) {
      if (Op.Does != Effect::End && Op.Name != "SI_RETURN")
        refuse("it ends with " + Op.Name);
      Own.Leaves = Op.Does == Effect::End ? Block::End : Block::Return;
      for (const MachineOperand &Value : MI.all_uses())
        Own.Returned.push_back(argument(Value));
      return;
    }
    const auto *Target = find_if(
        MI.operands(), [](const MachineOperand &Own) { return Own.isMBB(); });
    if (Target == MI.operands_end())
      continue;
    if (Op.Stem == "S_BRANCH") {
      Other = Target->getMBB();
      break;
    }
    if (Taken)
      refuse("a block has two conditional branches");
    Taken = Target->getMBB();
    IsOnZero = Op.Does == Effect::If || Op.Does == Effect::Else ||
               Op.has(Opcode::Inverted);
    Own.Leaves = Op.has(Opcode::OnScc)   ? Block::OnScc
                 : Op.has(Opcode::OnVcc) ? Block::OnVcc
                                         : Block::OnExec;
  }
  if (!Other || !MBB.isSuccessor(Other))
    return refuse("it has a block that does not end");
  Own.Successors = {Numbers.lookup(Other)};
  if (Taken)
    Own.Successors.insert(Own.Successors.begin() + !IsOnZero,
                          Numbers.lookup(Taken));
}

/// A pixel shader has helper lanes from its start. It drops them where all its
/// lanes are together, and nothing that follows needs them.
void Lowering::addHelpers() {
  auto NeedsHelpers = [&](const Step &S) {
    const Opcode *Op =
        S.Origin ? &Opcode::get(Out.Origins[S.Origin]->getOpcode()) : nullptr;
    return Op && (takesDerivatives(*Op) || Op->Name == "WQM");
  };
  std::vector<bool> LeadsToNeed(Out.Blocks.size());
  auto IsNeededAfter = [&](const Block &B) {
    return any_of(B.Successors,
                  [&](unsigned Next) { return LeadsToNeed[Next]; });
  };
  for (bool Changes = true; std::exchange(Changes, false);)
    for (unsigned Index : reverse(seq(Out.Blocks.size())))
      if (const Block &B = Out.Blocks[Index];
          !LeadsToNeed[Index] &&
          (IsNeededAfter(B) || any_of(B.Steps, NeedsHelpers)))
        Changes = LeadsToNeed[Index] = true;
  Out.HasHelpers = LeadsToNeed[0];
  if (!Out.HasHelpers)
    return;
  // How many divergent regions are open as a block starts.
  std::vector<int> Depths(Out.Blocks.size());
  for (auto [B, Depth] : zip(Out.Blocks, std::as_const(Depths))) {
    int Open = Depth;
    size_t Left = IsNeededAfter(B) ? SIZE_MAX : count_if(B.Steps, NeedsHelpers);
    for (Step &S : std::exchange(B.Steps, {})) {
      if (!Left && !Open) {
        B.Steps.push_back({Step::DropHelpers, std::nullopt, {}, S.Origin});
        Left = SIZE_MAX;
      }
      const Effect Does = S.Op ? (*S.Op)->Does : Effect::None;
      Left -= NeedsHelpers(S);
      Open += (Does == Effect::If || Does == Effect::Loop) -
              (Does == Effect::EndRegion);
      B.Steps.push_back(std::move(S));
    }
    if (!Left && !Open)
      B.Steps.push_back({Step::DropHelpers, std::nullopt, {}, 0});
    for (unsigned Next : B.Successors)
      Depths[Next] = Open;
  }
  Out.Blocks[0].Steps.insert(Out.Blocks[0].Steps.begin(),
                             {Step::AddHelpers, std::nullopt, {}, 0});
}

Expected<Reference> Lowering::run() {
  Out.IsInSsaForm = true;
  const ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  for (const MachineBasicBlock *MBB : Order)
    Numbers.try_emplace(MBB, Numbers.size());
  Out.Origins.push_back(nullptr);
  for (const MachineBasicBlock *MBB : Order) {
    Block &Own = Out.Blocks.emplace_back();
    Steps = &Own.Steps;
    for (const MachineInstr &MI :
         make_range(MBB->begin(), MBB->getFirstTerminator()))
      lower(MI);
    // A terminator changes exec, and may give a phi its mask.
    feedPhis(*MBB, /*Vectors=*/true);
    for (const MachineInstr &MI : MBB->terminators())
      lower(MI);
    feedPhis(*MBB, /*Vectors=*/false);
    lowerExit(*MBB, Own);
  }
  if (Problem.empty() &&
      MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS)
    addHelpers();
  if (Problem.empty() && Living.Is == Place::Cells)
    addEarlyEnd();
  if (Demotes && Out.HasHelpers)
    refuse("it demotes lanes to helpers");
  if (!Problem.empty())
    return createStringError(Problem);
  Out.nameHalves(HW);
  if (Error E = Out.findLoops())
    return E;
  return std::move(Out);
}

Expected<Reference> Reference::of(const MachineFunction &MF,
                                  const Frame &Stack) {
  return Lowering(MF, Stack).run();
}

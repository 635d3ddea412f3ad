//===- FromCode.cpp - Decoded machine code as a program -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Frame.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;
using audit::Decoded;
using audit::Is;
using audit::Location;

namespace {
class Lifting {
public:
  Lifting(const audit::Routine &Code, const audit::Image &Object,
          const Reference &Hints)
      : Code(Code), Object(Object), Hints(Hints),
        HW(Hardware::forSubtarget(*Code.On.Subtarget)) {}

  Expected<Program> run(const Frame &Stack);

private:
  const audit::Relocation *relocationOf(const Decoded &I) const;
  Place argument(const Decoded &I, unsigned Index);
  bool isAt(const Reference::Address &A, Location At) const;
  bool leadsTo(const Reference::Address &A, uint64_t Pc, const Decoded &Low,
               const Decoded &High) const;
  unsigned liftAddress(unsigned Index, unsigned End);
  void liftDual(const Decoded &I, unsigned Origin);
  void lift(const Decoded &I, unsigned Origin);
  void liftExit(const audit::Block &From, Block &Own);
  void followLanes();
  bool isPreloadHeader(const audit::Block &B);
  void refuse(const Decoded &I, const Twine &Why) {
    if (Problem.empty())
      Problem = ("`" + Code.On.text(I) + "` " + Why).str();
  }

  const audit::Routine &Code;
  const audit::Image &Object;
  const Reference &Hints;
  const Hardware HW;
  Program Out;
  std::vector<Step> *Steps = nullptr;
  std::string Problem;
};
} // namespace

/// That of the literal of \p I. One anywhere else has the type 0.
const audit::Relocation *Lifting::relocationOf(const Decoded &I) const {
  static const audit::Relocation Misplaced;
  const audit::Relocation *Found = nullptr;
  for (unsigned Byte : seq(I.Bytes))
    if (const auto Own =
            Object.Relocations.find({Code.Entry.first, I.Address + Byte});
        Own != Object.Relocations.end())
      Found = Byte == 4 && I.Bytes == 8 && !Found ? &Own->second : &Misplaced;
  return Found;
}

Place Lifting::argument(const Decoded &I, unsigned Index) {
  const Opcode &Op = Opcode::get(I.Machine.getOpcode());
  // The disassembler leaves some tied operands blank, and drops last ones.
  const int Tied = Op.Desc->getOperandConstraint(Index, MCOI::TIED_TO);
  if (Tied >= 0 ||
      (Index >= I.Machine.size() && Op.Roles[Index] == Role::Unnamed))
    Index = std::max(Tied, 0);
  if (Index >= I.Machine.size())
    return {};
  if (const MCOperand &Own = I.Machine.getOperand(Index); Own.isReg()) {
    Expected<Place> Register = Place::named(
        Own.getReg() ? Code.On.Registers->getName(Own.getReg()) : "");
    if (Register)
      return *Register;
    refuse(I, "is not followed: " + toString(Register.takeError()));
    return {};
  }
  int64_t Value = I.immediateAt(Index).value_or(0);
  if (Op.has(Opcode::SignedLiteral) && isUInt<32>(Value))
    Value = SignExtend64<32>(Value);
  // The disassembler leaves these offsets as their bits are.
  if (Op.Does == Effect::Access && Op.Roles[Index] == Role::Offset &&
      is_contained({MemoryFamily::Flat, MemoryFamily::Global},
                   Op.Memory.Family)) {
    const ImmediateField Field = Op.Memory.Family == MemoryFamily::Flat
                                     ? HW.flatOffset()
                                     : HW.globalOffset();
    if (Field.IsSigned)
      Value = SignExtend64(Value, Field.Bits);
  }
  return {Place::Constant, 0, 0, Value};
}

/// Whether \p At is the address \p A. A constant must have its bytes there, and
/// then a private one needs no symbol.
bool Lifting::isAt(const Reference::Address &A, Location At) const {
  At.second -= A.Offset;
  const auto Symbol = Object.Addresses.find(A.Of->getName());
  const bool IsNamed = Symbol != Object.Addresses.end();
  if (IsNamed && Symbol->second.second != At.second)
    return false;
  if (IsNamed && !Object.File->isRelocatableObject())
    At.first = Symbol->second.first;
  const auto *Variable = dyn_cast<GlobalVariable>(A.Of);
  const Constant *Bytes =
      Variable ? ReadByteArrayFromGlobal(Variable, 0) : nullptr;
  if (!Bytes || (IsNamed && Symbol->second.first != At.first))
    return IsNamed && Symbol->second.first == At.first;
  if (!IsNamed && !(A.Of->hasLocalLinkage() && A.Of->hasGlobalUnnamedAddr()))
    return false;
  return any_of(Object.File->sections(), [&](const auto &Section) {
    const StringRef Data = expectedToOptional(Section.getContents())
                               .value_or("")
                               .substr(At.second - Section.getAddress());
    const uint64_t Size = Bytes->getType()->getArrayNumElements();
    return (Object.File->isRelocatableObject() ? Section.getIndex() == At.first
                                               : Section.getAddress() != 0) &&
           !Section.isVirtual() && Data.size() >= Size &&
           all_of(seq(Size), [&](unsigned Byte) {
             return cast<ConstantInt>(Bytes->getAggregateElement(Byte))
                 ->equalsInt(uint8_t(Data[Byte]));
           });
  });
}

/// Whether adding the literals of \p Low and \p High to \p Pc gives \p A.
bool Lifting::leadsTo(const Reference::Address &A, uint64_t Pc,
                      const Decoded &Low, const Decoded &High) const {
  const audit::Relocation *L = relocationOf(Low), *H = relocationOf(High);
  if (!L && !H)
    return !A.IsInGot &&
           isAt(A, {Code.Entry.first,
                    Pc + Make_64(*High.immediateAt(2), *Low.immediateAt(2))});
  if (!L || !H)
    return false;
  const int64_t Offset = L->Addend + Pc - (Low.Address + 4);
  if (L->Name != H->Name || L->Target != H->Target ||
      Offset != int64_t(H->Addend + Pc - (High.Address + 4)))
    return false;
  const bool IsNamed = !L->IsLocal && L->Name == A.Of->getName();
  if (A.IsInGot)
    return L->Type == ELF::R_AMDGPU_GOTPCREL32_LO &&
           H->Type == ELF::R_AMDGPU_GOTPCREL32_HI && IsNamed &&
           Offset == A.Offset;
  return L->Type == ELF::R_AMDGPU_REL32_LO &&
         H->Type == ELF::R_AMDGPU_REL32_HI &&
         (L->Target ? isAt(A, {L->Target->first, L->Target->second + Offset})
                    : IsNamed && Offset == A.Offset);
}

/// Those that change no value. The audit sees to waits and hazards.
static bool isIdle(const Decoded &I) {
  return I.is(Is::Timing) || I.is(Is::CacheControl);
}

/// Takes s_getpc_b64 and the two adds after it, and gives the last one's index.
unsigned Lifting::liftAddress(unsigned Index, unsigned End) {
  const Decoded &GetPc = Code.Code[Index];
  const Place Pair = argument(GetPc, 0);
  // The next instruction, if it changes this half of the pair in this way.
  auto Take = [&](unsigned Half, ArrayRef<StringRef> Names) -> const Decoded * {
    while (Index + 1 < End && isIdle(Code.Code[Index + 1]))
      ++Index;
    if (Index + 1 == End)
      return nullptr;
    const Decoded &I = Code.Code[Index + 1];
    if (!is_contained(Names, I.Mnemonic) || any_of(seq(2), [&](unsigned Own) {
          const Place A = argument(I, Own);
          return A.Is != Place::Cells || A.First != Pair.First + Half;
        }))
      return nullptr;
    return &Code.Code[++Index];
  };
  // gfx12 gives 48 bits of the address, without their sign.
  const bool IsWhole = Take(1, {"s_sext_i32_i16"}) ||
                       Code.On.is("-gfx12-insts") ||
                       Code.On.is("+gfx1250-insts");
  const Decoded *Low = Take(0, {"s_add_u32", "s_add_co_u32"}),
                *High = Take(1, {"s_addc_u32", "s_add_co_ci_u32"});
  const auto Known = find_if(Hints.Addresses, [&](const Reference::Address &A) {
    return IsWhole && Low && High && Low->immediateAt(2) &&
           High->immediateAt(2) &&
           leadsTo(A, GetPc.Address + GetPc.Bytes, *Low, *High);
  });
  if (Known == Hints.Addresses.end()) {
    refuse(GetPc, "leads to no address that the function takes");
    return Index;
  }
  Steps->push_back({Step::Move, std::nullopt, {Pair, Known->Value}, Index});
  Steps->push_back({Step::Move,
                    std::nullopt,
                    {Place::cells(cell::Scc, 1), {Place::Undefined}},
                    Index});
  return Index;
}

static Step stepOf(const Opcode &Op, ArrayRef<Place> Arguments,
                   unsigned Origin) {
  SmallVector<std::optional<int64_t>> Immediates;
  for (const Place &A : Arguments)
    Immediates.push_back(A.Is == Place::Constant ? std::optional(A.Value)
                                                 : std::nullopt);
  return {Step::Instruction, MachineOp(Op, Immediates),
          SmallVector<Place, 6>(Arguments), Origin};
}

/// Its operands are both results, then the sources of each half.
void Lifting::liftDual(const Decoded &I, unsigned Origin) {
  const Opcode &Dual = Opcode::get(I.Machine.getOpcode());
  const auto [X, Y] =
      Dual.Name.drop_front(strlen("V_DUAL_")).split("_gfx").first.split("_X_");
  unsigned Result = 0, Source = 2;
  for (StringRef Name : {X, Y}) {
    const Opcode *Op = Opcode::find(("V_" + Name).str());
    if (!Op || Source + Op->Roles.size() - 1 > Dual.Roles.size())
      return refuse(I, "is not followed");
    SmallVector<Place> Arguments{argument(I, Result)};
    while (Arguments.size() < Op->Roles.size())
      Arguments.push_back(argument(I, Source++));
    Steps->push_back(stepOf(*Op, Arguments, Origin));
    Steps->back().JoinsNext = !Result++;
  }
}

void Lifting::lift(const Decoded &I, unsigned Origin) {
  const Opcode &Op = Opcode::get(I.Machine.getOpcode());
  const audit::Relocation *R = relocationOf(I);
  if (!R && Op.Name.starts_with("V_DUAL_"))
    return liftDual(I, Origin);
  SmallVector<Place> Arguments;
  for (unsigned Index : seq<unsigned>(Op.Roles.size())) {
    Place &A = Arguments.emplace_back(argument(I, Index));
    if (Op.Does == Effect::Image && Op.Roles[Index] == Role::VAddr &&
        Code.On.is("-gfx10-insts"))
      A.Count =
          std::min(Hints.ImageAddresses.lookup(Op.Stem), cell::Agprs - A.First);
  }
  if (Op.Does == Effect::SwapPc && !R && Arguments[0].Is == Place::Cells)
    return Steps->push_back(
        {Step::Call, std::nullopt, {Arguments[0], Arguments[1]}, Origin});
  if (R) {
    const bool IsLow = R->Type == ELF::R_AMDGPU_ABS32_LO;
    if ((!IsLow && R->Type != ELF::R_AMDGPU_ABS32_HI) || R->IsLocal ||
        (I.Mnemonic != "s_mov_b32" && I.Mnemonic != "v_mov_b32") ||
        Arguments.size() != 2)
      return refuse(I, "has a relocation that is not followed");
    Arguments[1] = {
        Place::Symbol, 0, 1, 0,
        ((IsLow ? "lo of " : "hi of ") + R->Name + "+" + Twine(R->Addend))
            .str()};
  }
  Steps->push_back(stepOf(Op, Arguments, Origin));
}

void Lifting::liftExit(const audit::Block &From, Block &Own) {
  const Decoded &I = Code.Code[From.End - 1];
  const Opcode &Op = Opcode::get(I.Machine.getOpcode());
  Own.Successors = From.Successors;
  if (I.Mnemonic == "s_endpgm") {
    Own.Leaves = Block::End;
  } else if (I.is(Is::SetPc)) {
    Own.Leaves = Block::Return;
    Own.Returned = {argument(I, 0)};
    if (!Hints.HasTailCalls || Own.Returned[0].First == cell::ReturnAddress)
      return;
    // The callee returns to where this function should.
    const Place Link = Out.allocate(2, /*IsVector=*/false),
                Target = std::exchange(Own.Returned[0], Link);
    Own.Steps.push_back({Step::Move,
                         std::nullopt,
                         {Link, Place::cells(cell::ReturnAddress, 2)},
                         From.End - 1});
    Own.Steps.push_back(
        {Step::Call, std::nullopt, {Place(), Target}, From.End - 1});
  } else if (I.is(Is::Branch) && !I.is(Is::Jump)) {
    Own.Leaves = Op.has(Opcode::OnScc)   ? Block::OnScc
                 : Op.has(Opcode::OnVcc) ? Block::OnVcc
                                         : Block::OnExec;
    if (Op.Does != Effect::Branch || From.Successors.size() != 2)
      return refuse(I, "is not followed");
    if (!Op.has(Opcode::Inverted))
      std::swap(Own.Successors[0], Own.Successors[1]);
  } else if (From.Successors.size() != 1) {
    refuse(I, "ends the code");
  }
}

/// SGPRs spill to fixed lanes of VGPRs. Each such lane gets a cell, which any
/// other write to its register spoils.
void Lifting::followLanes() {
  auto LaneOf = [&](const Step &S,
                    Effect Does) -> std::optional<std::pair<Cell, int64_t>> {
    if (!S.Op || (*S.Op)->Does != Does)
      return std::nullopt;
    const Place &Register = S.Arguments[Does == Effect::ReadLane],
                &Lane = S.Arguments[2];
    if (Register.Is != Place::Cells || Lane.Is != Place::Constant)
      return std::nullopt;
    return std::pair(Register.First, Lane.Value & (HW.WaveSize - 1));
  };
  std::map<std::pair<Cell, int64_t>, Place> Lanes;
  for (const Block &B : Out.Blocks)
    for (const Step &S : B.Steps)
      if (const auto Lane = LaneOf(S, Effect::WriteLane);
          Lane && !Lanes.count(*Lane))
        Lanes[*Lane] = Out.allocate(1, /*IsVector=*/false);
  for (Block &B :
       Lanes.empty() ? MutableArrayRef<Block>() : MutableArrayRef(Out.Blocks))
    for (Step &S : std::exchange(B.Steps, {})) {
      auto Move = [&](const Place &To, const Place &From) {
        B.Steps.push_back({Step::Move,
                           std::nullopt,
                           {To, From},
                           S.Origin,
                           /*JoinsNext=*/true});
      };
      auto Spoil = [&](Cell C) {
        for (const auto &Lane : make_range(Lanes.lower_bound({C, 0}),
                                           Lanes.lower_bound({C + 1, 0})))
          Move(Lane.second, {Place::Undefined});
      };
      if (const auto Read = LaneOf(S, Effect::ReadLane);
          Read && Lanes.count(*Read))
        S = {
            Step::Move, std::nullopt, {S.Arguments[0], Lanes[*Read]}, S.Origin};
      if (const auto Written = LaneOf(S, Effect::WriteLane))
        Move(Lanes[*Written], S.Arguments[1]);
      else
        for_each(Out.writtenBy(S), Spoil);
      B.Steps.push_back(std::move(S));
    }
}

/// Firmware that preloads arguments starts a kernel 256 bytes in. For other
/// firmware, the code before that must load the same SGPRs.
bool Lifting::isPreloadHeader(const audit::Block &B) {
  constexpr unsigned HeaderBytes = 256;
  unsigned Loaded = 0;
  for (const Decoded &I :
       ArrayRef(Code.Code).slice(B.Begin, B.End - B.Begin - 1)) {
    const Opcode &Op = Opcode::get(I.Machine.getOpcode());
    if (isIdle(I))
      continue;
    if (Op.Does != Effect::Access || Op.Memory.Family != MemoryFamily::Scalar ||
        Op.Memory.HasSOffset || Op.Memory.Kind != AccessKind::Load ||
        !Op.indexOf(Role::Offset) || relocationOf(I))
      return false;
    const Place To = argument(I, 0);
    if (To.First != Hints.Preloaded.First + Loaded ||
        Op.Memory.Bytes != 4 * To.Count ||
        argument(I, 1).First != Hints.Preloaded.Value ||
        argument(I, *Op.indexOf(Role::Offset)).Value != 4 * Loaded)
      return false;
    Loaded += To.Count;
  }
  return Loaded == Hints.Preloaded.Count && Code.Code[B.End - 1].is(Is::Jump) &&
         B.Successors.size() == 1 &&
         Code.Code[Code.Blocks[B.Successors[0]].Begin].Address ==
             Code.Entry.second + HeaderBytes;
}

Expected<Program> Lifting::run(const Frame &Stack) {
  Out.Calls = Hints.Calls;
  for (CallSite &Site : Out.Calls)
    Site.Changed = changedBy(Site, Object, Code.On);
  for (unsigned Offset : Stack.Free)
    Out.Spills[Offset] = Out.allocate(1, /*IsVector=*/true).First;
  if (Hints.Preloaded.Count &&
      (Code.Blocks.empty() || !isPreloadHeader(Code.Blocks[0])))
    return createStringError(
        "its first 256 bytes do not load its preloaded arguments");
  for (const audit::Block &B : Code.Blocks) {
    const bool IsHeader = Hints.Preloaded.Count && Out.Blocks.empty();
    Block &Own = Out.Blocks.emplace_back();
    Steps = &Own.Steps;
    for (unsigned Index = B.Begin; Index < B.End && !IsHeader; ++Index) {
      const Decoded &I = Code.Code[Index];
      const bool IsFlow =
          I.is(Is::Branch) || I.is(Is::SetPc) || I.Mnemonic == "s_endpgm";
      const bool ReleasesVgprs = I.is(Is::ReleasesVgprs) && Index + 1 < B.End &&
                                 Code.Code[Index + 1].is(Is::End);
      if (I.is(Is::GetPc) && !relocationOf(I))
        Index = liftAddress(Index, B.End);
      else if (relocationOf(I) || !(IsFlow || isIdle(I) || ReleasesVgprs))
        lift(I, Index);
    }
    liftExit(B, Own);
  }
  if (!Problem.empty() || Out.Blocks.empty())
    return createStringError(Problem.empty() ? "it has no code" : Problem);
  Out.nameHalves(HW);
  followLanes();
  if (Error E = Out.findLoops())
    return E;
  return std::move(Out);
}

Expected<Program> code::programOf(const audit::Routine &Code,
                                  const audit::Image &Object,
                                  const Reference &Hints, const Frame &Stack) {
  return Lifting(Code, Object, Hints).run(Stack);
}

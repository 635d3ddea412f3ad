//===- Matcher.cpp - Finding the rule that applies ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/engine/Matcher.h"
#include "support/mir/Floats.h"
#include "support/mir/Symbols.h"
#include "support/mir/Uniformity.h"
#include "td/Vocabulary.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

//===----------------------------------------------------------------------===//
// Guards
//===----------------------------------------------------------------------===//

/// The words of td/Vocabulary.h over the integers and the function at hand.
class Matcher::Domain {
public:
  using Value = uint64_t;

  Domain(Matcher &Owner, Match &M) : Owner(Owner), T(Owner.T), M(M) {}

  static Value literal(int64_t V) { return V; }
  static Value shl(Value A, Value B) { return B < 64 ? A << B : 0; }
  static Value lshr(Value A, Value B) { return B < 64 ? A >> B : 0; }
  static Value ashr(Value A, Value B) {
    return int64_t(A) >> std::min<Value>(B, 63);
  }
  static Value equal(Value A, Value B) { return A == B; }
  static Value below(Value A, Value B) { return A < B; }
  static Value less(Value A, Value B) { return int64_t(A) < int64_t(B); }
  static Value select(Value C, Value A, Value B) { return C ? A : B; }
  static bool isKnown(Value V, bool Truth) { return (V != 0) == Truth; }

  Value constant(unsigned Var) const { return *M.Vars[Var].Constant; }
  Value fact(Word W, unsigned Var);
  std::optional<unsigned> opcodeOf(unsigned Var) const {
    const Register Reg = M.Vars[Var].Reg;
    return Reg ? T.MRI.getVRegDef(Reg)->getOpcode()
               : unsigned(TargetOpcode::G_CONSTANT);
  }
  Value flag(const FlagInfo &F, unsigned Var) const {
    return (T.MRI.getVRegDef(M.Vars[Var].Reg)->getFlags() & F.Flag) != 0;
  }
  Value trait(Word W) const;
  const Processor &processor() const { return T.CPU; }
  const ChipInfo &limits() const { return T.CPU.info(); }
  bool assumes(Assumption A) {
    if (Owner.Assumed.contains(A))
      M.Assumed.insert(A);
    return Owner.Assumed.contains(A);
  }

private:
  Matcher &Owner;
  const GCNTarget &T;
  Match &M;
};

uint64_t Matcher::Domain::fact(Word W, unsigned Var) {
  const Register Reg = M.Vars[Var].Reg;
  auto Known = [&]() -> ValueFacts {
    if (Reg)
      return Owner.Known.of(Reg, *Owner.Focus->getParent());
    const APInt Value(64, M.Vars[Var].Constant.value_or(0));
    return {KnownBits::makeConstant(Value), Value};
  };
  switch (W) {
  case Word::KnownZeros:
    return Known().Bits.Zero.getZExtValue();
  case Word::UMin:
    return Known().Range.getUnsignedMin().getZExtValue();
  case Word::UMax:
    return Known().Range.getUnsignedMax().getZExtValue();
  case Word::SMin:
    return Known().Range.getSignedMin().getSExtValue();
  case Word::SMax:
    return Known().Range.getSignedMax().getSExtValue();
  case Word::IsScalar:
    return !Reg || Owner.isScalar(Reg);
  case Word::IsQuiet:
    return quietsNaNs(T) && isArithmeticResult(Reg, T.MRI);
  case Word::IsLocal:
    return isLocalSymbol(*symbolOf(*T.MRI.getVRegDef(Reg)), T.MF.getTarget());
  case Word::HasOneUse:
    return T.MRI.hasOneNonDBGUse(Reg);
  case Word::IsConstant:
    return !Reg ||
           Owner.definition(Reg).getOpcode() == TargetOpcode::G_CONSTANT;
  case Word::Origin:
    return T.MRI.getVRegDef(Reg)->getOpcode();
  case Word::IsNear:
    return T.MRI.getVRegDef(Reg)->getParent() == Owner.Focus->getParent();
  case Word::AddressSpace:
    return T.MRI.getType(Reg).getAddressSpace();
  case Word::IsLoopInvariant:
    return Owner.Uniform && Owner.Uniform->isInvariant(Reg, *Owner.Focus);
  case Word::IsAddress:
    return Owner.isAddress(Reg, 0);
  case Word::IsScalarBaseOffset:
    return Owner.isAddress(Reg, 0) &&
           any_of(T.MRI.use_nodbg_instructions(Reg), [&](MachineInstr &User) {
             return User.getOpcode() != TargetOpcode::G_PTR_ADD ||
                    Owner.isScalar(User.getOperand(1).getReg());
           });
  default:
    llvm_unreachable("not a word about a value");
  }
}

uint64_t Matcher::Domain::trait(Word W) const {
  const AccessTraits &A = Owner.Current;
  switch (W) {
  case Word::Size:
    return A.Size;
  case Word::Alignment:
    return A.Alignment;
  case Word::Policy:
    return A.Policy;
  case Word::IsStore:
    return A.IsStore;
  case Word::IsAtomic:
    return A.IsAtomic;
  case Word::IsVolatile:
    return A.IsVolatile;
  case Word::IsFlat:
    return A.IsFlat;
  case Word::IsScratch:
    return A.IsScratch;
  case Word::IsSwizzled:
    return A.IsSwizzled;
  case Word::IsScalarUnit:
    return A.IsScalarUnit;
  case Word::IsUnwritten:
    return A.IsUnwritten;
  case Word::LacksFlatScratch:
    return A.LacksFlatScratch;
  case Word::IsUnitFinal:
    return A.IsUnitFinal;
  case Word::IsIEEEMode:
    return quietsNaNs(T);
  case Word::HasNaNClamp:
    return clampsNaNToZero(T);
  case Word::HasFloatDenormals:
    return T.MF.getDenormalMode(APFloat::IEEEsingle()) ==
           DenormalMode::getIEEE();
  case Word::HasFlushedFloats:
    return T.MF.getDenormalMode(APFloat::IEEEsingle()).Input ==
           DenormalMode::PreserveSign;
  case Word::HasOtherDenormals:
    return T.MF.getDenormalMode(APFloat::IEEEdouble()) ==
           DenormalMode::getIEEE();
  default:
    llvm_unreachable("not a word about the access");
  }
}

uint64_t Matcher::evaluate(const Node &N, Match &M) {
  Domain D(*this, M);
  return wavesel::evaluate(N, D);
}

bool Matcher::guardsHold(Match &M) {
  for (const Guard &G : M.Shape->Guards) {
    if ((G.IsPreference && T.Asked.IgnoresPreferences) ||
        evaluate(*G.Condition, M))
      continue;
    if (Refusals && !G.IsPreference)
      recordRefusal(M, {&G, M.Shape->Guards.end()});
    return false;
  }
  return true;
}

/// Records the first of \p Guards, which has failed, unless one of them fails
/// that a user can do nothing about.
void Matcher::recordRefusal(Match M, ArrayRef<Guard> Guards) const {
  // What Facts answers depends on what it was asked before, and remarks must
  // not change the code.
  Matcher Apart(T, Uniform);
  Apart.focus(*Focus, Current);
  SmallVector<Refusal, 2> Found;
  for (const Guard &G : Guards) {
    if (&G != Guards.begin() && Apart.evaluate(*G.Condition, M))
      continue;
    Refusal No = {M.Of, &G};
    for (unsigned Index = 0; Index != NumAssumptions; ++Index) {
      const auto Added = static_cast<Assumption>(Index);
      if (Assumed.contains(Added))
        continue;
      Apart.Assumed.insert(Added);
      if (Apart.evaluate(*G.Condition, M))
        No.HoldsUnder.insert(Added);
      Apart.Assumed = Assumed;
    }
    if (!*G.Hint && !No.HoldsUnder.Bits)
      return;
    // After a change to the code, later guards may fare otherwise.
    if (Found.empty() || !*Found.back().Failed->Hint)
      Found.push_back(No);
  }
  Refusals->append(Found);
}

bool Matcher::isScalar(Register Reg) const {
  return Uniform ? !Uniform->isDivergent(Reg) : T.isSgpr(Reg);
}

/// Whether \p MI casts between flat, global and constant pointers.
static bool castsPointer(const MachineInstr &MI,
                         const MachineRegisterInfo &MRI) {
  return is_contained<unsigned>(
             {TargetOpcode::G_BITCAST, TargetOpcode::G_ADDRSPACE_CAST},
             MI.getOpcode()) &&
         all_of(MI.operands(), [&](const MachineOperand &MO) {
           const LLT Ty = MRI.getType(MO.getReg());
           return Ty.isPointer() &&
                  AMDGPU::isFlatGlobalAddrSpace(Ty.getAddressSpace());
         });
}

bool Matcher::isAddress(Register Reg, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4, MaxUsers = 8;
  unsigned NumUsers = 0;
  for (MachineOperand &Use : T.MRI.use_nodbg_operands(Reg)) {
    // The first few uses stand for the rest.
    if (++NumUsers > MaxUsers)
      break;
    MachineInstr &User = *Use.getParent();
    if (const std::optional<Access> A = Access::anywhere(User)) {
      if (A->find(OperandName::ptr) != &Use || A->traits(T).IsFlat)
        return false;
      continue;
    }
    const bool Leads =
        castsPointer(User, T.MRI) ||
        is_contained<unsigned>({TargetOpcode::G_PTR_ADD, TargetOpcode::G_ADD,
                                TargetOpcode::G_SHL, TargetOpcode::G_ZEXT,
                                TargetOpcode::G_SEXT, TargetOpcode::G_INTTOPTR},
                               User.getOpcode());
    if (Depth == MaxDepth || !Leads ||
        !isAddress(User.getOperand(0).getReg(), Depth + 1))
      return false;
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

/// The result behind the copies and casts that lead to \p Reg.
Register Matcher::origin(Register Reg) const {
  for (;;) {
    Reg = T.skipCopies(Reg);
    const MachineInstr &MI = *T.MRI.getVRegDef(Reg);
    if (MI.getOpcode() != TargetOpcode::G_INTTOPTR &&
        MI.getOpcode() != TargetOpcode::G_ASSERT_ZEXT &&
        MI.getOpcode() != TargetOpcode::G_PTRTOINT && !castsPointer(MI, T.MRI))
      return Reg;
    const Register Source = MI.getOperand(1).getReg();
    if (T.MRI.getType(Source).getSizeInBits() !=
        T.MRI.getType(Reg).getSizeInBits())
      return Reg;
    Reg = Source;
  }
}

const MachineInstr &Matcher::definition(Register Reg) const {
  return *T.MRI.getVRegDef(origin(Reg));
}

static bool bind(const Node &N, const RuleValue &Value, Match &M) {
  if (N.Var == Node::NoVar)
    return true;
  RuleValue &Slot = M.Vars[N.Var];
  if (Slot.Constant)
    return Slot.Constant == Value.Constant;
  if (Slot.Reg)
    return Slot.Reg == Value.Reg;
  Slot = Value;
  return true;
}

static RuleValue valueOf(const MachineOperand &MO) {
  if (MO.isReg())
    return {MO.getReg(), {}};
  if (MO.isFPImm())
    return RuleValue::constant(
        MO.getFPImm()->getValue().bitcastToAPInt().getZExtValue());
  if (MO.isCImm())
    return RuleValue::constant(MO.getCImm()->getZExtValue());
  if (MO.isIntrinsicID())
    return RuleValue::constant(MO.getIntrinsicID());
  return RuleValue::constant(MO.isImm() ? MO.getImm() : MO.getPredicate());
}

/// The bits of a constant, or of a vector of them, of up to 64 bits.
std::optional<uint64_t> Matcher::constantBits(Register Reg) const {
  const MachineInstr &MI = definition(Reg);
  if (MI.getOpcode() == TargetOpcode::G_CONSTANT)
    return MI.getOperand(1).getCImm()->getZExtValue();
  if (MI.getOpcode() == TargetOpcode::G_FCONSTANT)
    return valueOf(MI.getOperand(1)).Constant;
  // A constant lane mask is a copy of a constant's low bit.
  if (T.MRI.getType(Reg) == LLT::scalar(1) &&
      (MI.isCopy() || MI.getOpcode() == TargetOpcode::G_TRUNC) &&
      MI.getOperand(1).getReg().isVirtual())
    if (const std::optional<uint64_t> Bits =
            constantBits(MI.getOperand(1).getReg()))
      return *Bits & 1;
  if (MI.getOpcode() != TargetOpcode::G_BUILD_VECTOR)
    return std::nullopt;
  uint64_t Bits = 0;
  for (const MachineOperand &MO : reverse(MI.uses())) {
    const std::optional<uint64_t> Element = constantBits(MO.getReg());
    if (!Element)
      return std::nullopt;
    Bits = Bits << T.MRI.getType(MO.getReg()).getSizeInBits() | *Element;
  }
  return Bits;
}

/// The opcode by which a pattern names \p Result of \p MI. Of a value's two
/// halves, the low one is its truncation. No other later result has a name.
static unsigned opcodeOfResult(Register Result, const MachineInstr &MI) {
  const bool IsFirst = Result == MI.getOperand(0).getReg();
  if (MI.getOpcode() != TargetOpcode::G_UNMERGE_VALUES)
    return IsFirst ? MI.getOpcode() : 0;
  return MI.getNumOperands() != 3 ? 0
         : IsFirst                ? TargetOpcode::G_TRUNC
                                  : TargetOpcode::G_UNMERGE_VALUES;
}

bool Matcher::matchResult(const Node &N, Register Result, Match &M) const {
  const MachineInstr &MI = *T.MRI.getVRegDef(Result);
  const bool Agrees = N.Kind == NodeKind::Generic
                          ? opcodeOfResult(Result, MI) == N.Value
                      : N.Kind == NodeKind::Global
                          ? MI.getOpcode() == TargetOpcode::G_GLOBAL_VALUE &&
                                !MI.getOperand(1).getOffset()
                          : intrinsicOf(MI) == Intrinsic::amdgcn_reloc_constant;
  if (!Agrees)
    return false;

  const LLT Ty = T.MRI.getType(Result);
  if ((Ty.isVector() ? Ty.getNumElements() : 1) != N.Lanes ||
      Ty.getSizeInBits() != N.Bits || !bind(N, {Result, {}}, M))
    return false;
  if (N.Kind == NodeKind::Global)
    return isOwnedAddressSpace(Ty.getAddressSpace());
  if (N.Kind != NodeKind::Generic)
    return true;

  if (MI.getNumExplicitOperands() - MI.getNumExplicitDefs() != N.NumChildren)
    return false;
  return all_of(zip(N.children(), MI.explicit_uses()), [&](const auto &Pair) {
    const auto &[Child, MO] = Pair;
    return matchNode(Child, valueOf(MO), M);
  });
}

bool Matcher::matchNode(const Node &N, const RuleValue &Value, Match &M) const {
  if (!Value.Reg && !Value.Constant)
    return N.Kind == NodeKind::None || N.Kind == NodeKind::Optional;

  // The stack pointer has no type.
  if (Value.Reg.isPhysical())
    return N.Kind == NodeKind::Register && bind(N, Value, M);
  const LLT Ty = Value.Reg ? T.MRI.getType(Value.Reg) : LLT();
  if (Value.Reg && (!Ty.isValid() || (N.Bits && Ty.getSizeInBits() != N.Bits)))
    return false;

  switch (N.Kind) {
  case NodeKind::None:
    return false;
  case NodeKind::Register:
  case NodeKind::Optional:
  case NodeKind::Reference:
    return Value.Reg && bind(N, {T.skipCopies(Value.Reg), {}, Value.Reg}, M);
  case NodeKind::Constant:
  case NodeKind::Literal: {
    RuleValue Bound = Value;
    uint64_t Mask = ~uint64_t(0);
    if (Value.Reg) {
      Bound.Constant =
          Ty.getSizeInBits() <= 64 ? constantBits(Value.Reg) : std::nullopt;
      if (!Bound.Constant)
        return false;
      Mask = maskTrailingOnes<uint64_t>(Ty.getSizeInBits());
    }
    return N.Kind == NodeKind::Literal ? *Bound.Constant == (N.Value & Mask)
                                       : bind(N, Bound, M);
  }
  default:
    return Value.Reg && matchResult(N, origin(Value.Reg), M);
  }
}

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

namespace {
struct Candidate {
  const Rule *Of;
  const Pattern *Shape;
};
} // namespace

/// The patterns of a stage whose root is an opcode, a view or a unit.
static ArrayRef<Candidate> allCandidates(Stage In, unsigned Root) {
  auto Key = [](Stage In, unsigned Root) { return Root << 3 | unsigned(In); };
  static const auto Index = [&] {
    DenseMap<unsigned, SmallVector<Candidate, 0>> Index;
    for (const Rule &R : ruleTable()) {
      for (const Pattern &P : R.Patterns) {
        unsigned Root = R.In == Stage::Split ? unsigned(R.On) : P.Match->Value;
        if (P.Match->Kind == NodeKind::Global)
          Root = TargetOpcode::G_GLOBAL_VALUE;
        else if (P.Match->Kind == NodeKind::RelocConstant)
          Root = TargetOpcode::G_INTRINSIC;
        Index[Key(R.In, Root)].push_back({&R, &P});
      }
    }
    return Index;
  }();
  const auto Found = Index.find(Key(In, Root));
  return Found == Index.end() ? ArrayRef<Candidate>() : Found->second;
}

static auto candidates(const GCNTarget &T, Stage In, unsigned Root) {
  return make_filter_range(allCandidates(In, Root), [&T](const Candidate &C) {
    return !T.Asked.DisabledRules.contains(C.Of);
  });
}

bool Matcher::matchView(const ViewState &State, Match &M) {
  for (auto [N, Value] : zip(M.Shape->Match->children(), State.Operands))
    if (!matchNode(N, Value, M))
      return false;
  return guardsHold(M);
}

void Matcher::focus(const MachineInstr &MI, const AccessTraits &Traits) {
  Focus = &MI;
  Current = Traits;
}

std::optional<Match> Matcher::find(Stage In) {
  // A rule gives only the first result, and no carry.
  if (!Focus->getNumExplicitDefs() ||
      any_of(drop_begin(Focus->defs()), [&](const MachineOperand &Other) {
        return !T.MRI.use_nodbg_empty(Other.getReg());
      }))
    return std::nullopt;
  for (auto [R, P] : candidates(T, In, Focus->getOpcode())) {
    if (!P->Where.holdsOn(T.CPU))
      continue;
    Match M{R, P};
    if (matchResult(*P->Match, Focus->getOperand(0).getReg(), M) &&
        guardsHold(M))
      return M;
  }
  return std::nullopt;
}

std::optional<Match> Matcher::find(Stage In, const ViewState &State,
                                   function_ref<bool(const Node &)> Usable) {
  for (auto [R, P] : candidates(T, In, unsigned(State.Kind))) {
    if (!P->Where.holdsOn(T.CPU) || (Usable && !Usable(*P->Emit)))
      continue;
    Match M{R, P};
    if (matchView(State, M))
      return M;
  }
  return std::nullopt;
}

std::optional<Match> Matcher::findMerge(unsigned Bytes,
                                        const ViewState &State) {
  for (auto [R, P] : candidates(T, Stage::Merge, unsigned(State.Kind)))
    if (R->Bytes == Bytes && R->Where.holdsOn(T.CPU))
      if (Match M{R, P}; matchView(State, M))
        return M;
  return std::nullopt;
}

Pieces Matcher::split(Unit On) {
  const AccessTraits Whole = Current;
  Pieces Result;
  for (uint64_t Offset = 0; Offset < Whole.Size;) {
    Current.Size = Whole.Size - Offset;
    Current.Alignment = MinAlign(Whole.Alignment, Offset);
    const auto List = candidates(T, Stage::Split, unsigned(On));
    const auto Found = find_if(List, [&](const Candidate &C) {
      Match M{C.Of, C.Shape};
      return C.Of->Where.holdsOn(T.CPU) && guardsHold(M);
    });
    if (Found == List.end()) {
      Result.clear();
      break;
    }
    Result.push_back({Found->Of, unsigned(Offset), Found->Of->Bytes});
    Offset += Found->Of->Bytes;
  }
  Current = Whole;
  return Result;
}

//===- SourceValues.cpp - Operations of the source ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/InlineAssembly.h"
#include "verify/check/SourceReader.h"
#include "verify/isa/Alu.h"
#include "verify/semantics/Division.h"
#include "verify/semantics/Generic.h"
#include "verify/smt/Algebra.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

using namespace TargetOpcode;

/// Where \p GV lies, if no pass over IR has laid it out. It then took the place
/// of an alloca and is all of a kernel's LDS, or it gets its size at the launch
/// and follows what was laid out.
static std::optional<uint64_t> placeInLds(const GlobalValue &GV,
                                          const MachineFunction &MF) {
  const DataLayout &DL = MF.getDataLayout();
  auto IsDynamic = [&](const GlobalValue &Own) {
    return Own.isDeclaration() &&
           DL.getTypeAllocSize(Own.getValueType()).isZero();
  };
  uint64_t Static = 0;
  MF.getFunction()
      .getFnAttribute("amdgpu-lds-size")
      .getValueAsString()
      .split(',')
      .first.getAsInteger(10, Static);
  auto StartOf = [&](const GlobalValue &Own) {
    return alignTo(
        Static, DL.getValueOrABITypeAlignment(
                    cast<GlobalVariable>(Own).getAlign(), Own.getValueType()));
  };
  if (GV.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      !isa<GlobalVariable>(GV) ||
      (!IsDynamic(GV) && (GV.isDeclaration() || Static)) ||
      isCallableCC(MF.getFunction().getCallingConv()))
    return std::nullopt;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      const GlobalValue *Other =
          MI.getOpcode() == G_GLOBAL_VALUE ? MI.getOperand(1).getGlobal() : &GV;
      if (Other != &GV && Other->getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
          !(IsDynamic(GV) &&
            (Other->isAbsoluteSymbolRef() ||
             (IsDynamic(*Other) && StartOf(*Other) == StartOf(GV)))))
        return std::nullopt;
    }
  return StartOf(GV);
}

/// Longer vectors are indexed through scratch memory.
static constexpr unsigned MaxIndexedElements = 32;

void SourceReader::read(const MachineInstr &MI) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (!readAccess(MI) && !(Call && readIntrinsic(*Call)) &&
      !readStructural(MI) && !readOverflowing(MI) && !readElementwise(MI))
    readOpaque(MI);
}

std::string SourceReader::operationName(const MachineInstr &MI) const {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return Intrinsic::getBaseName(Call->getIntrinsicID()).str();
  return F.MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode()).str();
}

/// Operations that only name or move bits.
bool SourceReader::readStructural(const MachineInstr &MI) {
  if (const auto Copies = copiesOfAssembly(MI);
      Copies && all_of(*Copies, [&](const TiedOperands &C) {
        return C.Source->getReg().isVirtual() &&
               widthOf(C.Source->getReg()) == widthOf(C.Result->getReg());
      })) {
    for (auto [Result, Source] : *Copies)
      define(Result->getReg(), valueOf(Source->getReg()).bits());
    return true;
  }
  if (!MI.getNumExplicitDefs())
    return false;
  Register Result = MI.getOperand(0).getReg();
  auto Operand = [&](unsigned Index) {
    return valueOf(MI.getOperand(Index).getReg());
  };
  SourceValue Value;
  switch (MI.getOpcode()) {
  case G_IMPLICIT_DEF:
    Value = {{undefined(widthOf(Result))}};
    break;
  case G_CONSTANT:
    Value = {
        {MI.getOperand(1).getCImm()->getValue().zextOrTrunc(widthOf(Result))}};
    break;
  case G_FCONSTANT:
    Value = {{MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt()}};
    break;
  case G_READ_REGISTER: {
    const StringRef Name =
        cast<MDString>(MI.getOperand(1).getMetadata()->getOperand(0))
            ->getString();
    const unsigned Low = Name == "exec_hi" ? 32 : 0;
    if (!Name.starts_with("exec") || Low + widthOf(Result) > R.HW.WaveSize)
      return false;
    Value = {{ballot({Term::boolean(true)}).extract(Low, widthOf(Result))}};
    break;
  }
  case G_FRAME_INDEX:
    Value = {{F.Env.frameAddress(F.MF, MI.getOperand(1).getIndex())}};
    break;
  case G_GLOBAL_VALUE: {
    const GlobalValue &GV = *MI.getOperand(1).getGlobal();
    // A pass over IR has laid out most of LDS.
    if (const std::optional<ConstantRange> Place = GV.getAbsoluteSymbolRange();
        Place && Place->isSingleElement() && widthOf(Result) == 32) {
      Value = {{Place->getLower().zextOrTrunc(32)}};
      break;
    }
    const bool FitsOnlyAtZero =
        GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
        GV.getPointerAlignment(GV.getDataLayout()) >= 65536 &&
        F.MF.getSubtarget().checkFeatures("+addressablelocalmemorysize65536");
    if (const auto Place = FitsOnlyAtZero ? 0 : placeInLds(GV, F.MF)) {
      Value = {{Term::constant(32, *Place + MI.getOperand(1).getOffset())}};
      break;
    }
    if (GV.getAddressSpace() != AMDGPUAS::FLAT_ADDRESS &&
        !AMDGPU::isExtendedGlobalAddrSpace(GV.getAddressSpace()))
      return false;
    Value = {{F.Env.addressOf(GV) +
              Term::constant(64, MI.getOperand(1).getOffset())}};
    break;
  }
  case G_BITCAST:
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
    for (unsigned Index = 1; Index != MI.getNumOperands(); ++Index)
      Value.append(Operand(Index));
    break;
  case G_UNMERGE_VALUES:
    for (unsigned Index = 0; Index != MI.getNumDefs(); ++Index)
      define(MI.getOperand(Index).getReg(),
             Operand(MI.getNumDefs())
                 .slice(Index * widthOf(Result), widthOf(Result)));
    return true;
  case G_EXTRACT:
    Value = Operand(1).slice(MI.getOperand(2).getImm(), widthOf(Result));
    break;
  case G_SHUFFLE_VECTOR: {
    SourceValue Both = Operand(1);
    Both.append(Operand(2));
    for (int Index : MI.getOperand(3).getShuffleMask())
      Value.push_back(Index < 0 ? Element{undefined(elementWidthOf(Result))}
                                : Both[Index]);
    break;
  }
  case G_EXTRACT_VECTOR_ELT: {
    SourceValue Vector = Operand(1);
    auto [Index, Poison] = scalar(MI.getOperand(2));
    if (!Index.isConstant() && Vector.size() > MaxIndexedElements)
      return false;
    Element Chosen = Vector[0];
    for (unsigned Next = 1; Next != Vector.size(); ++Next) {
      Term IsNext = eq(Index, Index.like(Next));
      Chosen = {ite(IsNext, Vector[Next].Bits, Chosen.Bits),
                ite(IsNext, Vector[Next].Poison, Chosen.Poison)};
    }
    Chosen.Poison |= Poison | uge(Index, Index.like(Vector.size()));
    Value = {Chosen};
    break;
  }
  case G_INSERT_VECTOR_ELT: {
    Value = Operand(1);
    auto [Index, Poison] = scalar(MI.getOperand(3));
    if (!Index.isConstant() && Value.size() > MaxIndexedElements)
      return false;
    Element New = scalar(MI.getOperand(2));
    Poison |= uge(Index, Index.like(Value.size()));
    for (auto [Next, E] : enumerate(Value)) {
      Term IsNext = eq(Index, Index.like(Next));
      E = {ite(IsNext, New.Bits, E.Bits),
           Poison | ite(IsNext, New.Poison, E.Poison)};
    }
    break;
  }
  default:
    // The stack pointer of a buffer counts the bytes of the whole wave.
    if (operationName(MI) != "G_AMDGPU_WAVE_ADDRESS")
      return false;
    const MachineOperand &Stack = MI.getOperand(1);
    const Term Pointer = Stack.getReg().isVirtual()
                             ? scalar(Stack).Bits
                             : F.Env.stackPointer(TRI.getName(Stack.getReg()));
    if (!Pointer.isValid())
      return false;
    Value = {{Pointer.lshr(Log2_32(R.HW.WaveSize))}};
  }
  define(Result, Value);
  return true;
}

bool SourceReader::readOverflowing(const MachineInstr &MI) {
  static constexpr std::tuple<unsigned, unsigned, uint32_t> Rows[] = {
      {G_UADDO, G_ADD, MachineInstr::NoUWrap},
      {G_SADDO, G_ADD, MachineInstr::NoSWrap},
      {G_USUBO, G_SUB, MachineInstr::NoUWrap},
      {G_SSUBO, G_SUB, MachineInstr::NoSWrap},
      {G_UMULO, G_MUL, MachineInstr::NoUWrap},
      {G_SMULO, G_MUL, MachineInstr::NoSWrap}};
  for (auto [Opcode, Plain, Flag] : Rows) {
    if (Opcode != MI.getOpcode() ||
        MRI.getType(MI.getOperand(0).getReg()).isVector())
      continue;
    Element A = scalar(MI.getOperand(2)), B = scalar(MI.getOperand(3));
    GenericResult Result =
        *evaluateGeneric(Plain, Flag, A.Bits.width(), {A.Bits, B.Bits});
    // As carries, these have the form in which algebra meets the machine's.
    if (Opcode == G_UADDO || Opcode == G_USUBO)
      Result.Poison = Opcode == G_UADDO ? addWithCarry(A.Bits, B.Bits).Flag
                                        : subWithBorrow(A.Bits, B.Bits).Flag;
    define(MI.getOperand(0).getReg(), {{Result.Value, A.Poison | B.Poison}});
    define(MI.getOperand(1).getReg(),
           {{Result.Poison.zext(widthOf(MI.getOperand(1).getReg())),
             A.Poison | B.Poison}});
    return true;
  }
  return false;
}

Term SourceReader::castAddressSpace(const Term &Pointer, unsigned From,
                                    unsigned To, bool MayBeNull) {
  auto IsSegment = [](unsigned AS) {
    return AS == AMDGPUAS::LOCAL_ADDRESS || AS == AMDGPUAS::PRIVATE_ADDRESS;
  };
  auto IsWide = [](unsigned AS) { return AMDGPU::isFlatGlobalAddrSpace(AS); };
  // gfx1250 can give each lane's scratch a global address.
  if (R.HW.Gen == Generation::Gfx1250 &&
      is_contained({From, To}, AMDGPUAS::PRIVATE_ADDRESS))
    return Term();
  if (IsWide(To) && (IsWide(From) || From == AMDGPUAS::CONSTANT_ADDRESS_32BIT))
    return F.Env.widePointer(Pointer);
  if (IsWide(From) && To == AMDGPUAS::CONSTANT_ADDRESS_32BIT)
    return Pointer.trunc(32);
  // A segment's null pointer is -1.
  Term Check = Term::boolean(MayBeNull);
  if (From == AMDGPUAS::FLAT_ADDRESS && IsSegment(To))
    return ite(Check & isZero(Pointer), Term::constant(32, -1),
               Pointer.trunc(32));
  if (IsSegment(From) && To == AMDGPUAS::FLAT_ADDRESS && F.Env.hasApertures())
    return ite(Check & eq(Pointer, Pointer.like(-1)), Term::constant(64, 0),
               concat(From == AMDGPUAS::LOCAL_ADDRESS ? R.SharedAperture
                                                      : R.PrivateAperture,
                      Pointer));
  return Term();
}

std::optional<Element> SourceReader::operate(const MachineInstr &MI,
                                             unsigned Width,
                                             ArrayRef<Element> Operands) {
  SmallVector<Term, 3> S;
  Term Poison = Term::boolean(false);
  for (const Element &E : Operands) {
    S.push_back(E.Bits);
    Poison |= E.Poison;
  }
  auto AddressSpace = [&](unsigned Index) {
    return MRI.getType(MI.getOperand(Index).getReg())
        .getScalarType()
        .getAddressSpace();
  };
  unsigned Opcode = MI.getOpcode();
  switch (Opcode) {
  case G_FREEZE:
    return Element{S[0]};
  case G_ANYEXT:
    return Element{concat(undefined(Width - S[0].width()), S[0]), Poison};
  case G_FNEG:
    return Element{S[0].insert(Width - 1, !S[0].signBit()), Poison};
  case G_FABS:
    return Element{S[0].trunc(Width - 1).zext(Width), Poison};
  case G_FCOPYSIGN:
    return Element{S[0].insert(Width - 1, S[1].signBit()), Poison};
  case G_ASSERT_ZEXT:
    return Element{S[0], Poison | !isZero(S[0].lshr(S[1].zextValue()))};
  case G_ASSERT_SEXT:
    return Element{S[0],
                   Poison | ne(S[0], S[0].trunc(S[1].zextValue()).sext(Width))};
  case G_ASSERT_ALIGN:
    return Element{S[0], Poison | !isAligned(S[0], std::max<uint64_t>(
                                                       S[1].zextValue(), 1))};
  case G_SELECT: {
    Term Condition = S[0].bit(0);
    auto Unusable = [&](const Element &E) {
      return E.Poison | Term::boolean(isUndefined(E.Bits));
    };
    return Element{ite(Condition, S[1], S[2]),
                   Operands[0].Poison | ite(Condition, Unusable(Operands[1]),
                                            Unusable(Operands[2]))};
  }
  case G_ICMP:
    if (MI.getFlag(MachineInstr::SameSign))
      Poison |= S[0].signBit() ^ S[1].signBit();
    return Element{
        evaluateCompare(cast<GICmp>(MI).getCond(), S[0], S[1]).zext(Width),
        Poison};
  case G_PTR_ADD: {
    // A global pointer may be cast for a flat access.
    const unsigned Space =
        HasFlatAccess && Width == 64 ? AMDGPUAS::FLAT_ADDRESS : AddressSpace(0);
    GenericResult Sum =
        evaluatePointerAdd(R, Space, MI.getFlags(), S[0],
                           S[1].sextOrTrunc(std::min(Width, S[1].width())));
    // The object that holds both pointers cannot enclose an aperture.
    if (Space == AMDGPUAS::FLAT_ADDRESS && MI.getFlag(MachineInstr::InBounds))
      for (const Term &Aperture : {R.SharedAperture, R.PrivateAperture})
        Poison |= ult(S[0].extract(32, 32), Aperture) ^
                  ult(Sum.Value.extract(32, 32), Aperture);
    return Element{Sum.Value, Poison | Sum.Poison};
  }
  case G_ADDRSPACE_CAST:
    if (Term Cast = castAddressSpace(S[0], AddressSpace(1), AddressSpace(0),
                                     /*MayBeNull=*/true);
        Cast.isValid())
      return Element{Cast, Poison};
    return std::nullopt;
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    // The other amounts give poison, which may be what the machine makes of
    // their low bits.
    if (isPowerOf2_32(Width) && Width >= 16 && Width <= 64 &&
        S[1].width() >= 8) {
      Poison |= uge(S[1].zext(S[1].width() + 32),
                    Term::constant(S[1].width() + 32, Width));
      S[1] = S[1].trunc(Log2_32(Width)).zext(S[1].width());
    }
    break;
  default:
    break;
  }

  std::optional<GenericResult> Result =
      evaluateGeneric(Opcode, MI.getFlags(), Width, S);
  if (!Result)
    return operateOnFloats(MI, 0, Width, Operands);
  // In the form in which the machine counts.
  if (is_contained({G_CTLZ, G_CTTZ}, Opcode) && Width == 32 &&
      S[0].width() == 32)
    Result->Value =
        umin((Opcode == G_CTLZ ? firstOneFromTop : firstOneFromBottom)(S[0]),
             S[0].like(32));
  if (!is_contained({G_UDIV, G_SDIV, G_UREM, G_SREM}, Opcode) ||
      Result->Value.isConstant())
    return Element{Result->Value, Poison | Result->Poison};
  // There is no divider, and Z3 cannot follow the code that stands in for one.
  if (!S[1].isConstant())
    return std::nullopt;
  if (const Term Quotient = divide(MI, S[0], S[1].value()); Quotient.isValid())
    Result->Value = Opcode == G_UDIV || Opcode == G_SDIV
                        ? Quotient
                        : S[0] - Quotient * S[1];
  return Element{Result->Value, Poison | Result->Poison};
}

/// The quotient in the form in which algebra meets the machine's, if it has
/// one.
Term SourceReader::divide(const MachineInstr &MI, const Term &X,
                          const APInt &Divisor) {
  const unsigned Width = X.width();
  const bool IsSigned = is_contained({G_SDIV, G_SREM}, MI.getOpcode());
  if (IsSigned && Divisor.abs().isPowerOf2() && !Divisor.isMinSignedValue()) {
    const unsigned Shift = Divisor.abs().logBase2();
    const Term Quotient =
        (X + X.ashr(Width - 1).lshr(Width - Shift)).ashr(Shift);
    return Divisor.isNegative() ? -Quotient : Quotient;
  }
  if (Divisor.isPowerOf2())
    return Term();
  return divideByMultiplying(
      X, Algebra().activeBits(X), Divisor, IsSigned, [&](const APInt &Magic) {
        return Literals.contains(Magic.zextOrTrunc(32).getZExtValue()) ||
               Literals.contains(Magic.sextOrTrunc(32).getZExtValue());
      });
}

bool SourceReader::readElementwise(const MachineInstr &MI) {
  if (!MI.isPreISelOpcode() || !MI.getNumDefs() ||
      (MI.getNumDefs() != 1 && MI.getOpcode() != G_FFREXP) ||
      MI.isConvergent() || MI.mayLoadOrStore() ||
      MI.hasUnmodeledSideEffects() ||
      is_contained({G_INSERT_VECTOR_ELT, G_INSERT, G_CONSTANT_POOL},
                   MI.getOpcode()))
    return false;
  Register Result = MI.getOperand(0).getReg();
  const unsigned Count = widthOf(Result) / elementWidthOf(Result);
  SmallVector<SourceValue, 3> Operands;
  for (const MachineOperand &Use : MI.explicit_uses()) {
    if (Use.isPredicate() || Use.isIntrinsicID())
      continue;
    if (!Use.isImm() && !Use.isReg())
      return false;
    Operands.push_back(Use.isImm() ? SourceValue{scalar(Use)}
                                   : valueOf(Use.getReg()));
    if (Operands.back().size() != 1 && Operands.back().size() != Count)
      return false;
  }
  for (auto [Which, Def] : enumerate(MI.defs())) {
    const unsigned Width = elementWidthOf(Def.getReg());
    SourceValue Value;
    for (unsigned Index = 0; Index != Count; ++Index) {
      SmallVector<Element, 3> Scalars;
      for (const SourceValue &Operand : Operands)
        Scalars.push_back(Operand[Operand.size() == 1 ? 0 : Index]);
      const std::optional<Element> E =
          Which ? operateOnFloats(MI, Which, Width, Scalars)
                : operate(MI, Width, Scalars);
      if (!E)
        return false;
      Value.push_back(*E);
    }
    define(Def.getReg(), Value);
  }
  return true;
}

void SourceReader::readOpaque(const MachineInstr &MI) {
  SmallVector<Term> Inputs;
  bool IsPure = !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
                !MI.isConvergent();
  for (const MachineOperand &Use : MI.uses()) {
    if (Use.isImm() || (Use.isReg() && Use.isUse() && Use.getReg().isVirtual()))
      Inputs.push_back(scalar(Use).Bits);
    else if (Use.isReg() && Use.isUse())
      for (StringRef Name : dwordRegisters(TRI.getName(Use.getReg())))
        if (SourceValue Value = Physical.lookup(Name); !Value.empty())
          Inputs.push_back(Value.bits());
    IsPure &= Use.isImm() || Use.isIntrinsicID() ||
              (Use.isReg() && Use.getReg().isVirtual());
  }
  // An intrinsic's opcode says that it loads and stores, whatever it does.
  bool Reads = MI.mayLoad() && !MI.hasOrderedMemoryRef() &&
               none_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
                 return MMO->isStore();
               });
  if (!Reads && (MI.mayStore() || MI.hasUnmodeledSideEffects() ||
                 MI.hasOrderedMemoryRef()))
    append_range(Effects, Inputs);
  if (MI.mayStore() && !Reads)
    ++MemoryVersion;
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (MI.getOpcode() == G_FENCE)
    Block->Fences.emplace(Block->Barriers, MI);
  if (MI.getOpcode() == G_FENCE || (MI.isInlineAsm() && MI.mayStore()) ||
      (Call && (Call->is(Intrinsic::amdgcn_s_barrier) ||
                Call->is(Intrinsic::amdgcn_s_barrier_signal) ||
                Call->is(Intrinsic::amdgcn_s_barrier_signal_var) ||
                Call->is(Intrinsic::amdgcn_s_barrier_signal_isfirst) ||
                Call->is(Intrinsic::amdgcn_s_barrier_wait))))
    addBarrier();

  // Which operations differ by lane is part of what they mean.
  InstructionUniformity Uniformity =
      F.MF.getSubtarget().getInstrInfo()->getInstructionUniformity(MI);
  bool Divergent = Uniformity == InstructionUniformity::NeverUniform ||
                   MI.isInlineAsm() ||
                   (MI.mayLoad() && MI.mayStore() && !Reads);
  for (auto [Index, Def] : enumerate(MI.all_defs())) {
    Register Reg = Def.getReg();
    SmallVector<StringRef, 4> Dwords;
    if (Reg.isPhysical())
      Dwords = dwordRegisters(TRI.getName(Reg));
    std::string Name =
        operationName(MI) +
        (IsPure ? "#result" + std::to_string(Index) : Table.uniqueSuffix());
    if (Reg.isPhysical() && Dwords.empty())
      continue;
    Term Value =
        Table.opaque(SymbolKind::Opaque, Name,
                     Reg.isVirtual() ? widthOf(Reg) : 32 * Dwords.size(),
                     Inputs, Block->MBB, Divergent);
    for (unsigned Symbol : Table.in(Value))
      Table[Symbol].AlwaysUniform =
          Uniformity == InstructionUniformity::AlwaysUniform;
    if (Reg.isVirtual())
      define(Reg, Value);
    for (auto [Dword, Part] : enumerate(Dwords))
      Physical[Part] = {{Value.extract(32 * Dword, 32)}};
  }
}

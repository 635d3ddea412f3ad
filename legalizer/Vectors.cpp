//===- Vectors.cpp - Moving narrow elements in dwords ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's legalizer would give each element a register of its own at every phi,
// shuffle and cast, and pack them again afterwards. Here each byte is followed
// to the value that computes or loads it, and each use is built from those.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Vectors.h"
#include "support/mir/Access.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// Each step of a chain of insertions holds a list of this length.
constexpr unsigned MaxBytes = 256;

namespace {
/// A byte of a value that is not a mere move. Without one, Index is the byte
/// itself.
struct Byte {
  static constexpr unsigned Undefined = 256;

  Register Leaf;
  unsigned Index = Undefined;

  bool isUndefined() const { return !Leaf && Index == Undefined; }
};
using Bytes = SmallVector<Byte, 4>;

/// A phi of some bytes of another, which gets its incoming values last.
struct PhiPart {
  MachineInstr *Whole, *Part;
  unsigned Offset;
};

class Regrouper {
public:
  explicit Regrouper(const GCNTarget &T) : T(T), MRI(T.MRI), B(T.MF) {}
  void run();

private:
  Bytes bytesOf(Register Reg) const;
  Bytes paddedBytesOf(Register Reg) const;
  std::optional<Bytes> trace(const MachineInstr &MI) const;
  bool isPacked(ArrayRef<Byte> Want) const;
  void retypeAccess(MachineInstr &MI);
  void split(MachineInstr &MI);
  void visit(MachineInstr &MI);
  Register part(Register Leaf, LLT Ty, unsigned Index);
  Register slice(Byte First, LLT Ty);
  Register combine(ArrayRef<Byte> Want, LLT Ty);
  Register build(ArrayRef<Byte> Want, LLT Ty);

  const GCNTarget &T;
  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  DenseMap<Register, Bytes> Traced;
  DenseMap<std::pair<Register, LLT>, MachineInstr *> Unmerges;
  /// The moves to replace, each after those that it reads.
  SmallVector<MachineInstr *> Moves;
  SmallVector<PhiPart> PhiParts;
  SmallVector<MachineInstr *> SplitPhis;
};
} // namespace

static unsigned sizeOf(LLT Ty) { return Ty.getSizeInBytes(); }

/// Three bytes or halves are often passed or loaded as one integer.
static bool isOddScalar(LLT Ty) {
  return Ty == LLT::scalar(24) || Ty == LLT::scalar(48);
}

static bool isTraceable(LLT Ty) {
  return Ty.isValid() && !Ty.isPointerOrPointerVector() &&
         (isUsualElement(Ty.getScalarSizeInBits()) || isOddScalar(Ty) ||
          Ty == LLT::scalar(128)) &&
         sizeOf(Ty) <= MaxBytes;
}

/// The bytes of the dwords, or of the half, that hold a value of type \p Ty.
static unsigned roomOf(LLT Ty) {
  return sizeOf(Ty) <= 2 ? sizeOf(Ty) : alignTo(sizeOf(Ty), 4);
}

static bool isNarrowVector(LLT Ty) {
  return Ty.isVector() && isTraceable(Ty) && Ty.getScalarSizeInBits() < 32;
}

/// The first of \p Want, if all stand in that order in one leaf, at a multiple
/// of their number.
static std::optional<Byte> asRun(ArrayRef<Byte> Want) {
  std::optional<Byte> First;
  for (auto [Offset, Own] : enumerate(Want)) {
    if (Own.isUndefined())
      continue;
    if (!Own.Leaf || Own.Index % Want.size() != Offset)
      return std::nullopt;
    const Byte Start = {Own.Leaf, unsigned(Own.Index - Offset)};
    if (First && (First->Leaf != Start.Leaf || First->Index != Start.Index))
      return std::nullopt;
    First = Start;
  }
  return First;
}

static bool isConstant(ArrayRef<Byte> Want) {
  return none_of(Want, [](const Byte &Own) { return Own.Leaf; });
}

Bytes Regrouper::bytesOf(Register Reg) const {
  if (const auto Found = Traced.find(Reg); Found != Traced.end())
    return Found->second;
  Bytes Result(sizeOf(MRI.getType(Reg)));
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (isa<GImplicitDef>(Def))
    return Result;
  std::optional<APInt> Value;
  if (Def.getOpcode() == G_CONSTANT)
    Value = Def.getOperand(1).getCImm()->getValue();
  else if (Def.getOpcode() == G_FCONSTANT)
    Value = Def.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt();
  for (auto [Index, Own] : enumerate(Result))
    Own = Value
              ? Byte{{}, unsigned(Value->extractBitsAsZExtValue(8, 8 * Index))}
              : Byte{Reg, unsigned(Index)};
  return Result;
}

Bytes Regrouper::paddedBytesOf(Register Reg) const {
  Bytes Result = bytesOf(Reg);
  Result.resize(roomOf(MRI.getType(Reg)));
  return Result;
}

/// The bytes of the results of \p MI, if it only moves them.
std::optional<Bytes> Regrouper::trace(const MachineInstr &MI) const {
  if (!is_contained<unsigned>({COPY, G_BITCAST, G_TRUNC, G_LSHR, G_BUILD_VECTOR,
                               G_CONCAT_VECTORS, G_SHUFFLE_VECTOR,
                               G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT,
                               G_UNMERGE_VALUES},
                              MI.getOpcode()) ||
      any_of(MI.operands(), [&](const MachineOperand &MO) {
        return MO.isReg() && (!isTraceable(MRI.getType(MO.getReg())) ||
                              MRI.getRegClassOrRegBank(MO.getReg()));
      }))
    return std::nullopt;
  const LLT Ty = MRI.getType(MI.getOperand(0).getReg());
  const unsigned Size = sizeOf(Ty), Step = sizeOf(Ty.getScalarType());
  auto Operand = [&](unsigned Index) {
    return bytesOf(MI.getOperand(Index).getReg());
  };
  auto LastOperand = [&]() -> uint64_t {
    const auto Value = getIConstantVRegVal(
        MI.getOperand(MI.getNumOperands() - 1).getReg(), MRI);
    return Value ? Value->getLimitedValue(8 * MaxBytes) : 8 * MaxBytes;
  };
  Bytes Result = Operand(MI.getNumDefs());
  switch (MI.getOpcode()) {
  case G_TRUNC:
    for (unsigned Index : seq(Size))
      Result[Index] =
          Result[Index / Step * (Result.size() * Step / Size) + Index % Step];
    Result.truncate(Size);
    return Result;
  case G_LSHR: {
    const uint64_t Amount = LastOperand();
    if (Ty.isVector() || Amount % 8 || Amount >= 8 * Size)
      return std::nullopt;
    Result.erase(Result.begin(), Result.begin() + Amount / 8);
    Result.resize(Size, Byte{{}, 0});
    return Result;
  }
  case G_EXTRACT_VECTOR_ELT:
    if (const uint64_t At = Step * LastOperand(); At < Result.size())
      return Bytes(ArrayRef(Result).slice(At, Step));
    return std::nullopt;
  case G_INSERT_VECTOR_ELT:
    if (const uint64_t At = Step * LastOperand(); At < Size) {
      copy(Operand(2), Result.begin() + At);
      return Result;
    }
    return std::nullopt;
  case G_SHUFFLE_VECTOR: {
    Bytes Both = std::exchange(Result, {});
    Both.append(Operand(2));
    for (int Index : MI.getOperand(3).getShuffleMask())
      if (Index < 0)
        Result.append(Step, Byte());
      else
        append_range(Result, ArrayRef(Both).slice(Index * Step, Step));
    return Result;
  }
  default:
    for (unsigned Index : seq(MI.getNumDefs() + 1, MI.getNumOperands()))
      Result.append(Operand(Index));
    return Result;
  }
}

/// Whether the dword \p Want costs nothing as a whole.
bool Regrouper::isPacked(ArrayRef<Byte> Want) const {
  const std::optional<Byte> First = asRun(Want);
  const LLT Ty = First ? MRI.getType(First->Leaf) : LLT();
  return First && (isOddScalar(Ty) ||
                   (sizeOf(Ty) % 4 == 0 && Ty.getScalarSizeInBits() >= 16));
}

/// Gives the value of a load or a store a type of dwords.
void Regrouper::retypeAccess(MachineInstr &MI) {
  const std::optional<Access> A = Access::of(MI);
  if (A ? !A->isPlain() || A->find(OperandName::status)
        : !isa<GLoad, GStore>(MI))
    return;
  const Register Value = A ? A->value() : MI.getOperand(0).getReg();
  const LLT Ty = MRI.getType(Value);
  if (!isNarrowVector(Ty) || roomOf(Ty) != sizeOf(Ty) ||
      (isa<GLoadStore>(MI) && cast<GLoadStore>(MI).getMemSize() != sizeOf(Ty)))
    return;
  const LLT Whole =
      sizeOf(Ty) == 2 ? LLT::scalar(16) : dwordType(sizeOf(Ty) / 4);
  // LLVM's known bits go wrong if an element is wider in memory than loaded.
  if (isa<GLoadStore>(MI))
    MI.setMemRefs(T.MF, T.MF.getMachineMemOperand(MI.memoperands().front(),
                                                  /*Offset=*/0, Whole));
  MachineOperand &MO = *find_if(MI.operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() == Value;
  });
  MO.setReg(MRI.createGenericVirtualRegister(Whole));
  B.setInstrAndDebugLoc(MI);
  if (MO.isDef())
    B.setInsertPt(*MI.getParent(), std::next(MI.getIterator()));
  const Register Made = MO.isDef() ? Value : MO.getReg();
  Bytes Own = bytesOf(MO.isDef() ? MO.getReg() : Value);
  Traced[Made] = std::move(Own);
  Moves.push_back(B.buildUndef(Made));
}

/// Makes a phi, a select or a freeze of each dword, or of each element where no
/// operand has the dword whole. Packing loaded elements would wait for them.
void Regrouper::split(MachineInstr &MI) {
  const Register Result = MI.getOperand(0).getReg();
  const LLT Ty = MRI.getType(Result);
  SmallVector<Bytes, 2> Sources;
  bool HasHistory = false;
  for (const MachineOperand &MO : MI.all_uses()) {
    if (MRI.getType(MO.getReg()) != Ty)
      continue;
    Sources.push_back(paddedBytesOf(MO.getReg()));
    // A move on a back edge is not traced yet.
    if (!Traced.contains(MO.getReg()) &&
        isa<GInsertVectorElement, GShuffleVector, GBuildVector, GPhi>(
            MRI.getVRegDef(MO.getReg())))
      Sources.pop_back();
    else
      HasHistory |= !isConstant(Sources.back());
  }
  const unsigned Dword = std::min(4U, roomOf(Ty));
  MachineBasicBlock &MBB = *MI.getParent();
  B.setInstrAndDebugLoc(MI);
  Bytes Own;
  while (Own.size() < sizeOf(Ty)) {
    const unsigned Offset = Own.size();
    const bool IsWhole =
        Offset % Dword == 0 &&
        (!HasHistory || any_of(Sources, [&](ArrayRef<Byte> Source) {
          return isPacked(Source.slice(Offset, Dword));
        }));
    const LLT PartTy = !IsWhole ? Ty.getElementType()
                       : Ty.getScalarSizeInBits() == 16
                           ? V2S16
                           : LLT::scalar(8 * Dword);
    SmallVector<SrcOp, 3> Operands;
    if (!MI.isPHI())
      for (const MachineOperand &MO : MI.all_uses())
        Operands.push_back(
            MRI.getType(MO.getReg()) != Ty
                ? MO.getReg()
                : build(ArrayRef<Byte>(paddedBytesOf(MO.getReg()))
                            .slice(Offset, sizeOf(PartTy)),
                        PartTy));
    const auto Part = B.buildInstr(MI.getOpcode(), {PartTy}, Operands);
    if (MI.isPHI())
      PhiParts.push_back({&MI, Part, Offset});
    Own.append(bytesOf(Part.getReg(0)));
  }
  Own.truncate(sizeOf(Ty));
  Traced[Result] = std::move(Own);
  if (!MI.isPHI())
    return Moves.push_back(&MI);
  // What the parts make is built after all the phis.
  MI.getOperand(0).setReg(MRI.cloneVirtualRegister(Result));
  B.setInsertPt(MBB, MBB.getFirstNonPHI());
  Moves.push_back(B.buildUndef(Result));
  SplitPhis.push_back(&MI);
}

void Regrouper::visit(MachineInstr &MI) {
  auto IsNarrow = [&](const MachineOperand &MO) {
    return MO.isReg() && isNarrowVector(MRI.getType(MO.getReg()));
  };
  if (const std::optional<Bytes> Own = trace(MI)) {
    const size_t Size = Own->size() / MI.getNumDefs();
    for (auto [Index, MO] : enumerate(MI.defs()))
      Traced[MO.getReg()] = Bytes(ArrayRef(*Own).slice(Index * Size, Size));
    if (any_of(MI.operands(), IsNarrow))
      Moves.push_back(&MI);
  } else if (MI.mayLoadOrStore()) {
    retypeAccess(MI);
  } else if (isa<GPhi, GFreeze, GSelect>(MI) && IsNarrow(MI.getOperand(0)) &&
             MRI.getType(MI.getOperand(1).getReg()).isVector() !=
                 isa<GSelect>(MI)) {
    split(MI);
  }
}

/// One of the parts of type \p Ty that \p Leaf consists of, or an odd scalar
/// extended to that.
Register Regrouper::part(Register Leaf, LLT Ty, unsigned Index) {
  if (MRI.getType(Leaf) == Ty)
    return Leaf;
  MachineInstr *&Parts = Unmerges[{Leaf, Ty}];
  if (!Parts) {
    MachineInstr &Def = *MRI.getVRegDef(Leaf);
    MachineBasicBlock &MBB = *Def.getParent();
    MachineIRBuilder After(MBB, MBB.SkipPHIsAndLabels(++Def.getIterator()));
    After.setDebugLoc(Def.getDebugLoc());
    Parts = isOddScalar(MRI.getType(Leaf)) ? After.buildAnyExt(Ty, Leaf)
                                           : After.buildUnmerge(Ty, Leaf);
  }
  return Parts->getOperand(Index).getReg();
}

/// The run from \p First as a scalar or a pair of halves, if one part of its
/// leaf holds it all.
Register Regrouper::slice(Byte First, LLT Ty) {
  if (const LLT Own = MRI.getType(First.Leaf); isOddScalar(Own))
    First.Leaf = part(First.Leaf, LLT::scalar(8 * roomOf(Own)), 0);
  const LLT LeafTy = MRI.getType(First.Leaf);
  LLT PartTy = LeafTy.getScalarType();
  if (const unsigned Wide = sizeOf(PartTy); Wide > 4) {
    First = {part(First.Leaf, PartTy, First.Index / Wide), First.Index % Wide};
    PartTy = S32;
  } else if (sizeOf(PartTy) == 2 && sizeOf(LeafTy) % 4 == 0 &&
             sizeOf(Ty) == 4) {
    PartTy = V2S16;
  }
  const unsigned Size = sizeOf(PartTy);
  if (Size < sizeOf(Ty))
    return {};
  Register Value = part(First.Leaf, PartTy, First.Index / Size);
  if (Size == sizeOf(Ty))
    return PartTy == Ty ? Value : B.buildBitcast(Ty, Value).getReg(0);
  if (const unsigned Shift = 8 * (First.Index % Size))
    Value = B.buildLShr(PartTy, Value, B.buildConstant(S32, Shift)).getReg(0);
  return B.buildTrunc(Ty, Value).getReg(0);
}

/// A scalar of two or four bytes that come from several places.
Register Regrouper::combine(ArrayRef<Byte> Want, LLT Ty) {
  auto IsHalf = [&](unsigned Offset) {
    const std::optional<Byte> First = asRun(Want.slice(Offset, 2));
    return First ? MRI.getType(First->Leaf).getScalarSizeInBits() >= 16
                 : isConstant(Want.slice(Offset, 2));
  };
  if (Ty == S32 && IsHalf(0) && IsHalf(2))
    return B.buildBitcast(Ty, build(Want, V2S16)).getReg(0);
  Register Sum;
  for (unsigned Offset = 0, Size; Offset != Want.size(); Offset += Size) {
    Size = Ty == S32 && Offset % 2 == 0 && IsHalf(Offset) ? 2 : 1;
    const ArrayRef<Byte> Own = Want.slice(Offset, Size);
    if (all_of(Own, std::mem_fn(&Byte::isUndefined)))
      continue;
    Register Term =
        B.buildZExt(S32, build(Own, LLT::scalar(8 * Size))).getReg(0);
    if (Offset)
      Term = B.buildShl(S32, Term, B.buildConstant(S32, 8 * Offset)).getReg(0);
    Sum = Sum ? B.buildOr(S32, Sum, Term).getReg(0) : Term;
  }
  return Ty == S32 ? Sum : B.buildTrunc(Ty, Sum).getReg(0);
}

Register Regrouper::build(ArrayRef<Byte> Want, LLT Ty) {
  if (all_of(Want, std::mem_fn(&Byte::isUndefined)))
    return B.buildUndef(Ty).getReg(0);
  if (isConstant(Want) && !Ty.isVector()) {
    APInt Value(Ty.getSizeInBits(), 0);
    for (const Byte &Own : reverse(Want))
      Value = Value << 8 | uint8_t(Own.Index);
    return B.buildConstant(Ty, Value).getReg(0);
  }
  const std::optional<Byte> First = asRun(Want);
  if (First && MRI.getType(First->Leaf) == Ty)
    return First->Leaf;
  Bytes Padded(Want);
  Padded.resize(roomOf(Ty));
  if (isOddScalar(Ty))
    return B.buildTrunc(Ty, build(Padded, LLT::scalar(8 * Padded.size())))
        .getReg(0);
  if (First && (Ty == V2S16 || (Ty.isScalar() && sizeOf(Ty) <= 4)))
    if (const Register Value = slice(*First, Ty))
      return Value;
  if (Ty.isScalar() && sizeOf(Ty) <= 4)
    return combine(Want, Ty);
  // The legalizer pads such a vector again, and then finds the pairs.
  const bool HasPairs = Ty.getScalarSizeInBits() == 16 && Ty != V2S16,
             IsOdd = Padded.size() != Want.size();
  if (HasPairs && IsOdd && !isConstant(Want))
    return B
        .buildDeleteTrailingVectorElements(
            Ty, build(Padded, LLT::fixed_vector(Padded.size() / 2, 16)))
        .getReg(0);
  const LLT PartTy = Ty.isScalar()        ? S32
                     : HasPairs && !IsOdd ? V2S16
                                          : Ty.getElementType();
  SmallVector<Register, 8> Parts;
  for (; !Want.empty(); Want = Want.drop_front(sizeOf(PartTy)))
    Parts.push_back(build(Want.take_front(sizeOf(PartTy)), PartTy));
  return B.buildMergeLikeInstr(Ty, Parts).getReg(0);
}

void Regrouper::run() {
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&T.MF))
    for (MachineInstr *MI : to_vector(make_pointer_range(*MBB)))
      visit(*MI);

  for (auto [Whole, Part, Offset] : PhiParts) {
    const GPhi &Phi = cast<GPhi>(*Whole);
    const LLT Ty = MRI.getType(Part->getOperand(0).getReg());
    SmallDenseMap<Register, Register> Built;
    for (unsigned Index : seq(Phi.getNumIncomingValues())) {
      const Register In = Phi.getIncomingValue(Index);
      MachineBasicBlock &Home = *MRI.getVRegDef(In)->getParent();
      B.setInsertPt(Home, Home.getFirstTerminator());
      B.setDebugLoc({});
      if (Traced.contains(In))
        B.setInstrAndDebugLoc(*MRI.getVRegDef(In));
      Register &Value = Built[In];
      if (!Value)
        Value = build(
            ArrayRef<Byte>(paddedBytesOf(In)).slice(Offset, sizeOf(Ty)), Ty);
      MachineInstrBuilder(T.MF, Part)
          .addUse(Value)
          .addMBB(Phi.getIncomingBlock(Index));
    }
  }
  for (MachineInstr *Phi : SplitPhis)
    Phi->eraseFromParent();

  for (MachineInstr *Move : reverse(Moves)) {
    B.setInstrAndDebugLoc(*Move);
    SmallVector<std::pair<Register, Register>, 1> Values;
    for (const MachineOperand &MO : Move->defs())
      if (const Register Result = MO.getReg(); MRI.use_nodbg_empty(Result))
        MRI.markUsesInDebugValueAsUndef(Result);
      else
        Values.push_back({Result, build(Traced[Result], MRI.getType(Result))});
    Move->eraseFromParent();
    for (const auto &[Result, Value] : Values)
      MRI.replaceRegWith(Result, Value);
  }
}

void wavesel::regroupVectors(const GCNTarget &T) {
  if (any_of(seq(T.MRI.getNumVirtRegs()), [&](unsigned Index) {
        return isNarrowVector(T.MRI.getType(Register::index2VirtReg(Index)));
      }))
    Regrouper(T).run();
}

//===- Permutes.cpp - Moving bytes in one instruction ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Permutes.h"
#include "support/mir/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

constexpr unsigned MaxTreeDepth = 8;
/// v_perm_b32 numbers the bytes of its second source first, and has a zero.
constexpr unsigned FirstSource = 4, ZeroSelector = 12;

namespace {
/// Without a register, a zero.
struct Byte {
  Register Reg;
  unsigned Index = 0;
};

class ByteTracer {
public:
  ByteTracer(const GCNTarget &T, GISelValueTracking &Known)
      : T(T), Known(Known) {}
  Byte trace(Register Reg, unsigned Index, unsigned Depth = 0);

  /// The results of the shifts, masks and joins that were passed.
  SmallSetVector<Register, 8> Passed;

private:
  std::optional<Byte> step(const MachineInstr &MI, unsigned Index,
                           unsigned Depth);

  const GCNTarget &T;
  GISelValueTracking &Known;
};
} // namespace

std::optional<Byte> ByteTracer::step(const MachineInstr &MI, unsigned Index,
                                     unsigned Depth) {
  if (isa<GImplicitDef>(MI))
    return Byte();
  const LLT Ty = T.MRI.getType(MI.getOperand(0).getReg());
  auto From = [&](unsigned Operand, unsigned At) -> std::optional<Byte> {
    const Register Reg = MI.getOperand(Operand).getReg();
    const LLT Own = T.MRI.getType(Reg);
    if (!Own.isValid() || Own.isPointer() || Own.getSizeInBits() % 8 ||
        Own.getSizeInBits() > 32)
      return std::nullopt;
    return At < Own.getSizeInBytes() ? trace(Reg, At, Depth + 1) : Byte();
  };
  auto Constant = [&](unsigned Operand) {
    return getIConstantVRegSExtVal(
        T.skipCopies(MI.getOperand(Operand).getReg()), T.MRI);
  };
  auto Bytes = [&](unsigned Operand) -> std::optional<unsigned> {
    const std::optional<int64_t> Bits = Constant(Operand);
    if (Bits && *Bits % 8 == 0 && uint64_t(*Bits) < Ty.getSizeInBits())
      return *Bits / 8;
    return std::nullopt;
  };
  if (MI.getOpcode() == G_BITCAST)
    return From(1, Index);
  if (isa<GBuildVector>(MI))
    return From(1 + Index / 2, Index % 2);
  if (Ty.isVector())
    return std::nullopt;
  switch (MI.getOpcode()) {
  case G_TRUNC:
  case G_ANYEXT:
  case G_ZEXT:
    return From(1, Index);
  case G_SHL:
  case G_LSHR:
    // Below zero is as far outside the source as above its end.
    if (const std::optional<unsigned> Shift = Bytes(2))
      return From(1, MI.getOpcode() == G_SHL ? Index - *Shift : Index + *Shift);
    return std::nullopt;
  case G_FSHR:
    if (const std::optional<unsigned> Shift = Bytes(3); Shift && Ty == S32)
      return From(Index + *Shift < 4 ? 2 : 1, (Index + *Shift) % 4);
    return std::nullopt;
  case G_UBFX:
    if (const auto Low = Bytes(2), Width = Bytes(3); Low && Width)
      return Index < *Width ? From(1, Index + *Low) : Byte();
    return std::nullopt;
  case G_AND: {
    const uint8_t Mask = Constant(2).value_or(0x01010101) >> 8 * Index;
    return Mask == 0xff ? From(1, Index)
           : Mask       ? std::nullopt
                        : std::optional(Byte());
  }
  case G_OR: {
    const std::optional<Byte> Left = From(1, Index), Right = From(2, Index);
    return !Left->Reg ? Right : !Right->Reg ? Left : std::nullopt;
  }
  default:
    if ((MI.mayLoad() || MI.getOpcode() == G_CONSTANT) &&
        MI.getNumExplicitDefs() == 1 &&
        Known.maskedValueIsZero(MI.getOperand(0).getReg(),
                                APInt(Ty.getSizeInBits(), 0xff) << 8 * Index))
      return Byte();
    return std::nullopt;
  }
}

Byte ByteTracer::trace(Register Reg, unsigned Index, unsigned Depth) {
  Reg = T.skipCopies(Reg);
  const MachineInstr &MI = *T.MRI.getVRegDef(Reg);
  // The scalar unit's work costs the vector unit nothing.
  const bool Follows =
      Depth != MaxTreeDepth && (!T.isSgpr(Reg) || MI.all_uses().empty());
  const std::optional<Byte> Source =
      Follows ? step(MI, Index, Depth) : std::nullopt;
  if (Source && (!Depth || T.MRI.hasOneNonDBGUse(Reg)) &&
      is_contained<unsigned>(
          {G_SHL, G_LSHR, G_FSHR, G_UBFX, G_AND, G_OR, G_ZEXT, G_BUILD_VECTOR},
          MI.getOpcode()))
    Passed.insert(Reg);
  return Source.value_or(Byte{Reg, Index});
}

/// Whether LLVM builds the pair \p MI in one instruction or none: it shifts or
/// masks one half, packs two floats, or writes a result to its half.
static bool isCheapPair(const MachineInstr &MI, const GCNTarget &T) {
  auto OpcodeOf = [&](const MachineOperand &MO) {
    return T.MRI.getVRegDef(T.skipCopies(MO.getReg()))->getOpcode();
  };
  auto IsFloat = [&](const MachineOperand &MO) {
    return is_contained<unsigned>({G_FPTRUNC, G_FADD, G_FSUB, G_FMUL, G_FMA},
                                  OpcodeOf(MO));
  };
  return T.CPU.has(Feature::True16) || all_of(MI.uses(), IsFloat) ||
         OpcodeOf(MI.getOperand(2)) == G_FPTRUNC ||
         any_of(MI.uses(), [&](const MachineOperand &MO) {
           return is_contained<unsigned>(
               {G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF}, OpcodeOf(MO));
         });
}

bool wavesel::selectPermute(MachineInstr &MI, const GCNTarget &T,
                            GISelValueTracking &Known,
                            SmallVectorImpl<MachineInstr *> &Generic) {
  const bool IsPair = isa<GBuildVector>(MI);
  if ((!IsPair && MI.getOpcode() != G_OR) || !T.CPU.has(Feature::Gfx8Insts))
    return false;
  const Register Result = MI.getOperand(0).getReg();
  if (T.MRI.getType(Result).getSizeInBits() != 32 ||
      T.bankOf(Result) != &T.Vgpr)
    return false;
  ByteTracer Tracer(T, Known);
  SmallVector<Byte, 4> Bytes;
  SmallSetVector<Register, 4> Sources;
  bool IsInPlace = true;
  for (unsigned Index : seq(4)) {
    const Byte &Own = Bytes.emplace_back(Tracer.trace(Result, Index));
    if (Own.Reg == Result)
      return false;
    if (Own.Reg)
      Sources.insert(Own.Reg);
    IsInPlace &= Own.Reg && Own.Index == Index;
  }
  Tracer.Passed.set_subtract(Sources);
  IsInPlace &= Sources.size() == 1;
  // LLVM joins two operations into one instruction, so each permute has to
  // stand for more than that.
  const unsigned NumPermutes = std::max<unsigned>(Sources.size(), 2) - 1;
  const unsigned Shift = Bytes.front().Index;
  const bool IsShift =
      Shift && all_of(seq(4U), [&](unsigned Index) {
        return Bytes[Index].Index == (Shift + Index) % 4 &&
               Bytes[Index].Reg ==
                   (Shift + Index < 4 ? Sources.front() : Sources.back());
      });
  const bool Pays = !IsPair
                        ? Tracer.Passed.size() > 2 * NumPermutes
                        : (IsShift && T.MRI.getType(Sources.back()) == S32) ||
                              (!isCheapPair(MI, T) && NumPermutes == 1);
  if (Sources.empty() || !(IsInPlace || Pays))
    return false;

  MachineIRBuilder B(MI);
  auto InVgpr = [&](Register Reg) {
    if (T.bankOf(Reg) != &T.Vgpr)
      Reg = Generic
                .emplace_back(B.buildCopy(
                    T.createRegister(T.MRI.getType(Reg), T.Vgpr), Reg))
                ->getOperand(0)
                .getReg();
    if (T.MRI.getType(Reg).getSizeInBits() == 32)
      return Reg;
    return Generic
        .emplace_back(B.buildAnyExt(T.createRegister(S32, T.Vgpr), Reg))
        ->getOperand(0)
        .getReg();
  };
  Register Sum = InVgpr(Sources.front());
  if (IsInPlace) {
    Generic.push_back(T.MRI.getType(Sum) == T.MRI.getType(Result)
                          ? B.buildCopy(Result, Sum)
                          : B.buildBitcast(Result, Sum));
    return true;
  }
  // The shift across two dwords needs no selector.
  if (IsShift) {
    auto Keep = [&](MachineInstr *New) {
      return Generic.emplace_back(New)->getOperand(0).getReg();
    };
    auto AsDword = [&](Register Reg) {
      return T.MRI.getType(Reg) == S32
                 ? Reg
                 : Keep(B.buildBitcast(T.createRegister(S32, T.Vgpr), Reg));
    };
    const Register High = AsDword(InVgpr(Sources.back())), Low = AsDword(Sum),
                   Amount = Keep(B.buildConstant(T.createRegister(S32, T.Vgpr),
                                                 8 * Shift));
    const Register Shifted = Keep(
        B.buildInstr(G_FSHR, {IsPair ? T.createRegister(S32, T.Vgpr) : Result},
                     {High, Low, Amount}));
    if (IsPair)
      Keep(B.buildBitcast(Result, Shifted));
    return true;
  }
  auto Permute = [&](Register Into, Register Added, Register Kept,
                     uint32_t Selector) {
    const Register Choice =
        T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::SReg_32RegClassID));
    B.buildInstr(GCN::S_MOV_B32).addDef(Choice).addImm(Selector);
    constrainSelectedInstRegOperands(
        *B.buildInstr(GCN::V_PERM_B32_e64, {Into},
                      {InVgpr(Added), Kept, Choice}),
        T.TII, T.TRI, T.RBI);
    return Into;
  };
  // The two halves mostly share their selector, which before gfx10 takes a
  // move.
  if (Sources.size() == 4 && T.CPU.has(Feature::Gfx9Insts)) {
    auto Half = [&](Register Low, ArrayRef<Byte> Own) {
      return Permute(T.createRegister(S32, T.Vgpr), Own[1].Reg, Low,
                     ZeroSelector * 0x01010000 |
                         (FirstSource + Own[1].Index) << 8 | Own[0].Index);
    };
    const Register Low = Half(Sum, Bytes),
                   High = Half(InVgpr(Bytes[2].Reg), ArrayRef(Bytes).slice(2));
    constrainSelectedInstRegOperands(*B.buildInstr(GCN::V_LSHL_OR_B32_e64,
                                                   {Result},
                                                   {High, int64_t(16), Low}),
                                     T.TII, T.TRI, T.RBI);
    return true;
  }
  // Each permute adds the bytes of one more source to those that are in place.
  for (unsigned Next : seq_inclusive(1U, NumPermutes)) {
    const Register Added = Sources[std::min<size_t>(Next, Sources.size() - 1)];
    uint32_t Selector = 0;
    for (auto [Index, Own] : enumerate(Bytes))
      Selector |= (!Own.Reg           ? ZeroSelector
                   : Own.Reg == Added ? FirstSource + Own.Index
                   : Next == 1        ? Own.Index
                                      : Index)
                  << 8 * Index;
    Sum = Permute(Next == NumPermutes ? Result : T.createRegister(S32, T.Vgpr),
                  Added, Sum, Selector);
  }
  return true;
}

//===- Buffers.cpp - Legalizing buffer intrinsics -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Buffers.h"
#include "support/engine/AccessBuilder.h"
#include "support/mir/BufferSupport.h"
#include "support/mir/Dwords.h"
#include "support/mir/ResourceIdentity.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace wavesel;

/// A resource of either type as four dwords.
static Register asDescriptor(MachineIRBuilder &B, Register Resource) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  for (Register Reg = Resource;;) {
    if (MRI.getType(Reg) == dwordType(4))
      return Reg;
    const MachineInstr &Def = *getDefIgnoringCopies(Reg, MRI);
    if (Def.getOpcode() != TargetOpcode::G_INTTOPTR &&
        Def.getOpcode() != TargetOpcode::G_BITCAST)
      return fromDwords(B, dwordType(4), toDwords(B, Resource));
    Reg = Def.getOperand(1).getReg();
  }
}

static BufferCall describe(const Access &A, const MachineRegisterInfo &MRI) {
  BufferCall Call{A.op()};
  if (const Register Value = A.value()) {
    Call.Bits = MRI.getType(Value).getSizeInBits();
    Call.ElementBits = MRI.getType(Value).getScalarSizeInBits();
  } else if (A.op().Does == Action::LoadToLDS) {
    Call.Bits = A.bits();
  }
  Call.IsBFloat = A.action() == Action::AtomicPkAddBF16;
  Call.HasStatus = A.find(OperandName::status);
  Call.IsResultUsed =
      A.find(OperandName::dst) && !MRI.use_nodbg_empty(A.value());
  Call.Aux = A.imm(OperandName::aux);
  Call.Offset = A.imm(OperandName::offset);
  return Call;
}

/// The memory operand of \p A, with its true size and, if known, its offset.
static MachineMemOperand *exactMemory(const Access &A, const GCNTarget &T) {
  const MachineMemOperand &MMO = A.memory();
  MachinePointerInfo Where = MMO.getPointerInfo();
  auto Constant = [&](OperandName Name) -> std::optional<APInt> {
    return A.find(Name) ? getIConstantVRegVal(A.reg(Name), T.MRI)
                        : APInt(32, 0);
  };
  const std::optional<APInt> VOffset = Constant(OperandName::voffset);
  const std::optional<APInt> SOffset = Constant(OperandName::soffset);
  if (hasKnownOffset(A.op()) && VOffset && SOffset && SOffset->isZero())
    Where.Offset = VOffset->getZExtValue();
  // s.buffer.load aliases nothing, so its offset cannot mislead.
  else if (!isAccessAnchor(MMO.getValue()) &&
           A.op().On != Unit::ScalarBufferUnit)
    Where = MachinePointerInfo(MMO.getAddrSpace());

  const bool IsOrdered = A.op().IsOrdered;
  return T.MF.getMachineMemOperand(
      Where, MMO.getFlags(), T.MRI.getType(A.value()), MMO.getBaseAlign(),
      MMO.getAAInfo(), /*Ranges=*/nullptr,
      IsOrdered ? SyncScope::ID(SyncScope::SingleThread) : MMO.getSyncScopeID(),
      IsOrdered ? AtomicOrdering::Monotonic : MMO.getSuccessOrdering());
}

/// Builds a format, status or atomic access, which is a single instruction.
static void buildWhole(AccessBuilder &R, Register Status, const GCNTarget &T,
                       MachineIRBuilder &B) {
  const Register Result = R.reg(OperandName::dst);
  const LLT Ty = R.Memory->getMemoryType();
  const bool IsD16 =
      is_contained({Action::LoadFormatD16, Action::StoreFormatD16,
                    Action::LoadTypedD16, Action::StoreTypedD16},
                   R.Does);
  // Before gfx8.1 each 16-bit element has a register of its own.
  const bool IsUnpacked =
      IsD16 && Ty.isVector() && T.CPU.has(Feature::UnpackedD16);
  const unsigned NumDwords =
      IsUnpacked ? Ty.getNumElements() : divideCeil(Ty.getSizeInBits(), 32);
  // The type of a packed add tells it from an add of one float.
  const LLT RegisterTy =
      R.Does == Action::AtomicFAdd || (R.reg(OperandName::cmp) && Ty.isScalar())
          ? Ty
          : dwordType(NumDwords + Status.isValid());

  for (OperandName Name : {OperandName::data, OperandName::cmp}) {
    Register &Value = R.reg(Name);
    if (!Value || Ty == RegisterTy)
      continue;
    Dwords Parts;
    if (IsUnpacked)
      for (const MachineOperand &Element :
           B.buildUnmerge(Ty.getElementType(), Value)->defs())
        Parts.push_back(B.buildAnyExt(S32, Element.getReg()).getReg(0));
    else
      Parts = toDwords(B, Value);
    Value = fromDwords(B, RegisterTy, Parts);
  }
  if (!Result || Ty == RegisterTy) {
    R.build(B);
    return;
  }

  R.reg(OperandName::dst) = T.MRI.createGenericVirtualRegister(RegisterTy);
  R.build(B);
  Dwords Parts = toDwords(B, R.reg(OperandName::dst));
  if (Status)
    B.buildCopy(Status, Parts.pop_back_val());
  if (!IsUnpacked) {
    fromDwords(B, Result, Parts);
    return;
  }
  for (Register &Part : Parts)
    Part = B.buildTrunc(Ty.getElementType(), Part).getReg(0);
  B.buildBuildVector(Result, Parts);
}

/// Cuts a plain load or store. s.buffer.load is cut for the scalar unit if that
/// can serve it; the bank pass moves it otherwise.
static Pieces planPieces(const Access &A, const GCNTarget &T, Matcher &Rules) {
  AccessTraits Traits = A.traits(T);
  Traits.Size = divideCeil(T.MRI.getType(A.value()).getSizeInBits(), 8);
  Traits.IsUnitFinal = false;
  Rules.focus(A.instr(), Traits);
  Pieces Plan;
  // Three dwords may yet be widened.
  const bool StaysWhole = Traits.IsScalarUnit && Traits.Size == 12;
  if (Traits.IsScalarUnit && !StaysWhole)
    Plan = Rules.split(Unit::ScalarBufferUnit);
  if (Plan.empty() && !StaysWhole)
    Plan = Rules.split(Unit::VectorBufferUnit);
  if (Plan.empty())
    Plan = {{nullptr, 0, unsigned(Traits.Size)}};
  return Plan;
}

void wavesel::legalizeBufferAccess(const Access &A, const GCNTarget &T,
                                   Matcher &Rules, LegalizerHelper &Helper) {
  MachineInstr &MI = A.instr();
  MachineIRBuilder &B = Helper.MIRBuilder;
  const BufferCall Call = describe(A, T.MRI);
  if (const std::string Reason = Call.whyUnsupported(T.CPU); !Reason.empty()) {
    T.diagnose(
        MI, unsupportedMessage(Intrinsic::getBaseName(A.op().IntrinsicID),
                               A.value() ? to_string(T.MRI.getType(A.value()))
                                         : "s" + utostr(Call.Bits),
                               T.MF.getSubtarget(), Reason));
    return discard(MI, B);
  }

  const Register Descriptor = asDescriptor(B, A.reg(OperandName::rsrc));
  if (A.op().Does == Action::LoadToLDS) {
    if (Descriptor != A.reg(OperandName::rsrc)) {
      Helper.Observer.changingInstr(MI);
      A.find(OperandName::rsrc)->setReg(Descriptor);
      Helper.Observer.changedInstr(MI);
    }
    return;
  }

  AccessBuilder R(A);
  R.Memory = exactMemory(A, T);
  R.reg(OperandName::rsrc) = Descriptor;
  if (R.On == Unit::VectorBufferUnit) {
    R.imm(OperandName::idxen) = A.find(OperandName::vindex) ? -1 : 0;
    if (!R.reg(OperandName::vindex))
      R.reg(OperandName::vindex) = B.buildConstant(S32, 0).getReg(0);
  }
  if (R.Does != Action::AtomicFAdd)
    R.Does = *Call.action();

  if (R.Does == Action::Load || R.Does == Action::Store)
    R.build(B, planPieces(A, T, Rules));
  else
    buildWhole(R, A.reg(OperandName::status), T, B);
  MI.eraseFromParent();
}

void wavesel::legalizeMakeResource(MachineInstr &MI, const GCNTarget &T,
                                   MachineIRBuilder &B) {
  auto Operand = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  auto Constant = [&](int32_t Value) { return B.buildConstant(S32, Value); };
  auto Shifted = [&](const SrcOp &Value, unsigned Amount) {
    return B.buildShl(S32, Value, Constant(Amount));
  };
  Dwords Words = toDwords(B, Operand(2));
  if (Words.size() != 2 || T.MRI.getType(Operand(0)).getSizeInBits() != 128) {
    T.diagnose(MI, "llvm.amdgcn.make.buffer.rsrc needs a 64-bit base and a "
                   "result in address space 8");
    return discard(MI, B);
  }
  const auto Stride = B.buildZExt(S32, Operand(3));
  const Register Records = Operand(4), Flags = Operand(5);

  if (T.CPU.has(Feature::WideNumRecords)) {
    // 57 bits of base, 45 of size, 6 of zero, 16 of stride and 4 of flags.
    const Dwords Size =
        toDwords(B, B.buildLShr(S64, Records, Constant(7)).getReg(0));
    Words[1] = B.buildOr(S32, B.buildZExtInReg(S32, Words[1], 25),
                         Shifted(B.buildTrunc(S32, Records), 25))
                   .getReg(0);
    Words.push_back(Size[0]);
    const auto Control =
        B.buildOr(S32, Shifted(Stride, 12), Shifted(Flags, 28));
    Words.push_back(B.buildOr(S32, Size[1], Control).getReg(0));
  } else {
    // 48 bits of base, 16 of stride, then a dword each of size and flags.
    Words[1] =
        B.buildOr(S32, B.buildZExtInReg(S32, Words[1], 16), Shifted(Stride, 16))
            .getReg(0);
    Words.push_back(B.buildTrunc(S32, Records).getReg(0));
    Words.push_back(Flags);
  }
  fromDwords(B, Operand(0), Words);
  MI.eraseFromParent();
}

void wavesel::legalizeResourceMask(MachineInstr &MI, MachineIRBuilder &B) {
  // The mask covers the index bits alone; the rest of the descriptor is kept.
  const auto [Result, ResultTy, Resource, ResourceTy, Mask, MaskTy] =
      MI.getFirst3RegLLTs();
  Dwords Words = toDwords(B, Resource);
  Dwords Masks = toDwords(B, Mask);
  if (const unsigned Tail = MaskTy.getSizeInBits() % 32)
    Masks.back() =
        B.buildOr(S32, Masks.back(),
                  B.buildConstant(S32, APInt::getHighBitsSet(32, 32 - Tail)))
            .getReg(0);
  for (auto [Word, Kept] : zip(Words, Masks))
    Word = B.buildAnd(S32, Word, Kept).getReg(0);
  fromDwords(B, Result, Words);
  MI.eraseFromParent();
}

void wavesel::legalizeBufferPrefetch(MachineInstr &MI, const GCNTarget &T,
                                     MachineIRBuilder &B) {
  const bool Exists = T.CPU.has(Feature::Gfx12Insts);
  if (!Exists || !isInt<24>(MI.getOperand(2).getImm())) {
    T.diagnose(MI, unsupportedMessage(
                       "llvm.amdgcn.s.buffer.prefetch.data", "void",
                       T.MF.getSubtarget(),
                       Exists ? "the offset does not fit the instruction"
                              : "the chip has no such instruction"));
    return discard(MI, B);
  }
  const Register Descriptor = asDescriptor(B, MI.getOperand(1).getReg());
  B.buildInstr(GCN::G_AMDGPU_S_BUFFER_PREFETCH)
      .addUse(Descriptor)
      .add(MI.getOperand(2))
      .add(MI.getOperand(3))
      .cloneMemRefs(MI);
  MI.eraseFromParent();
}

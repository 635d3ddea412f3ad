//===- LocalCopies.cpp - Copies to and from LDS, in both programs ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A copy is a load and a store, of which one is in LDS. Only a copy of the
// machine stands for one of the source, as the program must wait for it.
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/check/SourceReader.h"
#include "verify/isa/Segments.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

static MemoryOpcode inLds(const MemoryOpcode &Op) {
  const bool Fills = Op.Kind == AccessKind::Load;
  MemoryOpcode Local{MemoryFamily::Local,
                     Fills ? AccessKind::Store : AccessKind::Load};
  Local.Bytes = Op.IsAsync ? Op.Bytes : std::max(Op.Bytes, 4U);
  Local.ToLDS = true;
  return Local;
}

/// An asynchronous copy names each lane's place. Any other writes whole dwords,
/// one lane after another from \p Base.
static Footprint placeInLds(const MemoryOpcode &Op, const Term &Base,
                            const Term &Offset, const Term &Lane) {
  const unsigned Bytes = inLds(Op).Bytes;
  const Term Start = Base + Offset.trunc(32);
  return segmentAccess(
      Op.IsAsync ? Start : Start + Lane.zext(32).shl(Log2_32_Ceil(Bytes)),
      Bytes,
      /*Alignment=*/1, AccessKind::Store);
}

/// The access to global memory that the intrinsic \p MI is named for.
static std::optional<MemoryOpcode> copyOf(const GIntrinsic &MI) {
  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  Name.consume_front("llvm.amdgcn.");
  MemoryOpcode Op{MemoryFamily::Global, AccessKind::Load};
  Op.ToLDS = true;
  if (Name.consume_front("global.store.async.from.lds.b"))
    Op.Kind = AccessKind::Store;
  Op.IsAsync = Op.Kind == AccessKind::Store ||
               Name.consume_front("global.load.async.to.lds.b");
  if (Op.IsAsync) {
    Name.consumeInteger(10, Op.Bytes);
    Op.Bytes /= 8;
    return Op;
  }
  if (Name.ends_with(".buffer.load.lds"))
    Op.Family = MemoryFamily::Buffer;
  else if (Name != "global.load.lds" && Name != "load.to.lds")
    return std::nullopt;
  Op.IdxEn = Name.starts_with("struct.");
  Op.Bytes = MI.getOperand(3).getImm();
  return Op;
}

bool SourceReader::readLocalCopy(const GIntrinsic &MI) {
  const std::optional<MemoryOpcode> Op = copyOf(MI);
  if (!Op || (!Op->isVectorBuffer() && widthOf(MI.getReg(1)) != 64))
    return false;
  const auto Arguments =
      map_to_vector(drop_begin(MI.explicit_uses()),
                    [&](const MachineOperand &Use) { return scalar(Use); });
  const Element &Memory = Arguments[0], &Base = Arguments[1];
  const Term Offset = Arguments.end()[-2].Bits.sextOrTrunc(64),
             Aux = Arguments.back().Bits;
  // The intrinsic's own memory operand is only about LDS.
  auto Add = [&](const MemoryOpcode &Shape, unsigned Space) -> SourceAccess & {
    SourceAccess &A = addAccess(
        MI, Shape.Kind, Shape.Bytes,
        const_cast<MachineFunction &>(F.MF).getMachineMemOperand(
            MachinePointerInfo(Space),
            Shape.Kind == AccessKind::Load ? MachineMemOperand::MOLoad
                                           : MachineMemOperand::MOStore,
            Shape.Bytes, Align(1)));
    A.Shape = Shape;
    A.AddressSpace = Space;
    return A;
  };
  auto AddGlobal = [&]() -> SourceAccess & {
    SourceAccess &A = Add(*Op, AMDGPUAS::GLOBAL_ADDRESS);
    MemoryOperands Operands;
    Operands.VAddr = Memory.Bits;
    Operands.Offset = Offset;
    Operands.CPol = Aux;
    if (!Op->isVectorBuffer()) {
      A.Place = machineAccess(R, *Op, Operands);
      return A;
    }
    const BufferOperands Buffer = {Memory.Bits,
                                   Op->IdxEn ? Arguments[3].Bits : Term(),
                                   Arguments.end()[-4].Bits,
                                   Arguments.end()[-3].Bits,
                                   Aux,
                                   F.Env.lane(),
                                   Offset};
    A.Path = SourceAccess::Through::Buffer;
    A.Swizzled = Aux.bit(3).isTrue();
    A.Place = bufferAccess(R, Buffer, Op->Bytes, Op->Kind);
    A.Position = bufferPosition(Buffer.Rsrc, Buffer.Index,
                                {Buffer.VOffset, Buffer.SOffset, Offset});
    return A;
  };
  auto AddLocal = [&]() -> SourceAccess & {
    SourceAccess &A = Add(inLds(*Op), AMDGPUAS::LOCAL_ADDRESS);
    A.Place = placeInLds(*Op, Base.Bits, Offset, F.Env.lane());
    if (!Op->IsAsync)
      A.MustBeUniform = Base.Bits;
    return A;
  };

  SmallVector<Element> Key(Arguments);
  Key.push_back({Term::constant(32, MI.getIntrinsicID())});
  const bool Fills = Op->Kind == AccessKind::Load;
  SourceAccess &Load = Fills ? AddGlobal() : AddLocal();
  complete(Load, Key, 0, Op->Bytes);
  const Term Data = Load.Result;
  SourceAccess &Store = Fills ? AddLocal() : AddGlobal();
  Store.Data = {{Data.zext(8 * Store.Shape.Bytes)}};
  complete(Store, Key, 0, 0);
  return true;
}

void MachineReader::executeLocalCopy(MachineAccess Global,
                                     const MemoryOperands &Operands) {
  const MachineInstr &MI = *Global.MI;
  const MemoryOpcode &Op = Global.Op;
  const bool Fills = Op.Kind == AccessKind::Load;
  MachineAccess Local{&MI, Block, inLds(Op)};
  Local.Segment = AMDGPUAS::LOCAL_ADDRESS;
  Local.Barriers = Barriers;
  Local.Place = placeInLds(
      Op, Op.IsAsync ? word(MI, Fills ? Role::VDst : Role::VData) : Operands.M0,
      Operands.Offset, Operands.Lane);
  if (Fills) {
    const Term Data = Accesses.add(Global);
    Local.Data = Op.IsAsync ? Data : loadedRegister(Op, Data);
    Accesses.add(Local);
  } else {
    Global.Data = Accesses.add(Local);
    Accesses.add(Global);
  }
}

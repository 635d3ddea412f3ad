//===- SourceAccesses.cpp - Memory accesses of the source -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/SourceReader.h"
#include "verify/isa/Segments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace TargetOpcode;

/// The largest access that is followed byte by byte.
static constexpr unsigned MaxAccessBytes = 4096;

/// Whether a pointer of \p AddressSpace is a plain address.
static bool isPlain(unsigned AddressSpace) {
  return AddressSpace <= AMDGPUAS::CONSTANT_ADDRESS_32BIT;
}

/// The n-th call of an intrinsic is the n-th in the IR, if each became one.
static const Instruction *originalCall(const GIntrinsic &MI,
                                       const BasicBlock &BB) {
  SmallVector<const Instruction *> Original;
  for (const Instruction &I : BB)
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->getIntrinsicID() == MI.getIntrinsicID())
      Original.push_back(Call);
  SmallVector<const MachineInstr *> Translated;
  for (const MachineInstr &Other : *MI.getParent())
    if (const auto *Call = dyn_cast<GIntrinsic>(&Other);
        Call && Call->is(MI.getIntrinsicID()))
      Translated.push_back(Call);
  return Original.size() == Translated.size()
             ? Original[find(Translated, &MI) - Translated.begin()]
             : nullptr;
}

const Instruction *wavesel::originalInstruction(const MachineInstr &MI) {
  const BasicBlock *BB = MI.getParent()->getBasicBlock();
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI); Call && BB)
    return originalCall(*Call, *BB);
  if (!BB || !MI.hasOneMemOperand() || !MI.memoperands()[0]->getValue())
    return nullptr;
  // The n-th access through a pointer is the n-th in the IR, if each became
  // one.
  const Value *Pointer = MI.memoperands()[0]->getValue();
  SmallVector<const Instruction *> Original;
  for (const Instruction &I : *BB) {
    bool IsAtomic =
        isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && I.getOperand(0) == Pointer;
    if (IsAtomic || getLoadStorePointerOperand(&I) == Pointer)
      Original.push_back(&I);
  }
  SmallVector<const MachineInstr *> Translated;
  for (const MachineInstr &Other : *MI.getParent())
    if (Other.hasOneMemOperand() &&
        Other.memoperands()[0]->getValue() == Pointer)
      Translated.push_back(&Other);
  return Original.size() == Translated.size()
             ? Original[find(Translated, &MI) - Translated.begin()]
             : nullptr;
}

Term wavesel::bufferPosition(const Term &Rsrc, const Term &Index,
                             ArrayRef<Term> Offsets) {
  Term Position = Term::constant(32, 0);
  for (unsigned Low = 0; Low != Rsrc.width(); Low += 32)
    Position = Position + Rsrc.extract(Low, 32).shl(8 + Low / 32);
  if (Index.isValid())
    Position = Position + Index.trunc(32).shl(12);
  for (const Term &Offset : Offsets)
    if (Offset.isValid())
      Position = Position + Offset.trunc(32);
  return Position;
}

void SourceReader::addBarrier() {
  ++Block->Barriers;
  ++MemoryVersion;
}

SourceAccess &SourceReader::addAccess(const MachineInstr &MI, AccessKind Kind,
                                      unsigned Bytes,
                                      const MachineMemOperand *MMO) {
  SourceAccess &A = Block->Accesses.emplace_back();
  A.MI = &MI;
  A.MMO = MMO;
  A.Shape.Kind = Kind;
  A.Shape.Bytes = Bytes;
  A.Index = AccessCount++;
  A.Barriers = Block->Barriers;
  A.Version = MemoryVersion;
  A.Invariant = Kind == AccessKind::Load && MMO && MMO->isInvariant();
  A.Premise = Known;
  return A;
}

void SourceReader::complete(SourceAccess &A, ArrayRef<Element> Operands,
                            int64_t Offset, unsigned ResultBytes) {
  SmallVector<Term> Key;
  Known &= !A.Place.Undefined;
  for (const Element &E : Operands) {
    Known &= !E.Poison & Term::boolean(!isUndefined(E.Bits));
    Key.push_back(E.Bits);
  }
  A.Premise = Known;
  if (A.writes() || A.isExact()) {
    append_range(Effects, Key);
    Effects.push_back(A.Data.bits());
    ++MemoryVersion;
  }

  // Loads of the same bytes, with no write between, give the same variables.
  const TermNode *Place = Term::apply(A.Invariant && !A.isExact()
                                          ? "constant"
                                          : "version " + Twine(MemoryVersion) +
                                                " of " + Twine(A.segment()),
                                      1, Key)
                              .node();
  bool IsFixed =
      A.Invariant && !A.isExact() && none_of(Key, [&](const Term &T) {
        return Table.find(T, [](const Symbol &S) { return S.Block; });
      });
  const Instruction *Original =
      ResultBytes ? originalInstruction(*A.MI) : nullptr;
  std::string Name = Original && Original->hasName()
                         ? "%" + Original->getName().str()
                         : "access " + std::to_string(A.Index);
  for (int64_t Byte = Offset, End = Offset + ResultBytes; Byte != End;) {
    int64_t Dword = Byte & ~int64_t(3), Count = std::min(Dword + 4, End) - Byte;
    Symbol &S = Table.named("memory " + Twine(Place->Id) + "+" + Twine(Dword),
                            32, SymbolKind::Loaded);
    if (S.Inputs.empty()) {
      S.Description =
          "the dword loaded for " + Name +
          (ResultBytes > 4 ? " at +" + std::to_string(Byte - Offset) : "");
      S.Block = IsFixed ? nullptr : Block->MBB;
      S.Inputs = Key;
      if (A.Path == SourceAccess::Through::Pointer && !A.isExact())
        S.Address = A.Place.Pieces[0].Address +
                    A.Place.Pieces[0].Address.like(Dword - Offset);
    }
    // Each lane has its own scratch, which a flat address may reach.
    S.Divergent |= A.Shape.Kind == AccessKind::Atomic ||
                   A.AddressSpace == AMDGPUAS::FLAT_ADDRESS ||
                   A.AddressSpace == AMDGPUAS::PRIVATE_ADDRESS;
    S.AlwaysUniform |= A.UsesPromise;
    A.Result =
        concat(S.Variable.extract(8 * (Byte - Dword), 8 * Count), A.Result);
    Byte += Count;
  }
  if (A.isExact())
    ++MemoryVersion;
}

void SourceReader::findReadableMemory(SourceAccess &A) const {
  const Value *Pointer = A.MMO->getValue();
  if (!Pointer) {
    // The IR translator marks its own loads of kernel arguments so.
    if (A.MMO->isDereferenceable())
      A.Readable = {0, A.Shape.Bytes, &F.MF.front()};
    return;
  }
  const DataLayout &DL = F.MF.getDataLayout();
  int64_t Offset = 0;
  const Value *Object = GetPointerBaseWithConstantOffset(Pointer, Offset, DL);
  Offset += A.MMO->getOffset();
  bool MayBeNull, MayBeFreed;
  uint64_t Size =
      Object->getPointerDereferenceableBytes(DL, MayBeNull, MayBeFreed);
  if (MayBeNull || !isUInt<48>(Size) || Offset < 0 ||
      uint64_t(Offset) + A.Shape.Bytes > Size)
    return;
  // The promise of a call or a load holds only where that has run.
  const auto *Def = dyn_cast<Instruction>(Object);
  const auto *Node = F.Dominators.getNode(Block->MBB);
  while (Def && Node->getIDom() &&
         Node->getBlock()->getBasicBlock() != Def->getParent())
    Node = Node->getIDom();
  if (!Def || Node->getBlock()->getBasicBlock() == Def->getParent())
    A.Readable = {-Offset, int64_t(Size) - Offset,
                  Def ? Node->getBlock() : &F.MF.front()};
}

SourceAccess &SourceReader::addPointerAccess(const MachineInstr &MI,
                                             AccessKind Kind, unsigned Bytes,
                                             Register Pointer,
                                             const MachineMemOperand &MMO) {
  SourceAccess &A = addAccess(MI, Kind, Bytes, &MMO);
  A.AddressSpace = MRI.getType(Pointer).getAddressSpace();
  A.Invariant |= Kind == AccessKind::Load &&
                 AMDGPU::isConstantAddressSpace(A.AddressSpace);
  findReadableMemory(A);
  Term Address = valueOf(Pointer).bits();
  A.UsesPromise = Kind == AccessKind::Load &&
                  AMDGPU::isExtendedGlobalAddrSpace(A.AddressSpace) &&
                  isPromisedUniform(MMO.getValue());
  A.Place = A.segment()
                ? segmentAccess(Address, Bytes, MMO.getAlign().value(), Kind)
                : pointerAccess(R, F.Env.widePointer(Address), Bytes,
                                MMO.getAlign().value(), Kind);
  // No object wraps around the end of its address space.
  if (A.segment())
    A.Place.Undefined |= uge(Address, Address.like(SegmentLimit));
  else if (Address.width() == 32)
    A.Place.Undefined |=
        ugt(Address, Address.like(-static_cast<int64_t>(Bytes)));
  // Nor does one reach from an aperture into its neighbour.
  if (A.AddressSpace == AMDGPUAS::FLAT_ADDRESS &&
      Bytes > MMO.getAlign().value())
    A.Place.Undefined |= ne(R.apertureOf(Address),
                            R.apertureOf(Address + Address.like(Bytes - 1)));
  return A;
}

/// A pointer, as what names the memory and a constant offset from there.
static std::pair<Element, int64_t> locate(const Element &Pointer) {
  auto [Base, Offset] = splitConstant(Pointer.Bits);
  if (!isInt<48>(Offset))
    return {Pointer, 0};
  return {{Base, Pointer.Poison}, Offset};
}

static SourceValue padded(SourceValue Value, unsigned Bytes,
                          function_ref<Term(unsigned)> Padding) {
  if (Value.width() < 8 * Bytes)
    Value.push_back({Padding(8 * Bytes - Value.width())});
  return Value.slice(0, 8 * Bytes);
}

void SourceReader::readLoad(const GAnyLoad &Load) {
  const MachineMemOperand &MMO = Load.getMMO();
  unsigned Bytes = Load.getMemSize().getValue(),
           Width = widthOf(Load.getDstReg());
  if (MMO.getPseudoValue() && Width <= 8 * Bytes)
    if (const Term Argument =
            F.Env.preloadedArgument(scalar(Load.getOperand(1)).Bits, Bytes);
        Argument.isValid())
      return define(Load.getDstReg(), Argument.trunc(Width));
  SourceAccess &A = addPointerAccess(Load, AccessKind::Load, Bytes,
                                     Load.getPointerReg(), MMO);
  auto [Base, Offset] = locate(scalar(Load.getOperand(1)));
  complete(A, Base, Offset, Bytes);

  Term Bits = A.Result.trunc(
      std::min<unsigned>(Width, Load.getMemSizeInBits().getValue()));
  if (isa<GExtLoad>(Load))
    Bits = isa<GSExtLoad>(Load) ? Bits.sext(Width) : Bits.zext(Width);
  else if (Bits.width() < Width)
    Bits = concat(undefined(Width - Bits.width()), Bits);
  define(Load.getDstReg(), Bits);

  const Instruction *Original = originalInstruction(Load);
  const MDNode *Alignment =
      Original ? Original->getMetadata(LLVMContext::MD_align) : nullptr;
  for (Element &E : F.Values[Load.getDstReg()]) {
    if (MMO.getRanges())
      E.Poison |=
          !isInRange(E.Bits, getConstantRangeFromMetadata(*MMO.getRanges()));
    if (Alignment)
      E.Poison |= !isAligned(
          E.Bits, mdconst::extract<ConstantInt>(Alignment->getOperand(0))
                      ->getZExtValue());
    // Only a whole number of bytes can be stored, and the rest must be zero.
    if (Width == 1)
      E.Poison |= !isZero(A.Result.lshr(1));
    if (Original && Original->hasMetadata(LLVMContext::MD_noundef))
      Known &= !E.Poison;
  }
}

std::string wavesel::transposeFunction(unsigned ElementBits) {
  return "a transposition by " + utostr(ElementBits);
}

bool SourceReader::readTransposingLoad(const GIntrinsic &MI) {
  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  if (!Name.consume_front("llvm.amdgcn.ds.read.tr") &&
      !Name.consume_front("llvm.amdgcn.ds.load.tr") &&
      !Name.consume_front("llvm.amdgcn.global.load.tr"))
    return false;
  unsigned ElementBits = 0;
  if (Name.consumeInteger(10, ElementBits))
    ElementBits = Name == ".b64" ? 8 : 16;

  const unsigned Width = widthOf(MI.getReg(0));
  SourceAccess &A = addPointerAccess(MI, AccessKind::Load, Width / 8,
                                     MI.getReg(2), *MI.memoperands()[0]);
  auto [Base, Offset] = locate(scalar(MI.getOperand(2)));
  complete(A, Base, Offset, Width / 8);
  define(MI.getReg(0),
         Table.shared(acrossLanes(transposeFunction(ElementBits)), Width,
                      A.Result, Known, Block->MBB, /*Divergent=*/true));
  return true;
}

/// Machine IR types do not tell half from bfloat.
static bool isOnBFloats(const MachineInstr &MI) {
  const Instruction *Original = originalInstruction(MI);
  return Original && Original->getType()->getScalarType()->isBFloatTy();
}

static AtomicOp atomicOpOf(const MachineInstr &MI, LLT Type) {
  switch (MI.getOpcode()) {
  case G_ATOMIC_CMPXCHG:
  case G_ATOMIC_CMPXCHG_WITH_SUCCESS:
    return AtomicOp::CmpSwap;
  case G_ATOMICRMW_XCHG:
    return AtomicOp::Swap;
  case G_ATOMICRMW_ADD:
    return AtomicOp::Add;
  case G_ATOMICRMW_SUB:
    return AtomicOp::Sub;
  case G_ATOMICRMW_AND:
    return AtomicOp::And;
  case G_ATOMICRMW_OR:
    return AtomicOp::Or;
  case G_ATOMICRMW_XOR:
    return AtomicOp::Xor;
  case G_ATOMICRMW_MAX:
    return AtomicOp::SMax;
  case G_ATOMICRMW_MIN:
    return AtomicOp::SMin;
  case G_ATOMICRMW_UMAX:
    return AtomicOp::UMax;
  case G_ATOMICRMW_UMIN:
    return AtomicOp::UMin;
  case G_ATOMICRMW_FADD:
    return Type.isVector() ? AtomicOp::PackedAddF16 : AtomicOp::FAdd;
  case G_ATOMICRMW_FMAX:
    return AtomicOp::FMax;
  case G_ATOMICRMW_FMIN:
    return AtomicOp::FMin;
  case G_ATOMICRMW_UINC_WRAP:
    return AtomicOp::Inc;
  case G_ATOMICRMW_UDEC_WRAP:
    return AtomicOp::Dec;
  case G_ATOMICRMW_USUB_COND:
    return AtomicOp::CondSub;
  case G_ATOMICRMW_USUB_SAT:
    return AtomicOp::SubClamp;
  default:
    return AtomicOp::None;
  }
}

void SourceReader::readAtomic(const MachineInstr &MI) {
  unsigned PointerIndex = MI.getNumExplicitDefs();
  Register Result = MI.getOperand(0).getReg();
  unsigned Bytes = divideCeil(widthOf(Result), 8);
  SourceAccess &A = addPointerAccess(MI, AccessKind::Atomic, Bytes,
                                     MI.getOperand(PointerIndex).getReg(),
                                     *MI.memoperands()[0]);
  A.Shape.Atomic = atomicOpOf(MI, MRI.getType(Result));
  if (A.Shape.Atomic == AtomicOp::PackedAddF16 && isOnBFloats(MI))
    A.Shape.Atomic = AtomicOp::PackedAddBF16;
  for (unsigned Index = MI.getNumExplicitOperands(); --Index != PointerIndex;)
    A.Data.append(valueOf(MI.getOperand(Index).getReg()));
  complete(A, scalar(MI.getOperand(PointerIndex)), 0, Bytes);
  define(Result, A.Result);
  if (MI.getOpcode() == G_ATOMIC_CMPXCHG_WITH_SUCCESS)
    define(MI.getOperand(1).getReg(),
           eq(F.Values[Result].bits(), scalar(MI.getOperand(3)).Bits));
}

/// memcpy, memmove and memset, as one load and one store.
void SourceReader::readTransfer(const MachineInstr &MI) {
  Register To = MI.getOperand(0).getReg(), From = MI.getOperand(1).getReg();
  Term Length = scalar(MI.getOperand(2)).Bits;
  if (!Length.isConstant() || Length.value().ugt(MaxAccessBytes)) {
    addAccess(MI, AccessKind::Store, 0, nullptr).Unsupported =
        "its length is not a constant of at most " +
        std::to_string(MaxAccessBytes);
    return readOpaque(MI);
  }
  unsigned Bytes = Length.zextValue();
  if (!Bytes)
    return;
  SourceValue Data;
  if (MI.getOpcode() == G_MEMSET) {
    Data.assign(Bytes, scalar(MI.getOperand(1)));
  } else if (isPlain(MRI.getType(From).getAddressSpace())) {
    SourceAccess &Load = addPointerAccess(MI, AccessKind::Load, Bytes, From,
                                          *MI.memoperands()[1]);
    auto [Base, Offset] = locate(scalar(MI.getOperand(1)));
    complete(Load, Base, Offset, Bytes);
    Data = {{Load.Result}};
  } else {
    Data = {{Table.opaque(
        SymbolKind::Opaque, operationName(MI) + Table.uniqueSuffix(), 8 * Bytes,
        scalar(MI.getOperand(1)).Bits, Block->MBB, /*Divergent=*/true)}};
  }
  Effects.append({Data.bits(), valueOf(To).bits()});
  ++MemoryVersion;
  if (!isPlain(MRI.getType(To).getAddressSpace()))
    return;
  SourceAccess &Store =
      addPointerAccess(MI, AccessKind::Store, Bytes, To, *MI.memoperands()[0]);
  Store.Data = Data;
  complete(Store, scalar(MI.getOperand(0)), 0, 0);
}

void SourceReader::readScalarBufferLoad(const GIntrinsic &MI) {
  unsigned Bytes = divideCeil(widthOf(MI.getReg(0)), 8);
  Element Rsrc = scalar(MI.getOperand(2)), Offset = scalar(MI.getOperand(3)),
          Aux = scalar(MI.getOperand(4));
  SourceAccess &A = addAccess(MI, AccessKind::Load, Bytes, nullptr);
  A.Path = SourceAccess::Through::ScalarBuffer;
  A.Invariant = true;
  A.Place = scalarBufferAccess(R, Rsrc.Bits, Offset.Bits, Aux.Bits, Bytes);
  A.Position = bufferPosition(Rsrc.Bits, Term(), Offset.Bits);
  complete(A, {Rsrc, Offset, Aux}, 0, Bytes);
  define(MI.getReg(0), A.Result);
}

static AtomicOp bufferAtomicOp(StringRef Name) {
  return StringSwitch<AtomicOp>(Name)
      .Case("swap", AtomicOp::Swap)
      .Case("cmpswap", AtomicOp::CmpSwap)
      .Case("add", AtomicOp::Add)
      .Case("sub", AtomicOp::Sub)
      .Case("smin", AtomicOp::SMin)
      .Case("umin", AtomicOp::UMin)
      .Case("smax", AtomicOp::SMax)
      .Case("umax", AtomicOp::UMax)
      .Case("and", AtomicOp::And)
      .Case("or", AtomicOp::Or)
      .Case("xor", AtomicOp::Xor)
      .Case("inc", AtomicOp::Inc)
      .Case("dec", AtomicOp::Dec)
      .Case("fadd", AtomicOp::FAdd)
      .Case("fmin", AtomicOp::FMin)
      .Case("fmax", AtomicOp::FMax)
      .Case("cond.sub.u32", AtomicOp::CondSub)
      .Case("sub.clamp.u32", AtomicOp::SubClamp)
      .Default(AtomicOp::None);
}

bool SourceReader::readBufferIntrinsic(const GIntrinsic &MI) {
  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  bool IsIndexed = Name.consume_front("llvm.amdgcn.struct.");
  if (!IsIndexed && !Name.consume_front("llvm.amdgcn.raw."))
    return false;
  Name.consume_front("ptr.");
  Name.consume_front("atomic.");
  bool IsTyped = Name.consume_front("t");
  if (!Name.consume_front("buffer."))
    return false;
  bool IsFormat = Name.consume_back(".format") || IsTyped;
  AtomicOp Atomic =
      Name.consume_front("atomic.") ? bufferAtomicOp(Name) : AtomicOp::None;
  if (Atomic == AtomicOp::None && Name != "load" && Name != "store")
    return false;
  AccessKind Kind = Name == "load"    ? AccessKind::Load
                    : Name == "store" ? AccessKind::Store
                                      : AccessKind::Atomic;

  unsigned Next = MI.getNumExplicitDefs() + 1;
  Register Value = MI.getReg(Kind == AccessKind::Load ? 0 : Next);
  LLT Type = MRI.getType(Value);
  unsigned Bytes = divideCeil(widthOf(Value), 8);
  SourceAccess &A = addAccess(
      MI, Kind, Bytes, MI.memoperands_empty() ? nullptr : MI.memoperands()[0]);
  A.Path = SourceAccess::Through::Buffer;
  A.Shape.Family = IsTyped ? MemoryFamily::TypedBuffer : MemoryFamily::Buffer;
  A.Shape.Atomic =
      Atomic == AtomicOp::FAdd && Type.isVector()
          ? (isOnBFloats(MI) ? AtomicOp::PackedAddBF16 : AtomicOp::PackedAddF16)
          : Atomic;
  A.Shape.HasStatus = MI.getNumExplicitDefs() == 2;
  A.Shape.IdxEn = IsIndexed;
  A.Shape.FormatD16 = IsFormat && Type.getScalarSizeInBits() == 16;
  if (IsFormat)
    A.Shape.Components = Bytes / (A.Shape.FormatD16 ? 2 : 4);
  for (unsigned Count = Kind == AccessKind::Load      ? 0
                        : Atomic == AtomicOp::CmpSwap ? 2
                                                      : 1;
       Count; --Count)
    A.Data.append(padded(valueOf(MI.getReg(Next++)), Bytes,
                         [&](unsigned Width) { return undefined(Width); }));

  SmallVector<Element> Key;
  auto Take = [&] {
    return Key.emplace_back(scalar(MI.getOperand(Next++))).Bits;
  };
  BufferOperands Operands;
  Operands.Rsrc = Take();
  if (IsIndexed)
    Operands.Index = Take();
  Operands.VOffset = Take();
  Operands.SOffset = Take();
  if (IsTyped)
    A.Format = Take().zextValue();
  Operands.Aux = Take();
  Operands.Lane = F.Env.lane();
  A.Swizzled = Operands.Aux.bit(R.HW.Gen >= Generation::Gfx12 ? 6 : 3).isTrue();
  A.Place = bufferAccess(R, Operands, IsFormat ? 0 : Bytes, Kind);
  A.Position = bufferPosition(Operands.Rsrc, Operands.Index,
                              {Operands.VOffset, Operands.SOffset});
  // What comes back depends on the size and the conversion, too.
  Key.push_back(
      {Term::constant(64, uint64_t(MI.getIntrinsicID()) << 32 | Bytes << 2 |
                              A.Shape.FormatD16 << 1 | A.Shape.HasStatus)});
  complete(A, Key, 0,
           Kind == AccessKind::Store ? 0 : Bytes + 4 * A.Shape.HasStatus);
  if (Kind != AccessKind::Store)
    define(MI.getReg(0), A.Result);
  if (A.Shape.HasStatus)
    define(MI.getReg(1), A.Result.extract(8 * Bytes, 32));
  return true;
}

bool SourceReader::readAccess(const MachineInstr &MI) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI)) {
    if (Call->is(Intrinsic::amdgcn_s_buffer_load)) {
      readScalarBufferLoad(*Call);
      return true;
    }
    if (readBufferIntrinsic(*Call) || readTransposingLoad(*Call) ||
        readLocalCopy(*Call) || readCommand(*Call))
      return true;
  }
  auto IsPlain = [](const MachineMemOperand *MMO) {
    return isPlain(MMO->getAddrSpace());
  };
  std::string Name = MI.mayLoadOrStore() ? operationName(MI) : "";
  // A prefetch changes nothing that a program can see.
  if (StringRef(Name).contains_insensitive("prefetch"))
    return true;
  bool IsBuffer = StringRef(Name).contains("buffer.");
  if (!IsBuffer && (none_of(MI.memoperands(), IsPlain) ||
                    StringRef(Name).contains(".image.")))
    return false;

  bool IsSmall = all_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
    return MMO->getSize().hasValue() &&
           MMO->getSize().getValue() <= MaxAccessBytes &&
           !MMO->getSize().isZero();
  });
  const auto *Load = dyn_cast<GAnyLoad>(&MI);
  const auto *Store = dyn_cast<GStore>(&MI);
  if (is_contained({G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET},
                   MI.getOpcode())) {
    readTransfer(MI);
  } else if (Load && IsSmall) {
    readLoad(*Load);
  } else if (Store && IsSmall) {
    unsigned Bytes = Store->getMemSize().getValue();
    SourceAccess &A = addPointerAccess(MI, AccessKind::Store, Bytes,
                                       Store->getPointerReg(), Store->getMMO());
    SourceValue Data = valueOf(Store->getValueReg());
    // An extended boolean that is passed on the stack is stored as one bit.
    if (Store->getMMO().getMemoryType() == LLT::scalar(1))
      Data = Data.slice(0, 1);
    A.Data =
        padded(Data, Bytes, [&](unsigned Width) { return undefined(Width); });
    complete(A, scalar(MI.getOperand(1)), 0, 0);
  } else if (atomicOpOf(MI, LLT()) != AtomicOp::None) {
    readAtomic(MI);
  } else {
    addAccess(MI, MI.mayStore() ? AccessKind::Store : AccessKind::Load, 0,
              nullptr)
        .Unsupported =
        Load || Store
            ? "it is larger than " + std::to_string(MaxAccessBytes) + " bytes"
            : Name + " is not modelled";
    readOpaque(MI);
  }
  return true;
}

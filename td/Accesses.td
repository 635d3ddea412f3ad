//===- Accesses.td - Actions, and accesses by pointer ------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class Reading : Action<true, false>;
class Writing : Action<false, true>;
class Updating : Action<true, true>;

// Less than a dword is zero-extended, or sign-extended by SExt actions. Lo and
// Hi actions replace one half of a register. TFE adds a dword of status.
foreach name = ["Load", "SExtLoad", "LoadLo", "SExtLoadLo", "LoadHi",
                "SExtLoadHi", "LoadTFE", "SExtLoadTFE", "LoadToLDS",
                "LoadFormat", "LoadFormatTFE", "LoadFormatD16",
                "LoadFormatD16TFE", "LoadTyped", "LoadTypedD16"] in
  def name : Reading;
foreach name = ["Store", "StoreHi", "StoreFormat", "StoreFormatD16",
                "StoreTyped", "StoreTypedD16"] in
  def name : Writing;
foreach name = ["Swap", "CmpSwap", "Add", "Sub", "SMin", "UMin", "SMax", "UMax",
                "And", "Or", "Xor", "Inc", "Dec", "CondSub", "SubClamp", "FAdd",
                "FMin", "FMax", "PkAddF16", "PkAddBF16", "OrderedAdd"] in
  def Atomic # name : Updating;

// A load's unit is its result's bank; the table holds the vector unit.
class PointerOp<string name, Action action, list<OperandName> operands,
                int width = 0>
    : AccessOp<name, VectorPointerUnit, action, operands, width>;
class PointerAtomic<string name, Action action>
    : PointerOp<name, action, [dst, ptr, data]>;

def : PointerOp<"G_LOAD", Load, [dst, ptr]>;
def : PointerOp<"G_ZEXTLOAD", Load, [dst, ptr]>;
def : PointerOp<"G_SEXTLOAD", SExtLoad, [dst, ptr]>;
def : PointerOp<"G_STORE", Store, [data, ptr]>;

def : PointerOp<"G_AMDGPU_LOAD_D16_LO", LoadLo, [dst, ptr, tied], 16>;
def : PointerOp<"G_AMDGPU_LOAD_D16_LO_U8", LoadLo, [dst, ptr, tied], 8>;
def : PointerOp<"G_AMDGPU_LOAD_D16_LO_I8", SExtLoadLo, [dst, ptr, tied], 8>;
def : PointerOp<"G_AMDGPU_LOAD_D16_HI", LoadHi, [dst, ptr, tied], 16>;
def : PointerOp<"G_AMDGPU_LOAD_D16_HI_U8", LoadHi, [dst, ptr, tied], 8>;
def : PointerOp<"G_AMDGPU_LOAD_D16_HI_I8", SExtLoadHi, [dst, ptr, tied], 8>;

// The data is the new value, then the expected one.
def : PointerAtomic<"G_AMDGPU_ATOMIC_CMPXCHG", AtomicCmpSwap>;
def : PointerOp<"G_ATOMIC_CMPXCHG", AtomicCmpSwap, [dst, ptr, cmp, data]>;
def : PointerAtomic<"G_ATOMICRMW_XCHG", AtomicSwap>;
def : PointerAtomic<"G_ATOMICRMW_ADD", AtomicAdd>;
def : PointerAtomic<"G_ATOMICRMW_SUB", AtomicSub>;
def : PointerAtomic<"G_ATOMICRMW_MIN", AtomicSMin>;
def : PointerAtomic<"G_ATOMICRMW_UMIN", AtomicUMin>;
def : PointerAtomic<"G_ATOMICRMW_MAX", AtomicSMax>;
def : PointerAtomic<"G_ATOMICRMW_UMAX", AtomicUMax>;
def : PointerAtomic<"G_ATOMICRMW_AND", AtomicAnd>;
def : PointerAtomic<"G_ATOMICRMW_OR", AtomicOr>;
def : PointerAtomic<"G_ATOMICRMW_XOR", AtomicXor>;
def : PointerAtomic<"G_ATOMICRMW_UINC_WRAP", AtomicInc>;
def : PointerAtomic<"G_ATOMICRMW_UDEC_WRAP", AtomicDec>;
def : PointerAtomic<"G_ATOMICRMW_USUB_COND", AtomicCondSub>;
def : PointerAtomic<"G_ATOMICRMW_USUB_SAT", AtomicSubClamp>;
def : PointerAtomic<"G_ATOMICRMW_FADD", AtomicFAdd>;
def : PointerAtomic<"G_ATOMICRMW_FMIN", AtomicFMin>;
def : PointerAtomic<"G_ATOMICRMW_FMAX", AtomicFMax>;
foreach space = ["flat", "global"] in {
  def : PointerAtomic<"llvm.amdgcn." # space # ".atomic.fmin.num", AtomicFMin>;
  def : PointerAtomic<"llvm.amdgcn." # space # ".atomic.fmax.num", AtomicFMax>;
}
def : PointerAtomic<"llvm.amdgcn.global.atomic.ordered.add.b64",
                    AtomicOrderedAdd>;

//===----------------------------------------------------------------------===//
// Operations that the flat, global and buffer families all have
//===----------------------------------------------------------------------===//

defvar VectorLoads = [
  Operation<"LOAD_UBYTE", Load, 8>, Operation<"LOAD_SBYTE", SExtLoad, 8>,
  Operation<"LOAD_USHORT", Load, 16>, Operation<"LOAD_SSHORT", SExtLoad, 16>,
  Operation<"LOAD_DWORD", Load, 32>, Operation<"LOAD_DWORDX2", Load, 64>,
  Operation<"LOAD_DWORDX3", Load, 96, [Gfx7Insts]>,
  Operation<"LOAD_DWORDX4", Load, 128>];

defvar HalfLoads = [
  Operation<"LOAD_UBYTE_D16", LoadLo, 8, [Gfx9Insts]>,
  Operation<"LOAD_SBYTE_D16", SExtLoadLo, 8, [Gfx9Insts]>,
  Operation<"LOAD_SHORT_D16", LoadLo, 16, [Gfx9Insts]>,
  Operation<"LOAD_UBYTE_D16_HI", LoadHi, 8, [Gfx9Insts]>,
  Operation<"LOAD_SBYTE_D16_HI", SExtLoadHi, 8, [Gfx9Insts]>,
  Operation<"LOAD_SHORT_D16_HI", LoadHi, 16, [Gfx9Insts]>];

defvar VectorStores = [
  Operation<"STORE_BYTE", Store, 8>, Operation<"STORE_SHORT", Store, 16>,
  Operation<"STORE_BYTE_D16_HI", StoreHi, 8, [Gfx9Insts]>,
  Operation<"STORE_SHORT_D16_HI", StoreHi, 16, [Gfx9Insts]>,
  Operation<"STORE_DWORD", Store, 32>, Operation<"STORE_DWORDX2", Store, 64>,
  Operation<"STORE_DWORDX3", Store, 96, [Gfx7Insts]>,
  Operation<"STORE_DWORDX4", Store, 128>];

defvar IntegerAtomicNames = ["Swap", "CmpSwap", "Add", "Sub", "SMin", "UMin",
                             "SMax", "UMax", "And", "Or", "Xor", "Inc", "Dec"];
defvar IntegerAtomics = !listflatten(!foreach(name, IntegerAtomicNames, [
  Operation<"ATOMIC_" # !toupper(name), !cast<Action>("Atomic" # name), 32>,
  Operation<"ATOMIC_" # !toupper(name) # "_X2",
            !cast<Action>("Atomic" # name), 64>]));

// The manuals list these atomics only in the form that returns the old value.
// The other form assembles, and LLVM has a feature for trying it.
class AlwaysReturning<string stem, Action action, int width, Feature needed>
    : Operation<stem, action, width, [needed]> {
  let PlainNeeds = [SilentClampedSubtract];
}
class ClampedSubtract<string stem, Feature needed>
    : AlwaysReturning<stem, AtomicSubClamp, 32, needed>;
def ConditionalSubtract
    : AlwaysReturning<"ATOMIC_COND_SUB_U32", AtomicCondSub, 32, Gfx12Insts>;

// Global and buffer instructions gained these together. gfx908 has the float
// adds, but not their returning forms.
defvar GlobalAtomics = IntegerAtomics # [
  ConditionalSubtract,
  ClampedSubtract<"ATOMIC_CSUB", Gfx10BEncoding>,
  Operation<"ATOMIC_ADD_F32", AtomicFAdd, 32, [FAddF32Returning]>,
  Operation<"ATOMIC_ADD_F64", AtomicFAdd, 64, [FAddF64]>,
  Operation<"ATOMIC_PK_ADD_F16", AtomicPkAddF16, 32, [PkAddF16]>,
  Operation<"ATOMIC_FMIN", AtomicFMin, 32, [FMinMaxF32]>,
  Operation<"ATOMIC_FMAX", AtomicFMax, 32, [FMinMaxF32]>,
  Operation<"ATOMIC_MIN_F64", AtomicFMin, 64, [FMinMaxF64]>,
  Operation<"ATOMIC_MAX_F64", AtomicFMax, 64, [FMinMaxF64]>];
defvar SilentAtomics = [
  Operation<"ATOMIC_ADD_F32", AtomicFAdd, 32, [FAddF32], [FAddF32Returning]>,
  Operation<"ATOMIC_PK_ADD_F16", AtomicPkAddF16, 32, [PkAddF16NoReturn]>];

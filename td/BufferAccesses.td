//===- BufferAccesses.td - Accesses by resource ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The legalizer rewrites each intrinsic to the generic opcode that has its
// action, copying operands by name.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Generic opcodes
//===----------------------------------------------------------------------===//

class ScalarBufferOp<string suffix, Action action, int width = 0>
    : AccessOp<"G_AMDGPU_S_BUFFER_LOAD" # suffix, ScalarBufferUnit, action,
               [dst, rsrc, voffset, aux], width>;

def : ScalarBufferOp<"_UBYTE", Load, 8>;
def : ScalarBufferOp<"_SBYTE", SExtLoad, 8>;
def : ScalarBufferOp<"_USHORT", Load, 16>;
def : ScalarBufferOp<"_SSHORT", SExtLoad, 16>;
def : ScalarBufferOp<"", Load>;

class BufferOp<string name, Action action, list<OperandName> values,
               int width = 0, list<OperandName> typed = []>
    : AccessOp<"G_AMDGPU_" # name, VectorBufferUnit, action,
               values # [rsrc, vindex, voffset, soffset, offset] # typed #
                   [aux, idxen], width>;

foreach tfe = ["", "TFE"] in {
  defvar suffix = !if(!empty(tfe), "", "_TFE");
  defvar zext = !cast<Action>("Load" # tfe);
  defvar sext = !cast<Action>("SExtLoad" # tfe);
  def : BufferOp<"BUFFER_LOAD_UBYTE" # suffix, zext, [dst], 8>;
  def : BufferOp<"BUFFER_LOAD_SBYTE" # suffix, sext, [dst], 8>;
  def : BufferOp<"BUFFER_LOAD_USHORT" # suffix, zext, [dst], 16>;
  def : BufferOp<"BUFFER_LOAD_SSHORT" # suffix, sext, [dst], 16>;
  def : BufferOp<"BUFFER_LOAD" # suffix, zext, [dst]>;
  def : BufferOp<"BUFFER_LOAD_FORMAT" # suffix,
                 !cast<Action>("LoadFormat" # tfe), [dst]>;
}
def : BufferOp<"BUFFER_LOAD_FORMAT_D16", LoadFormatD16, [dst]>;
def : BufferOp<"TBUFFER_LOAD_FORMAT", LoadTyped, [dst], 0, [format]>;
def : BufferOp<"TBUFFER_LOAD_FORMAT_D16", LoadTypedD16, [dst], 0, [format]>;

def : BufferOp<"BUFFER_STORE_BYTE", Store, [data], 8>;
def : BufferOp<"BUFFER_STORE_SHORT", Store, [data], 16>;
def : BufferOp<"BUFFER_STORE", Store, [data]>;
def : BufferOp<"BUFFER_STORE_FORMAT", StoreFormat, [data]>;
def : BufferOp<"BUFFER_STORE_FORMAT_D16", StoreFormatD16, [data]>;
def : BufferOp<"TBUFFER_STORE_FORMAT", StoreTyped, [data], 0, [format]>;
def : BufferOp<"TBUFFER_STORE_FORMAT_D16", StoreTypedD16, [data], 0, [format]>;

class BufferAtomic<string name, Action action> {
  string Name = name;
  Action Does = action;
  list<OperandName> Values =
      !if(!eq(action, AtomicCmpSwap), [dst, data, cmp], [dst, data]);
}
defvar BufferAtomics =
    !foreach(name, IntegerAtomicNames # ["FAdd", "FMin", "FMax"],
             BufferAtomic<!tolower(name), !cast<Action>("Atomic" # name)>) #
    [BufferAtomic<"cond.sub.u32", AtomicCondSub>,
     BufferAtomic<"sub.clamp.u32", AtomicSubClamp>];

foreach atomic = BufferAtomics in
  def : BufferOp<"BUFFER_ATOMIC_" # !toupper(!subst(".", "_", atomic.Name)),
                 atomic.Does, atomic.Values>;

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

def : AccessOp<"llvm.amdgcn.s.buffer.load", ScalarBufferUnit, Load,
               [dst, rsrc, voffset, aux]>;

class BufferIntrinsic<string name, Action action, list<OperandName> operands>
    : AccessOp<"llvm.amdgcn." # name, VectorBufferUnit, action, operands>;

foreach kind = ["raw.", "raw.ptr.", "struct.", "struct.ptr."] in {
  defvar index = !if(!eq(!find(kind, "struct"), 0), [vindex], []<OperandName>);
  defvar place = [rsrc] # index # [voffset, soffset];

  def : BufferIntrinsic<kind # "buffer.load", Load, [dst] # place # [aux]>;
  let IsOrdered = true in
  def : BufferIntrinsic<kind # "atomic.buffer.load", Load,
                        [dst] # place # [aux]>;
  def : BufferIntrinsic<kind # "buffer.load.format", LoadFormat,
                        [dst] # place # [aux]>;
  def : BufferIntrinsic<kind # "tbuffer.load", LoadTyped,
                        [dst] # place # [format, aux]>;
  def : BufferIntrinsic<kind # "buffer.store", Store, [data] # place # [aux]>;
  def : BufferIntrinsic<kind # "buffer.store.format", StoreFormat,
                        [data] # place # [aux]>;
  def : BufferIntrinsic<kind # "tbuffer.store", StoreTyped,
                        [data] # place # [format, aux]>;
  foreach atomic = BufferAtomics in
    def : BufferIntrinsic<kind # "buffer.atomic." # atomic.Name, atomic.Does,
                          atomic.Values # place # [aux]>;

  // LLVM has no generic opcode for these, so they stay intrinsics.
  def : BufferIntrinsic<kind # "buffer.load.lds", LoadToLDS,
                        [rsrc, lds, size] # index #
                            [voffset, soffset, offset, aux]>;
}

//===- SegmentInstructions.td - LDS and scratch instructions -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LDS and GDS

def LocalSingle : Form<LocalUnit, [vaddr, offset]>;
// Two halves of one value, whose offsets count halves.
def LocalHalves : Form<LocalUnit, [vaddr, offset, offset1]>;

// The same, with offsets that count 64 halves.
def LocalRows : Form<LocalUnit, [vaddr, offset, offset1]>;

// Until gfx9 these read M0. The opcode that does not has a suffix.
multiclass LocalInstruction<string name, Form form, Operation op,
                            list<OperandName> operands, Variant kind = Plain> {
  def : Instruction<"DS_" # name, form, op, operands, kind, [], [Gfx9Insts]>;
  def : Instruction<"DS_" # name # "_gfx9", form, op, operands, kind,
                    [Gfx9Insts]>;
}

defvar LocalLoad = [dst, vaddr, offset, gds];
defvar LocalStore = [vaddr, data, offset, gds];

defvar NarrowLocalLoads = [
  Operation<"READ_U8", Load, 8>, Operation<"READ_I8", SExtLoad, 8>,
  Operation<"READ_U16", Load, 16>];
defvar NarrowLocalStores = [
  Operation<"WRITE_B8", Store, 8>, Operation<"WRITE_B16", Store, 16>];

foreach op = NarrowLocalLoads # [Operation<"READ_I16", SExtLoad, 16>] in
  defm : LocalInstruction<op.Stem, LocalSingle, op, LocalLoad>;
foreach op = NarrowLocalStores in
  defm : LocalInstruction<op.Stem, LocalSingle, op, LocalStore>;

foreach width = [32, 64, 96, 128] in {
  defvar needs = !if(!gt(width, 64), [Gfx7Insts], []<Feature>);
  defm : LocalInstruction<"READ_B" # width, LocalSingle,
                          Operation<"", Load, width, needs>, LocalLoad>;
  defm : LocalInstruction<"WRITE_B" # width, LocalSingle,
                          Operation<"", Store, width, needs>, LocalStore>;
}

foreach half = [32, 64] in
  foreach form = [LocalHalves, LocalRows] in {
    defvar suffix = !if(!eq(form, LocalRows), "2ST64_B", "2_B") # half;
    defm : LocalInstruction<"READ" # suffix, form,
                            Operation<"", Load, !mul(2, half)>,
                            [dst, vaddr, offset, offset1, gds]>;
    defm : LocalInstruction<"WRITE" # suffix, form,
                            Operation<"", Store, !mul(2, half)>,
                            [vaddr, data, data1, offset, offset1, gds]>;
  }

foreach op = NarrowLocalLoads in
  def : Instruction<"DS_" # op.Stem # "_t16", LocalSingle, op, LocalLoad,
                    HalfRegister, [True16]>;
foreach op = NarrowLocalStores in
  def : Instruction<"DS_" # op.Stem # "_t16", LocalSingle, op, LocalStore,
                    HalfRegister, [True16]>;

foreach op = [Operation<"U8_D16", LoadLo, 8>, Operation<"U8_D16_HI", LoadHi, 8>,
              Operation<"I8_D16", SExtLoadLo, 8>,
              Operation<"I8_D16_HI", SExtLoadHi, 8>,
              Operation<"U16_D16", LoadLo, 16>,
              Operation<"U16_D16_HI", LoadHi, 16>] in
  def : Instruction<"DS_READ_" # op.Stem, LocalSingle, op, LocalLoad # [tied],
                    Plain, [Gfx9Insts]>;
foreach width = [8, 16] in
  def : Instruction<"DS_WRITE_B" # width # "_D16_HI", LocalSingle,
                    Operation<"", StoreHi, width>, LocalStore, Plain,
                    [Gfx9Insts]>;

multiclass LocalAtomic<string verb, string type, Operation op,
                       list<OperandName> values = [data]> {
  defvar operands = [vaddr] # values # [offset, gds];
  defm : LocalInstruction<verb # "_" # type, LocalSingle, op, operands>;
  defm : LocalInstruction<verb # "_RTN_" # type, LocalSingle, op,
                          [dst] # operands, Returning>;
}

class LocalUpdate<string verb, string type, Action action> {
  string Verb = verb;
  string Type = type;
  Action Does = action;
}

foreach width = [32, 64] in {
  foreach op = [
      LocalUpdate<"ADD", "U", AtomicAdd>, LocalUpdate<"SUB", "U", AtomicSub>,
      LocalUpdate<"INC", "U", AtomicInc>, LocalUpdate<"DEC", "U", AtomicDec>,
      LocalUpdate<"AND", "B", AtomicAnd>, LocalUpdate<"OR", "B", AtomicOr>,
      LocalUpdate<"XOR", "B", AtomicXor>, LocalUpdate<"MIN", "I", AtomicSMin>,
      LocalUpdate<"MAX", "I", AtomicSMax>, LocalUpdate<"MIN", "U", AtomicUMin>,
      LocalUpdate<"MAX", "U", AtomicUMax>, LocalUpdate<"MIN", "F", AtomicFMin>,
      LocalUpdate<"MAX", "F", AtomicFMax>] in
    defm : LocalAtomic<op.Verb, op.Type # width, Operation<"", op.Does, width>>;
  defm : LocalInstruction<"WRXCHG_RTN_B" # width, LocalSingle,
                          Operation<"", AtomicSwap, width>, [dst] # LocalStore,
                          Returning>;
  // gfx11 swapped the two values, and renamed the instruction.
  defm : LocalAtomic<"CMPST", "B" # width,
                     Operation<"", AtomicCmpSwap, width, [], [Gfx11Insts]>,
                     [cmp, data]>;
  defm : LocalAtomic<"CMPSTORE", "B" # width,
                     Operation<"", AtomicCmpSwap, width, [Gfx11Insts]>,
                     [data, cmp]>;
}
defm : LocalAtomic<"ADD", "F32", Operation<"", AtomicFAdd, 32, [Gfx8Insts]>>;

// These came after gfx9, and have one opcode each.
multiclass LateLocalAtomic<string verb, string type, Operation op> {
  def : Instruction<"DS_" # verb # "_" # type, LocalSingle, op, LocalStore>;
  def : Instruction<"DS_" # verb # "_RTN_" # type, LocalSingle, op,
                    [dst] # LocalStore, Returning>;
}
defm : LateLocalAtomic<"ADD", "F64", Operation<"", AtomicFAdd, 64, [FAddF64]>>;
defm : LateLocalAtomic<"PK_ADD", "F16",
                       Operation<"", AtomicPkAddF16, 32, [LocalPkAdd16]>>;
defm : LateLocalAtomic<"PK_ADD", "BF16",
                       Operation<"", AtomicPkAddBF16, 32, [LocalPkAdd16]>>;
defm : LateLocalAtomic<"COND_SUB", "U32", ConditionalSubtract>;
defm : LateLocalAtomic<"SUB_CLAMP", "U32", ClampedSubtract<"", Gfx12Insts>>;

// Scratch

// One lane's scratch needs no atomics.
multiclass ScratchForm<string suffix, list<OperandName> address,
                       list<list<Feature>> where = [[]]> {
  def "" : Form<ScratchUnit, address # [offset]>;
  defvar form = !cast<Form>(NAME);
  defvar place = address # [offset, cpol];
  foreach extra = where in {
    defvar needs = [ScratchInsts] # extra;
    foreach op = VectorLoads in
      def : Instruction<"SCRATCH_" # op.Stem # suffix, form, op, [dst] # place,
                        Plain, needs>;
    foreach op = HalfLoads in
      def : Instruction<"SCRATCH_" # op.Stem # suffix, form, op,
                        [dst] # place # [tied], Plain, needs>;
    foreach op = VectorStores in
      def : Instruction<"SCRATCH_" # op.Stem # suffix, form, op, [data] # place,
                        Plain, needs>;
  }
  foreach op = [Operation<"LOAD_UBYTE_D16", Load, 8>,
                Operation<"LOAD_SBYTE_D16", SExtLoad, 8>,
                Operation<"LOAD_SHORT_D16", Load, 16>,
                Operation<"STORE_BYTE", Store, 8>,
                Operation<"STORE_SHORT", Store, 16>] in
    def : Instruction<"SCRATCH_" # op.Stem # suffix # "_t16", form, op,
                      [!if(op.Does.Writes, data, dst)] # place, HalfRegister,
                      [ScratchInsts, Gfx11Insts, True16]>;
}

defm ScratchVAddr : ScratchForm<"", [vaddr]>;
defm ScratchSAddr : ScratchForm<"_SADDR", [saddr]>;
defm ScratchBoth
    : ScratchForm<"_SVS", [vaddr, saddr], [[Gfx940Insts], [Gfx11Insts]]>;
defm ScratchDirect : ScratchForm<"_ST", [], [[Gfx940Insts], [Gfx103Insts]]>;

// Without those instructions, the calling convention gives each function a
// descriptor that interleaves its lanes.
multiclass PrivateBufferForm<string suffix, list<OperandName> address> {
  def "" : Form<ScratchUnit, address # [soffset, offset]>;
  defvar form = !cast<Form>(NAME);
  defvar place = address # [srsrc, soffset, offset, cpol, swz];
  defvar lacks = [ScratchInsts, Gfx12Insts];
  foreach op = VectorLoads in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op, [dst] # place,
                      Plain, [], lacks>;
  foreach op = HalfLoads in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op,
                      [dst] # place # [tied], Plain, [], lacks>;
  foreach op = VectorStores in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op, [data] # place,
                      Plain, [], lacks>;
}

defm PrivateOffEn : PrivateBufferForm<"_OFFEN", [vaddr]>;
defm PrivateDirect : PrivateBufferForm<"_OFFSET", []>;

//===- BufferInstructions.td - MUBUF and MTBUF -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A format operation's Bits is the size of its value before any unpacking.
// gfx1250 has no format conversion.
class FormatOperations<string stem, string suffix, Action action, int width,
                       list<Feature> needs = [], list<Feature> lacks = []> {
  list<Operation> List = !foreach(n, [1, 2, 3, 4],
      Operation<stem # !substr("XYZW", 0, n) # suffix, action, !mul(n, width),
                needs, lacks # [Gfx1250Insts]>);
}
class Formats<string verb, Action wide, Action narrow> {
  list<Operation> List =
      FormatOperations<verb # "_FORMAT_", "", wide, 32>.List #
      FormatOperations<verb # "_FORMAT_D16_", "", narrow, 16, [Gfx8Insts],
                       [UnpackedD16]>.List #
      FormatOperations<verb # "_FORMAT_D16_", "_gfx80", narrow, 16,
                       [UnpackedD16]>.List;
}

// gfx90a gave the tfe bit to its accumulator registers.
defvar StatusLoads =
    !foreach(op, VectorLoads,
             Operation<op.Stem # "_TFE", !cast<Action>(!cast<string>(op.Does) #
                                                       "TFE"),
                       op.Bits, op.Needs, [Gfx90aInsts]>) #
    FormatOperations<"LOAD_FORMAT_", "_TFE", LoadFormatTFE, 32, [],
                     [Gfx90aInsts]>.List;

// Loads to LDS ended with gfx10.
defvar LDSLoads = [
  Operation<"LOAD_UBYTE_LDS", LoadToLDS, 8, [], [Gfx11Insts]>,
  Operation<"LOAD_USHORT_LDS", LoadToLDS, 16, [], [Gfx11Insts]>,
  Operation<"LOAD_DWORD_LDS", LoadToLDS, 32, [], [Gfx11Insts]>,
  Operation<"LOAD_DWORDX3_LDS", LoadToLDS, 96, [Gfx950Insts]>,
  Operation<"LOAD_DWORDX4_LDS", LoadToLDS, 128, [Gfx950Insts]>];

defvar BufferFamilyAtomics = GlobalAtomics #
    [Operation<"ATOMIC_PK_ADD_BF16", AtomicPkAddBF16, 32, [BufferPkAddBF16]>];

// What every form has. A returning atomic overwrites its data register.
multiclass PlainBufferFamily<string suffix, Form form, list<Feature> needs,
                             list<Feature> lacks, string ofStores = ""> {
  defvar place = form.Operands;
  foreach op = VectorLoads in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op,
                      [dst] # place # [cpol, swz], Plain, needs, lacks>;
  foreach op = VectorStores in
    def : Instruction<"BUFFER_" # op.Stem # suffix # ofStores, form, op,
                      [data] # place # [cpol, swz], Plain, needs, lacks>;
  foreach op = BufferFamilyAtomics # SilentAtomics in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op,
                      [data] # place # [cpol], Plain, needs, lacks>;
  foreach op = BufferFamilyAtomics in
    def : Instruction<"BUFFER_" # op.Stem # suffix # "_RTN", form, op,
                      [dst, data] # place # [cpol], Returning, needs, lacks>;
}

// The helper lanes of a pixel shader must not write to a buffer. LLVM turns them
// off for any atomic, but for a store only if its opcode ends in _exact.
multiclass BufferFamily<string suffix, Form form, list<Feature> needs,
                        list<Feature> lacks>
    : PlainBufferFamily<suffix, form, needs, lacks, "_exact"> {
  defvar place = form.Operands;
  foreach op = StatusLoads # Formats<"LOAD", LoadFormat, LoadFormatD16>.List in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op,
                      [dst] # place # [cpol, swz], Plain, needs, lacks>;
  foreach op = Formats<"STORE", StoreFormat, StoreFormatD16>.List in
    def : Instruction<"BUFFER_" # op.Stem # suffix # "_exact", form, op,
                      [data] # place # [cpol, swz], Plain, needs, lacks>;
  foreach op = Formats<"LOAD", LoadTyped, LoadTypedD16>.List in
    def : Instruction<"TBUFFER_" # op.Stem # suffix, form, op,
                      [dst] # place # [format, cpol, swz], Plain, needs, lacks>;
  foreach op = Formats<"STORE", StoreTyped, StoreTypedD16>.List in
    def : Instruction<"TBUFFER_" # op.Stem # suffix # "_exact", form, op,
                      [data] # place # [format, cpol, swz], Plain, needs,
                      lacks>;
  foreach op = LDSLoads in
    def : Instruction<"BUFFER_" # op.Stem # suffix, form, op,
                      place # [cpol, swz], Plain, needs, lacks>;
}

// gfx12 has the same forms in a new encoding.
multiclass BufferForm<string suffix, list<OperandName> address> {
  def "" : Form<VectorBufferUnit, address # [srsrc, soffset, offset]>;
  defvar form = !cast<Form>(NAME);
  defm : BufferFamily<suffix, form, [], [Gfx12Insts]>;
  defm : BufferFamily<"_VBUFFER" # suffix, form, [Gfx12Insts], []>;
}

defm BufferDirect : BufferForm<"_OFFSET", []>;
defm BufferOffEn : BufferForm<"_OFFEN", [vaddr]>;
defm BufferIdxEn : BufferForm<"_IDXEN", [vaddr]>;
defm BufferBothEn : BufferForm<"_BOTHEN", [vaddr]>;

// gfx6 and gfx7 reach global memory through a descriptor.
def Addr64 : Form<VectorPointerUnit, [vaddr, srsrc, soffset, offset]>;
def Addr64Uniform : Form<VectorPointerUnit, [srsrc, soffset, offset]>;
defm : PlainBufferFamily<"_ADDR64", Addr64, [], [Gfx8Insts]>;
defm : PlainBufferFamily<"_OFFSET", Addr64Uniform, [], [Gfx8Insts]>;

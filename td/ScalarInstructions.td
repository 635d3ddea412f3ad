//===- ScalarInstructions.td - SMEM loads ------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar ScalarLoads = [
  Operation<"U8", Load, 8, [Gfx12Insts]>,
  Operation<"I8", SExtLoad, 8, [Gfx12Insts]>,
  Operation<"U16", Load, 16, [Gfx12Insts]>,
  Operation<"I16", SExtLoad, 16, [Gfx12Insts]>,
  Operation<"DWORD", Load, 32>, Operation<"DWORDX2", Load, 64>,
  Operation<"DWORDX3", Load, 96, [ScalarX3]>, Operation<"DWORDX4", Load, 128>,
  Operation<"DWORDX8", Load, 256>, Operation<"DWORDX16", Load, 512>];

multiclass ScalarForm<string prefix, string suffix, Unit unit,
                      list<OperandName> address, list<Feature> needs = []> {
  def "" : Form<unit, address>;
  defvar form = !cast<Form>(NAME);
  defvar operands = [dst] # address # [cpol];
  foreach op = ScalarLoads in {
    def : Instruction<prefix # op.Stem # suffix, form, op, operands, Plain,
                      needs>;
    // XNACK replays a load that faults part way, with its address registers
    // as they then are.
    if !gt(op.Bits, 32) then
      def : Instruction<prefix # op.Stem # suffix # "_ec", form, op, operands,
                        EarlyClobber, needs # [Xnack]>;
  }
}

multiclass ScalarFamily<string prefix, Unit unit> {
  defm Imm : ScalarForm<prefix, "_IMM", unit, [sbase, offset]>;
  defm Sgpr : ScalarForm<prefix, "_SGPR", unit, [sbase, soffset]>;
  defm SgprImm : ScalarForm<prefix, "_SGPR_IMM", unit, [sbase, soffset, offset],
                            [Gfx9Insts]>;

  def Literal : Form<unit, [sbase, offset]>;
  foreach op = !filter(op, ScalarLoads, !empty(op.Needs)) in
    let Chips = [gfx7] in
    def : Instruction<prefix # op.Stem # "_IMM_ci",
                      !cast<Form>(NAME # "Literal"), op,
                      [dst, sbase, offset, cpol]>;
}

defm SLoad : ScalarFamily<"S_LOAD_", ScalarPointerUnit>;
defm SBuffer : ScalarFamily<"S_BUFFER_LOAD_", ScalarBufferUnit>;

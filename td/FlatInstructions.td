//===- FlatInstructions.td - FLAT and GLOBAL ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def Flat : Form<VectorPointerUnit, [vaddr, offset]>;
def GlobalVAddr : Form<VectorPointerUnit, [vaddr, offset]>;
// On gfx1250 a bit of `cpol` multiplies `vaddr` by the size of the access.
def GlobalSAddr : Form<VectorPointerUnit, [saddr, vaddr, offset, cpol]>;
def FlatSAddr : Form<VectorPointerUnit, [saddr, vaddr, offset, cpol]>;

multiclass FlatFamily<string prefix, string suffix, Form form, Feature needed,
                      list<Operation> atomics, list<Operation> silent> {
  defvar base = !if(!empty(suffix), []<OperandName>, [saddr]);
  defvar load = [dst] # base # [vaddr, offset, cpol];
  defvar store = [vaddr, data] # base # [offset, cpol];

  foreach op = VectorLoads in
    def : Instruction<prefix # op.Stem # suffix, form, op, load, Plain,
                      [needed]>;
  foreach op = HalfLoads in
    def : Instruction<prefix # op.Stem # suffix, form, op, load # [tied], Plain,
                      [needed]>;
  foreach op = VectorStores # atomics # silent in
    def : Instruction<prefix # op.Stem # suffix, form, op, store, Plain,
                      [needed]>;
  foreach op = atomics in
    def : Instruction<prefix # op.Stem # suffix # "_RTN", form, op,
                      [dst] # store, Returning, [needed]>;
}

defvar FlatFamilyAtomics = IntegerAtomics # [
  ConditionalSubtract,
  ClampedSubtract<"ATOMIC_CSUB_U32", Gfx12Insts>,
  Operation<"ATOMIC_ADD_F32", AtomicFAdd, 32, [FlatFAddF32]>,
  Operation<"ATOMIC_ADD_F64", AtomicFAdd, 64, [FAddF64]>,
  Operation<"ATOMIC_PK_ADD_F16", AtomicPkAddF16, 32, [FlatPkAdd16]>,
  Operation<"ATOMIC_PK_ADD_BF16", AtomicPkAddBF16, 32, [FlatPkAdd16]>,
  Operation<"ATOMIC_FMIN", AtomicFMin, 32, [FlatFMinMaxF32]>,
  Operation<"ATOMIC_FMAX", AtomicFMax, 32, [FlatFMinMaxF32]>,
  Operation<"ATOMIC_MIN_F64", AtomicFMin, 64, [FlatFMinMaxF64]>,
  Operation<"ATOMIC_MAX_F64", AtomicFMax, 64, [FlatFMinMaxF64]>];
defm : FlatFamily<"FLAT_", "", Flat, FlatAddressSpace, FlatFamilyAtomics, []>;
defm : FlatFamily<"FLAT_", "_SADDR", FlatSAddr, Gfx1250Insts, FlatFamilyAtomics, []>;

defvar GlobalFamilyAtomics = GlobalAtomics # [
  Operation<"ATOMIC_PK_ADD_BF16", AtomicPkAddBF16, 32, [GlobalPkAddBF16]>,
  AlwaysReturning<"ATOMIC_ORDERED_ADD_B64", AtomicOrderedAdd, 64, Gfx12Insts>];

defm : FlatFamily<"GLOBAL_", "", GlobalVAddr, GlobalInsts, GlobalFamilyAtomics,
                  SilentAtomics>;
defm : FlatFamily<"GLOBAL_", "_SADDR", GlobalSAddr, GlobalInsts,
                  GlobalFamilyAtomics, SilentAtomics>;

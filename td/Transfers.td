//===- Transfers.td - Transposes, copies and prefetches ----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class LateOp<string name, Action action, list<OperandName> operands, int width = 0>
    : PointerOp<"llvm.amdgcn." # name, action, operands, width> {
  let IsLate = true;
}

multiclass GlobalInstruction<string name, Operation op, list<OperandName> before,
                             list<OperandName> after> {
  def : Instruction<"GLOBAL_" # name, GlobalVAddr, op,
                    before # after # [offset, cpol]>;
  def : Instruction<"GLOBAL_" # name # "_SADDR", GlobalSAddr, op,
                    before # [saddr] # after # [offset, cpol]>;
}

// Each lane reads at its own address, and then the lanes exchange elements of so
// many bits. gfx950, whose instructions are reads, does so in another pattern.
foreach element = [4, 6, 8, 16] in {
  def LoadTransposed # element : Reading;
  def ReadTransposed # element : Reading;

  defvar load = !cast<Action>("LoadTransposed" # element);
  defvar read = !cast<Action>("ReadTransposed" # element);
  defvar narrow = !if(!eq(element, 6), 96, 64);
  defvar wide = !if(!eq(element, 16), 128, narrow);

  def : LateOp<"ds.read.tr" # element # ".b" # narrow, read, [dst, ptr]>;
  def : Instruction<"DS_READ_B" # narrow # "_TR_B" # element, LocalSingle,
                    Operation<"", read, narrow, [Gfx950Insts]>, LocalLoad>;

  defvar late = Operation<"", load, wide, [Gfx1250Insts]>;
  def : LateOp<"ds.load.tr" # element # ".b" # wide, load, [dst, ptr]>;
  def : Instruction<"DS_LOAD_TR" # element # "_B" # wide, LocalSingle, late,
                    LocalLoad>;

  if !lt(element, 8) then {
    def : LateOp<"global.load.tr" # element # ".b" # wide, load, [dst, ptr]>;
    defm : GlobalInstruction<"LOAD_TR" # element # "_B" # wide, late, [dst],
                             [vaddr]>;
  } else {
    // In wave64 a lane gets half as much.
    def : LateOp<"global.load.tr.b" # wide, load, [dst, ptr]>;
    defm : GlobalInstruction<"LOAD_TR_B" # wide # "_w32",
                             Operation<"", load, wide, [Gfx12Insts, Wave32]>,
                             [dst], [vaddr]>;
    defm : GlobalInstruction<
        "LOAD_TR_B" # wide # "_w64",
        Operation<"", load, !div(wide, 2), [Gfx12Insts], [Wave32, Gfx1250Insts]>,
        [dst], [vaddr]>;
  }
}

// These add their immediate to the address in LDS too, so nothing folds into it.
foreach name = ["global.load.lds", "load.to.lds"] in
  def : LateOp<name, LoadToLDS, [ptr, lds, size, offset, aux]>;

foreach op = LDSLoads in
  defm : GlobalInstruction<
      !subst("LOAD_", "LOAD_LDS_", !subst("_LDS", "", op.Stem)),
      Operation<"", LoadToLDS, op.Bits, op.Needs # [GlobalInsts], op.Lacks>, [],
      [vaddr]>;

// On gfx1250 each lane has its own address in LDS, and M0 takes no part.
def AsyncLoadToLDS : Reading;
def AsyncStoreFromLDS : Writing;

foreach width = [8, 32, 64, 128] in {
  def : LateOp<"global.load.async.to.lds.b" # width, AsyncLoadToLDS,
               [ptr, lds, offset, aux], width>;
  defm : GlobalInstruction<"LOAD_ASYNC_TO_LDS_B" # width,
                           Operation<"", AsyncLoadToLDS, width, [Gfx1250Insts]>,
                           [lds], [vaddr]>;
  def : LateOp<"global.store.async.from.lds.b" # width, AsyncStoreFromLDS,
               [ptr, lds, offset, aux], width>;
  defm : GlobalInstruction<"STORE_ASYNC_FROM_LDS_B" # width,
                           Operation<"", AsyncStoreFromLDS, width, [Gfx1250Insts]>,
                           [], [vaddr, lds]>;
}

// A monitored load arms the wake-up of s_monitor_sleep. A cluster load also
// serves the work-groups whose bits are set in M0.
foreach name = ["LoadMonitored", "LoadForCluster", "AsyncLoadForCluster"] in
  def name : Reading;

multiclass ClusterInstruction<string name, Operation op, OperandName first> {
  def : Instruction<"CLUSTER_" # name, GlobalVAddr, op,
                    [first, vaddr, offset, cpol]>;
  def : Instruction<"CLUSTER_" # name # "_SADDR", GlobalSAddr, op,
                    [first, saddr, vaddr, offset, cpol]>;
}

foreach width = [32, 64, 128] in {
  foreach space = ["flat", "global"] in
    def : LateOp<space # ".load.monitor.b" # width, LoadMonitored,
                 [dst, ptr, aux], width>;
  defvar monitored = Operation<"", LoadMonitored, width, [Gfx1250Insts]>;
  defm : GlobalInstruction<"LOAD_MONITOR_B" # width, monitored, [dst], [vaddr]>;
  def : Instruction<"FLAT_LOAD_MONITOR_B" # width, Flat, monitored,
                    [dst, vaddr, offset, cpol]>;

  def : LateOp<"cluster.load.b" # width, LoadForCluster,
               [dst, ptr, aux, receivers], width>;
  defm : ClusterInstruction<
      "LOAD_B" # width, Operation<"", LoadForCluster, width, [Gfx1250Insts]>, dst>;
}

foreach width = [8, 32, 64, 128] in {
  def : LateOp<"cluster.load.async.to.lds.b" # width, AsyncLoadForCluster,
               [ptr, lds, offset, aux, receivers], width>;
  defm : ClusterInstruction<
      "LOAD_ASYNC_TO_LDS_B" # width,
      Operation<"", AsyncLoadForCluster, width, [Gfx1250Insts]>, lds>;
}

// A prefetch warms a cache with the line of one byte. The scalar one goes on for
// as many more lines as `length` and `lines` add up to.
def Prefetch : Reading;

foreach space = ["flat", "global"] in
  def : LateOp<space # ".prefetch", Prefetch, [ptr, aux], 8>;
defvar vectorPrefetch = Operation<"", Prefetch, 8, [VectorPrefetch]>;
defm : GlobalInstruction<"PREFETCH_B8", vectorPrefetch, [], [vaddr]>;
def : Instruction<"FLAT_PREFETCH_B8", Flat, vectorPrefetch,
                  [vaddr, offset, cpol]>;
def : Instruction<"FLAT_PREFETCH_B8_SADDR", FlatSAddr, vectorPrefetch,
                  [saddr, vaddr, offset, cpol]>;

def : LateOp<"s.prefetch.data", Prefetch, [ptr, length], 8>;
def : Instruction<"S_PREFETCH_DATA", SLoadImm,
                  Operation<"", Prefetch, 8, [Gfx12Insts]>,
                  [sbase, offset, length, lines]>;

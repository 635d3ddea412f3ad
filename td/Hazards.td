//===- Hazards.td - Counters and hazards -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of `wavesel audit`: counters, and hazards between instructions.
// Each hazard names its source:
//
//   MI200, CDNA3, CDNA4, RDNA4  AMD's instruction set manuals
//   LLVM                        GCNHazardRecognizer.cpp
//   Mesa                        ACO's README-ISA.md
//
// For gfx6 to gfx900, LLVM says which rows of the MI200 manual apply.
//
//===----------------------------------------------------------------------===//

include "HazardLanguage.td"

defvar AllChips = "";
defvar Gfx6 = "-ci-insts";
defvar Gcn = "-gfx10-insts";
defvar Gfx8And9 = "+gfx8-insts,-gfx10-insts";
defvar Gfx9 = "+gfx9-insts,-gfx10-insts";
defvar Cdna1 = "+mai-insts,-gfx90a-insts";
defvar Cdna2 = "+gfx90a-insts,-gfx940-insts,-gfx10-insts";
defvar FromCdna2 = "+gfx90a-insts,-gfx10-insts";
defvar Cdna3 = "+gfx940-insts,-gfx950-insts";
defvar FromCdna3 = "+gfx940-insts";
defvar Cdna4 = "+gfx950-insts";
defvar Gfx10 = "+gfx10-insts,-gfx11-insts";
defvar Gfx11 = "+gfx11-insts,-gfx12-insts";
defvar FromGfx11 = "+gfx11-insts";
defvar Gfx12 = "+gfx12-insts";
defvar Rdna4 = "+gfx12-insts,-gfx1250-insts";

defvar Vectors = [Vgpr, Agpr];
defvar Scalars = [Sgpr, Vcc, Exec, M0];
defvar Sources = [Src0, Src1, Src2, Data, OtherSource];
defvar Reads = Sources # [Kept, ImplicitSource];
defvar Writes = [Result, ImplicitResult];

def NoOperands : Operands<[], []>;
def Results : Operands<[Result], Vectors # Scalars>;
def VectorResult : Operands<[Result], Vectors>;
def VectorReads : Operands<Reads, Vectors>;
def VectorUses : Operands<Reads # [Result], Vectors>;
def StoredData : Operands<[Data], Vectors>;
def ScalarWrites : Operands<Writes, Scalars>;
def ScalarSources : Operands<Sources, Scalars>;
def AllSources : Operands<Sources, Vectors # Scalars>;
def WritesExec : Operands<Writes, [Exec]>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

def SMem : Named<"s_{,buffer_,scratch_}{load,store}_* s_{,buffer_}atomic_* "
                 "s_mem{,real}time s_dcache_* s_gl1_inv s_atc_probe* "
                 "s_get_waveid_in_workgroup s_{,buffer_}prefetch_*">;
def Salu : AllOf<[Named<"s_*">, NoneOf<[SMem]>]>;
def Valu : Named<"v_*">;
def Trans : Named<"v_{,s_}{exp,log,rcp,rsq,sqrt,sin,cos,tanh}_*">;
def Cmpx : Named<"v_cmp{,s}x_*">;
def Dot : Named<"v_dot*">;
def Permlane : Named<"v_permlane*">;
def ReadLane : Named<"v_read{,first}lane_b32">;
def CarryIn : Named<"v_{addc,subb,subbrev}_* v_{add,sub,subrev}_co_ci_*">;
def Matrix : Named<"v_mfma_* v_smfmac_*">;
def Wmma : Named<"v_wmma_* v_swmmac_*">;
def PlainValu : AllOf<[Valu, NoneOf<[Matrix]>]>;

def CacheControl : Named<"{buffer,global}_{wb,inv,gl}* s_{d,i}cache_* s_gl1_*">;
def Flat : AllOf<[Named<"flat_*">, NoneOf<[Named<"flat_prefetch_*">]>]>;
def Buffer : Named<"{,t}buffer_*">;
def Image : Named<"image_*">;
def VMem : AnyOf<[Buffer, Image, Named<"{flat,global,scratch}_*">]>;
def Sampler : Named<"image_{sample,gather4,get_lod,msaa_load}*">;
def Bvh : Named<"image_bvh*">;
def LdsDirect : Named<"{l,}ds_{param,direct}_load">;
def Ds : AllOf<[Named<"ds_*">, NoneOf<[LdsDirect]>]>;
def Gds : AllOf<[Ds, AnyOf<[Having<UsesGds>,
                            Named<"ds_gws_* ds_ordered_count ds_*_gs_reg_rtn">]>]>;
def Lds : AllOf<[Ds, NoneOf<[Gds, Named<"ds_nop">]>]>;
/// These use the LDS unit, but none of its memory.
def LdsFree : Named<"ds_{swizzle,permute,bpermute}_*">;
def Export : Named<"exp export">;
def Message : Named<"s_sendmsg* s_get_barrier_state">;
def Memory : AnyOf<[VMem, Ds]>;
def MemoryOrExport : AnyOf<[Memory, Export]>;
def Store : Named<"*_store* ds_write*">;
def Atomic : AnyOf<[Named<"*_atomic_*">,
                    AllOf<[Ds, NoneOf<[Store, LdsFree,
                                       Named<"ds_{read,load}*">]>]>]>;
def Barrier : Named<"s_barrier*">;

def Nop : Named<"s_nop">;
/// These change only when other instructions run.
def Timing : Named<"s_nop v_nop s_waitcnt* s_wait_{*cnt,alu,idle} s_delay_alu "
                   "s_clause s_inst_prefetch s_set_inst_prefetch_distance "
                   "s_setprio s_sleep">;
def ReleasesVgprs
    : AllOf<[Named<"s_sendmsg">, Bits<255, 3>, On<FromGfx11>]>;
def End : Named<"s_endpgm* s_code_end s_rfe_*">;
def Jump : Named<"s_branch">;
def Branch : AllOf<[Named<"s_branch s_cbranch_* s_subvector_loop_*">,
                    NoneOf<[Named<"s_cbranch_{g_fork,join}">]>]>;
def GetPc : Named<"s_get{,_}pc_?64">;
def SetPc : Named<"s_set{,_}pc_?64 s_cbranch_{g_fork,join} s_add_pc_i64">;
def Call : Named<"s_swap{,_}pc_?64 s_call_?64">;
def Trap : Named<"s_trap">;
def SetReg : Named<"s_setreg_* s_setvskip">;
def GetReg : Named<"s_getreg_*">;
/// After these, an operand is not the register that it names.
def Indexed : Named<"?_movrel* v_swaprel_* s_set_gpr_idx_on">;
def BankSwitch : AllOf<[Named<"s_set_vgpr_msb">, NoneOf<[Bits<255, 0>]>]>;

/// A wait for one of these may be there to order memory.
def Ordered : AnyOf<[Store, Atomic, CacheControl, Message, Having<UsesLds>,
                     Having<HasCachePolicy>]>;
/// And so may a wait before one of these.
def Ordering : AnyOf<[Atomic, CacheControl, Barrier, Message, Call, SetPc, Trap,
                      Indexed, SetReg, GetReg, Named<"s_mem{,real}time">,
                      AllOf<[Store, Having<HasCachePolicy>]>]>;

/// The part of each register that a load writes or a store reads.
def HighHalf : Named<"*_d16_hi*">;
def LowHalf : Named<"*_load_{ubyte,sbyte,short}_d16 *_load_d16_{u8,i8,b16} "
                    "ds_{read,load}_{u8,i8,u16}_d16 *_store_{byte,short,b8,b16} "
                    "ds_write_b{8,16}">;
/// The vector unit of these chips moves whole registers.
def WholeRegisters : AllOf<[Valu, On<"+d16-write-vgpr32">]>;

//===----------------------------------------------------------------------===//
// Counters (MI200 4.4, CDNA4 4.4, RDNA4 5.7.1)
//===----------------------------------------------------------------------===//

def Waitcnt : Named<"s_waitcnt">;
def WaitIdle : AnyOf<[Named<"s_wait_idle">, AllOf<[Waitcnt, On<Gfx12>]>]>;

class Old<string chips, string name, int limit>
    : Counter<chips, name, limit, "s_waitcnt " # name # "({0})">;
class New<string name, int limit, string chips = Gfx12>
    : Counter<chips, name, limit, "s_wait_" # name # " {0}">;
def Vm6 : Old<"-gfx9-insts", "vmcnt", 15>;
def Vm9 : Old<Gfx9, "vmcnt", 63>;
def Vm10 : Old<"+gfx10-insts,-gfx12-insts", "vmcnt", 63>;
def Lgkm6 : Old<Gcn, "lgkmcnt", 15>;
def Lgkm10 : Old<Vm10.Chips, "lgkmcnt", 63>;
def Exp6 : Old<"-gfx12-insts", "expcnt", 7>;
def LoadCnt : New<"loadcnt", 63>;
def DsCnt : New<"dscnt", 63>;
def KmCnt : New<"kmcnt", 31>;
// gfx1250 has neither images nor exports.
def SampleCnt : New<"samplecnt", 63, Rdna4>;
def BvhCnt : New<"bvhcnt", 7, Rdna4>;
def ExpCnt : New<"expcnt", 7, Rdna4>;

def OldWaitcnt : AllOf<[Waitcnt, On<"-gfx11-insts">]>;
def NewWaitcnt : AllOf<[Waitcnt, On<Gfx11>]>;
def : Wait<Vm6, Waitcnt, 0, 4>;
let HighShift = 14, HighWidth = 2 in
  foreach Vm = [Vm9, Vm10] in
    def : Wait<Vm, OldWaitcnt, 0, 4>;
def : Wait<Vm10, NewWaitcnt, 10, 6>;
def : Wait<Lgkm6, Waitcnt, 8, 4>;
def : Wait<Lgkm10, OldWaitcnt, 8, 6>;
def : Wait<Lgkm10, NewWaitcnt, 4, 6>;
def : Wait<Exp6, OldWaitcnt, 4, 3>;
def : Wait<Exp6, NewWaitcnt, 0, 3>;
// With a register, these wait for a count that is not known.
def NoRegister : NoneOf<[Using<Operands<Sources # [Result], Scalars>>]>;
foreach C = [Vm10, Lgkm10, Exp6] in
  def : Wait<C, AllOf<[Named<"s_waitcnt_" # C.Name>, NoRegister]>, 0,
             !logtwo(!add(C.Limit, 1))>;
foreach C = [LoadCnt, SampleCnt, BvhCnt, DsCnt, KmCnt, ExpCnt] in {
  def : Wait<C, Named<"s_wait_" # C.Name>, 0, !logtwo(!add(C.Limit, 1))>;
  def : Wait<C, WaitIdle, 0, 0>;
}
def : Wait<LoadCnt, Named<"s_wait_loadcnt_dscnt">, 8, 6>;
def : Wait<DsCnt, Named<"s_wait_{load,store}cnt_dscnt">, 0, 6>;
foreach C = [Exp6, ExpCnt] in
  def : Wait<C, AllOf<[Named<"v_interp_p{10,2}_*">, On<FromGfx11>]>, 0, 3>;

// Before gfx10, vmcnt counts stores too, in one order with the loads. A flat
// access that reaches LDS leaves that order, but gfx7 and gfx8 have no other
// instruction for global memory, so there it is taken to stay out of LDS.
def AnySpace : AllOf<[Flat, On<"+flat-global-insts">]>;
def Access : AllOf<[VMem, NoneOf<[CacheControl, Named<"*_prefetch_*">]>]>;
def InOrder : AllOf<[Access, NoneOf<[AnySpace]>]>;
def Load : AllOf<[Access, AnyOf<[Using<VectorResult>,
                                 AllOf<[Having<UsesLds>, NoneOf<[Store]>]>]>]>;
def Unsampled : NoneOf<[Sampler, Bvh]>;
// Results of one kind are written in order, until gfx12. On gfx11.5 a sample
// may or may not take the path of a load.
class Overtaken<Is kind>
    : AllOf<[kind, Load, On<"+vmem-write-vgpr-in-order">,
             NoneOf<[Flat, AllOf<[Sampler, On<"+point-sample-accel">]>]>]>;
multiclass Kinds<Counter counter, Is members, Is followers> {
  foreach Kind = [Unsampled, Sampler, Bvh] in
    def : Queue<counter, AllOf<[members, Kind]>, VectorResult> {
      let Followers = followers;
      let MayOverwrite = Overtaken<Kind>;
    }
}
defm : Kinds<Vm6, InOrder, InOrder>;
defm : Kinds<Vm9, InOrder, InOrder>;
defm : Kinds<Vm10, AllOf<[Load, InOrder]>, Load>;
def : Queue<Vm10, AllOf<[Load, Flat]>, VectorResult> { let Followers = Load; }
def : Queue<LoadCnt, AllOf<[Load, Unsampled]>, VectorResult>;
def : Queue<SampleCnt, Sampler, VectorResult>;
def : Queue<BvhCnt, Bvh, VectorResult>;

let Followers = Nothing in {
  foreach C = [Vm9, Lgkm6] in
    def : Queue<C, AnySpace, VectorResult>;
  foreach C = [Vm6, Vm9, LoadCnt] in
    def : Queue<C, AllOf<[VMem, CacheControl]>, NoOperands>;
  // Scalar loads return in any order.
  foreach C = [Lgkm6, Lgkm10, KmCnt] in
    def : Queue<C, AnyOf<[SMem, Message]>, Results>;
}

def : Queue<Lgkm6, Lds, VectorResult> { let MayOverwrite = Lds; }
foreach C = [Lgkm10, DsCnt] in
  def : Queue<C, AnyOf<[Lds, Flat]>, VectorResult> { let MayOverwrite = Lds; }
foreach C = [Lgkm6, Lgkm10] in
  def : Queue<C, Gds, VectorResult> { let MayOverwrite = Gds; }

// Exports read their registers and exec when they are granted, and are in order
// only within their kind. So does GDS, and so do gfx6's stores read their data.
def Parameter : Bits<32, 32>;
def Position : AnyOf<[Bits<60, 12>, Bits<63, 16>]>;
def Color : NoneOf<[Parameter, Position]>;
def LateReads : Operands<Reads, [Vgpr, Exec]>;
let Reads = true in {
  foreach C = [Exp6, ExpCnt] in
    foreach Kind = [Parameter, Position, Color] in
      def : Queue<C, AllOf<[Export, Kind]>, LateReads>;
  def : Queue<Exp6, Gds, LateReads>;
  def : Queue<Exp6, AllOf<[VMem, Using<StoredData>, On<Gfx6>]>, StoredData>;
}
foreach C = [Exp6, ExpCnt] in
  def : Queue<C, LdsDirect, VectorResult> { let MayOverwrite = LdsDirect; }

//===----------------------------------------------------------------------===//
// GCN and CDNA
//===----------------------------------------------------------------------===//

defvar Table9 = "MI200 4.5, table 9";
defvar Table11 = "CDNA4 4.5, table 11";
defvar OnlyLlvm = "LLVM waits here, and the manual does not ask for it";

def HwRegWrite : Operands<Writes, [HwReg]>;
def setreg_getreg
    : Hazard<Gcn, SetReg, HwRegWrite, GetReg, Operands<Reads, [HwReg]>, [2],
             Table9>;
def setreg_setreg
    : Hazard<Gfx8And9, SetReg, HwRegWrite, SetReg, HwRegWrite, [2], Table9>;
def setreg_setreg_gfx6
    : Hazard<"-gfx8-insts", SetReg, HwRegWrite, SetReg, HwRegWrite, [1],
             "LLVM">;
def setreg_rfe
    : Hazard<Gfx8And9, AllOf<[SetReg, Bits<63, 3>]>, NoOperands,
             Named<"s_rfe_*">, NoOperands, [1], Table9>;
// hwreg(HW_REG_MODE, 28, ...), which starts at the bit vskip.
def vskip_vector
    : Hazard<Gcn, AllOf<[Named<"s_setreg_*">, Bits<0x7ff, 0x701>]>, NoOperands,
             AnyOf<[Valu, MemoryOrExport]>, NoOperands, [2], Table9>;

def valu_zero_flag
    : Hazard<Gcn, Valu, Operands<Writes, [Vcc, Exec]>, Valu,
             Operands<[ZeroFlag], [Vcc, Exec]>, [5], Table9>;
def valu_lane_select
    : Hazard<Gcn, Valu, ScalarWrites, Named<"v_{read,write}lane_b32">,
             Operands<[Src1], Scalars>, [4], Table9>;
def valu_div_fmas
    : Hazard<Gcn, Valu, Operands<Writes, [Vcc]>, Named<"v_div_fmas_*">,
             Operands<[ImplicitSource], [Vcc]>, [4], Table9>;
def valu_sgpr_vmem
    : Hazard<Gfx8And9, Valu, ScalarWrites, VMem, ScalarSources, [5], Table9>;
def valu_sgpr_smem
    : Hazard<Gfx6, Valu, ScalarWrites, SMem, ScalarSources, [4], "LLVM">;
def salu_descriptor_smem
    : Hazard<Gfx6, Salu, ScalarWrites, Named<"s_buffer_load_*">, ScalarSources,
             [4], "LLVM">;
def interp_readlane
    : Hazard<Gfx6, Named<"v_interp_*">, VectorResult, ReadLane, VectorReads,
             [1], "Mesa">;

def WideStore : AllOf<[VMem, Having<HasWideData>,
                       NoneOf<[Image, Having<HasScalarOffset>]>]>;
def store_data
    : Hazard<"+ci-insts,-gfx940-insts,-gfx10-insts", WideStore, StoredData,
             Valu, VectorResult, [1], Table9>;
def store_data_cdna3
    : Hazard<FromCdna3, WideStore, StoredData, Valu, VectorResult, [2],
             Table11>;

def Dpp : Having<IsDpp>;
def valu_dpp
    : Hazard<Gcn, Valu, VectorResult, Dpp, Operands<Sources, Vectors>, [2],
             Table9>;
let Doubt = "the register only fills the lanes that have no source; " # OnlyLlvm
in def valu_dpp_old
    : Hazard<Gcn, Valu, VectorResult, Dpp, Operands<[Kept], Vectors>, [2],
             "LLVM">;
def valu_exec_dpp
    : Hazard<Gcn, AllOf<[Valu, Using<WritesExec>]>, NoOperands, Dpp, NoOperands,
             [5], Table9>;

def SetsM0 : AllOf<[Salu, Using<Operands<Writes, [M0]>>]>;
def m0_message
    : Hazard<Gfx8And9, SetsM0, NoOperands,
             AnyOf<[Gds, Named<"s_sendmsg* s_ttracedata">]>, NoOperands, [1],
             Table9>;
def m0_index
    : Hazard<Gfx9, SetsM0, NoOperands,
             AnyOf<[Named<"s_movrel* v_interp_* ds_*_addtid_b32">,
                    Having<UsesLds>]>,
             NoOperands, [1], Table9>;

// With XNACK, a page fault replays a run of memory instructions from its start,
// so none of them may have overwritten what another reads.
multiclass Clause<string chips, Is kind> {
  defvar Loads = AllOf<[kind, Using<Results>]>;
  defvar Clobbers = AllOf<[Loads, Having<OverwritesSource>]>;
  let EndedBy = NoneOf<[kind]>, Fix = "s_nop 0" in {
    def "" : Hazard<chips, Loads, AllSources, kind, Results, [], "LLVM">;
    let Between = Loads in
    def _stored : Hazard<chips, kind, AllSources, kind, Results, [], "LLVM">;
    def _own_first
        : Hazard<chips, Clobbers, NoOperands, kind, NoOperands, [], "LLVM">;
    def _own_last
        : Hazard<chips, Loads, NoOperands, Clobbers, NoOperands, [], "LLVM">;
    let Doubt = "it matters only if the store overwrites what the load reads" in
    def _store : Hazard<chips, Loads, NoOperands,
                        AllOf<[kind, AnyOf<[Store, Atomic]>]>, NoOperands, [],
                        "LLVM">;
  }
}
defm xnack_scalar_clause : Clause<"+xnack,-gfx11-insts", SMem>;
defm xnack_vector_clause : Clause<Gfx8And9 # ",+xnack", Access>;

def valu_sgpr_valu
    : Hazard<FromCdna3, Valu, ScalarWrites, AllOf<[Valu, NoneOf<[CarryIn]>]>,
             ScalarSources, [2], Table11>;
def valu_vcc_select
    : Hazard<FromCdna3, Valu, ScalarWrites, Named<"v_cndmask_*">,
             Operands<[ImplicitSource], [Vcc]>, [2], Table11>;
let Doubt = OnlyLlvm in
def valu_carry
    : Hazard<FromCdna3, Valu, ScalarWrites, CarryIn,
             Operands<[Src2, ImplicitSource], [Sgpr, Vcc]>, [2], "LLVM">;
def valu_exec_lane
    : Hazard<FromCdna3, AllOf<[Valu, Using<WritesExec>]>, NoOperands,
             Named<"v_{read,readfirst,write}lane_b32">, NoOperands, [4],
                   Table11>;
def valu_readlane
    : Hazard<FromCdna3, Valu, VectorResult, ReadLane, VectorReads, [1],
             Table11>;
def shifted_result
    : Hazard<FromCdna3, Having<ShiftsResult>, VectorResult, Valu, VectorReads,
             [1], Table11>;
let Doubt = OnlyLlvm in
def shifted_result_overwrite
    : Hazard<FromCdna3, Having<ShiftsResult>, VectorResult, Valu, VectorResult,
             [1], "LLVM">;
def trans_result
    : Hazard<FromCdna3, Trans, VectorResult, AllOf<[Valu, NoneOf<[Trans]>]>,
             VectorReads, [1], Table11>;
def cmpx_permlane_cdna4
    : Hazard<Cdna4, Cmpx, NoOperands, Permlane, NoOperands, [4], Table11>;
def valu_permlane
    : Hazard<Cdna4, Valu, VectorResult, Permlane, VectorReads, [2], Table11>;

//===----------------------------------------------------------------------===//
// Matrix instructions of CDNA
//===----------------------------------------------------------------------===//

defvar Table26 = "MI200 7.2, table 26";
defvar Table37 = "CDNA3 7.5, table 37";

def Dgemm4 : Named<"v_mfma_f64_4x4x4*">;
def Dgemm16 : Named<"v_mfma_f64_16x16x4*">;
def Dgemm : AnyOf<[Dgemm4, Dgemm16]>;
def Sgemm : AllOf<[Named<"v_mfma_f32_*_f32">, On<FromCdna3>]>;
def Gemm : AnyOf<[Dgemm, Sgemm]>;
def Xdl : AllOf<[Matrix, NoneOf<[Gemm]>]>;
def Consumer : AnyOf<[PlainValu, MemoryOrExport]>;
def Factors : Operands<[Src0, Src1, OtherSource], Vectors>;
def Addend : Operands<[Src2, Kept], Vectors>;

def AccRead : Named<"v_accvgpr_read*">;
def AccWrite : Named<"v_accvgpr_write*">;
def MatrixInput : AnyOf<[Matrix, AllOf<[AccWrite, On<Cdna1>]>]>;
def valu_exec_mfma
    : Hazard<"+mai-insts", AllOf<[Valu, Using<WritesExec>]>, NoOperands,
             MatrixInput, NoOperands, [4], Table26>;
def valu_mfma
    : Hazard<FromCdna2, AllOf<[PlainValu, NoneOf<[Dot]>]>, VectorResult, Matrix,
             VectorReads, [2], Table26>;

let Alike = SameOpcode in
def dot_factor
    : Hazard<FromCdna2, Dot, VectorResult, Dot, Factors, [3], Table26>;
let Alike = OtherOpcode in
def dot_result
    : Hazard<FromCdna2, Dot, VectorResult, AnyOf<[Valu, MemoryOrExport]>,
             VectorUses, [3], Table26>;

// An accumulator is forwarded to the next matrix instruction only as a whole.
multiclass Xdl<string chips, list<int> result, list<int> toXdl,
               list<int> toGemm, string source> {
  def _result : Hazard<chips, Xdl, VectorResult, Consumer, VectorUses, result,
                       source>;
  def _factor
      : Hazard<chips, Xdl, VectorResult, Matrix, Factors, result, source>;
  let Meets = Partly in {
    def _addend : Hazard<chips, Xdl, VectorResult, Xdl, Addend, toXdl, source>;
    def _gemm_addend
        : Hazard<chips, Xdl, VectorResult, Gemm, Addend, toGemm, source>;
  }
}
defm xdl_cdna2
    : Xdl<Cdna2, [5, 7, 11, 19], [2, 4, 8, 16], [3, 5, 9, 17], Table26>;
defm xdl_cdna3
    : Xdl<Cdna3, [5, 7, 11, 19], [3, 5, 9, 17], [3, 5, 9, 17], Table37>;
defm xdl_cdna4
    : Xdl<Cdna4, [5, 8, 12, 20], [4, 6, 10, 18], [3, 6, 10, 18], "LLVM">;
let Meets = Identical in {
  def mfma_accumulator
      : Hazard<FromCdna3, Matrix, VectorResult, Matrix, Addend, [2, 0, 0, 0],
               Table37>;
  let Alike = OtherPasses in
  def xdl_other_passes
      : Hazard<FromCdna3, Xdl, VectorResult, Matrix, Addend, [3, 5, 9, 17],
               Table37>;
  def dgemm4_accumulator
      : Hazard<FromCdna2, Dgemm4, VectorResult, Dgemm4, Addend, [4], Table26>;
}
// The MI200 manual has 11 and 19 for the last two. LLVM has these for all
// chips.
def xdl_addend_overwrite
    : Hazard<FromCdna2, Xdl, Addend, PlainValu, VectorResult, [1, 3, 7, 15],
             Table37>;
let Doubt = OnlyLlvm in
def xdl_addend_load
    : Hazard<FromCdna2, Xdl, Addend, Memory, VectorResult, [1, 3, 7, 15],
             "LLVM">;

def sgemm_result
    : Hazard<FromCdna3, Sgemm, VectorResult, Consumer, VectorUses,
             [4, 6, 10, 18], Table37>;
def sgemm_factor
    : Hazard<FromCdna3, Sgemm, VectorResult, Matrix, Factors, [4, 6, 10, 18],
             Table37>;
let Meets = Partly in
def sgemm_addend
    : Hazard<FromCdna3, Sgemm, VectorResult, Matrix, Addend, [2, 4, 8, 16],
             Table37>;

multiclass Dgemm<string chips, Is first, int addend, int read, int write,
                 int memory, string source> {
  let Meets = Partly in
  def _addend
      : Hazard<chips, first, VectorResult, Gemm, Addend, [addend], source>;
  def _factor
      : Hazard<chips, first, VectorResult, Matrix, Factors, [read], source>;
  def _result
      : Hazard<chips, first, VectorResult, PlainValu, VectorReads, [read],
               source>;
  def _overwrite
      : Hazard<chips, first, VectorResult, Consumer, VectorResult, [write],
               source>;
  def _store : Hazard<chips, first, VectorResult, MemoryOrExport, VectorReads,
                      [memory], source>;
}
defm dgemm4 : Dgemm<FromCdna2, Dgemm4, 4, 6, 6, 9, Table26>;
defm dgemm16
    : Dgemm<FromCdna2 # ",-gfx950-insts", Dgemm16, 9, 11, 11, 18, Table26>;
defm dgemm16_cdna4 : Dgemm<Cdna4, Dgemm16, 17, 19, 11, 18, "LLVM">;
def dgemm_fma
    : Hazard<FromCdna2, Dgemm, NoOperands, Named<"v_fma{,c}_f64*">, NoOperands,
             [2], "LLVM">;
let Between = Dgemm in
def valu_dgemm_memory
    : Hazard<Cdna2, Valu, VectorResult, Memory, VectorReads, [2], "LLVM">;

def AgprResult : Operands<[Result], [Agpr]>;
def VgprResult : Operands<[Result], [Vgpr]>;
def valu_mfma_cdna1
    : Hazard<Cdna1, Valu, VgprResult, MatrixInput, VectorReads, [2], "LLVM">;
let Meets = Partly in
def mfma_addend_cdna1
    : Hazard<Cdna1, Matrix, AgprResult, Matrix, Addend, [2], "LLVM">;
def mfma_factor_cdna1
    : Hazard<Cdna1, Matrix, AgprResult, Matrix, Factors, [4], "LLVM">;
def mfma_acc_read
    : Hazard<Cdna1, Matrix, AgprResult, AccRead, VectorReads, [4, 6, 10, 18],
             "LLVM">;
def mfma_acc_write
    : Hazard<Cdna1, Matrix, AgprResult, AccWrite, AgprResult, [1, 3, 7, 15],
             "LLVM">;
def mfma_addend_acc_write
    : Hazard<Cdna1, Matrix, Addend, AccWrite, AgprResult, [0, 1, 5, 13],
             "LLVM">;
def acc_write_addend
    : Hazard<Cdna1, AccWrite, AgprResult, Matrix, Addend, [1], "LLVM">;
def acc_write_read
    : Hazard<Cdna1, AccWrite, AgprResult, AnyOf<[Matrix, AccRead]>, Factors,
             [3],
             "LLVM">;
def acc_read_memory
    : Hazard<Cdna1, AccRead, VgprResult, Memory, VectorReads, [2], "LLVM">;
let Between = AnyOf<[AccRead, AccWrite]> in
def valu_acc_memory
    : Hazard<Cdna1, AllOf<[PlainValu, NoneOf<[AccRead]>]>, VgprResult, Memory,
             VectorReads, [2], "LLVM">;

//===----------------------------------------------------------------------===//
// RDNA
//===----------------------------------------------------------------------===//

def DepCtr : Named<"s_waitcnt_depctr s_wait_alu">;
class Drains<int mask> : AnyOf<[AllOf<[DepCtr, Bits<mask, 0>]>, WaitIdle]>;
def SaSdst : Drains<0x1>;
def VaVcc : Drains<0x2>;
def VmVsrc : Drains<0x1c>;
def VaSdst : Drains<0xe00>;
def VaVdst : Drains<0xf000>;
def WaitAll : AllOf<[Waitcnt, Bits<0x3f7f, 0>]>;
defvar Both = "LLVM, Mesa";

let EndedBy = AnyOf<[Valu, WaitAll, VmVsrc]>, Fix = "s_waitcnt_depctr 0xffe3" in
def vmem_scalar_write
    : Hazard<"+vmem-to-scalar-write-hazard", Memory, Operands<Reads, Scalars>,
             AnyOf<[Salu, SMem]>, Results, [], Both>;
let EndedBy = AnyOf<[AllOf<[Salu, NoneOf<[Nop, Branch, Barrier,
                       Named<"s_wait* s_version s_clause s_inst_prefetch "
                             "s_{setprio,sleep,sendmsg,denorm_mode,round_mode}">]>]>,
                     AllOf<[Waitcnt, Bits<0x3f00, 0>]>,
                     AllOf<[Named<"s_waitcnt_lgkmcnt">, Bits<63, 0>]>]>,
    Fix = "s_mov_b32 null, 0" in
def smem_vector_write
    : Hazard<"+smem-to-vector-write-hazard", SMem, ScalarSources, Valu,
             ScalarWrites, [], Both>;
let EndedBy = AllOf<[Valu, NoneOf<[Named<"v_nop*">]>]>,
    Fix = "v_mov_b32 v0, v0" in
def cmpx_permlane
    : Hazard<"+vcmpx-permlane-hazard", Cmpx, NoOperands, Permlane, NoOperands,
             [], Both>;
let EndedBy = AnyOf<[AllOf<[Valu, Using<ScalarWrites>]>, SaSdst]>,
    Fix = "s_waitcnt_depctr 0xfffe" in
def exec_read_cmpx
    : Hazard<"+vcmpx-exec-war-hazard", NoneOf<[Valu]>, Operands<Reads, [Exec]>,
             Valu, WritesExec, [], Both>;
def Segmented : AllOf<[VMem, NoneOf<[Flat]>]>;
let EndedBy = AnyOf<[Ds, Segmented,
                     AllOf<[Named<"s_waitcnt_vscnt">, Bits<63, 0>]>]>,
    Between = Branch, Fix = "s_waitcnt_vscnt null, 0" in {
  def lds_branch_vmem : Hazard<"+lds-branch-vmem-war-hazard", Ds, NoOperands,
                               Segmented, NoOperands, [], Both>;
  def vmem_branch_lds : Hazard<"+lds-branch-vmem-war-hazard", Segmented,
                               NoOperands, Ds, NoOperands, [], Both>;
}
def nsa_buffer
    : Hazard<"+nsa-to-vmem-bug", AllOf<[Image, Having<IsLong>]>, NoOperands,
             AllOf<[Buffer, Having<HasOddOffset>]>, NoOperands, [1], "LLVM">;
let EndedBy = AnyOf<[Valu, Named<"s_waitcnt* s_wait_idle">]> in
def float_atomic_denorm
    : Hazard<Gfx10, AllOf<[VMem, Named<"*_atomic_f*">]>, NoOperands,
             Named<"s_denorm_mode">, NoOperands, [3], "LLVM">;

let Counted = Valu, EndedBy = AnyOf<[MemoryOrExport, VaVdst]>,
    Fix = "s_waitcnt_depctr 0xfff" in {
  let EndedByTwo = Trans in
  def trans_use : Hazard<"+valu-trans-use-hazard", Trans, VectorResult, Valu,
                         VectorReads, [6], Both>;
  let Between = AllOf<[Salu, Using<WritesExec>]>, PartnerWithin = 3 in
  def partial_forwarding
      : Hazard<Gfx11 # ",+wavefrontsize64", Valu, VectorResult, Valu,
               VectorReads, [5], Both>;
  let HasOwnWait = true in
  def valu_lds_direct
      : Hazard<FromGfx11, Valu, VectorUses, LdsDirect, VectorResult, [15],
               Both>;
}
// From gfx12 on, the last immediate of such a load can make it wait.
def WaitingLdsDirect : AllOf<[LdsDirect, On<Gfx12>, Bits<1, 0>]>;
let EndedBy = AnyOf<[Valu, Export, WaitAll, VmVsrc, WaitingLdsDirect]>,
    Fix = "s_waitcnt_depctr 0xffe3" in
def vmem_lds_direct
    : Hazard<FromGfx11, Memory, VectorUses,
             AllOf<[LdsDirect, NoneOf<[WaitingLdsDirect]>]>, VectorResult, [],
             Both>;
def vgpr_release
    : Hazard<FromGfx11 # ",-gfx1250-insts", NoneOf<[Nop]>, NoOperands,
             ReleasesVgprs, NoOperands, [1], "LLVM, SIInsertWaitcnts.cpp">;
let EndedBy = Valu, Fix = "v_nop" in
def wmma_factor
    : Hazard<FromGfx11 # ",-gfx1250-insts", Wmma, VectorResult, Wmma, Factors,
             [], "LLVM">;

defvar Numbered = [Sgpr, Vcc];
def SgprReads : Operands<Reads, Numbered>;
def AnyAlu : AnyOf<[Salu, Valu]>;
def Unmasks : AnyOf<[SaSdst, AllOf<[Valu, AnyOf<[Using<SgprReads>,
                                                 Having<HasLiteral>]>]>]>;
def MaskRead : Primer<AnyOf<[CarryIn, Named<"v_cndmask_* v_div_fmas_*">]>,
                      Operands<[Src2, ImplicitSource], Numbered>> {
  let EndedBy = AnyOf<[Unmasks,
                       AllOf<[Valu, Using<Operands<Writes, Numbered>>]>]>;
}
let After = MaskRead, EndedBy = Unmasks, Fix = "s_waitcnt_depctr 0xfffe" in
def mask_write : Hazard<Gfx11 # ",+wavefrontsize64", Salu,
                        Operands<Writes, Numbered>, AnyAlu, SgprReads, [],
                        Both>;

// The manual names only s_wait_alu. The other ways out are LLVM's.
def PairRead : Primer<Valu, SgprReads> {
  let ByPair = true;
  let CrossesCalls = true;
}
def Flushes : AnyOf<[SMem, Buffer, Image]>;
class Guarded<Is first, list<File> files, Is second, list<Is> ends, string mask>
    : Hazard<Rdna4, first, Operands<Writes, files>,
             AnyOf<[second, Call, SetPc]>, Operands<Reads # [Passed], files>,
                   [],
             "RDNA4 5.7"> {
  let After = PairRead;
  let EndedBy = AnyOf<ends # [Flushes]>;
  let Fix = "s_wait_alu " # mask;
}
class SaluReads<File file> : AllOf<[Salu, Using<Operands<Reads, [file]>>]>;
def salu_sgpr_read : Guarded<Salu, Numbered, AnyAlu, [SaSdst], "0xfffe">;
def valu_sgpr_read
    : Guarded<Valu, [Sgpr], Valu, [VaSdst, SaluReads<Sgpr>], "0xf1ff">;
def valu_vcc_read : Guarded<Valu, [Vcc], Valu,
                            [VaVcc, SaluReads<Vcc>,
                             AllOf<[Salu, Using<Operands<Writes, [Vcc]>>]>],
                            "0xfffd">;

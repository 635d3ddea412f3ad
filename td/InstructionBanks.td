//===- InstructionBanks.td - The banks of all but accesses -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction takes the first row of its record that fits. Rows look at the
// banks of the operands, which regbank/BankPlan.cpp has chosen from uniformity,
// so a divergent value cannot reach an SGPR. An opcode without a row is an
// error. An intrinsic without one is a vector instruction.
//
//===----------------------------------------------------------------------===//

class BankTest;
// No operand is outside the SGPRs.
def OnScalars : BankTest;
def OnMask : BankTest;
// The results have been given that bank.
def IntoVgprs : BankTest;
def TestsEquality : BankTest;
// The width of a bit field is the constant 32.
def TakesDword : BankTest;
// The index is in VGPRs, or a compare and a select for each element are no more
// than setting up relative addressing.
def SelectsElement : BankTest;
def HasSampler : BankTest;
// Before gfx90a always; from then on, if the function may have enough of them.
def HasAccumulators : BankTest;
// The chip cannot prefetch from there.
def CannotPrefetch : BankTest;

// Sets of types. A pointer counts as a scalar.
class Types<int members> { int Members = members; }
def Bool : Types<0b000001>;
def Half : Types<0b000010>;
def Dword : Types<0b000100>;
def Halves : Types<0b001000>;
// Any type of 64 bits.
def Qword : Types<0b010000>;
def HalfOrDword : Types<!or(Half.Members, Dword.Members)>;
def AnyType : Types<0b111111>;

// What replaces an instruction; regbank/Lowerings.h describes each. The new
// instructions take their own rows.
class BankLowering;
foreach name = ["Keep", "Drop", "WidenConstant", "Widen",
                "PackBitField", "ScalarProduct", "ExpandProduct", "SplitHalves",
                "SplitExtension", "SplitSignExtension", "SplitBitCount",
                "SplitBitSearch", "SplitReversal", "SplitProduct",
                "SplitBitField", "ShiftOutDword", "WideningProduct",
                "SelectConstants", "NegateAndMax", "CompareIndex",
                "IndexDwords"] in
  def name : BankLowering;

// Types and places are those of the register operands, results first. The last
// place stands for the rest too, except that Last gives those of the final
// operands.
class Row<list<BankTest> tests, list<Types> types, list<Placement> places,
          list<Feature> needs = [], list<Placement> last = []> : Availability {
  list<BankTest> Tests = tests;
  list<Types> OperandTypes = types;
  list<Placement> Places = places;
  list<Placement> Last = last;
  BankLowering By = Keep;
  let Needs = needs;
}
// The sources are placed before the instruction is lowered.
class Lower<list<BankTest> tests, list<Types> types, BankLowering by,
            list<Placement> places = [Anywhere], list<Feature> needs = [],
            list<Feature> lacks = []> : Row<tests, types, places, needs> {
  let By = by;
  let Lacks = lacks;
}
class Always<list<Placement> places, list<Placement> last = []>
    : Row<[], [], places, [], last>;

// A name in small letters is that of an intrinsic under llvm.amdgcn, and stands
// for all that begin like it if it ends in a dot.
class Banks<list<string> names, list<Row> rows> {
  list<string> Names = names;
  list<Row> Rows = rows;
}

def OnSalu : Row<[OnScalars], [], [InSgpr]>;
def OnValu : Always<[InVgpr]>;
def AsSources : Always<[InCommon]>;
// The scalar unit has no 16-bit or packed integer arithmetic, and taking a pair
// apart costs more than reading the result back.
defvar Widened = [Lower<[OnScalars], [Half], Widen>, Row<[], [Halves], [InVgpr]>];

//===----------------------------------------------------------------------===//
// Values that only move
//===----------------------------------------------------------------------===//

def : Banks<["G_CONSTANT", "G_IMPLICIT_DEF"],
            [Lower<[], [Bool], WidenConstant>, Always<[InSgpr]>]>;
def : Banks<["G_FCONSTANT", "G_FRAME_INDEX", "G_GLOBAL_VALUE", "G_BLOCK_ADDR",
             "G_READCYCLECOUNTER", "G_READSTEADYCOUNTER"], [Always<[InSgpr]>]>;
def : Banks<["G_FREEZE", "G_CONSTANT_FOLD_BARRIER", "G_ASSERT_ZEXT",
             "G_ASSERT_SEXT", "G_ASSERT_ALIGN", "G_TRUNC", "G_BITCAST",
             "G_INTTOPTR", "G_PTRTOINT", "G_MERGE_VALUES", "G_CONCAT_VECTORS",
             "G_EXTRACT", "G_INSERT"], [AsSources]>;
def : Banks<["G_UNMERGE_VALUES"],
            [Row<[IntoVgprs], [Dword], [InVgpr], [], [Anywhere]>, AsSources]>;
// The instructions that pack two halves can read an SGPR.
def : Banks<["G_BUILD_VECTOR", "G_BUILD_VECTOR_TRUNC"],
            [Row<[], [Halves], [InCommon, Anywhere]>, AsSources]>;

def : Banks<["G_ANYEXT", "G_ZEXT", "G_SEXT"], [
  Lower<[OnMask], [AnyType, Bool], SelectConstants, [InVgpr]>,
  OnSalu,
  Lower<[], [Qword], SplitExtension>,
  Row<[], [AnyType, Bool], [InVgpr, Anywhere]>,
  OnValu]>;
def : Banks<["G_SEXT_INREG"],
            [OnSalu, Lower<[], [Qword], SplitSignExtension>, OnValu]>;

// Relative addressing moves one dword, by an index in M0. Before gfx10 that
// index takes the constant bus. The scalar unit can move two, but M0 still
// counts dwords, and LLVM's selector would give it the number of the element.
def : Banks<["G_EXTRACT_VECTOR_ELT"], [
  Lower<[OnScalars, SelectsElement], [], CompareIndex>,
  Lower<[OnScalars], [Qword], IndexDwords>,
  OnSalu,
  Lower<[SelectsElement], [], CompareIndex, [InVgpr, Anywhere, InVgpr]>,
  Lower<[], [Qword], IndexDwords, [InVgpr, InVgpr, InSgpr]>,
  Always<[InVgpr, InVgpr, InSgpr]>]>;
def : Banks<["G_INSERT_VECTOR_ELT"], [
  Lower<[OnScalars, SelectsElement], [], CompareIndex>,
  Lower<[OnScalars], [AnyType, AnyType, Qword], IndexDwords>,
  OnSalu,
  Lower<[SelectsElement], [], CompareIndex, [InVgpr]>,
  Lower<[], [AnyType, AnyType, Qword], IndexDwords,
        [InVgpr, InVgpr, Anywhere, InSgpr]>,
  Row<[], [], [InVgpr, InVgpr, Anywhere, InSgpr], [Gfx10Insts]>,
  Always<[InVgpr, InVgpr, InVgpr, InSgpr]>]>;

//===----------------------------------------------------------------------===//
// Booleans
//===----------------------------------------------------------------------===//

def : Banks<["G_ICMP"], [
  Row<[OnScalars], [Bool, Dword], [InScc, InSgpr]>,
  Row<[OnScalars, TestsEquality], [Bool, Qword], [InScc, InSgpr], [Gfx8Insts]>,
  OnValu]>;
def : Banks<["G_FCMP"], [
  Row<[OnScalars], [Bool, HalfOrDword], [InScc, InSgpr], [ScalarFloat]>,
  OnValu]>;
def : Banks<["G_SELECT"], [
  Row<[OnScalars], [], [InSgpr, InScc, InSgpr]>,
  Lower<[], [Qword], SplitHalves, [InVgpr, InVgpr, Anywhere]>,
  OnValu]>;
def : Banks<["G_BRCOND"], [Row<[OnScalars], [], [InScc]>, OnValu]>;
def : Banks<["G_AND", "G_OR", "G_XOR"], [
  Row<[OnMask], [Bool], [InVgpr]>,
  Lower<[], [Bool], Widen>,
  OnSalu,
  Lower<[], [Qword], SplitHalves>,
  OnValu]>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

def : Banks<["G_ADD", "G_SUB", "G_SHL", "G_LSHR", "G_ASHR"],
            Widened # [OnSalu, OnValu]>;
def : Banks<["G_PTR_ADD", "G_PTRMASK", "G_FNEG", "G_FABS"], [OnSalu, OnValu]>;
def : Banks<["G_SMIN", "G_SMAX", "G_UMIN", "G_UMAX"],
            Widened # [Row<[OnScalars], [Dword], [InSgpr]>, OnValu]>;
def : Banks<["G_ABS"], [Lower<[OnScalars], [Half], Widen>,
                        Row<[OnScalars], [Dword], [InSgpr]>,
                        Lower<[], [], NegateAndMax>]>;
def : Banks<["G_UADDO", "G_USUBO"],
            [Row<[OnScalars], [], [InSgpr, InScc, InSgpr]>, OnValu]>;
def : Banks<["G_UADDE", "G_USUBE", "G_SADDE", "G_SSUBE"], [
  Row<[OnScalars], [], [InSgpr, InScc, InSgpr, InSgpr, InScc]>, OnValu]>;

def : Banks<["G_MUL"], Widened # [
  OnSalu,
  Lower<[], [Qword], SplitProduct, [Anywhere], [], [Gfx1250Insts]>,
  OnValu]>;
def : Banks<["G_UMULH", "G_SMULH"],
            [Row<[OnScalars], [], [InSgpr], [Gfx9Insts]>, OnValu]>;
// Products of 64-bit values that are known to fit in 32 bits.
def : Banks<["G_AMDGPU_S_MUL_U64_U32", "G_AMDGPU_S_MUL_I64_I32"],
            [Lower<[OnScalars], [], ScalarProduct>,
             Lower<[], [], WideningProduct, [InVgpr]>]>;
def : Banks<["G_AMDGPU_MAD_U64_U32", "G_AMDGPU_MAD_I64_I32"], [
  Lower<[OnScalars], [], ExpandProduct, [Anywhere], [Gfx9Insts]>,
  OnValu]>;

def : Banks<["G_CTPOP"],
            [OnSalu, Lower<[], [Dword, Qword], SplitBitCount>, OnValu]>;
def : Banks<["G_CTLZ_ZERO_UNDEF", "G_CTTZ_ZERO_UNDEF", "G_AMDGPU_FFBH_U32",
             "G_AMDGPU_FFBL_B32"],
            [OnSalu, Lower<[], [Dword, Qword], SplitBitSearch>, OnValu]>;
def : Banks<["G_BITREVERSE"],
            [OnSalu, Lower<[], [Qword], SplitReversal>, OnValu]>;
// v_bfe reads five bits of the width, so 32 would be none.
def : Banks<["G_UBFX", "G_SBFX"], [
  Lower<[OnScalars], [], PackBitField>,
  Lower<[TakesDword], [], ShiftOutDword>,
  Lower<[], [Qword], SplitBitField, [InVgpr, InVgpr, Anywhere]>,
  OnValu]>;
def : Banks<["ubfe", "sbfe"], [
  Lower<[OnScalars], [], PackBitField>,
  Lower<[], [Qword], SplitBitField, [InVgpr, InVgpr, Anywhere]>,
  OnValu]>;

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

def : Banks<["G_FADD", "G_FSUB", "G_FMUL", "G_FMA", "G_STRICT_FADD",
             "G_STRICT_FSUB", "G_STRICT_FMUL", "G_STRICT_FMA", "G_FMINNUM",
             "G_FMAXNUM", "G_FMINIMUM", "G_FMAXIMUM", "G_FFLOOR", "G_FCEIL",
             "G_INTRINSIC_TRUNC", "G_INTRINSIC_ROUNDEVEN", "G_FPEXT",
             "G_FPTRUNC"], [
  Row<[OnScalars], [HalfOrDword, HalfOrDword], [InSgpr], [ScalarFloat]>,
  OnValu]>;
def : Banks<["G_FPTOSI", "G_FPTOUI", "G_SITOFP", "G_UITOFP", "G_FPTOSI_SAT",
             "G_FPTOUI_SAT", "G_FMINIMUMNUM", "G_FMAXIMUMNUM"], [
  Row<[OnScalars], [Dword, Dword], [InSgpr], [ScalarFloat]>, OnValu]>;
def : Banks<["cvt.pkrtz"],
            [Row<[OnScalars], [], [InSgpr], [ScalarFloat]>, OnValu]>;
// Vector instructions that read and write SGPRs.
def : Banks<["G_FEXP2", "G_FLOG2", "G_FSQRT", "exp2", "log", "rcp", "rsq",
             "sqrt"], [
  Row<[OnScalars], [HalfOrDword], [InSgpr], [ScalarTranscendentals]>, OnValu]>;

//===----------------------------------------------------------------------===//
// What only the vector unit does
//===----------------------------------------------------------------------===//

def : Banks<[
  "G_UADDSAT", "G_SADDSAT", "G_USUBSAT", "G_SSUBSAT", "G_FSHR", "G_BSWAP",
  "G_FMAD", "G_FLDEXP", "G_STRICT_FLDEXP", "G_FCANONICALIZE", "G_FMINNUM_IEEE",
  "G_FMAXNUM_IEEE", "G_IS_FPCLASS", "G_INTRINSIC_FPTRUNC_ROUND",
  "G_AMDGPU_CLAMP", "G_AMDGPU_FMED3", "G_AMDGPU_SMED3", "G_AMDGPU_UMED3",
  "G_AMDGPU_FMIN_LEGACY", "G_AMDGPU_FMAX_LEGACY", "G_AMDGPU_RCP_IFLAG",
  "G_AMDGPU_CVT_PK_I16_I32", "G_AMDGPU_CVT_F32_UBYTE0",
  "G_AMDGPU_CVT_F32_UBYTE1", "G_AMDGPU_CVT_F32_UBYTE2",
  "G_AMDGPU_CVT_F32_UBYTE3", "G_AMDGPU_WHOLE_WAVE_FUNC_SETUP",
  "G_AMDGPU_WHOLE_WAVE_FUNC_RETURN"], [OnValu]>;

// In LDS, GDS and scratch; td/BankRules.td has the other address spaces.
def : Banks<["G_LOAD", "G_ZEXTLOAD", "G_SEXTLOAD", "G_STORE",
             "G_ATOMIC_CMPXCHG", "G_AMDGPU_ATOMIC_CMPXCHG"] #
            !foreach(op, ["XCHG", "ADD", "SUB", "AND", "OR", "XOR", "MAX",
                          "MIN", "UMAX", "UMIN", "FADD", "FMAX", "FMIN",
                          "UINC_WRAP", "UDEC_WRAP", "USUB_COND", "USUB_SAT"],
                     "G_ATOMICRMW_" # op), [OnValu]>;

def : Banks<["mfma.", "smfmac."], [
  Row<[HasAccumulators], [], [InAgpr, InVgpr, InVgpr, InAgpr, InVgpr]>,
  OnValu]>;

//===----------------------------------------------------------------------===//
// Operands that are read once for the wave
//===----------------------------------------------------------------------===//

def : Banks<!foreach(op, ["LOAD", "LOAD_D16", "LOAD_NORET", "STORE",
                          "STORE_D16"], "G_AMDGPU_INTRIN_IMAGE_" # op), [
  Row<[HasSampler], [], [InVgpr], [], [InSgpr, InSgpr]>,
  Always<[InVgpr], [InSgpr]>]>;
def : Banks<["G_AMDGPU_BVH_INTERSECT_RAY", "G_AMDGPU_BVH_DUAL_INTERSECT_RAY",
             "G_AMDGPU_BVH8_INTERSECT_RAY"], [Always<[InVgpr], [InSgpr]>]>;
def : Banks<["G_SI_CALL"], [Always<[InSgpr]>]>;

def : Banks<["G_PREFETCH"],
            [Lower<[CannotPrefetch], [], Drop>, Always<[Anywhere]>]>;
def : Banks<["s.prefetch.data"],
            [Lower<[CannotPrefetch], [], Drop>, Always<[FirstLane]>]>;

// Scalar instructions, and those whose only register operands go to M0.
def : Banks<[
  "G_AMDGPU_S_BUFFER_PREFETCH", "G_AMDGPU_WAVE_ADDRESS", "end.cf",
  "groupstaticsize", "kernarg.segment.ptr", "reloc.constant",
  "pops.exiting.wave.id", "init.exec.from.input", "s.get.", "s.getpc",
  "s.getreg", "s.setreg", "s.memtime", "s.memrealtime", "s.sendmsg",
  "s.sendmsghalt", "s.sendmsg.rtn", "s.ttracedata", "s.sleep.var", "s.barrier.",
  "s.wakeup.barrier", "s.bitreplicate", "s.quadmask", "s.wqm", "ds.gws.sema.p",
  "ds.gws.sema.v", "ds.gws.sema.release.all", "tensor."],
  [Always<[FirstLane]>]>;

// The last operand goes to M0, or names a lane.
def : Banks<[
  "exp.row", "interp.mov", "interp.p1", "interp.p1.f16", "interp.p2",
  "interp.p2.f16", "lds.param.load", "lds.direct.load", "ds.append",
  "ds.consume", "ds.gws.barrier", "ds.gws.init", "ds.gws.sema.br",
  "global.load.lds", "load.to.lds", "cluster.load.", "permlane.idx.gen"],
  [Always<[InVgpr], [FirstLane]>]>;
def : Banks<["permlane16", "permlanex16", "permlane.bcast", "permlane.up",
             "permlane.down", "permlane.xor"],
            [Always<[InVgpr], [FirstLane, FirstLane]>]>;
def : Banks<["ds.ordered."], [Always<[InVgpr, FirstLane, InVgpr]>]>;
def : Banks<["writelane"], [Always<[InVgpr, FirstLane, FirstLane, InVgpr]>]>;
def : Banks<["inverse.ballot"], [Always<[InVgpr, FirstLane]>]>;

// From the lanes to an SGPR.
def : Banks<["readlane", "if.break"], [Always<[InSgpr, InVgpr, FirstLane]>]>;
def : Banks<["readfirstlane", "ballot", "icmp", "fcmp"],
            [Always<[InSgpr, InVgpr]>]>;
def : Banks<["wave.reduce."], [Always<[InSgpr, Anywhere]>]>;

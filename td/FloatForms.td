//===- FloatForms.td - Floating point, one operation at a time -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM's passes after selection shorten these, move a literal into v_fmaak or
// v_fmamk, and merge a clamp or a scaling by two into the instruction before it.

defvar OneFloat = (Value Signs, $a);
defvar ThreeFloats = (Value Signs, $a, Signs, $b, Signs, $c);

def HasSigns : Define<(params $x), (Any (Equal (Origin $x), NumberOf<"G_FNEG">),
                                        (Equal (Origin $x), NumberOf<"G_FABS">))>;

// From gfx9 LLVM has multiply-adds that read and write halves.
def IsWidened : Define<(params $x),
                       (All (Has Gfx9Insts),
                            (Equal (Origin $x), NumberOf<"G_FPEXT">))>;
def IsProduct : Define<(params $x),
  (All (Has Gfx9Insts), (Any (Equal (Origin $x), NumberOf<"G_FMA">),
                             (Equal (Origin $x), NumberOf<"G_FMAD">),
                             (Equal (Origin $x), NumberOf<"G_FMUL">)))>;

class FloatBinary<string generic, string stem, int width,
                  list<Feature> needs = [], list<Feature> lacks = []>
    : Case<(Generic<generic, width>:$r !cast<Leaf>("s" # width):$a,
                                       !cast<Leaf>("s" # width):$b),
           !setdagop(TwoFloats, VOP<stem, width>), needs, lacks>;

// gfx12 gave some operations on doubles a short encoding, and another opcode.
class AnyFloatBinary<Pairing op, string late> {
  list<Case> List = [
    FloatBinary<op.Generic, op.Stem # "_F32", 32>,
    FloatBinary<op.Generic, op.Stem # "_F64", 64, [], [Gfx12Insts]>,
    FloatBinary<op.Generic, op.Stem # late, 64, [Gfx12Insts]>] #
    HalfCases<(Generic<op.Generic, 16>:$r s16:$a, s16:$b), op.Stem # "_F16", 16,
              TwoFloats>.List;
}

def float_arithmetic : VectorForm<
  AnyFloatBinary<Pairing<"FMUL", "MUL">, "_F64_pseudo">.List #
  AnyFloatBinary<Pairing<"FADD", "ADD">, "_F64_pseudo">.List #
  [FloatBinary<"G_FSUB", "SUB_F32", 32>] #
  HalfCases<(G_FSUB<16>:$r s16:$a, s16:$b), "SUB_F16", 16, TwoFloats>.List>;

defvar FloatExtrema = [
  Pairing<"FMINNUM", "MIN">, Pairing<"FMAXNUM", "MAX">,
  Pairing<"FMINNUM_IEEE", "MIN">, Pairing<"FMAXNUM_IEEE", "MAX">];

def float_extremum : VectorForm<!listflatten(!foreach(op, FloatExtrema,
  AnyFloatBinary<op, "_NUM_F64">.List))>;

def float_bounds : FusedVectorForm<!listflatten(!foreach(mode, ["", "_IEEE"],
  !foreach(order, [["MIN", "MAX"], ["MAX", "MIN"]],
    Case<(Commuted<Generic<"G_F" # order[1] # "NUM" # mode, 32>>:$r
             (Generic<"G_F" # order[0] # "NUM" # mode, 32>:$inner s32:$a, s32:$b),
             s32:$c),
         !setdagop(ThreeFloats, VOP<order[0] # order[1] # "_F32", 32>),
         [Gfx11Insts], [], [(IsSpare $inner)]>)))>;

// The extrema that pass a NaN on. gfx950 has them only with three operands.
defvar Propagating = ["MINIMUM", "MAXIMUM"];

let Needs = [Propagating3] in
def propagating_of_three : FusedVectorForm<!foreach(op, Propagating,
  Case<(Commuted<Generic<"G_F" # op, 32>>:$r
           (Generic<"G_F" # op, 32>:$inner s32:$a, s32:$b), s32:$c),
       !setdagop(ThreeFloats, VOP<op # "3_F32", 32>), [], [], [(IsSpare $inner)]>)>;

let Needs = [Gfx12Insts] in
def half_propagating_of_three : FusedVectorForm<!listflatten(!foreach(op, Propagating,
  LateHalfCases<(Commuted<Generic<"G_F" # op, 16>>:$r
                    (Generic<"G_F" # op, 16>:$inner s16:$a, s16:$b), s16:$c),
                op # "3_F16", 16, ThreeFloats, [(IsSpare $inner)]>.List))>;

let Needs = [Gfx950Insts] in
def propagating_extremum : VectorForm<!foreach(op, Propagating,
  Case<(Generic<"G_F" # op, 32>:$r s32:$a, s32:$b),
       (VOP<op # "3_F32", 32> Signs, $a, Signs, $b, Signs, $b)>)>;

// The form that adds into its result is short, but has no modifiers, and would
// need a copy of an addend that is in an SGPR.
class MultiplyAddCases<string generic, string stem, string accumulating,
                       int width, Feature needed, list<dag> prefer> {
  Leaf Own = !cast<Leaf>("s" # width);
  dag Match = (Generic<generic, width>:$r Own:$a, Own:$b, Own:$c);
  list<Case> List = [
    Case<Match, (VOP<accumulating # width, width> $a, $b, $c), [needed], [],
         prefer # [(Not (Any (HasSigns $a), (HasSigns $b), (HasSigns $c),
                             (IsScalar $c)))]>,
    Case<Match, !setdagop(ThreeFloats, VOP<stem # width, width>), [], [], prefer>];
}

defvar OnWholeFloats = [(Not (Any (IsWidened $a), (IsWidened $b), (IsWidened $c)))];

// The addend is a literal, in a short encoding that chips without literals in
// long ones have too.
class WithAddend<string generic, string stem, list<Feature> needs>
    : Case<(Generic<generic, 32>:$r s32:$a, s32:$b, c32:$c),
           (Machine<stem # "AK_F32", 32> $a, $b, (Signed32 $c)), needs,
           [Gfx10Insts],
           [(Not (IsInlineFloat $c)),
            (Not (Any (IsScalar $a), (IsScalar $b), (HasSigns $a), (HasSigns $b),
                      (IsWidened $a), (IsWidened $b)))]>;

// Of two constants, one is the literal, and the other may be shared in a VGPR.
class WithConstants<string generic, string stem, list<Feature> needs> {
  Generic Op = Generic<generic, 32>;
  dag IsPlain = (Not (Any (IsScalar $a), (HasSigns $a), (IsWidened $a),
                          (IsInlineFloat $b)));
  list<Case> List = [
    Case<(Op:$r s32:$a, c32:$b, s32:$c),
         (Machine<stem # "MK_F32", 32> $a, (Signed32 $b), $c), needs,
         [Gfx10Insts],
         [IsPlain, (Equal (Origin $c), NumberOf<"G_FCONSTANT">),
          (Not (HasOneUse $c))]>,
    Case<(Op:$r s32:$a, c32:$b, c32:$c),
         (Machine<stem # "AK_F32", 32> $a, $b, (Signed32 $c)), needs,
         [Gfx10Insts], [IsPlain, (Not (IsInlineFloat $c))]>,
    WithAddend<generic, stem, needs>];
}

def float_multiply_add_literal : FusedVectorForm<
  WithConstants<"G_FMA", "V_FMA", [Gfx940Insts]>.List #
  WithConstants<"G_FMAD", "V_MAD", [MultiplyAccumulate]>.List>;

def float_multiply_add : VectorForm<
  MultiplyAddCases<"G_FMA", "FMA_F", "FMAC_F", 32, DeepLearningInsts,
                   OnWholeFloats>.List #
  MultiplyAddCases<"G_FMA", "FMA_F", "FMAC_F", 64, AccumulateF64, []>.List #
  MultiplyAddCases<"G_FMAD", "MAD_F", "MAC_F", 32, MultiplyAccumulate,
                   OnWholeFloats>.List>;

defvar Roundings = [
  Pairing<"FFLOOR", "FLOOR">, Pairing<"FCEIL", "CEIL">,
  Pairing<"INTRINSIC_TRUNC", "TRUNC">, Pairing<"INTRINSIC_ROUNDEVEN", "RNDNE">];

def float_rounding : VectorForm<!listflatten(!foreach(op, Roundings, [
  Case<(Generic<op.Generic, 32>:$r s32:$a),
       (VOP<op.Stem # "_F32", 32> Signs, $a)>,
  Case<(Generic<op.Generic, 64>:$r s64:$a),
       (VOP<op.Stem # "_F64", 64> Signs, $a), [Gfx7Insts]>]))>;

class FloatFunction<string name, string stem> {
  dag Match = (G_INTRINSIC<32>:$r Intrinsic<name>, s32:$a);
  Case Single = Case<Match, (VOP<stem # "_F32", 32> Signs, $a)>;
}

def float_function : VectorForm<!foreach(f, [
    FloatFunction<"rcp", "RCP">, FloatFunction<"rsq", "RSQ">,
    FloatFunction<"sqrt", "SQRT">, FloatFunction<"exp2", "EXP">,
    FloatFunction<"log", "LOG">, FloatFunction<"sin", "SIN">,
    FloatFunction<"cos", "COS">, FloatFunction<"fract", "FRACT">,
    FloatFunction<"frexp.mant", "FREXP_MANT">,
    FloatFunction<"frexp.exp", "FREXP_EXP_I32">], f.Single) #
  !foreach(width, [32, 64],
    Case<(Generic<"G_FLDEXP", width>:$r !cast<Leaf>("s" # width):$a, s32:$n),
         (VOP<"LDEXP_F" # width, width> Signs, $a, $n)>) # [
  Case<(G_INTRINSIC<32>:$r Intrinsic<"div.fixup">, s32:$a, s32:$b, s32:$c),
       !setdagop(ThreeFloats, VOP<"DIV_FIXUP_F32", 32>)>,
  // Limits of one size take one SGPR or literal.
  Case<(G_FMED3<32>:$r s32:$a, c32:$low, c32:$high),
       (VOP<"MED3_F32", 32> Signs, $a, Signs, (G_FNEG<32> $high), $high),
       [], [],
       [(Not (IsInlineFloat $high))], [(Equal $low, (Plus $high, 0x80000000))]>,
  Case<(G_FMED3<32>:$r s32:$a, s32:$b, s32:$c),
       !setdagop(ThreeFloats, VOP<"MED3_F32", 32>)>]>;

class FloatConversions<int width> {
  Leaf Own = !cast<Leaf>("s" # width);
  list<Case> List = !listflatten(!foreach(type, ["I", "U"], [
    Case<(Generic<"G_" # !subst("I", "S", type) # "ITOFP", width>:$r s32:$a),
         (VOP<"CVT_F" # width # "_" # type # "32", width> $a)>,
    Case<(Generic<"G_FPTO" # !subst("I", "S", type) # "I", 32>:$r Own:$a),
         (VOP<"CVT_" # type # "32_F" # width, 32> Signs, $a)>]));
}

class G_FPEXT<int width> : Generic<"G_FPEXT", width>;
class G_FPTRUNC<int width> : Generic<"G_FPTRUNC", width>;

def float_conversion : VectorForm<
  FloatConversions<32>.List # FloatConversions<64>.List # [
  Case<(G_FPEXT<64>:$r s32:$a), (VOP<"CVT_F64_F32", 64> Signs, $a)>,
  Case<(G_FPTRUNC<32>:$r s64:$a), (VOP<"CVT_F32_F64", 32> Signs, $a)>] #
  HalfCases<(G_FPEXT<32>:$r s16:$a), "CVT_F32_F16", 32, OneFloat>.List #
  HalfCases<(G_FPTRUNC<16>:$r s32:$a), "CVT_F16_F32", 16, OneFloat,
            [(Not (IsProduct $a))]>.List #
  !foreach(byte, [0, 1, 2, 3],
    Case<(ByteToFloat<byte>:$r s32:$a), (VOP<"CVT_F32_UBYTE" # byte, 32> $a)>)>;

// The conversions to a dword saturate, and make zero of a NaN.
defvar Saturating = [Pairing<"FPTOSI_SAT", "CVT_I32_F">,
                     Pairing<"FPTOUI_SAT", "CVT_U32_F">];

def float_saturation : VectorForm<!listflatten(!foreach(op, Saturating,
  !foreach(width, [32, 64],
    Case<(Generic<op.Generic, 32>:$r !cast<Leaf>("s" # width):$a),
         (VOP<op.Stem # width, 32> Signs, $a)>)))>;

def float_pack : VectorForm<[
  Case<(Packed<G_INTRINSIC<16>>:$r Intrinsic<"cvt.pkrtz">, s32:$a, s32:$b),
       !setdagop(TwoFloats, VOP<"CVT_PKRTZ_F16_F32", 32>)>]>;

// A maximum of a number and itself carries the clamp, which LLVM then moves to
// the instruction before it.
def float_clamp : VectorForm<[
  Case<(G_CLAMP<32>:$r s32:$a),
       (VOP<"MAX_F32", 32> Signs, $a, Signs, $a, 1, 0)>]>;

def float_floor_to_integer : FusedVectorForm<[
  Case<(Generic<"G_FPTOSI", 32>:$r (Generic<"G_FFLOOR", 32>:$inner s32:$a)),
       (VOP<"CVT_FLR_I32_F32", 32> Signs, $a), [], [], [(IsSpare $inner)]>]>;

// A sign that no reader takes as a modifier.
class SignCases<Machine or, Machine xor, Machine and> {
  list<Case> List = [
    Case<(G_FNEG<32>:$r (G_FABS<32> s32:$a)), (or (S_MOV_B32 S32Min), $a)>,
    Case<(G_FNEG<32>:$r s32:$a), (xor (S_MOV_B32 S32Min), $a)>,
    Case<(G_FABS<32>:$r s32:$a), (and (S_MOV_B32 S32Max), $a)>];
}

def float_sign : VectorForm<
  SignCases<VOP<"OR_B32", 32>, VOP<"XOR_B32", 32>, VOP<"AND_B32", 32>>.List>;

// The scalar unit

def scalar_float_sign : ScalarForm<
  SignCases<SOP<"OR_B32", 32>, SOP<"XOR_B32", 32>, SOP<"AND_B32", 32>>.List>;

let Needs = [ScalarFloat] in
def scalar_float : ScalarForm<
  !foreach(op, [Pairing<"FADD", "ADD">, Pairing<"FSUB", "SUB">,
                Pairing<"FMUL", "MUL">] # FloatExtrema,
           ScalarBinary<op.Generic, op.Stem # "_F32", 32, s32>) #
  !foreach(op, !foreach(op, Roundings, Pairing<!substr(op.Generic, 2),
                                               op.Stem # "_F32">) # [
      Pairing<"SITOFP", "CVT_F32_I32">, Pairing<"UITOFP", "CVT_F32_U32">,
      Pairing<"FPTOSI", "CVT_I32_F32">, Pairing<"FPTOUI", "CVT_U32_F32">,
      Pairing<"FPTOSI_SAT", "CVT_I32_F32">, Pairing<"FPTOUI_SAT", "CVT_U32_F32">],
    Case<(Generic<op.Generic, 32>:$r s32:$a), (SOP<op.Stem, 32> $a)>) # [
  Case<(G_FMA<32>:$r s32:$a, s32:$b, s32:$c), (SOP<"FMAC_F32", 32> $a, $b, $c)>] #
  !foreach(stem, ["MIN", "MAX"],
    Case<(Generic<"G_F" # stem # "IMUMNUM", 32>:$r s32:$a, s32:$b),
         (SOP<stem # "_F32", 32> $a, $b), [], [], [], [(Not (IsIEEEMode))]>)>;

def : Order<[float_sign, scalar_float_sign]>;
def : Order<[float_arithmetic, float_extremum, float_multiply_add,
             float_rounding, float_conversion, float_saturation, scalar_float]>;

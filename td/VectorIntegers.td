//===- VectorIntegers.td - Integers on the vector unit -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class VectorBinary<string generic, string stem, list<Feature> needs = [],
                   list<Feature> lacks = []>
    : Case<(Generic<generic, 32>:$r s32:$a, s32:$b), (VOP<stem, 32> $a, $b),
           needs, lacks>;

defvar Extrema = [Pairing<"SMIN", "MIN_I">, Pairing<"SMAX", "MAX_I">,
                  Pairing<"UMIN", "MIN_U">, Pairing<"UMAX", "MAX_U">];

// Until gfx9 every add writes a carry.
def vector_arithmetic : VectorForm<[
  Case<(G_ADD<32>:$r s32:$a, c32:$c),
       (VOP<"SUB_U32", 32> $a, (Negate (Signed32 $c))), [Gfx9Insts], [],
       [(Between (Signed32 $c), -64, -17)]>,
  VectorBinary<"G_ADD", "ADD_U32", [Gfx9Insts]>,
  VectorBinary<"G_SUB", "SUB_U32", [Gfx9Insts]>,
  VectorBinary<"G_ADD", "ADD_CO_U32", [], [Gfx9Insts]>,
  VectorBinary<"G_SUB", "SUB_CO_U32", [], [Gfx9Insts]>,
  VectorBinary<"G_MUL", "MUL_LO_U32">,
  VectorBinary<"G_UMULH", "MUL_HI_U32">,
  VectorBinary<"G_SMULH", "MUL_HI_I32">] #
  !foreach(op, Extrema, VectorBinary<op.Generic, op.Stem # "32">) #
  !foreach(op, [Pairing<"AMDGPU_SMED3", "MED3_I32">,
                Pairing<"AMDGPU_UMED3", "MED3_U32">],
    Case<(Generic<op.Generic, 32>:$r s32:$a, s32:$b, s32:$c),
         (VOP<op.Stem, 32> $a, $b, $c)>)>;

def vector_logic : VectorForm<
  [Case<(G_XOR<32>:$r s32:$a, -1), (Machine<"V_NOT_B32_e32", 32> $a)>] #
  !foreach(op, Logic, VectorBinary<"G_" # op, op # "_B32">)>;

// The amount comes first, where a short encoding takes a constant or an SGPR.
class VectorShift<Pairing op, int width, string suffix = "",
                  list<Feature> needs = [], list<Feature> lacks = []> {
  Leaf Own = !cast<Leaf>("s" # width);
  Machine Op = VOP<!subst("_", "REV_", op.Stem) # width # suffix, width>;
  list<Case> List = !foreach(amount, [(G_AND<32> s32:$n, !sub(width, 1)),
                                      (G_AND<32> s32:$n, 0xff), (Value s32:$n)],
    Case<(Generic<op.Generic, width>:$r Own:$a, amount), (Op $n, $a), needs,
         lacks>);
}

def vector_shift : VectorForm<
  VectorShift<Shifts[0], 64, "_pseudo", [Gfx12Insts]>.List #
  VectorShift<Shifts[0], 64, "", [Gfx8Insts], [Gfx12Insts]>.List #
  !listflatten(!foreach(op, !tail(Shifts),
                        VectorShift<op, 64, "", [Gfx8Insts]>.List)) #
  !listflatten(!foreach(op, Shifts, VectorShift<op, 32>.List))>;

// v_bfe reads five bits of the width, so 32 would be none.
def vector_bit_field : VectorForm<
  // A shift has a short encoding, and can be part of a dual instruction.
  [Case<(Generic<"G_UBFX", 32>:$r s32:$a, c32:$low, c32:$width),
        (VOP<"LSHRREV_B32", 32> (Plus $low, 0), $a), [], [], [],
        [(Below (UMax $a), (PowerOf2 (Plus $low, $width)))]>] #
  !foreach(op, [Pairing<"UBFX", "BFE_U32">, Pairing<"SBFX", "BFE_I32">],
    Case<(Generic<op.Generic, 32>:$r s32:$a, c32:$low, c32:$width),
         (VOP<op.Stem, 32> $a, (Plus $low, 0), (Plus $width, 0)), [], [], [],
         [(Below $width, 32)]>)>;

// A field whose width is a variable. A shift by 32 would be poison.
defvar OnesBelow = (G_XOR<32>:$mask (G_SHL<32> -1, s32:$width), -1);

def vector_variable_field : FusedVectorForm<[
  Case<(Commuted<G_AND<32>>:$r (G_LSHR<32>:$inner s32:$a, s32:$low), OnesBelow),
       (VOP<"BFE_U32", 32> $a, $low, $width), [], [],
       [(IsSpare $inner), (Any (Not (IsScalar $mask)), (HasOneUse $mask)),
        (FitBus $a, $low, $width)]>,
  Case<(Commuted<G_AND<32>>:$r s32:$a, OnesBelow),
       (VOP<"BFE_U32", 32> $a, 0, $width), [], [],
       [(Any (Not (IsScalar $mask)), (HasOneUse $mask)), (FitBus2 $a, $width)]>]>;

def vector_bit_count : VectorForm<[
  Case<(Generic<"G_CTPOP", 32>:$r s32:$a), (VOP<"BCNT_U32_B32", 32> $a, 0)>,
  Case<(Generic<"G_BITREVERSE", 32>:$r s32:$a), (VOP<"BFREV_B32", 32> $a)>] #
  !foreach(stem, ["FFBH_U32", "FFBL_B32"],
    Case<(Generic<"G_AMDGPU_" # stem, 32>:$r s32:$a), (VOP<stem, 32> $a)>)>;

// Before gfx10 the bus takes either the value or the selector, and many values
// can share one selector.
let Needs = [Gfx8Insts], Lacks = [Gfx10Insts] in
def scalar_byte_swap : VectorForm<[
  Case<(Generic<"G_BSWAP", 32>:$r s32:$a),
       (VOP<"PERM_B32", 32> 0, $a, (V_MOV_B32 0x00010203)), [], [],
       [(IsScalar $a)]>]>;

// A product of 24 bits takes a quarter of the time of one of 32.
class Product24<string type>
    : Shape<(params $a, $b),
            [Alternative<(G_INTRINSIC<32> Intrinsic<"mul." # type>, $a, $b)>]>;
def UnsignedProduct24 : Product24<"u24">;
def SignedProduct24 : Product24<"i24">;

def vector_product24 : VectorForm<[
  Case<(UnsignedProduct24:$r s32:$a, s32:$b), (VOP<"MUL_U32_U24", 32> $a, $b)>,
  Case<(SignedProduct24:$r s32:$a, s32:$b), (VOP<"MUL_I32_I24", 32> $a, $b)>]>;

// Halves

// gfx10 has them only in the long encoding, under other names.
class HalfBinary<string generic, string stem, string late, string gfx10,
                 dag sources = (Value $a, $b), dag right = (Value s16:$b)> {
  dag Match = (Generic<generic, 16>:$r s16:$a, right);
  list<Case> List = LateHalfCases<Match, late, 16, sources>.List # [
    Case<Match, !setdagop(sources, VOP<gfx10, 16>), [Gfx10Insts], [Gfx11Insts]>,
    Case<Match, !setdagop(sources, VOP<stem, 16>), [Gfx8Insts], [Gfx10Insts]>];
}

def half_arithmetic : VectorForm<
  HalfBinary<"G_SUB", "SUB_U16", "SUB_NC_U16", "SUB_NC_U16">.List #
  HalfBinary<"G_MUL", "MUL_LO_U16", "MUL_LO_U16", "MUL_LO_U16_opsel">.List>;

defvar HalfShifts = [Pairing<"SHL", "LSHLREV_B16">, Pairing<"LSHR", "LSHRREV_B16">,
                     Pairing<"ASHR", "ASHRREV_I16">];

// The shifter reads four bits of its amount.
def half_shift : VectorForm<!listflatten(!foreach(stem, HalfShifts,
  !listflatten(!foreach(amount, [(G_AND<16> s16:$b, 15), (G_AND<16> s16:$b, 0xff),
                                 (Value s16:$b)],
    HalfBinary<stem.Generic, stem.Stem, stem.Stem, stem.Stem # "_opsel",
               (Value $b, $a), amount>.List))))>;

// LLVM fuses a sum with a product, and logic on gfx950.
def half_sum : VectorForm<HalfBinary<"G_ADD", "ADD_U16", "ADD_NC_U16",
                                     "ADD_NC_U16">.List> {
  let Prefer = [(NotEqual (Origin $a), NumberOf<"G_MUL">),
                (NotEqual (Origin $b), NumberOf<"G_MUL">),
                (Any (Not (IsConstant $b)), (NonNegative (SMin $b)))];
}

// The high half of a register is free to hold anything.
let Lacks = [True16, TruthTables] in
def half_logic : VectorForm<!foreach(op, ["AND", "OR"],
  Case<(Generic<"G_" # op, 16>:$r s16:$a, s16:$b), (VOP<op # "_B32", 16> $a, $b)>)>;

def vector_sign_extension : VectorForm<!foreach(width, [8, 16, 24],
  Case<(G_SEXT_INREG<32>:$r s32:$a, width), (VOP<"BFE_I32", 32> $a, 0, width)>)>;

// Two operations in one

class OfThree<Generic outer, string inner, string stem,
              list<Feature> needs = [Gfx9Insts], dag rest = (Value)>
    : Case<(outer:$r (Generic<inner, 32>:$inner s32:$a, s32:$b), s32:$c),
           !con((VOP<stem, 32> $a, $b, $c), !setdagop(rest, VOP<stem, 32>)),
           needs, [], [(IsSpare $inner), (FitBus $a, $b, $c)]>;

defvar Plus32 = Commuted<G_ADD<32>>;
defvar And32 = Commuted<G_AND<32>>;
defvar Or32 = Commuted<G_OR<32>>;
defvar Xor32 = Commuted<G_XOR<32>>;

def Fits24 : Define<(params $x), (AtMost (UMax $x), 0xffffff)>;
def FitsSigned24 : Define<(params $x), (FitsSigned $x, 24)>;

def vector_narrow_product : FusedVectorForm<[
  Case<(G_MUL<32>:$r s32:$a, s32:$b), (VOP<"MUL_U32_U24", 32> $a, $b), [], [], [],
       [(Fits24 $a), (Fits24 $b)]>,
  Case<(G_MUL<32>:$r s32:$a, s32:$b), (VOP<"MUL_I32_I24", 32> $a, $b), [], [], [],
       [(FitsSigned24 $a), (FitsSigned24 $b)]>]>;

// Two products of 24 bits and two adds take as long as one multiply-add.
class WholeProduct24<string type, Generic mad, list<dag> when> {
  dag Product = (G_INTRINSIC<64>:$product Intrinsic<"mul." # type>, s32:$x, s32:$y);
  list<Case> List = [
    Case<(Commuted<G_ADD<64>> Product, s64:$z), (mad $x, $y, $z), [], [], [], when>,
    Case<(G_PTR_ADD<64> s64:$z, Product),
         (G_PTR_ADD<64> $z, (mad $x, $y, (G_CONSTANT<64> 0))), [], [], [], when>];
}

def add_whole_product24 : Combine {
  let Needs = [Gfx9Insts];
  let Prefer = [(IsSpare $product), (IsNear $product)];
  let Cases =
    WholeProduct24<"u24", G_MAD_U64_U32, [(Fits24 $x), (Fits24 $y)]>.List #
    WholeProduct24<"i24", G_MAD_I64_I32, [(FitsSigned24 $x), (FitsSigned24 $y)]>.List;
}

// A full product takes four times as long as a shift and an add.
let Needs = [Gfx9Insts] in
def vector_shifted_product : FusedVectorForm<!foreach(n, !range(1, 31),
  Case<(G_MUL<32>:$r s32:$a, !add(!shl(1, n), 1)),
       (VOP<"LSHL_ADD_U32", 32> $a, n, $a)>)>;

def vector_multiply_add : FusedVectorForm<[
  Case<(Plus32:$r (UnsignedProduct24:$inner s32:$a, s32:$b), s32:$c),
       (VOP<"MAD_U32_U24", 32> $a, $b, $c), [], [], [(HasOneUse $inner)]>,
  Case<(Plus32:$r (SignedProduct24:$inner s32:$a, s32:$b), s32:$c),
       (VOP<"MAD_I32_I24", 32> $a, $b, $c), [], [], [(HasOneUse $inner)]>,
  // A signed division by a power of two first adds a mask to what is negative.
  Case<(Plus32:$r (G_LSHR<32>:$inner (G_ASHR<32>:$sign s32:$a, 31), c32:$n), s32:$c),
       (VOP<"MAD_I32_I24", 32> $sign,
                               (S_MOV_B32 (Negate (ShiftRight U32Max, $n))), $c),
       [], [], [(IsSpare $inner), (Not (IsScalar $sign))], [(AtLeast $n, 9)]>,
  OfThree<Plus32, "G_MUL", "MAD_U32", [Gfx1250Insts]>,
  Case<(Plus32:$r (Generic<"G_CTPOP", 32>:$inner s32:$a), s32:$b),
       (VOP<"BCNT_U32_B32", 32> $a, $b), [], [], [(IsSpare $inner)]>]>;

// The low half of the wide multiply-add.
class LowMultiplyAdd<bit late, dag given, dag wide, list<dag> prefer = []>
    : Case<(Plus32:$r (G_MUL<32>:$inner s32:$a, s32:$b), given),
           (G_TRUNC<32> (VOP<"MAD_U64_U32" # !if(late, "_gfx11", ""), 64> $a, $b, wide)),
           !if(late, [MadForwardingBug], [Gfx9Insts]),
           !if(late, []<Feature>, [MadForwardingBug]), [(IsSpare $inner)] # prefer>;

// Where pairs start at even VGPRs, a high dword would move to one and back.
def IsInOddVgpr : Define<(params $x),
  (All (Has Gfx90aInsts), (Equal (Origin $x), NumberOf<"G_UNMERGE_VALUES">))>;

def vector_wide_multiply_add : FusedVectorForm<!listflatten(!foreach(late, [false, true], [
  LowMultiplyAdd<late, (Value c32:$c), (Signed32 $c), [(IsInline $c)]>,
  LowMultiplyAdd<late, (Value s32:$c), (G_ANYEXT<64> $c), [(Not (IsInOddVgpr $c))]>]))>;

def vector_three_operands : FusedVectorForm<[
  OfThree<Plus32, "G_SHL", "LSHL_ADD_U32">,
  OfThree<Plus32, "G_ADD", "ADD3_U32">,
  OfThree<Plus32, "G_XOR", "XAD_U32">,
  OfThree<G_SHL<32>, "G_ADD", "ADD_LSHL_U32">,
  OfThree<Or32, "G_SHL", "LSHL_OR_B32">,
  OfThree<Or32, "G_AND", "AND_OR_B32">,
  OfThree<Or32, "G_OR", "OR3_B32">,
  OfThree<Xor32, "G_XOR", "XOR3_B32", [Gfx10Insts]>]>;

// The distance of two unsigned numbers, and a sum of such.
defvar Distance = (G_SUB<32>:$inner (Commuted<Generic<"G_UMAX", 32>> s32:$a, s32:$b),
                                    (Generic<"G_UMIN", 32> s32:$a, s32:$b));

def vector_distance : FusedVectorForm<[
  Case<(Plus32:$r Distance, s32:$c), (VOP<"SAD_U32", 32> $a, $b, $c), [], [],
       [(IsSpare $inner)]>,
  Case<(G_SUB<32>:$r (Commuted<Generic<"G_UMAX", 32>> s32:$a, s32:$b),
                     (Generic<"G_UMIN", 32> s32:$a, s32:$b)),
       (VOP<"SAD_U32", 32> $a, $b, 0)>,
  // As the programs of images write it for bytes.
  Case<(Plus32:$r (Generic<"G_SMAX", 32>:$inner (G_SUB<32>:$d s32:$a, s32:$b),
                                                (G_SUB<32> 0, s32:$d)), s32:$c),
       (VOP<"SAD_U32", 32> $a, $b, $c), [], [], [(IsSpare $inner)],
       [(AtMost (UMax $a), S32Max), (AtMost (UMax $b), S32Max)]>]>;

// A work-item's global index. The shift would be a scalar instruction.
let Needs = [Gfx9Insts] in
def vector_scaled_scalar : FusedVectorForm<!foreach(op, [Pairing<"ADD", "ADD_U32">,
                                                         Pairing<"OR", "OR_B32">],
  Case<(Commuted<Generic<op.Generic, 32>>:$r (G_SHL<32>:$inner s32:$a, c32:$n), s32:$c),
       (VOP<"LSHL_" # op.Stem, 32> $a, $n, $c), [], [],
       [(HasOneUse $inner), (IsScalar $inner), (IsNear $inner), (FitBus $a, $n, $c)]>)>;

// v_bfi takes each bit from its second or its third operand.
def vector_bit_select : FusedVectorForm<[
  Case<(Or32:$r (And32 s32:$m, s32:$a), (And32 (G_XOR<32> s32:$m, -1), s32:$b)),
       (VOP<"BFI_B32", 32> $m, $a, $b)>,
  Case<(Xor32:$r (And32:$inner (Xor32 s32:$a, s32:$b), s32:$m), s32:$b),
       (VOP<"BFI_B32", 32> $m, $a, $b), [], [], [(IsSpare $inner)]>,
  Case<(G_OR<32>:$r (G_AND<32>:$left s32:$a, c32:$m),
                    (G_AND<32>:$right s32:$b, c32:$n)),
       (VOP<"BFI_B32", 32> $m, $a, $b), [], [],
       [(IsSpare $left), (IsSpare $right)], [(Equal (Plus $m, $n), U32Max)]>,
  Case<(And32:$r (G_XOR<32>:$not s32:$m, -1), s32:$b),
       (VOP<"BFI_B32", 32> $m, 0, $b), [], [], [(IsSpare $not)]>,
  Case<(Or32:$r (G_XOR<32>:$not s32:$m, -1), s32:$a),
       (VOP<"BFI_B32", 32> $m, $a, -1), [], [], [(IsSpare $not)]>]>;

// The same for the sign of a half, or those of a pair.
class NarrowBitSelect<Generic or, Generic and, Leaf value, Leaf mask, int ones>
    : Case<(or:$r (and:$left value:$a, mask:$m), (and:$right value:$b, mask:$n)),
           (VOP<"BFI_B32", or.Bits> $m, $a, $b), [], [],
           [(IsSpare $left), (IsSpare $right)], [(Equal (Plus $m, $n), ones)]>;

def pair_bit_select : FusedVectorForm<[
  NarrowBitSelect<Packed<G_OR<16>>, Packed<G_AND<16>>, v2s16, c32, U32Max>]>;

let Lacks = [True16] in
def half_bit_select : FusedVectorForm<[
  NarrowBitSelect<G_OR<16>, G_AND<16>, s16, c16, 0xffff>,
  Case<(Commuted<G_OR<16>>:$r (G_AND<16>:$inner s16:$a, s16:$b), s16:$c),
       (VOP<"AND_OR_B32", 16> $a, $b, $c), [Gfx9Insts], [],
       [(IsSpare $inner), (FitBus $a, $b, $c)]>]>;

// A scaled byte or half. Before gfx11 LLVM then merges the two into one shift
// that reads a part of its register.
let Needs = [Gfx8Insts], Lacks = [Gfx11Insts] in
def vector_scaled_field : FusedVectorForm<!listflatten(!foreach(width, [8, 16],
  !foreach(n, [1, 2, 3, 4],
    Case<(G_AND<32>:$r (G_LSHR<32>:$inner s32:$a, c32:$m),
                       !shl(!sub(!shl(1, width), 1), n)),
         (VOP<"LSHLREV_B32", 32> n, (VOP<"BFE_U32", 32> $a, (Plus $m, n), width)),
         [], [], [(IsSpare $inner), (MultipleOf (Plus $m, n), width)],
         [(Below (Plus $m, n), 32)]>)))>;

def vector_not_xor : FusedVectorForm<!foreach(match, [
    (G_XOR<32>:$r (G_XOR<32>:$inner s32:$a, s32:$b), -1),
    (Xor32:$r (G_XOR<32>:$inner s32:$a, -1), s32:$b)],
  Case<match, (VOP<"XNOR_B32", 32> $a, $b), [DeepLearningInsts], [],
       [(IsSpare $inner)]>)>;

// Bit 4a + 2b + c of the table is the result for those bits of the operands.
class Apply<string op, int a, int b> {
  int Bits = !cond(!eq(op, "AND") : !and(a, b), !eq(op, "OR") : !or(a, b),
                   true : !xor(a, b));
}

class TruthTable<string outer, string inner>
    : Apply<outer, Apply<inner, 0xf0, 0xcc>.Bits, 0xaa>;

def vector_truth_table : FusedVectorForm<!listflatten(!foreach(outer, Logic,
  !foreach(inner, Logic,
    OfThree<Commuted<Generic<"G_" # outer, 32>>, "G_" # inner, "BITOP3_B32",
            [TruthTables], (Value TruthTable<outer, inner>.Bits)>)))>;

class Bounds<string sign, string type> {
  Generic Min = Commuted<Generic<"G_" # sign # "MIN", 32>>;
  Generic Max = Commuted<Generic<"G_" # sign # "MAX", 32>>;
  list<Case> List = [
    Case<(Max:$r (Generic<Min.Opcode, 32> s32:$a, s32:$b),
                 (Min (Max s32:$a, s32:$b), s32:$c)),
         (VOP<"MED3_" # type, 32> $a, $b, $c)>,
    Case<(Min:$r (Generic<Max.Opcode, 32> s32:$a, s32:$b),
                 (Max (Min s32:$a, s32:$b), s32:$c)),
         (VOP<"MED3_" # type, 32> $a, $b, $c)>,
    OfThree<Min, Max.Opcode, "MAXMIN_" # type, [Gfx11Insts]>,
    OfThree<Max, Min.Opcode, "MINMAX_" # type, [Gfx11Insts]>];
}

def vector_bounds
    : FusedVectorForm<Bounds<"S", "I32">.List # Bounds<"U", "U32">.List>;

def : Order<[scalar_arithmetic, vector_arithmetic]>;
def : Order<[scalar_shift, vector_shift]>;
def : Order<[scalar_logic, vector_logic]>;
def : Order<[scalar_scaled_add, scalar_negated_logic, vector_distance,
             vector_multiply_add, vector_variable_field,
             vector_bit_select, vector_scaled_field, vector_not_xor,
             vector_three_operands, vector_wide_multiply_add,
             vector_truth_table, vector_scaled_scalar]>;
def : Order<[vector_narrow_product, vector_shifted_product]>;
def : Order<[scalar_sign_extension, vector_sign_extension]>;
def : Order<[scalar_bit_count, vector_bit_count]>;

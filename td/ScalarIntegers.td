//===- ScalarIntegers.td - Integers on the scalar unit -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class ScalarBinary<string generic, string stem, int width, Leaf right,
                   list<Feature> needs = []>
    : Case<(Generic<generic, width>:$r !cast<Leaf>("s" # width):$a, right:$b),
           (SOP<stem, width> $a, $b), needs>;

def scalar_arithmetic : ScalarForm<[
  // Only -16 to -1 of the negative numbers need no literal.
  Case<(G_ADD<32>:$r s32:$a, c32:$c),
       (SOP<"SUB_I32", 32> $a, (Negate (Signed32 $c))), [], [],
       [(Between (Signed32 $c), -64, -17)]>] #
  !foreach(op, [Pairing<"ADD", "ADD_I32">, Pairing<"SUB", "SUB_I32">,
                Pairing<"MUL", "MUL_I32">, Pairing<"SMIN", "MIN_I32">,
                Pairing<"SMAX", "MAX_I32">, Pairing<"UMIN", "MIN_U32">,
                Pairing<"UMAX", "MAX_U32">],
           ScalarBinary<op.Generic, op.Stem, 32, s32>) # [
  ScalarBinary<"G_UMULH", "MUL_HI_U32", 32, s32, [Gfx9Insts]>,
  ScalarBinary<"G_SMULH", "MUL_HI_I32", 32, s32, [Gfx9Insts]>,
  Case<(G_ABS<32>:$r s32:$a), (SOP<"ABS_I32", 32> $a)>]>;

def scalar_wide_sum : ScalarForm<!foreach(op, ["ADD", "SUB"],
  ScalarBinary<"G_" # op, op # "_U64_PSEUDO", 64, s64>)>;

def scalar_sign_extension : ScalarForm<!foreach(width, [8, 16],
  Case<(G_SEXT_INREG<32>:$r s32:$a, width),
       (SOP<"SEXT_I32_I" # width, 32> $a)>)>;

def scalar_bit_count : ScalarForm<!listflatten(!foreach(width, [32, 64],
  !foreach(op, [Pairing<"CTPOP", "BCNT1_I32_B">,
                Pairing<"CTTZ_ZERO_UNDEF", "FF1_I32_B">],
    Case<(Generic<op.Generic, 32>:$r !cast<Leaf>("s" # width):$a),
         (SOP<op.Stem # width, 32> $a)>)))>;

def scalar_distance : FusedScalarForm<[
  Case<(G_ABS<32>:$r (G_SUB<32>:$inner s32:$a, s32:$b)),
       (SOP<"ABSDIFF_I32", 32> $a, $b), [], [], [(HasOneUse $inner)]>]>;

def scalar_scaled_add : FusedScalarForm<!foreach(n, [1, 2, 3, 4],
  Case<(Commuted<G_ADD<32>>:$r (G_SHL<32>:$shift s32:$a, n), s32:$b),
       (SOP<"LSHL" # n # "_ADD_U32", 32> $a, $b), [Gfx9Insts], [],
       [(HasOneUse $shift)]>)>;

defvar Shifts = [Pairing<"SHL", "LSHL_B">, Pairing<"LSHR", "LSHR_B">,
                 Pairing<"ASHR", "ASHR_I">];
defvar Logic = ["AND", "OR", "XOR"];

class ScalarBits<int width> {
  Leaf Own = !cast<Leaf>("s" # width);
  dag Inverted = (G_XOR<width>:$not Own:$b, -1);

  // The shifter reads only the low bits of its amount, so a mask of those is idle.
  list<Case> Shift = !listflatten(!foreach(op, Shifts,
    !foreach(mask, [!sub(width, 1), 0xff, 0xffff],
      Case<(Generic<op.Generic, width>:$r Own:$a, (G_AND<32> s32:$b, mask)),
           (SOP<op.Stem # width, width> $a, $b)>) # [
    ScalarBinary<op.Generic, op.Stem # width, width, s32>]));

  list<Case> Bitwise = !foreach(op, Logic,
    ScalarBinary<"G_" # op, op # "_B" # width, width, Own>);

  list<Case> Negated =
    !foreach(op, [Pairing<"AND", "NAND_B">, Pairing<"OR", "NOR_B">,
                  Pairing<"XOR", "XNOR_B">],
      Case<(G_XOR<width>:$r (Generic<op.Generic, width>:$inner Own:$a, Own:$b), -1),
           (SOP<op.Stem # width, width> $a, $b), [], [], [(HasOneUse $inner)]>) #
    !foreach(op, [Pairing<"AND", "ANDN2_B">, Pairing<"OR", "ORN2_B">,
                  Pairing<"XOR", "XNOR_B">],
      Case<(Commuted<Generic<op.Generic, width>>:$r Own:$a, Inverted),
           (SOP<op.Stem # width, width> $a, $b), [], [], [(HasOneUse $not)]>) #
    [Case<(G_XOR<width>:$r Own:$a, -1), (SOP<"NOT_B" # width, width> $a)>];
}

def scalar_shift : ScalarForm<ScalarBits<32>.Shift # ScalarBits<64>.Shift>;
def scalar_logic : ScalarForm<ScalarBits<32>.Bitwise # ScalarBits<64>.Bitwise>;
def scalar_negated_logic
    : FusedScalarForm<ScalarBits<32>.Negated # ScalarBits<64>.Negated>;

// A half is loaded as a dword and a mask, which a shift may make idle.
def scalar_shift_masked : FusedScalarForm<[
  Case<(G_SHL<32>:$r (G_AND<32> s32:$a, 0xffff), c32:$n),
       (SOP<"LSHL_B32", 32> $a, $n), [], [], [], [(AtLeast $n, 16)]>]>;

// The scalar unit widens a byte by way of a half, and one mask does for both.
def scalar_extend_masked : FusedScalarForm<[
  Case<(G_ZEXT<32>:$r (G_AND<16> s16:$a, c16:$mask)),
       (SOP<"AND_B32", 32> $a, (S_MOV_B32 (Signed32 $mask)))>]>;

// It extends a half for each operation that reads the high bits, also where the
// one before has left them right.
def scalar_extended_half : FusedScalarForm<[
  Case<(G_SEXT_INREG<32>:$r s32:$a, 16), (Value $a), [], [], [],
       [(Not (Less (SMin $a), -32768)), (Less (SMax $a), 0x8000)]>,
  Case<(G_SEXT_INREG<32>:$r (G_LSHR<32> s32:$a, 16), 16),
       (SOP<"ASHR_I32", 32> $a, 16)>,
  Case<(G_AND<32>:$r (G_ANYEXT<32> (G_AND<16> s16:$a, c16:$mask)), 0xffff),
       (SOP<"AND_B32", 32> $a, (S_MOV_B32 (Signed32 $mask)))>]>;

// A mask of $width ones.
def scalar_bit_mask : FusedScalarForm<[
  Case<(G_SHL<32>:$r (G_ADD<32> (G_SHL<32> 1, s32:$width), -1), s32:$low),
       (SOP<"BFM_B32", 32> $width, $low)>,
  Case<(G_ADD<32>:$r (G_SHL<32> 1, s32:$width), -1),
       (SOP<"BFM_B32", 32> $width, 0)>]>;

def : Order<[scalar_bit_mask, scalar_scaled_add]>;

//===- Floats.td - Minima, clamps and conversions ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Three operands in one instruction, which also negates them for nothing.
class FloatOfThree<string generic, string opcode> : Select {
  defvar Op = Generic<generic, 32>;
  let Match = (Commuted<Op> (Op:$inner s32:$a, s32:$b), s32:$c);
  let When = [(Not (IsScalar $inner))];
  let Prefer = [(HasOneUse $inner)];
  let Emit = (Machine<opcode, 32> Signs, $a, Signs, $b, Signs, $c, 0, 0);
}
def float_min3 : FloatOfThree<"G_FMINNUM", "V_MIN3_F32_e64">;
def float_max3 : FloatOfThree<"G_FMAXNUM", "V_MAX3_F32_e64">;
def float_min3_ieee : FloatOfThree<"G_FMINNUM_IEEE", "V_MIN3_F32_e64">;
def float_max3_ieee : FloatOfThree<"G_FMAXNUM_IEEE", "V_MAX3_F32_e64">;

// A short encoding has a literal, but no modifiers.
defvar Flipped = (G_FCONSTANT<32> (Plus $k, 0x80000000));
def negate_factor : Combine {
  let Cases = !foreach(op, [G_FMA<32>, Generic<"G_FMAD", 32>],
    Case<(op (G_FNEG<32> s32:$x), c32:$k, s32:$y), (op $x, Flipped, $y)>) #
    [Case<(G_FMUL<32> (G_FNEG<32> s32:$x), c32:$k), (G_FMUL<32> $x, Flipped)>];
}

// A product with a power of two is exact, unless it is too small to change a
// moderate addend, or too large for that to matter. So it needs no leave to fuse.
def IsModerate : Define<(params $c),
  (Between (BitAnd $c, S32Max), 0x2f800000, 0x4f800000)>;

def fuse_scaling : Combine {
  defvar Product = (G_FMUL<32>:$product s32:$x, c32:$k);
  let Needs = [Gfx10Insts];
  let When = [(MultipleOf $k, 0x800000), (IsModerate $c)];
  // There is room for one literal.
  let Prefer = [(IsSpare $product), (Any (IsInlineFloat $k), (IsInlineFloat $c))];
  let Cases = [
    Case<(Commuted<G_FADD<32>> Product, c32:$c), (G_FMA<32> $x, $k, $c)>,
    Case<(G_FSUB<32> c32:$c, Product), (G_FMA<32> $x, Flipped, $c)>];
}

// A clamp is one bit of the instruction that computes its operand.
class UnitMedian<int width, int one> : Shape<(params $x), [
  Alternative<(G_FMED3<width> 0, one, $x)>,
  Alternative<(G_FMED3<width> 0, $x, one)>,
  Alternative<(G_FMED3<width> $x, 0, one)>]>;

def FloatUnitMedian : UnitMedian<32, 0x3f800000>;
def HalfUnitMedian : UnitMedian<16, 0x3c00>;

let When = [(HasNaNClamp), (Not (IsIEEEMode))] in {
  def clamp_median : Combine {
    let Match = (FloatUnitMedian s32:$x);
    let Emit = (G_CLAMP<32> $x);
  }
  def clamp_half_median : Combine {
    let Match = (HalfUnitMedian s16:$x);
    let Emit = (G_CLAMP<16> $x);
  }
  def clamp_pair : Combine {
    let Match = (Packed<G_FMINNUM<16>> (Packed<G_FMAXNUM<16>> v2s16:$x, 0),
                                       0x3c003c00);
    let Emit = (Packed<G_CLAMP<16>> $x);
  }
}

// In IEEE mode a signaling NaN gives the last source, so the zero must be that.
def clamp_median_to_last : Combine {
  let When = [(HasNaNClamp)];
  let Cases = [
    Case<(G_FMED3<32> s32:$x, 0x3f800000, 0), (G_CLAMP<32> $x)>,
    Case<(G_FMED3<32> 0x3f800000, s32:$x, 0), (G_CLAMP<32> $x)>,
    Case<(G_FMED3<16> s16:$x, 0x3c00, 0), (G_CLAMP<16> $x)>,
    Case<(G_FMED3<16> 0x3c00, s16:$x, 0), (G_CLAMP<16> $x)>];
}

// LLVM joins a maximum and a minimum only if both limits are inline constants.
// Others pay where they share their registers, or one may be a literal.
def limit_by_median : Combine {
  let When = [(Between $high, 1, 0x7f800000),
              (Any (AtMost $low, $high), (Between $low, 0x80000000, 0xff800000))];
  let Prefer = [(IsSpare $inner), (Not (All (IsInlineFloat $low), (IsInlineFloat $high))),
                (Any (Not (HasOneUse $high)),
                     (All (Has Gfx10Insts), (IsInlineFloat $low)))];
  let Cases = !foreach(mode, ["", "_IEEE"],
    Case<(Generic<"G_FMINNUM" # mode, 32>
             (Generic<"G_FMAXNUM" # mode, 32>:$inner s32:$x, c32:$low), c32:$high),
         (G_FMED3<32> $x, $low, $high)>);
}

// The conversion reads any one byte of its operand.
class ByteToFloat<int byte> : Generic<"G_AMDGPU_CVT_F32_UBYTE" # byte, 32>;

def convert_byte_in_place : Combine {
  let Cases = [
    Case<(ByteToFloat<0> (G_AND<32> s32:$x, 0xff)), (ByteToFloat<0> $x)>,
    Case<(ByteToFloat<0> (G_ANYEXT<32> (G_AND<16> (G_TRUNC<16> s32:$x), 0xff))),
         (ByteToFloat<0> $x)>,
    Case<(ByteToFloat<0> (G_ANYEXT<32> (G_LSHR<16> s16:$x, 8))),
         (ByteToFloat<1> (G_ANYEXT<32> $x))>] #
    !listflatten(!foreach(byte, [1, 2, 3], !foreach(part, [
        (G_UBFX<32> s32:$x, !mul(8, byte), 8),
        (G_LSHR<32> s32:$x, !mul(8, byte))],
      Case<(ByteToFloat<0> part), (ByteToFloat<byte> $x)>)));
}

// The translator writes a rounding to bfloat in this way.
def ToBFloat : Shape<(params $x), [
  Alternative<(Generic<"G_INTRINSIC_FPTRUNC_ROUND", 16> $x, 7)>]>;
defvar RoundPair = "V_CVT_PK_BF16_F32_e64";

let Needs = [BFloatConversions], Lacks = [True16] in {
  def round_bfloat_pair : Select {
    let Match = (Packed<Generic<"G_BUILD_VECTOR", 16>> (ToBFloat:$low s32:$x),
                                                       (ToBFloat s32:$y));
    let When = [(Not (IsScalar $low))];
    let Emit = (Machine<RoundPair, 32> Signs, $x, Signs, $y, 0, 0);
  }
  def round_bfloat : Select {
    let Match = (ToBFloat:$rounded s32:$x);
    let When = [(Not (IsScalar $rounded))];
    let Emit = (Machine<RoundPair, 16> Signs, $x, 0, 0, 0, 0);
  }
}

// The exponent of a magnitude. The absolute value is free where floats read it.
def field_of_magnitude : Combine {
  let When = [(Between $n, 1, 30)];
  let Prefer = [(Not (IsScalar $x))];
  defvar Width = (G_CONSTANT<32> (Minus 31, $n));
  let Cases = [
    Case<(G_LSHR<32> (G_FABS<32> s32:$x), c32:$n),
         (G_UBFX<32> $x, $n, Width)>,
    Case<(G_LSHR<32> (HighDword (G_FABS<64> s64:$x)), c32:$n),
         (G_UBFX<32> (HighDword $x), $n, Width)>];
}

// A half holds every byte, and one instruction makes it. Before gfx11 that can
// read any byte of its register.
class ByteToHalf<int byte, dag part, list<Feature> lacks, list<dag> prefer = []>
    : Case<(Generic<"G_FPTRUNC", 16> (ByteToFloat<byte>:$float s32:$x)),
           (Generic<"G_UITOFP", 16> (G_TRUNC<16> part)), [], lacks, prefer>;

def convert_byte_to_half : Combine {
  let Needs = [Gfx8Insts];
  let Prefer = [(IsSpare $float)];
  let Cases = [ByteToHalf<0, (G_AND<32> $x, (G_CONSTANT<32> 0xff)), [],
                          [(AtMost (UMax $x), 0xff)]>] #
    !foreach(byte, !range(4),
      ByteToHalf<byte, (G_UBFX<32> $x, (G_CONSTANT<32> !mul(8, byte)), (G_CONSTANT<32> 8)),
                 [Gfx11Insts]>);
}

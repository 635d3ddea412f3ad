//===- Combines.td - Reshaping addresses -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The best address is a uniform base, a 32-bit lane offset and a constant. The
// scalar unit computes the first, and the instruction adds all three.
//
//===----------------------------------------------------------------------===//

defvar LocalSpace = 3;

// $x << $n still fits in 32 bits.
def ShiftFits : Define<(params $x, $n), (AtMost (UMax $x), (ShiftRight U32Max, $n))>;

def IsLaneOffset : Define<(params $x),
  (All (Has GlobalInsts), (Not (IsScalar $x)), (AtMost (UMax $x), U32Max))>;
def IsUniformVariable : Define<(params $x),
                               (All (Not (IsConstant $x)), (IsScalar $x))>;

//===----------------------------------------------------------------------===//
// Moving constants out
//===----------------------------------------------------------------------===//

// Neighbouring elements then share an address, and may merge. An index that is
// small only as a whole stays whole, for the sake of a 32-bit offset.
def WorthPeeling : Define<(params $offset, $sum, $x, $c, $n),
  (All (IsAddress $offset), (Fits (ShiftLeft $c, $n), GlobalOffset),
       (Any (Not (ShiftFits $sum, $n)), (ShiftFits $x, $n)))>;

def peel_unsigned_index : Combine {
  let Match = (G_SHL<64>:$offset (G_ZEXT<64> (Add32:$sum s32:$x, c32:$c)),
                                 c32:$n);
  let When = [(NoUnsignedWrap $sum, $x, $c)];
  let Prefer = [(WorthPeeling $offset, $sum, $x, $c, $n)];
  let Emit = (G_ADD<64> (G_SHL<64> (G_ZEXT<64> $x), $n),
                        (G_CONSTANT<64> (ShiftLeft $c, $n)));
}

def peel_signed_index : Combine {
  let Match = (G_SHL<64>:$offset (G_SEXT<64> (Add32:$sum s32:$x, c32:$c)),
                                 c32:$n);
  let When = [(NoSignedWrap $sum, $x, $c)];
  let Prefer = [(WorthPeeling $offset, $sum, $x, (Signed32 $c), $n)];
  let Emit = (G_ADD<64> (G_SHL<64> (G_SEXT<64> $x), $n),
                        (G_CONSTANT<64> (ShiftLeft (Signed32 $c), $n)));
}

def peel_wide_index : Combine {
  let Match = (G_SHL<64>:$offset (Add64 s64:$x, c64:$c), c32:$n);
  let Prefer = [(IsAddress $offset), (Fits (ShiftLeft $c, $n), GlobalOffset)];
  let Emit = (G_ADD<64> (G_SHL<64> $x, $n), (G_CONSTANT<64> (ShiftLeft $c, $n)));
}

def constant_after_offset : Combine {
  let Match = (G_PTR_ADD<64>:$sum s64:$base, (G_ADD<64> s64:$x, c64:$c));
  let Prefer = [(IsAddress $sum)];
  let Emit = (G_PTR_ADD<64> (G_PTR_ADD<64> $base, $x), $c);
}

// LLVM joins them only where no cast stands between. Out of bounds, a flat access
// could not take the second as its offset.
def join_constant_offsets : Combine {
  let Match = (G_PTR_ADD<64>:$sum (G_PTR_ADD<64>:$inner s64:$base, c64:$c), c64:$d);
  let Prefer = [(Not (HasInBounds $sum)), (HasOneUse $inner), (Not (IsAddress $sum))];
  let Emit = (G_PTR_ADD<64> $base, (G_CONSTANT<64> (Plus $c, $d)));
}

def constant_after_base : Combine {
  let Match = (G_PTR_ADD<64>:$sum (G_PTR_ADD<64> s64:$base, c64:$c), s64:$x);
  let Prefer = [(Not (IsConstant $x)), (Fits $c, GlobalOffset), (IsAddress $sum),
                (Not (IsScalar $sum))];
  let Emit = (G_PTR_ADD<64> (G_PTR_ADD<64> $base, $x), $c);
}

//===----------------------------------------------------------------------===//
// Moving uniform terms in
//===----------------------------------------------------------------------===//

// A product stays apart, for the next rule, unless a base can take it.
def gather_uniform_terms : Combine {
  let Match = (Commuted<G_ADD<64>>:$sum
                  (Commuted<G_ADD<64>>:$inner s64:$u, s64:$v), s64:$w);
  let Prefer = [(IsUniformVariable $u), (Not (IsScalar $v)),
                (IsUniformVariable $w), (HasOneUse $inner),
                (Any (IsAddress $sum),
                     (NotEqual (Origin $w), NumberOf<"G_AMDGPU_MAD_U64_U32">))];
  let Emit = (G_ADD<64> (G_ADD<64> $u, $w), $v);
  let Ends = "one add fewer is divergent";
}

// One multiply-add replaces two scalar multiplies and two vector adds. It is
// slower than the adds, so the product does not move into a loop for it.
def product_with_lanes : Combine {
  let Match = (Commuted<G_ADD<64>>:$sum
                  (G_MAD_U64_U32:$product s32:$x, s32:$y, 0), s64:$v);
  let Prefer = [(IsScalar $product), (HasOneUse $product), (Not (IsScalar $v)),
                (Not (IsLoopInvariant $product)), (Not (IsAddress $sum))];
  let Emit = (G_MAD_U64_U32 $x, $y, $v);
}

def scale_terms_apart : Combine {
  let Match = (G_SHL<64>:$offset (Commuted<G_ADD<64>> s64:$u, s64:$v), c32:$n);
  let Prefer = [(IsUniformVariable $u), (IsLaneOffset $v), (ShiftFits $v, $n),
                (IsScalarBaseOffset $offset)];
  let Emit = (G_ADD<64> (G_SHL<64> $u, $n), (G_SHL<64> $v, $n));
}

let Prefer = [(IsScalar $base), (IsUniformVariable $u), (IsLaneOffset $v),
              (IsAddress $sum)],
    Emit = (G_PTR_ADD<64> (G_PTR_ADD<64> $base, $u), $v) in {
  def uniform_term_to_base : Combine {
    let Match = (G_PTR_ADD<64>:$sum s64:$base, (Commuted<G_ADD<64>> s64:$u, s64:$v));
  }
  def uniform_step_to_base : Combine {
    let Match = (G_PTR_ADD<64>:$sum (G_PTR_ADD<64> s64:$base, s64:$v), s64:$u);
    let Ends = "one add fewer is divergent";
  }
}

//===----------------------------------------------------------------------===//
// Narrowing offsets to 32 bits
//===----------------------------------------------------------------------===//

def narrow_shift : Combine {
  let Match = (G_SHL<64> (G_ZEXT<64> s32:$x), c32:$n);
  let When = [(Below $n, 32), (ShiftFits $x, $n)];
  let Emit = (G_ZEXT<64> (G_SHL<32> $x, $n));
}

def narrow_add : Combine {
  let Match = (G_ADD<64> (G_ZEXT<64> s32:$x), (G_ZEXT<64> s32:$y));
  let When = [(AtMost (Plus (UMax $x), (UMax $y)), U32Max)];
  let Emit = (G_ZEXT<64> (G_ADD<32> $x, $y));
}

def narrow_lane_offsets : Combine {
  let Match = (G_PTR_ADD<64>:$sum (G_PTR_ADD<64> s64:$base, (G_ZEXT<64> s32:$x)),
                                  (G_ZEXT<64> s32:$y));
  let When = [(AtMost (Plus (UMax $x), (UMax $y)), U32Max)];
  let Prefer = [(IsScalar $base), (IsLaneOffset $x), (IsAddress $sum)];
  let Emit = (G_PTR_ADD<64> $base, (G_ZEXT<64> (G_ADD<32> $x, $y)));
}

def extend_as_unsigned : Combine {
  let Match = (G_SEXT<64> s32:$x);
  let When = [(NonNegative (SMin $x))];
  let Emit = (G_ZEXT<64> $x);
}

// gfx1250 sign-extends the offset beside a scalar base. The branches that bound
// it are gone by the time that the access is selected.
def remember_sign : Combine {
  let Chips = [gfx1250];
  let Match = (G_PTR_ADD<64>:$sum s64:$base, (G_ZEXT<64> s32:$x));
  let When = [(NonNegative (SMin $x))];
  let Prefer = [(IsScalar $base), (Not (IsScalar $x)),
                (NotEqual (Origin $x), NumberOf<"G_ASSERT_ZEXT">), (IsAddress $sum)];
  let Emit = (G_PTR_ADD<64> $base, (G_ZEXT<64> (Generic<"G_ASSERT_ZEXT", 32> $x, 31)));
  let Ends = "the offset then has its assertion";
}

// An index into LDS is often padded, as in i + i / 32. With its constant last,
// all of a lane's elements have one address.
def padding_of_sum : Combine {
  let Match = (G_LSHR<32>:$padding (Add32:$sum s32:$x, c32:$c), c32:$n);
  let When = [(NoUnsignedWrap $sum, $x, $c), (MultipleOf $c, (PowerOf2 $n))];
  let Prefer = [(Below $c, 0x10000), (Not (HasOneUse $x)), (IsAddress $padding)];
  let Emit = (G_ADD<32> (G_LSHR<32> $x, $n), (G_CONSTANT<32> (ShiftRight $c, $n)));
}

def index_constant_last : Combine {
  let Match = (Commuted<G_ADD<32>>:$index (G_ADD<32>:$inner s32:$x, c32:$c), s32:$y);
  let Prefer = [(Below $c, 0x10000), (HasOneUse $inner), (Not (IsConstant $y)),
                (Equal (Origin $x), NumberOf<"G_LSHR">), (IsAddress $index)];
  let Emit = (G_ADD<32> (G_ADD<32> $x, $y), $c);
  let Ends = "the constant is one add nearer to the access";
}

// Dynamic LDS mostly starts at zero.
def local_pointer_from_zero : Combine {
  let Match = (G_PTR_ADD<32> 0, s32:$x);
  let Emit = (Value $x);
}

// LLVM's three-operand instructions match integer adds, not pointer adds. A
// constant stays a pointer add, for the LDS instruction's offset field.
def local_pointer_add : Combine {
  let Match = (G_PTR_ADD<32>:$sum s32:$base, s32:$x);
  let Prefer = [(Equal (AddressSpace $sum), LocalSpace), (Not (IsConstant $x))];
  let Emit = (G_ADD<32> $x, $base);
}

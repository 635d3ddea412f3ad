//===- Discovered.td - Rules that began as finds of wavesel discover -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each is a find with its constants made general, where that is right.

// A multiplier of 24 bits extends its factors itself.
def Low24Signed : Shape<(params $x), [
  Alternative<(G_SBFX<32> $x, 0, 24)>,
  Alternative<(G_SEXT_INREG<32> $x, 24)>]>;
def Low24 : Shape<(params $x), [Alternative<(G_AND<32> $x, 0xffffff)>]>;

class BareFactors<Shape product, Shape extend, string type> {
  dag Bare = (G_INTRINSIC<32> Intrinsic<"mul." # type>, $a, $b);
  list<Case> List = [Case<(product (extend s32:$a), s32:$b), Bare>,
                     Case<(product s32:$a, (extend s32:$b)), Bare>];
}

def found_bare_factors : Combine {
  let Cases = BareFactors<SignedProduct24, Low24Signed, "i24">.List #
              BareFactors<UnsignedProduct24, Low24, "u24">.List;
}

def found_sign_bit : Combine {
  let Match = (G_LSHR<32> (G_ASHR<32> s32:$x, c32:$n), 31);
  let Emit = (G_LSHR<32> $x, (G_CONSTANT<32> 31));
}

def found_common_shift : Combine {
  let Match = (G_ADD<32> (G_SHL<32>:$left s32:$a, c32:$n),
                         (G_SHL<32>:$right s32:$b, c32:$n));
  let Prefer = [(HasOneUse $left), (HasOneUse $right), (Not (IsScalar $a)),
                (Not (IsScalar $b))];
  let Emit = (G_SHL<32> (G_ADD<32> $a, $b), $n);
}

def found_field_at : FusedVectorForm<!foreach(width, [1, 2, 3, 4, 8, 16],
  Case<(G_AND<32>:$r (G_LSHR<32>:$inner s32:$a, s32:$low), !sub(!shl(1, width), 1)),
       (VOP<"BFE_U32", 32> $a, $low, width), [], [],
       [(IsSpare $inner), (Not (IsConstant $low))]>)>;

// Once it is not negative, the unsigned minimum is the signed one.
def found_clamp : FusedVectorForm<[
  Case<(Generic<"G_UMIN", 32>:$r (Generic<"G_SMAX", 32>:$inner s32:$a, 0), c32:$c),
       (VOP<"MED3_I32", 32> $a, 0, $c), [], [], [(IsSpare $inner)],
       [(AtMost $c, S32Max)]>]>;

def found_low_ones : FusedScalarForm<[
  Case<(G_XOR<32>:$r (G_SHL<32>:$inner -1, s32:$width), -1),
       (SOP<"BFM_B32", 32> $width, 0), [], [], [(HasOneUse $inner)]>]>;

def : Order<[found_low_ones, scalar_negated_logic]>;
def : Order<[found_field_at, vector_bit_select]>;
def : Order<[found_clamp, vector_bounds]>;

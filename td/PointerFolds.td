//===- PointerFolds.td - Taking an address apart -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These rules know nothing of instructions. They run for as long as one
// applies, so they follow chains of adds in any order.
//
//===----------------------------------------------------------------------===//

multiclass ConstantFold<View view> {
  def "" : Fold {
    let Match = (view (Add64:$sum s64:$base, c64:$d), opt32:$x, c64:$c,
                      c64:$inside);
    let Emit = (view $base, $x, (Plus $c, $d),
                     (All $inside, (HasInBounds $sum)));
  }
}
defm fold_constant : ConstantFold<Pointer>;

// Only instructions with a scalar base have a register offset.
def IndexPays : Define<(params $base),
  (All (IsScalar $base), (Any (Not (IsFlat)), (Has Gfx1250Insts)),
       (Any (IsScalarUnit), (Has GlobalInsts)))>;

def fold_index : Fold {
  let Match = (Pointer (Offset64:$sum s64:$base, (ZExt64 s32:$x)), None, c64:$c,
                       c64:$inside);
  let Prefer = [(IndexPays $base)];
  let Emit = (Pointer $base, $x, $c, (All $inside, (HasInBounds $sum)));
}

def fold_small_index : Fold {
  let Match = (Pointer (Offset64:$sum s64:$base, s64:$x), None, c64:$c,
                       c64:$inside);
  let When = [(Fits32 $x)];
  let Prefer = [(IndexPays $base)];
  let Emit = (Pointer $base, (G_TRUNC<32> $x), $c,
                      (All $inside, (HasInBounds $sum)));
}

def fold_index_constant : Fold {
  let Match = (Pointer s64:$base, (Add32:$sum s32:$x, c32:$d), c64:$c,
                       c64:$inside);
  let When = [(NoUnsignedWrap $sum, $x, $d)];
  let Emit = (Pointer $base, $x, (Plus $c, $d), $inside);
}

// A 32-bit pointer is completed by a fixed high half, so its adds may leave
// the low half only if they cannot carry.
def fold_low_half_constant : Fold {
  let Match = (Pointer (G_MERGE_VALUES<64> (Add32:$sum s32:$low, c32:$d),
                                           s32:$high),
                       opt32:$x, c64:$c, c64:$inside);
  let When = [(NoUnsignedWrap $sum, $low, $d)];
  let Emit = (Pointer (G_MERGE_VALUES<64> $low, $high), $x, (Plus $c, $d), 0);
}

def fold_low_half_index : Fold {
  let Match = (Pointer (G_MERGE_VALUES<64>
                            (G_PTR_ADD<32>:$sum s32:$low, s32:$x), s32:$high),
                       None, c64:$c, c64:$inside);
  let When = [(NoUnsignedWrap $sum, $low, $x)];
  let Prefer = [(IndexPays $low), (IsScalar $high)];
  let Emit = (Pointer (G_MERGE_VALUES<64> $low, $high), $x, $c, 0);
}

class ElementIndex<dag offset, list<dag> when>
    : Case<(Pointer (Offset64:$sum s64:$base, offset), None, c64:$c, c64:$inside),
           (ScaledPointer $base, $x, $c, (All $inside, (HasInBounds $sum))), [], [],
           [], when>;

// gfx1250 sign-extends a global instruction's register offset.
let Chips = [gfx1250] in {
  def fold_signed_index : Fold {
    let Match = (Pointer (Offset64 s64:$base, (SExt64 s32:$x)), None, c64:$c,
                         c64:$inside);
    let Prefer = [(IndexPays $base), (Not (IsScalarUnit))];
    let Emit = (SignedPointer $base, $x, $c, 0);
  }

  defm fold_signed_constant : ConstantFold<SignedPointer>;

  def fold_signed_index_constant : Fold {
    let Match = (SignedPointer s64:$base, (Add32:$sum s32:$x, c32:$d), c64:$c,
                               c64:$inside);
    let When = [(NoSignedWrap $sum, $x, $d)];
    let Emit = (SignedPointer $base, $x, (Plus $c, (Signed32 $d)), $inside);
  }

  // It can also count that offset in elements.
  defvar IsElementShift = (Equal (PowerOf2 $n), (Size));
  def fold_element_index : Fold {
    let Prefer = [(IndexPays $base), (Not (IsScalarUnit))];
    let Cases = [
      ElementIndex<(G_SHL<64> (SExt64 s32:$x), c32:$n), [IsElementShift]>,
      ElementIndex<(G_SHL<64> (ZExt64 s32:$x), c32:$n),
                   [IsElementShift, (NonNegative (SMin $x))]>,
      ElementIndex<(G_MAD_I64_I32 s32:$x, 12, 0), [(Equal (Size), 12)]>];
  }

  def fold_index_shift : Fold {
    let Match = (Pointer s64:$base, (G_SHL<32> s32:$x, c32:$n), c64:$c, c64:$inside);
    let When = [IsElementShift, (ShiftFits $x, $n), (NonNegative (SMin $x))];
    let Prefer = [(Not (IsScalarUnit))];
    let Emit = (ScaledPointer $base, $x, $c, $inside);
  }
}

def store_high_half : Fold {
  let Needs = [Gfx9Insts];
  let Match = (Stored (G_LSHR<32> s32:$x, 16));
  let When = [(AtMost (Size), 2)];
  let Emit = (StoredHigh $x);
}

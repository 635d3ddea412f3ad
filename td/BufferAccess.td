//===- BufferAccess.td - Buffer offsets --------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sources disagree on whether soffset is range checked (U5), so nothing moves
// into it or out of it unless the access is assumed to be in range.
//
//===----------------------------------------------------------------------===//

// Sources also disagree on whether voffset + offset wraps (U4). soffset never
// does, so an add that may wrap stays whole if an addend can later move there.
def OffsetMayFold : Define<(params $sum, $x, $d),
  (Any (NoUnsignedWrap $sum, $x, $d),
       (All (Assume VOffsetWraps), (Not (Assume InBoundsBuffers))))> {
  let Hint = "the add may wrap: mark it nuw";
}

def buffer_zero_soffset : Fold {
  let Match = (Buffer s128:$rsrc, opt32:$i, opt32:$x, 0, c64:$c);
  let Emit = (Buffer $rsrc, $i, $x, None, $c);
}

let Match = (Buffer s128:$rsrc, opt32:$i, c32:$d, opt32:$s, c64:$c) in {
  def buffer_fold_constant : Fold {
    let When = [(Fits (Plus $c, $d), BufferOffset)];
    let Emit = (Buffer $rsrc, $i, None, $s, (Plus $c, $d));
  }

  def buffer_split_constant : Fold {
    defvar Total = (Plus $c, $d);
    let When = [(AtMost Total, U32Max)];
    let Prefer = [(NotEqual (NearPart Total, BufferOffset), $c)];
    let Emit = (Buffer $rsrc, $i, (G_CONSTANT<32> (FarPart Total, BufferOffset)),
                       $s, (NearPart Total, BufferOffset));
    let Ends = "the far part has no near part";
  }
}

let Match = (Buffer s128:$rsrc, opt32:$i, (Add32:$sum s32:$x, c32:$d), opt32:$s,
                    c64:$c) in {
  def buffer_fold_add : Fold {
    let When = [(Fits (Plus $c, $d), BufferOffset), (OffsetMayFold $sum, $x, $d),
                (AtomicPartAligned $d)];
    let Emit = (Buffer $rsrc, $i, $x, $s, (Plus $c, $d));
  }

  // What stays in the register must be no more than the add had.
  def buffer_split_add : Fold {
    defvar Total = (Plus $c, $d);
    let When = [(OffsetMayFold $sum, $x, $d), (AtomicPartAligned $d),
                (Below $c, (NearPart Total, BufferOffset))];
    let Prefer = [(AtMost $d, S32Max)];
    let Emit = (Buffer $rsrc, $i,
        (G_ADD<32> $x, (G_CONSTANT<32> (FarPart Total, BufferOffset))), $s,
        (NearPart Total, BufferOffset));
    let Ends = "the far part has no near part";
  }
}

// Swizzling rearranges voffset but not soffset, and an index may be checked
// against the stride, so this is for raw buffers alone. On gfx6 and gfx7 a
// nonzero soffset upsets the range check.
def Commuted32 : Shape<(params $a, $b), [
  Alternative<(Add32 $a, $b)>, Alternative<(G_ADD<32> $b, $a)>]>;

// A buffer of more than 4 GiB lets an offset wrap and still be in range.
def OffsetCannotWrap : Define<(params),
  (Not (All (Has WideNumRecords), (Assume VOffsetWraps)))>;

def buffer_uniform_addend : Fold {
  let Needs = [Gfx8Insts];
  let Match = (Buffer s128:$rsrc, None, (Commuted32:$sum s32:$x, s32:$s), None,
                      c64:$c);
  let When = [(Assume InBoundsBuffers), (Not (IsSwizzled)), (Not (IsAtomic)),
              (OffsetCannotWrap), (NoUnsignedWrap $sum, $x, $s)];
  let Prefer = [(IsScalar $s), (Not (IsConstant $s))];
  let Emit = (Buffer $rsrc, None, $x, $s, $c);
}

def buffer_uniform_offset : Fold {
  let Needs = [Gfx8Insts];
  let Match = (Buffer s128:$rsrc, None, s32:$s, None, c64:$c);
  let When = [(Assume InBoundsBuffers), (Not (IsSwizzled)), (OffsetCannotWrap)];
  let Prefer = [(IsScalar $s), (Not (IsConstant $s))];
  let Emit = (Buffer $rsrc, None, None, $s, $c);
}

let When = [(IsScalar $rsrc), (IsScalar $s)] in {
  def buffer_offset : Address {
    let Match = (Buffer s128:$rsrc, None, None, opt32:$s, c64:$c);
    let Emit = (BufferDirect $rsrc, $s, $c);
  }
  def buffer_offen : Address {
    let Match = (Buffer s128:$rsrc, None, s32:$x, opt32:$s, c64:$c);
    let Emit = (BufferOffEn $x, $rsrc, $s, $c);
  }
  def buffer_idxen : Address {
    let Match = (Buffer s128:$rsrc, s32:$i, None, opt32:$s, c64:$c);
    let Emit = (BufferIdxEn $i, $rsrc, $s, $c);
  }
  def buffer_bothen : Address {
    let Match = (Buffer s128:$rsrc, s32:$i, s32:$x, opt32:$s, c64:$c);
    let Emit = (BufferBothEn (G_MERGE_VALUES<64> $i, $x), $rsrc, $s, $c);
  }
}

//===- ScalarLoad.td - s_load and s_buffer_load ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// td/Splits.td has already shown that the scalar unit may make the access, so
// its address is a multiple of Granule.
//
//===----------------------------------------------------------------------===//

def Granule : Define<(params), (If (Below (Size), 4), (Size), 4)>;

// The scalar unit may drop the low bits of each part of an address before it
// adds them (U1). The sum is aligned, so one part can go unchecked.
let Hint = "a part of the address may be unaligned: give the base an align "
           "attribute, or align the offset" in {
  def ConstantAligned : Define<(params $c),
    (Any (MultipleOf $c, (Granule)), (Assume SMemMasksSum))>;
  def PartsAligned : Define<(params $base, $x, $c),
    (Any (All (MultipleOf $c, (Granule)),
              (Any (KnownMultipleOf $x, (Granule)),
                   (KnownMultipleOf $base, (Granule)))),
         (Assume SMemMasksSum))>;
}

// It is illegal for soffset + offset to be negative.
def SumNonNegative : Define<(params $x, $c), (NonNegative (Plus (UMin $x), $c))> {
  let Hint = "a negative offset needs a register known to be at least as large";
}
def ForwardOffset : Define<(params $c), (NonNegative $c)> {
  let Hint = "a scalar load takes no negative offset: start from a lower base";
}

//===----------------------------------------------------------------------===//
// s_load
//===----------------------------------------------------------------------===//

class ConstantLoad<Form form, Field imm, list<dag> when = []> : Address {
  let Match = (Pointer s64:$base, None, c64:$c, c64:$inside);
  let When = [(IsScalar $base), (Fits $c, imm)] # when;
  let Emit = (form $base, (Encoded $c, imm));
}

def sload_imm : ConstantLoad<SLoadImm, SLoadOffset,
                             [(ForwardOffset $c), (ConstantAligned $c)]>;
def sload_literal : ConstantLoad<SLoadLiteral, SLiteralOffset> {
  let Chips = [gfx7];
}

def sload_sgpr_imm : Address {
  let Needs = [Gfx9Insts];
  let Match = (Pointer s64:$base, s32:$x, c64:$c, c64:$inside);
  let When = [(IsScalar $base), (IsScalar $x), (Fits $c, SLoadOffset),
              (SumNonNegative $x, $c), (PartsAligned $base, $x, $c)];
  let Emit = (SLoadSgprImm $base, $x, $c);
}

def sload_sgpr : Address {
  let Lacks = [Gfx9Insts];
  let Match = (Pointer s64:$base, s32:$x, 0, c64:$inside);
  let When = [(IsScalar $base), (IsScalar $x), (PartsAligned $base, $x, 0)];
  let Emit = (SLoadSgpr $base, $x);
}

// A constant too large for the field goes in soffset, which counts bytes.
let Match = (Pointer s64:$base, None, c64:$c, c64:$inside),
    When = [(IsScalar $base), (AtMost $c, U32Max), (ConstantAligned $c)] in {
  def sload_far_imm : Address {
    let Needs = [Gfx9Insts];
    let Emit = (SLoadSgprImm $base, (G_CONSTANT<32> (FarPart $c, SLoadOffset)),
                             (NearPart $c, SLoadOffset));
  }
  def sload_far : Address {
    let Lacks = [Gfx9Insts];
    let Emit = (SLoadSgpr $base, (G_CONSTANT<32> $c));
  }
}

//===----------------------------------------------------------------------===//
// s_buffer_load
//===----------------------------------------------------------------------===//

// The scalar unit may sum soffset and the immediate in more than 32 bits (U2),
// so an add that wraps must stay an add.
def sbuffer_fold_add : Fold {
  let Match = (ScalarBuffer s128:$rsrc, (Add32:$sum s32:$x, c32:$d), c64:$c);
  let When = [(NoUnsignedWrap $sum, $x, $d)];
  let Emit = (ScalarBuffer $rsrc, $x, (Plus $c, $d));
}

def sbuffer_fold_constant : Fold {
  let Match = (ScalarBuffer s128:$rsrc, c32:$d, c64:$c);
  let Emit = (ScalarBuffer $rsrc, None, (Plus $c, $d));
}

def sbuffer_imm : Address {
  let Match = (ScalarBuffer s128:$rsrc, None, c64:$c);
  let When = [(IsScalar $rsrc), (Fits $c, SBufferOffset)];
  let Emit = (SBufferImm $rsrc, (Encoded $c, SBufferOffset));
}

// Every offset of the view fits the literal.
def sbuffer_literal : Address {
  let Chips = [gfx7];
  let Match = (ScalarBuffer s128:$rsrc, None, c64:$c);
  let When = [(IsScalar $rsrc)];
  let Emit = (SBufferLiteral $rsrc, (Encoded $c, SLiteralOffset));
}

def sbuffer_far_imm : Address {
  let Needs = [Gfx9Insts];
  let Match = (ScalarBuffer s128:$rsrc, None, c64:$c);
  let When = [(IsScalar $rsrc)];
  let Emit = (SBufferSgprImm $rsrc, (G_CONSTANT<32> (FarPart $c, SBufferOffset)),
                             (NearPart $c, SBufferOffset));
}

def sbuffer_sgpr_imm : Address {
  let Needs = [Gfx9Insts];
  let Match = (ScalarBuffer s128:$rsrc, s32:$x, c64:$c);
  let When = [(IsScalar $rsrc), (IsScalar $x), (Fits $c, SBufferOffset),
              (ConstantAligned $c)];
  let Emit = (SBufferSgprImm $rsrc, $x, $c);
}

def sbuffer_sgpr : Address {
  let Lacks = [Gfx9Insts];
  let Match = (ScalarBuffer s128:$rsrc, s32:$x, 0);
  let When = [(IsScalar $rsrc), (IsScalar $x)];
  let Emit = (SBufferSgpr $rsrc, $x);
}

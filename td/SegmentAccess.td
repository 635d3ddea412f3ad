//===- SegmentAccess.td - Addresses in LDS and scratch -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Folds

def segment_constant : Fold {
  let Match = (Segment (Add32:$sum s32:$base, c32:$d), opt32:$x, c64:$c,
                       c64:$whole);
  let Emit = (Segment $base, $x, (Signed32 (Plus $c, $d)),
                      (All $whole, (NoUnsignedWrap $sum, $base, $d)));
}

def segment_absolute : Fold {
  let Match = (Segment c32:$d, None, c64:$c, c64:$whole);
  let Emit = (Segment None, None, (Signed32 (Plus $c, $d)), 1);
}

def Offset32 : Shape<(params $base, $offset), [
  Alternative<(G_PTR_ADD<32> $base, $offset)>,
  Alternative<(Commuted<G_ADD<32>> $base, $offset)>]>;

// Only scratch instructions add an SGPR to a VGPR.
def scratch_index : Fold {
  let Match = (Segment (Offset32:$sum s32:$base, s32:$x), None, c64:$c,
                       c64:$whole);
  let Prefer = [(IsScratch), (Any (Has Gfx940Insts), (Has Gfx11Insts)),
                (IsScalar $base), (Not (IsScalar $x))];
  let Emit = (Segment $base, $x, $c,
                      (All $whole, (NoUnsignedWrap $sum, $base, $x)));
}

def scratch_index_constant : Fold {
  let Match = (Segment s32:$base, (Add32:$sum s32:$x, c32:$d), c64:$c,
                       c64:$whole);
  let Emit = (Segment $base, $x, (Signed32 (Plus $c, $d)),
                      (All $whole, (NoUnsignedWrap $sum, $x, $d)));
}

def : Order<[segment_constant, scratch_index, scratch_index_constant,
             segment_absolute]>;

// An address is small, so its base cannot be negative if the constant lowers it.
def BaseInRange : Define<(params $base, $c, $whole),
  (Any $whole, (Between $c, (Negate 0x40000000), 0), (NonNegative (SMin $base)))> {
  let Hint = "the base may be negative: mark the getelementptr inbounds or nuw";
}

// LDS and GDS

// gfx6 checks the bounds of the base, before it adds the offset.
def LocalBase : Define<(params $base, $c, $whole),
                       (Any (Has Gfx7Insts), (BaseInRange $base, $c, $whole))>;

def FitsLocalOffset : Define<(params $c), (AtMost $c, 0xffff)> {
  let Hint = "the constant does not fit the instruction's offset field of 0 to "
             "65535";
}

// The smallest power of two that holds the access.
def WholeSize : Define<(params), (If (Equal (Size), 12), 16, (Size))>;
def HalfSize : Define<(params), (ShiftRight (Size), 1)>;
def InHalves : Define<(params $c),
                      (ShiftRight $c, (If (Equal (Size), 16), 3, 2))>;

def LocalAligned : Define<(params),
  (Any (AtLeast (Alignment), (WholeSize)),
       (All (Has Gfx9Insts), (Has UnalignedMode), (Not (IsAtomic))))> {
  let Hint = AlignedTo.Hint;
}

// Two aligned halves are faster than one access that is not aligned. The second
// has an offset even where the first has none.
def local_pair : Address {
  let Match = (Segment s32:$base, None, c64:$c, c64:$whole);
  let When = [(AtLeast (Alignment), (HalfSize)), (MultipleOf $c, (HalfSize)),
              (Below (InHalves $c), 255), (LocalBase $base, $c, $whole)];
  let Prefer = [(Below (Alignment), (Size))];
  let Emit = (LocalHalves $base, (InHalves $c), (Plus (InHalves $c), 1));
}

def local_offset : Address {
  let When = [(LocalAligned), (FitsLocalOffset $c)];
  let Prefer = [(Any (AtLeast (Alignment), (WholeSize)), (Equal (Size), 12),
                     (Below (Size), 8), (Below (Alignment), (HalfSize)))];
  let Cases = [
    Case<(Segment None, None, c64:$c, c64:$whole),
         (LocalSingle (V_MOV_B32 0), $c)>,
    Case<(Segment s32:$base, None, c64:$c, c64:$whole), (LocalSingle $base, $c),
         [], [], [], [(LocalBase $base, $c, $whole)]>];
}

// Neighbours share the add of the round part. Only gfx950 and gfx1250 have LDS
// beyond the field's reach.
def local_far : Address {
  let Needs = [Gfx9Insts];
  let Match = (Segment s32:$base, None, c64:$c, c64:$whole);
  let When = [(LocalAligned)];
  let Prefer = [(Less 0xffff, $c), (AtLeast (Alignment), (WholeSize))];
  let Emit = (LocalSingle
      (G_ADD<32> $base, (G_CONSTANT<32> (BitAnd $c, 0xffff0000))),
      (BitAnd $c, 0xffff));
}

// Scratch instructions

// Until gfx12 a register that holds a negative number is out of bounds.
def ScratchBase : Define<(params $base, $c, $whole),
                         (Any (Has Gfx12Insts), (BaseInRange $base, $c, $whole))>;

// Errata: on gfx9 a negative offset faults, and on gfx10.1 one that is no
// multiple of four reads the wrong bytes.
def AvoidsOffsetErrata : Define<(params $c),
  (Any (NonNegative $c),
       (All (Has Gfx10Insts),
            (Any (Not (Has UnalignedScratchBug)), (MultipleOf $c, 4))))> {
  let Hint = "this chip mishandles a negative scratch offset";
}

// Erratum: gfx11 swizzles wrongly if adding the VGPR carries out of bit 1.
def AvoidsSwizzleErratum : Define<(params $base, $x, $c),
  (Any (Not (Has Gfx11Insts)), (Has Gfx12Insts), (KnownMultipleOf $x, 4),
       (All (KnownMultipleOf $base, 4), (MultipleOf $c, 4)))> {
  let Hint = "gfx11 needs the index or the base to be a multiple of four";
}

defvar ScratchOffset = [(Fits $c, GlobalOffset), (AvoidsOffsetErrata $c)];

let Needs = [ScratchInsts] in {
  def scratch_direct : Address {
    let Match = (Segment None, None, c64:$c, c64:$whole);
    let When = [(Fits $c, GlobalOffset)];
    let Emit = (ScratchDirect $c);
  }

  def scratch_both : Address {
    let Match = (Segment s32:$base, s32:$x, c64:$c, c64:$whole);
    let When = ScratchOffset # [
      (IsScalar $base), (AvoidsSwizzleErratum $base, $x, $c),
      (Any (Has Gfx12Insts), $whole,
           (All (NonNegative (SMin $base)), (NonNegative (SMin $x))))];
    let Emit = (ScratchBoth $x, $base, $c);
  }

  let Match = (Segment s32:$base, None, c64:$c, c64:$whole) in {
    def scratch_saddr : Address {
      let When = ScratchOffset # [(IsScalar $base),
                                  (ScratchBase $base, $c, $whole)];
      let Emit = (ScratchSAddr $base, $c);
    }

    def scratch_vaddr : Address {
      let When = ScratchOffset # [(ScratchBase $base, $c, $whole)];
      let Emit = (ScratchVAddr $base, $c);
    }
  }
}

// Scratch through a buffer

let Lacks = [ScratchInsts] in {
  // The stack pointer counts the bytes of the whole wave, as soffset does.
  def private_stack : Address {
    let Match = (Segment (Generic<"G_AMDGPU_WAVE_ADDRESS", 32> s32:$stack), None,
                         c64:$c, c64:$whole);
    let When = [(Fits $c, BufferOffset), (IsScalar $stack)];
    let Emit = (PrivateDirect $stack, $c);
  }

  def private_direct : Address {
    let Match = (Segment None, None, c64:$c, c64:$whole);
    let When = [(Fits $c, BufferOffset)];
    let Emit = (PrivateDirect None, $c);
  }

  // Until gfx9 the descriptor checks the range of vaddr alone.
  def private_vaddr : Address {
    let Match = (Segment s32:$base, None, c64:$c, c64:$whole);
    let When = [(Fits $c, BufferOffset),
                (Any (Has Gfx9Insts), (BaseInRange $base, $c, $whole))];
    let Emit = (PrivateOffEn $base, None, $c);
  }
}

def : Order<[local_pair, local_offset, local_far, scratch_direct, scratch_both,
             scratch_saddr, scratch_vaddr, private_stack, private_direct,
             private_vaddr]>;

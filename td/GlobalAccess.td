//===- GlobalAccess.td - GLOBAL, addr64 and FLAT -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def IsGlobal : Define<(params), (Not (IsFlat))> {
  let Hint = "the pointer may be to LDS or scratch: cast it to addrspace(1)";
}

//===----------------------------------------------------------------------===//
// GLOBAL, from gfx9
//===----------------------------------------------------------------------===//

defvar ScalingPolicy = (BitOr (Policy), 0x800);

multiclass ScalarBase<View view, list<dag> when = [], dag policy = (Policy)> {
  let Needs = [GlobalInsts],
      Match = (view s64:$base, s32:$x, c64:$c, c64:$inside) in {
    def "" : Address {
      let When = [(IsGlobal), (IsScalar $base), (Fits $c, GlobalOffset)] # when;
      let Emit = (GlobalSAddr $base, $x, $c, policy);
    }
    def _far : Address {
      let When = [(IsGlobal), (IsScalar $base)] # when;
      let Emit = (GlobalSAddr
          (G_PTR_ADD<64> $base, (G_CONSTANT<64> (FarPart $c, GlobalOffset))),
          $x, (NearPart $c, GlobalOffset), policy);
    }
  }
}

def ExtendsAsUnsigned : Define<(params $x),
  (Any (Not (Has Gfx1250Insts)), (NonNegative (SMin $x)))> {
  let Hint = "gfx1250 sign-extends the offset: keep it below 2^31";
}

defm global_saddr : ScalarBase<Pointer, [(ExtendsAsUnsigned $x)]>;
let Chips = [gfx1250] in {
  defm global_signed_saddr : ScalarBase<SignedPointer>;
  defm global_scaled_saddr : ScalarBase<ScaledPointer, [], ScalingPolicy>;
}

let Needs = [GlobalInsts],
    Match = (Pointer s64:$base, None, c64:$c, c64:$inside) in {
  // One VGPR of constant offset is cheaper than copying the base to two.
  def global_uniform : Address {
    let When = [(IsGlobal), (IsScalar $base),
                (AtMost (FarPart $c, GlobalOffset), S32Max)];
    let Emit = (GlobalSAddr $base, (V_MOV_B32 (FarPart $c, GlobalOffset)),
                            (NearPart $c, GlobalOffset), (Policy));
  }

  def global_uniform_far : Address {
    let When = [(IsGlobal), (IsScalar $base)];
    let Emit = (GlobalSAddr
        (G_PTR_ADD<64> $base, (G_CONSTANT<64> (FarPart $c, GlobalOffset))),
        (V_MOV_B32 0), (NearPart $c, GlobalOffset), (Policy));
  }

  def global_vaddr : Address {
    let When = [(IsGlobal), (Fits $c, GlobalOffset)];
    let Emit = (GlobalVAddr $base, $c);
  }

  def global_vaddr_far : Address {
    let When = [(IsGlobal)];
    let Emit = (GlobalVAddr
        (G_PTR_ADD<64> $base, (G_CONSTANT<64> (FarPart $c, GlobalOffset))),
        (NearPart $c, GlobalOffset));
  }
}

//===----------------------------------------------------------------------===//
// MUBUF, on gfx6 and on gfx7 without flat-for-global
//===----------------------------------------------------------------------===//

// Dwords 2 and 3 of a descriptor of 32-bit data. HSA addresses go through the
// translation cache (bit 24 of dword 3).
def DescriptorTail : Define<(params $records),
  (BitOr $records, (ShiftLeft (BitOr 0xf000, (ShiftLeft (Has HsaOS), 24)), 32))>;

// Atomics go wrong if a single part of the address is unaligned.
def AtomicPartAligned : Define<(params $c),
                               (Any (Not (IsAtomic)), (MultipleOf $c, 4))> {
  let Hint = "every part of an atomic's address must be aligned";
}

// A descriptor has 48 bits of base, so only a real pointer goes there (U8).
def PointsInside : Define<(params $inside), (NotEqual $inside, 0)> {
  let Hint = "the base may be outside the object: mark the getelementptr "
             "inbounds";
}

let Chips = [gfx6, gfx7], Lacks = [FlatForGlobal] in {
  def addr64_uniform : Address {
    let Match = (Pointer s64:$base, None, c64:$c, c64:$inside);
    let When = [(IsGlobal), (IsScalar $base), (PointsInside $inside),
                (Fits $c, BufferOffset), (AtomicPartAligned $c)];
    let Emit = (Addr64Uniform
        (G_MERGE_VALUES<128> $base, (G_CONSTANT<64> (DescriptorTail U32Max))),
        None, $c);
  }

  def addr64_base : Address {
    let Match = (Pointer (G_PTR_ADD<64>:$sum s64:$base, s64:$x), None, c64:$c,
                         c64:$inside);
    let When = [(IsGlobal), (IsScalar $base), (Not (IsAtomic)),
                (PointsInside (All $inside, (HasInBounds $sum))),
                (Fits $c, BufferOffset)];
    let Emit = (Addr64 $x,
        (G_MERGE_VALUES<128> $base, (G_CONSTANT<64> (DescriptorTail 0))),
        None, $c);
  }

  defvar NullDescriptor = (G_MERGE_VALUES<128>
      (G_CONSTANT<64> 0), (G_CONSTANT<64> (DescriptorTail 0)));

  let Match = (Pointer s64:$base, None, c64:$c, c64:$inside) in {
    def addr64_imm : Address {
      let When = [(IsGlobal), (Fits $c, BufferOffset), (AtomicPartAligned $c)];
      let Emit = (Addr64 $base, NullDescriptor, None, $c);
    }
    def addr64_soffset : Address {
      let When = [(IsGlobal), (AtMost $c, U32Max), (AtomicPartAligned $c)];
      let Emit = (Addr64 $base, NullDescriptor,
                         (G_CONSTANT<32> (FarPart $c, BufferOffset)),
                         (NearPart $c, BufferOffset));
    }
  }
}

//===----------------------------------------------------------------------===//
// FLAT
//===----------------------------------------------------------------------===//

// FLAT chooses between global memory, LDS and scratch before it adds the
// immediate, so vaddr must already point into the object.
let Needs = [FlatAddressSpace],
    Match = (Pointer s64:$base, None, c64:$c, c64:$inside) in {
  def flat_imm : Address {
    let When = [(Fits $c, FlatOffset),
                (Any (Equal $c, 0), (PointsInside $inside))];
    let Emit = (Flat $base, $c);
  }

  // A far part of the constant's sign stays between base and the address.
  def flat_far : Address {
    let When = [(PointsInside $inside),
                (Any (NonNegative $c), (Less (FieldMin FlatOffset), 0))];
    let Prefer = [(NotEqual (FieldMax FlatOffset), 0)];
    let Emit = (Flat
        (G_PTR_ADD<64> $base, (G_CONSTANT<64> (FarPart $c, FlatOffset))),
        (NearPart $c, FlatOffset));
  }
}

// With a scalar base it chooses after it has added the register. That sum is in
// the object if it lies between the base and the address.
class FlatScalarBase<View view, dag policy, list<dag> when = []>
    : Case<(view s64:$base, s32:$x, c64:$c, c64:$inside),
           (FlatSAddr $base, $x, $c, policy), [], [], [], when>;

def flat_saddr : Address {
  let Chips = [gfx1250];
  let When = [(IsScalar $base), (Fits $c, FlatOffset),
              (Any (Equal $c, 0),
                   (All (PointsInside $inside), (NonNegative $c),
                        (NonNegative (SMin $x))))];
  let Cases = [FlatScalarBase<Pointer, (Policy), [(ExtendsAsUnsigned $x)]>,
               FlatScalarBase<SignedPointer, (Policy)>,
               FlatScalarBase<ScaledPointer, ScalingPolicy>];
}

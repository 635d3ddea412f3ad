//===- Splits.td - Cutting an access to size ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Size and Alignment describe what remains of the access. The first rule of
// the unit that applies gives the next piece. A load by pointer is scalar only
// if scalar rules cover all of it.
//
//===----------------------------------------------------------------------===//

// The scalar cache is not coherent with stores, and orders nothing.
def ScalarReadable : Define<(params),
  (All (Not (IsStore)), (Not (IsVolatile)), (Not (IsAtomic)), (IsUnwritten))> {
  let Hint = "a scalar load is not volatile or atomic, and reads what nothing "
             "writes: mark it !invariant.load or its pointer noalias readonly";
}

def AlignedTo : Define<(params $bytes), (AtLeast (Alignment), $bytes)> {
  let Hint = "the access may be unaligned: raise its align";
}

// The scalar unit drops the address bits below min(size, 4).
class NaturalUpToDword<int bytes> {
  int Value = !if(!lt(bytes, 4), bytes, 4);
}

class ScalarPiece<int bytes> : Split<ScalarPointerUnit, bytes> {
  defvar Whole = [(AtLeast (Size), bytes)];
  defvar Aligned = [(AlignedTo NaturalUpToDword<bytes>.Value)];
  let When = [(ScalarReadable)] # !if(!gt(bytes, 4), Whole, []<dag>) #
             !if(!gt(bytes, 1), Aligned, []<dag>);
  // Up to a dword the piece is an aligned block, which cannot fault.
  let Prefer = !if(!gt(bytes, 4), []<dag>, Whole);
}

// An aligned block lies in one page, so reading the rest of it cannot fault.
class ScalarWidening<int bytes, int above> : Split<ScalarPointerUnit, bytes> {
  defvar Mask = (Minus (Alignment), 1);
  let When = [(ScalarReadable), (AlignedTo 4)] #
             !if(!gt(bytes, 4),
                 [(AtLeast (BitOr (Minus (Size), 1), Mask), !sub(bytes, 1))],
                 []<dag>);
  let Prefer = [(IsUnitFinal),
                (Between (Size), !add(above, 1), !sub(bytes, 1))];
}

def scalar_piece_x16 : ScalarPiece<64>;
def scalar_piece_x8 : ScalarPiece<32>;
def scalar_widen_x8 : ScalarWidening<32, 16>;
def scalar_piece_x4 : ScalarPiece<16>;
def scalar_piece_x3 : ScalarPiece<12> { let Needs = [ScalarX3]; }
def scalar_widen_x4 : ScalarWidening<16, 8>;
def scalar_piece_x2 : ScalarPiece<8>;
def scalar_piece_dword : ScalarPiece<4>;
let Needs = [Gfx12Insts] in {
  def scalar_piece_short : ScalarPiece<2> { let Prefer = [(Equal (Size), 2)]; }
  def scalar_piece_byte : ScalarPiece<1> { let Prefer = [(Equal (Size), 1)]; }
}
def scalar_widen_dword : ScalarWidening<4, 0>;

// Before gfx9, a flat access that reaches scratch works on one dword only.
def MayReachOldScratch : Define<(params), (All (IsFlat), (Not (Has Gfx9Insts)))>;

// Outside unaligned mode the vector unit drops the same address bits.
def VectorAligned : Define<(params $bytes),
  (Any (AtLeast (Alignment), $bytes),
       (All (Has UnalignedHardware), (Has UnalignedMode),
            (Not (MayReachOldScratch))))> {
  let Hint = AlignedTo.Hint;
}

// Erratum, gfx10.1: several dwords of LDS must be aligned as a whole. An atomic
// has no other way, and does not happen in scratch.
def MaySpanDwords : Define<(params $bytes),
  (Any (Not (IsFlat)), (IsAtomic),
       (All (Any (Has Gfx9Insts), (LacksFlatScratch)),
            (Any (Not (Has LdsMisalignedBug)), (AtLeast (Alignment), $bytes))))> {
  let Hint = "the pointer may be to LDS or scratch: cast it to addrspace(1)";
}

// An atomic access is never cut.
class VectorPiece<int bytes> : Split<VectorPointerUnit, bytes> {
  let When = [(Any (Not (IsAtomic)), (Equal (Size), bytes))] #
             !if(!gt(bytes, 1),
                 [(AtLeast (Size), bytes),
                  (VectorAligned NaturalUpToDword<bytes>.Value)],
                 []<dag>) #
             !if(!gt(bytes, 4), [(MaySpanDwords bytes)], []<dag>);
}

// As on the scalar unit, the rest of an aligned block cannot fault.
class VectorWidening<int bytes> : Split<VectorPointerUnit, bytes> {
  let When = [(Not (IsStore)), (Not (IsVolatile)), (Not (IsAtomic)), (AlignedTo 4)] #
             !if(!gt(bytes, 4),
                 [(AtLeast (Size), !sub(bytes, 3)), (MaySpanDwords bytes)],
                 []<dag>);
  let Prefer = [(Between (Size), !if(!gt(bytes, 4), !sub(bytes, 3), 3),
                                 !sub(bytes, 1))];
}

def vector_widen_x4 : VectorWidening<16>;
def vector_widen_x2 : VectorWidening<8>;
def vector_widen_dword : VectorWidening<4>;
def vector_piece_x4 : VectorPiece<16>;
def vector_piece_x3 : VectorPiece<12> { let Needs = [Gfx7Insts]; }
def vector_piece_x2 : VectorPiece<8>;
def vector_piece_dword : VectorPiece<4>;
def vector_piece_short : VectorPiece<2>;
def vector_piece_byte : VectorPiece<1>;

// s.buffer.load's offset is a multiple of its Alignment: the largest power of
// two, up to 4, that divides its size.
def ScalarPolicyFits : Define<(params),
  (Equal (BitAnd (Policy), (ScalarPolicyBits)), (Policy))> {
  let Hint = "a scalar load cannot encode this cache policy";
}
class ScalarBufferPiece<int bytes> : Split<ScalarBufferUnit, bytes> {
  let When = [(ScalarPolicyFits)] #
             !if(!gt(bytes, 1),
                 [(AtLeast (Alignment), NaturalUpToDword<bytes>.Value)],
                 []<dag>);
  // Each dword is range checked alone, so a longer piece is harmless.
  let Prefer = [(AtLeast (Size), bytes)];
}

def sbuffer_piece_x16 : ScalarBufferPiece<64>;
def sbuffer_piece_x8 : ScalarBufferPiece<32>;
def sbuffer_piece_x4 : ScalarBufferPiece<16>;
def sbuffer_piece_x3 : ScalarBufferPiece<12> { let Needs = [ScalarX3]; }
def sbuffer_widen_x4 : ScalarBufferPiece<16> {
  let Prefer = [(IsUnitFinal), (Equal (Size), 12)];
}
def sbuffer_piece_x2 : ScalarBufferPiece<8>;
def sbuffer_piece_dword : ScalarBufferPiece<4>;
let Needs = [Gfx12Insts] in {
  def sbuffer_piece_short : ScalarBufferPiece<2>;
  def sbuffer_piece_byte : ScalarBufferPiece<1>;
}

// A buffer intrinsic states no alignment: it means what the instruction does.
class BufferPiece<int bytes> : Split<VectorBufferUnit, bytes> {
  let When = [(Any (Not (IsAtomic)), (Equal (Size), bytes))] #
             !if(!gt(bytes, 1), [(AtLeast (Size), bytes)], []<dag>);
}

def buffer_piece_x4 : BufferPiece<16>;
def buffer_piece_x3 : BufferPiece<12> { let Needs = [Gfx7Insts]; }
def buffer_piece_x2 : BufferPiece<8>;
def buffer_piece_dword : BufferPiece<4>;
def buffer_piece_short : BufferPiece<2>;
def buffer_piece_byte : BufferPiece<1>;

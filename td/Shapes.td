//===- Shapes.td - Operators and views ---------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class G_CONSTANT<int width> : Generic<"G_CONSTANT", width>;
class G_ADD<int width> : Generic<"G_ADD", width>;
class G_SUB<int width> : Generic<"G_SUB", width>;
class G_PTR_ADD<int width> : Generic<"G_PTR_ADD", width>;
class G_MUL<int width> : Generic<"G_MUL", width>;
class G_UMULH<int width> : Generic<"G_UMULH", width>;
class G_ABS<int width> : Generic<"G_ABS", width>;
class G_SEXT_INREG<int width> : Generic<"G_SEXT_INREG", width>;
class G_UBFX<int width> : Generic<"G_UBFX", width>;
class G_SBFX<int width> : Generic<"G_SBFX", width>;
class G_AND<int width> : Generic<"G_AND", width>;
class G_OR<int width> : Generic<"G_OR", width>;
class G_XOR<int width> : Generic<"G_XOR", width>;
class G_SHL<int width> : Generic<"G_SHL", width>;
class G_LSHR<int width> : Generic<"G_LSHR", width>;
class G_ASHR<int width> : Generic<"G_ASHR", width>;
class G_ZEXT<int width> : Generic<"G_ZEXT", width>;
class G_SEXT<int width> : Generic<"G_SEXT", width>;
class G_ANYEXT<int width> : Generic<"G_ANYEXT", width>;
class G_TRUNC<int width> : Generic<"G_TRUNC", width>;
class G_SELECT<int width> : Generic<"G_SELECT", width>;
class G_FCONSTANT<int width> : Generic<"G_FCONSTANT", width>;
class G_FNEG<int width> : Generic<"G_FNEG", width>;
class G_FABS<int width> : Generic<"G_FABS", width>;
class G_FADD<int width> : Generic<"G_FADD", width>;
class G_FSUB<int width> : Generic<"G_FSUB", width>;
class G_FMUL<int width> : Generic<"G_FMUL", width>;
class G_FMA<int width> : Generic<"G_FMA", width>;
class G_FMINNUM<int width> : Generic<"G_FMINNUM", width>;
class G_FMAXNUM<int width> : Generic<"G_FMAXNUM", width>;
class G_FMED3<int width> : Generic<"G_AMDGPU_FMED3", width>;
class G_CLAMP<int width> : Generic<"G_AMDGPU_CLAMP", width>;
def G_MAD_I64_I32 : Generic<"G_AMDGPU_MAD_I64_I32", 64>;
def G_MAD_U64_U32 : Generic<"G_AMDGPU_MAD_U64_U32", 64>;
class G_MERGE_VALUES<int width> : Generic<"G_MERGE_VALUES", width>;
// The halves of 64 bits. Either also matches that result of an unmerge.
def LowDword : Generic<"G_TRUNC", 32>;
def HighDword : Generic<"G_UNMERGE_VALUES", 32>;
def V_MOV_B32 : Machine<"V_MOV_B32_e32", 32>;

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

// (Pointer base, index, constant, inside) is the 64-bit address
// base + zext(index) + constant. If `inside` is 1, base points into the object
// that is accessed. An access starts as (Pointer $ptr, None, 0, 1).
def Pointer : View;
// The same with sext(index).
def SignedPointer : View;
// The same with sext(index) * Size.
def ScaledPointer : View;

// (ScalarBuffer resource, index, constant) is s.buffer.load's offset
// index + constant, which is below 2^32. It starts with constant 0.
def ScalarBuffer : View;

// (Buffer resource, vindex, voffset, soffset, constant) has the meaning of a
// buffer instruction with these operands, so the constant fits BufferOffset.
// vindex is None for a raw access; None is otherwise 0. Each part of an
// atomic's offset is aligned. Under in-bounds-buffers, the parts of a raw,
// unswizzled access add up without wrapping to a place in range.
def Buffer : View;

// (Segment base, index, constant, whole) is the address base + index + constant
// in LDS, GDS or scratch, which has 32 bits and is below 2^30. The constant is
// sign-extended, and None is 0. If `whole` is 1, base and index are not
// negative. An access starts as (Segment $ptr, None, 0, 1).
def Segment : View;

// (Stored data) stores the low Size bytes of data, and (StoredHigh data) those
// that start at bit 16.
def Stored : View;
def StoredHigh : View;

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

class Sum<int width, int mask> : Shape<(params $a, $b), [
  Alternative<(G_PTR_ADD<width> $a, $b)>,
  Alternative<(G_ADD<width> $a, $b)>,
  Alternative<(G_OR<width> $a, $b), [(Disjoint $self, $a, $b, mask)]>]>;
def Add32 : Sum<32, U32Max>;
def Add64 : Sum<64, -1>;

// A base and an offset, in either order where the order is free.
def Offset64 : Shape<(params $base, $offset), [
  Alternative<(G_PTR_ADD<64> $base, $offset)>,
  Alternative<(Commuted<G_ADD<64>> $base, $offset)>]>;

// The vector unit has no 64-bit extension, so LLVM expands both.
def ZExt64 : Shape<(params $x), [
  Alternative<(G_ZEXT<64> $x)>,
  Alternative<(G_MERGE_VALUES<64> $x, 0)>]>;
def SExt64 : Shape<(params $x), [
  Alternative<(G_SEXT<64> $x)>,
  Alternative<(G_MERGE_VALUES<64> $x, (G_ASHR<32> $x, 31))>]>;
def Extended64 : Shape<(params $x), [
  Alternative<(ZExt64 $x)>, Alternative<(G_SEXT<64> $x)>,
  Alternative<(G_ANYEXT<64> $x)>]>;

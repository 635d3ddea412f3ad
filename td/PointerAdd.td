//===- PointerAdd.td - 64-bit pointer adds -----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM expands these two into an add and an add with carry, or into a 64-bit
// add where the chip has one.
defvar InVgprs = (Not (IsScalar $sum));

def S_ADD_U64 : Machine<"S_ADD_U64_PSEUDO", 64>;
def V_ADD_U64 : Machine<"V_ADD_U64_PSEUDO", 64>;

def pointer_add_scalar : Select {
  let Match = (G_PTR_ADD<64>:$sum s64:$base, s64:$x);
  let When = [(IsScalar $base), (IsScalar $x)];
  let Prefer = [(IsScalar $sum)];
  let Emit = (S_ADD_U64 $base, $x);
}

// One multiply-add extends a 32-bit index, scales it and adds the base, which
// may stay in SGPRs. Its carry is unused.
multiclass MultiplyAdd<Shape extend, Generic product, string opcode,
                       int widestShift> {
  defvar Mad = Machine<opcode, 64>;
  def _scaled : Select {
    defvar Offset = (G_SHL<64>:$offset (extend s32:$x), c32:$n);
    defvar Sum = (Mad $x, (V_MOV_B32 (Signed32 (PowerOf2 $n))), $base, 0);
    let When = [InVgprs, (AtMost $n, widestShift)];
    let Cases = [
      Case<(G_PTR_ADD<64>:$sum s64:$base, Offset), Sum>,
      Case<(Commuted<G_ADD<64>>:$sum s64:$base, Offset), Sum, [], [],
           [(IsSpare $offset), (IsNear $offset)]>];
  }
  def _product : Select {
    let Match = (Offset64:$sum s64:$base, (product s32:$x, s32:$y, 0));
    let When = [InVgprs];
    let Emit = (Mad $x, $y, $base, 0);
  }
}

// A product of 64 bits is that of the low dwords, with terms for the high dword.
// The multiply-add has room for an addend.
class WideProducts<Generic product, Machine mad> {
  dag Low = (LowDword (product:$m s32:$x, s32:$y, 0));
  dag Sum = (mad $x, $y, $base, 0);
  list<Case> List = [
    Case<(Offset64:$sum s64:$base, (G_MERGE_VALUES<64>:$product Low,
             (Commuted<G_ADD<32>>:$high (HighDword $m), s32:$p))),
         (G_MERGE_VALUES<64> (LowDword Sum), (G_ADD<32> (HighDword Sum), $p))>,
    Case<(Offset64:$sum s64:$base, (G_MERGE_VALUES<64>:$product Low,
             (Commuted<G_ADD<32>>:$high
                 (Commuted<G_ADD<32>> (HighDword $m), s32:$p), s32:$q))),
         (G_MERGE_VALUES<64> (LowDword Sum),
                             (G_ADD<32> (G_ADD<32> (HighDword Sum), $p), $q))>];
}

multiclass MultiplyAdds<string suffix> {
  defvar UnsignedMad = Machine<"V_MAD_U64_U32" # suffix, 64>;
  defvar SignedMad = "V_MAD_I64_I32" # suffix;
  defm _signed : MultiplyAdd<SExt64, G_MAD_I64_I32, SignedMad, 30>;
  defm _unsigned : MultiplyAdd<ZExt64, G_MAD_U64_U32, "V_MAD_U64_U32" # suffix, 31>;
  def _signed_bytes : Select {
    let Match = (G_PTR_ADD<64>:$sum s64:$base, (SExt64 s32:$x));
    let When = [InVgprs];
    let Emit = (Machine<SignedMad, 64> $x, 1, $base, 0);
  }
  def _wide_product : Select {
    let Cases = WideProducts<G_MAD_U64_U32, UnsignedMad>.List #
                WideProducts<G_MAD_I64_I32, Machine<SignedMad, 64>>.List;
    let When = [InVgprs];
    // A record takes the halves of its signed product one by one.
    let Prefer = [(IsSpare $product), (HasOneUse $high), (Not (IsScalar $m)),
                  (Any (HasOneUse $m),
                       (Equal (Origin $m), NumberOf<"G_AMDGPU_MAD_I64_I32">))];
  }
  // In place of a 64-bit shift, which is as slow, and two adds.
  def _wide_scaled : Select {
    defvar Sum = (UnsignedMad (LowDword $x), (PowerOf2 $n), $base, 0);
    let Match = (Offset64:$sum s64:$base, (G_SHL<64>:$offset s64:$x, c32:$n));
    let When = [InVgprs, (Below $n, 32)];
    let Prefer = [(IsSpare $offset), (Not (IsScalar $x)), (Has Gfx9Insts),
                  (AtMost $n, 6), (Not (Has LshlAdd64))];
    let Emit = (G_MERGE_VALUES<64> (LowDword Sum),
                    (G_ADD<32> (G_SHL<32> (HighDword $x), $n), (HighDword Sum)));
  }
}

let Needs = [Gfx7Insts], Lacks = [MadForwardingBug] in
defm pointer_add : MultiplyAdds<"_e64">;

// These forms keep the result apart from the sources, for gfx11's erratum.
let Needs = [MadForwardingBug] in
defm pointer_add_gfx11 : MultiplyAdds<"_gfx11_e64">;

def pointer_add_shifted : Select {
  let Needs = [LshlAdd64];
  let Match = (Offset64:$sum s64:$base, (G_SHL<64> s64:$x, c32:$n));
  let When = [InVgprs, (AtMost $n, 4)];
  let Emit = (Machine<"V_LSHL_ADD_U64_e64", 64> $x, (Plus $n, 0), $base);
}

def AnyAdd64 : Shape<(params $a, $b), [Alternative<(G_PTR_ADD<64> $a, $b)>,
                                       Alternative<(G_ADD<64> $a, $b)>]>;

def pointer_add_vector : Select {
  let Match = (AnyAdd64:$sum s64:$base, s64:$x);
  let When = [InVgprs];
  let Emit = (V_ADD_U64 $base, $x);
}

def wide_subtract : Select {
  let Match = (G_SUB<64>:$sum s64:$x, s64:$y);
  let When = [InVgprs];
  let Emit = (Machine<"V_SUB_U64_PSEUDO", 64> $x, $y);
}

// An integer add has more forms than LLVM gives a 32-bit pointer add: with a
// shift, with a third operand, and with a short immediate.
def pointer_add_narrow : Select {
  let Match = (G_PTR_ADD<32> s32:$base, s32:$x);
  let Emit = (G_ADD<32> $base, $x);
}

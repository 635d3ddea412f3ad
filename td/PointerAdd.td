//===- PointerAdd.td - 64-bit pointer adds -----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM expands these two into an add and an add with carry, or into a 64-bit
// add where the chip has one.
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
multiclass MultiplyAdd<Shape extend, string opcode, int widestShift> {
  defvar Mad = Machine<opcode, 64>;
  def _scaled : Select {
    let Match = (G_PTR_ADD<64>:$sum s64:$base,
                                    (G_SHL<64> (extend s32:$x), c32:$n));
    let When = [(AtMost $n, widestShift)];
    let Emit = (Mad $x, (V_MOV_B32 (Signed32 (PowerOf2 $n))), $base, 0);
  }
}

let Needs = [Gfx7Insts], Lacks = [MadForwardingBug] in {
  defm pointer_add_signed : MultiplyAdd<SExt64, "V_MAD_I64_I32_e64", 30>;
  defm pointer_add_unsigned : MultiplyAdd<ZExt64, "V_MAD_U64_U32_e64", 31>;
}

// These forms keep the result apart from the sources, for gfx11's erratum.
let Needs = [MadForwardingBug] in {
  defm pointer_add_signed_gfx11
      : MultiplyAdd<SExt64, "V_MAD_I64_I32_gfx11_e64", 30>;
  defm pointer_add_unsigned_gfx11
      : MultiplyAdd<ZExt64, "V_MAD_U64_U32_gfx11_e64", 31>;
}

def pointer_add_vector : Select {
  let Match = (G_PTR_ADD<64> s64:$base, s64:$x);
  let Emit = (V_ADD_U64 $base, $x);
}

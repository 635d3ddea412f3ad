//===- Fields.td - Bytes and halves as operands ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The SDWA encoding reads a byte or a half of each source, and extends it. It
// has no room for a literal. gfx8's takes no SGPR or constant either, and gfx11
// has none. LLVM's pass after selection adds the field of a second source, and
// that of the result.

class DwordField<dag pattern, int select, bit isSigned = false> {
  dag Pattern = pattern;
  int Select = select;
  int Modifier = !if(isSigned, 16, 0);
}

defvar DwordFields = [
  DwordField<(G_AND<32>:$field s32:$a, 0xff), 0>,
  DwordField<(G_UBFX<32>:$field s32:$a, 8, 8), 1>,
  DwordField<(G_UBFX<32>:$field s32:$a, 16, 8), 2>,
  DwordField<(G_LSHR<32>:$field s32:$a, 24), 3>,
  DwordField<(G_AND<32>:$field s32:$a, 0xffff), 4>,
  DwordField<(G_LSHR<32>:$field s32:$a, 16), 5>,
  DwordField<(G_SEXT_INREG<32>:$field s32:$a, 8), 0, true>,
  DwordField<(G_SBFX<32>:$field s32:$a, 8, 8), 1, true>,
  DwordField<(G_SBFX<32>:$field s32:$a, 16, 8), 2, true>,
  DwordField<(G_ASHR<32>:$field s32:$a, 24), 3, true>,
  DwordField<(G_SEXT_INREG<32>:$field s32:$a, 16), 4, true>,
  DwordField<(G_ASHR<32>:$field s32:$a, 16), 5, true>];

defvar WholeDword = 6;

class SDWA<string stem> : Machine<"V_" # stem # "_sdwa", 32>;

defvar PaysAsField = [(HasOneUse $field), (FitBus2 $a, $b),
                      (Any (Not (IsConstant $b)), (IsInline (SMin $b)))];

// After the sources come the clamp, and how the result is placed and padded.
class FieldFirst<dag match, string stem, DwordField f>
    : Case<match, (SDWA<stem> f.Modifier, $a, 0, $b, 0, WholeDword, 0, f.Select,
                              WholeDword), [], [], PaysAsField>;
class FieldSecond<dag match, string stem, DwordField f>
    : Case<match, (SDWA<stem> 0, $b, f.Modifier, $a, 0, WholeDword, 0, WholeDword,
                              f.Select), [], [], PaysAsField>;

defvar CommutingOnFields =
  [Pairing<"ADD", "ADD_U32">, Pairing<"XOR", "XOR_B32">] #
  !foreach(op, Extrema, Pairing<!substr(op.Generic, 2), op.Stem # "32">);

let Needs = [Gfx9Insts], Lacks = [Gfx11Insts] in {
  def field_arithmetic : FusedVectorForm<!listflatten(!foreach(f, DwordFields,
    !foreach(op, CommutingOnFields,
      FieldFirst<(Commuted<Generic<op.Generic, 32>>:$r f.Pattern, s32:$b), op.Stem, f>) # [
    FieldFirst<(G_SUB<32>:$r f.Pattern, s32:$b), "SUB_U32", f>,
    FieldSecond<(G_SUB<32>:$r s32:$b, f.Pattern), "SUB_U32", f>]))>;

  def field_conversion : FusedVectorForm<!listflatten(!foreach(f, DwordFields,
    !foreach(op, [Pairing<"SITOFP", "CVT_F32_I32">, Pairing<"UITOFP", "CVT_F32_U32">],
      Case<(Generic<op.Generic, 32>:$r f.Pattern),
           (SDWA<op.Stem> f.Modifier, $a, 0, 0, WholeDword, 0, f.Select), [], [],
           [(HasOneUse $field)]>)))>;
}

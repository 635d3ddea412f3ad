//===- Halves.td - Arithmetic on pairs of halves -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM's patterns take a negation or a choice of halves into the instruction.
def IsPlainPair : Define<(params $x),
  (Not (Any (HasSigns $x), (Equal (Origin $x), NumberOf<"G_BUILD_VECTOR">),
            (Equal (Origin $x), NumberOf<"G_BUILD_VECTOR_TRUNC">),
            (Equal (Origin $x), NumberOf<"G_SHUFFLE_VECTOR">)))>;

// The modifier with which the high operation reads the high half.
defvar Straight = 8;
// The clamp bit, and four operands that only the assembler reads.
defvar NoMoreFields = (Value 0, 0, 0, 0, 0);
defvar ThreePairs = !con((Value Straight, $a, Straight, $b, Straight, $c),
                         NoMoreFields);

class PairBinary<Pairing op>
    : Case<(Packed<Generic<op.Generic, 16>>:$r v2s16:$a, v2s16:$b),
           !setdagop(!con((Value Straight, $a, Straight, $b), NoMoreFields),
                     Machine<"V_PK_" # op.Stem, 32>),
           [], [], [(IsPlainPair $a), (IsPlainPair $b)]>;

let Needs = [Gfx9Insts] in {
  // gfx1250 fuses a sum with a minimum or a maximum.
  let Lacks = [Gfx1250Insts] in
  def pair_arithmetic : VectorForm<
    !foreach(op, [Pairing<"SUB", "SUB_I16">, Pairing<"MUL", "MUL_LO_U16">,
                  Pairing<"ADD", "ADD_U16">] #
                 !foreach(op, Extrema,
                          Pairing<!substr(op.Generic, 2), op.Stem # "16">),
             PairBinary<op>)>;

  // The shifter reads four bits of each amount.
  def pair_shift : VectorForm<!listflatten(!foreach(op, HalfShifts,
    !foreach(amount, [(Packed<G_AND<16>> v2s16:$b, 0x000f000f), (Value v2s16:$b)],
      Case<(Packed<Generic<op.Generic, 16>>:$r v2s16:$a, amount),
           !setdagop(!con((Value Straight, $b, Straight, $a), NoMoreFields),
                     Machine<"V_PK_" # op.Stem, 32>),
           [], [], [(IsPlainPair $a),
                    (Any (IsConstant $b), (IsPlainPair $b))]>)))>;

  def pair_float_arithmetic : VectorForm<
    !foreach(op, [Pairing<"FADD", "ADD">, Pairing<"FMUL", "MUL">] # FloatExtrema,
             PairBinary<Pairing<!substr(op.Generic, 2), op.Stem # "_F16">>) # [
    Case<(Packed<G_FMA<16>>:$r v2s16:$a, v2s16:$b, v2s16:$c),
         !setdagop(ThreePairs, Machine<"V_PK_FMA_F16", 32>),
         [], [], [(IsPlainPair $a), (IsPlainPair $b), (IsPlainPair $c)]>]>;

  def pair_multiply_add : FusedVectorForm<[
    Case<(Commuted<Packed<G_ADD<16>>>:$r
             (Packed<G_MUL<16>>:$inner v2s16:$a, v2s16:$b), v2s16:$c),
         !setdagop(ThreePairs, Machine<"V_PK_MAD_U16", 32>),
         [], [], [(IsSpare $inner), (IsPlainPair $a), (IsPlainPair $b),
                  (IsPlainPair $c)]>]>;
}

// 16-bit registers

// One instruction extends either half of a VGPR. LLVM would move it to the low
// half first, and clear the high half with another move.
let Needs = [Gfx11Insts, True16] in
def half_extension : VectorForm<[
  Case<(G_ZEXT<32>:$r s16:$a), (VOP<"CVT_U32_U16_t16", 32> $a)>,
  Case<(G_SEXT<32>:$r s16:$a), (VOP<"CVT_I32_I16_t16", 32> $a)>]>;

//===- Halves.td - Arithmetic on pairs of halves -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The clamp bit, and four operands that only the assembler reads.
defvar NoMoreFields = (Value 0, 0, 0, 0, 0);

class OnPairs<string stem, dag sources> {
  dag Emit = !setdagop(!con(sources, NoMoreFields), Machine<"V_PK_" # stem, 32>);
}

class PairBinary<Pairing op, Leaf modifier>
    : Case<(Packed<Generic<op.Generic, 16>>:$r v2s16:$a, v2s16:$b),
           OnPairs<op.Stem, (Value modifier, $a, modifier, $b)>.Emit>;

let Needs = [Gfx9Insts] in {
  // gfx1250 fuses a sum with a minimum or a maximum.
  let Lacks = [Gfx1250Insts] in
  def pair_arithmetic : VectorForm<
    !foreach(op, [Pairing<"SUB", "SUB_I16">, Pairing<"MUL", "MUL_LO_U16">,
                  Pairing<"ADD", "ADD_U16">] #
                 !foreach(op, Extrema,
                          Pairing<!substr(op.Generic, 2), op.Stem # "16">),
             PairBinary<op, Picks>)>;

  // The shifter reads four bits of each amount.
  def pair_shift : VectorForm<!listflatten(!foreach(op, HalfShifts,
    !foreach(amount, [(Packed<G_AND<16>> v2s16:$b, 0x000f000f), (Value v2s16:$b)],
      Case<(Packed<Generic<op.Generic, 16>>:$r v2s16:$a, amount),
           OnPairs<op.Stem, (Value Picks, $b, Picks, $a)>.Emit>)))>;

  def pair_float_arithmetic : VectorForm<
    !foreach(op, [Pairing<"FADD", "ADD">, Pairing<"FMUL", "MUL">] # FloatExtrema,
             PairBinary<Pairing<!substr(op.Generic, 2), op.Stem # "_F16">,
                        SignedPicks>) # [
    Case<(Packed<G_FMA<16>>:$r v2s16:$a, v2s16:$b, v2s16:$c),
         OnPairs<"FMA_F16", (Value SignedPicks, $a, SignedPicks, $b,
                                   SignedPicks, $c)>.Emit>]>;

  def pair_multiply_add : FusedVectorForm<[
    Case<(Commuted<Packed<G_ADD<16>>>:$r
             (Packed<G_MUL<16>>:$inner v2s16:$a, v2s16:$b), v2s16:$c),
         OnPairs<"MAD_U16", (Value Picks, $a, Picks, $b, Picks, $c)>.Emit,
         [], [], [(IsSpare $inner)]>]>;
}

class PropagatingPairs<string op, dag last>
    : OnPairs<op # "3_F16", !con((Value SignedPicks, $a, SignedPicks, $b), last)>;

let Needs = [PropagatingPairs3] in
def pair_propagating_of_three : FusedVectorForm<!foreach(op, Propagating,
  Case<(Commuted<Packed<Generic<"G_F" # op, 16>>>:$r
           (Packed<Generic<"G_F" # op, 16>>:$inner v2s16:$a, v2s16:$b), v2s16:$c),
       PropagatingPairs<op, (Value SignedPicks, $c)>.Emit, [], [],
       [(IsSpare $inner)]>)>;

let Needs = [Gfx950Insts] in
def pair_propagating_extremum : VectorForm<!foreach(op, Propagating,
  Case<(Packed<Generic<"G_F" # op, 16>>:$r v2s16:$a, v2s16:$b),
       PropagatingPairs<op, (Value SignedPicks, $b)>.Emit>)>;

// LLVM would give the logic of pairs to the truth table of one half.
let Needs = [TruthTables] in {
  def pair_logic : VectorForm<!foreach(op, Logic,
    Case<(Packed<Generic<"G_" # op, 16>>:$r v2s16:$a, v2s16:$b),
         (VOP<op # "_B32", 32> $a, $b)>)>;

  def pair_truth_table : FusedVectorForm<!listflatten(!foreach(outer, Logic,
    !foreach(inner, Logic,
      Case<(Commuted<Packed<Generic<"G_" # outer, 16>>>:$r
               (Packed<Generic<"G_" # inner, 16>>:$inner v2s16:$a, v2s16:$b),
               v2s16:$c),
           (VOP<"BITOP3_B32", 32> $a, $b, $c, TruthTable<outer, inner>.Bits),
           [], [], [(IsSpare $inner), (FitBus $a, $b, $c)]>)))>;
}

class PairOfThree<string outer, string inner, string stem, Feature needed>
    : Case<(Commuted<Packed<Generic<"G_" # outer, 16>>>:$r
               (Packed<Generic<"G_" # inner, 16>>:$inner v2s16:$a, v2s16:$b),
               v2s16:$c),
           (VOP<stem # "_B32", 32> $a, $b, $c), [needed], [],
           [(IsSpare $inner), (FitBus $a, $b, $c)]>;

def pair_three_operands : FusedVectorForm<[
  PairOfThree<"OR", "AND", "AND_OR", Gfx9Insts>,
  PairOfThree<"OR", "OR", "OR3", Gfx9Insts>,
  PairOfThree<"XOR", "XOR", "XOR3", Gfx10Insts>]>;

def : Order<[pair_bit_select, pair_three_operands, pair_truth_table]>;

// Three halves in one instruction

defvar ThreeHalves = (Value Signs, $a, Signs, $b, Signs, $c);

class HalfOfThree<string outer, string inner, string mode> {
  dag Match = (Commuted<Generic<"G_F" # outer # "NUM" # mode, 16>>:$r
      (Generic<"G_F" # inner # "NUM" # mode, 16>:$inner s16:$a, s16:$b), s16:$c);
  list<Case> List = !if(!eq(outer, inner),
    HalfCases<Match, outer # "3_F16", 16, ThreeHalves, [(IsSpare $inner)],
              [Gfx9Insts]>.List,
    LateHalfCases<Match, inner # outer # "_F16", 16, ThreeHalves,
                  [(IsSpare $inner)]>.List);
}

def half_extremum_of_three : FusedVectorForm<!listflatten(
  !foreach(mode, ["", "_IEEE"], !listflatten(!foreach(outer, ["MIN", "MAX"],
    HalfOfThree<outer, "MIN", mode>.List # HalfOfThree<outer, "MAX", mode>.List))))>;

def half_bound_of_three : FusedVectorForm<!listflatten(!foreach(op, Extrema,
  HalfCases<(Commuted<Generic<op.Generic, 16>>:$r
                (Generic<op.Generic, 16>:$inner s16:$a, s16:$b), s16:$c),
            !subst("_", "3_", op.Stem) # "16", 16, (Value $a, $b, $c),
            [(IsSpare $inner), (FitBus $a, $b, $c)], [Gfx9Insts]>.List))>;

// 16-bit registers

// One instruction extends either half of a VGPR. LLVM would move it to the low
// half first, and clear the high half with another move.
let Needs = [Gfx11Insts, True16] in
def half_extension : VectorForm<[
  Case<(G_ZEXT<32>:$r s16:$a), (VOP<"CVT_U32_U16_t16", 32> $a)>,
  Case<(G_SEXT<32>:$r s16:$a), (VOP<"CVT_I32_I16_t16", 32> $a)>]>;

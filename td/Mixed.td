//===- Mixed.td - Arithmetic on floats, to and from halves -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// v_fma_mix extends any of its operands from either half of a register, and can
// round its result into one. With a factor of 1 it adds, and with an addend of
// -0 it multiplies. gfx900 has v_mad_mix in its place, which flushes denormals
// in every mode.
//
//===----------------------------------------------------------------------===//

// The bits of an operand's modifiers.
defvar Negated = 1;
defvar FromLowHalf = 8;
defvar FromHighHalf = 12;

defvar HalfOne = 0x3c00;

class HalfSource<dag match, int modifiers, list<Feature> lacks = []> {
  dag Match = (G_FPEXT<32>:$wide match);
  int Modifiers = modifiers;
  list<Feature> Lacks = lacks;
}

defvar HalfSources = [
  HalfSource<(G_TRUNC<16> (G_LSHR<32> s32:$h, 16)), FromHighHalf>,
  HalfSource<(G_TRUNC<16> s32:$h), FromLowHalf>,
  HalfSource<(Value s16:$h), FromLowHalf, [True16]>];

class MixedCase<dag match, HalfSource half, int sign, dag rest>
    : Case<match,
           !setdagop(!con((Value !or(half.Modifiers, sign), $h), rest,
                          (Value 0, 0, 0)),
                     Machine<"V_FMA_MIX_F32", 32>),
           [], half.Lacks, [(IsSpare $wide)]>;

class IntoHighHalf<dag product, dag addend, list<dag> prefer = []>
    : Case<(Packed<Generic<"G_BUILD_VECTOR", 16>>:$r s16:$low,
                                                     (G_FPTRUNC<16>:$high product)),
           !setdagop(!con(TwoFloats, addend, (Value 0, $low, 0, 0)),
                     Machine<"V_FMA_MIXHI_F16", 32>),
           [], [],
           prefer # [(IsSpare $high), (IsSpare $wide),
                     (Not (Any (IsWidened $a), (IsWidened $b)))]>;

class WidenedIntoHighHalf<HalfSource half>
    : Case<(Packed<Generic<"G_BUILD_VECTOR", 16>>:$r s16:$low,
               (G_FPTRUNC<16>:$high (Commuted<G_FMUL<32>>:$product half.Match, s32:$b))),
           (Machine<"V_FMA_MIXHI_F16", 32> half.Modifiers, $h, Signs, $b, Negated, 0, 0,
                                           $low, 0, 0),
           [], [], [(IsSpare $high), (IsSpare $product), (Not (IsWidened $b))]>;

let Needs = [FusedMix] in {
  def mixed_arithmetic : FusedVectorForm<!listflatten(!foreach(half, HalfSources, [
    MixedCase<(Commuted<G_FMUL<32>>:$r half.Match, s32:$b), half, 0,
              (Value Signs, $b, Negated, 0)>,
    MixedCase<(Commuted<G_FADD<32>>:$r half.Match, s32:$b), half, 0,
              (Value FromLowHalf, HalfOne, Signs, $b)>,
    MixedCase<(G_FSUB<32>:$r half.Match, s32:$b), half, 0,
              (Value FromLowHalf, HalfOne, Negated, $b)>,
    MixedCase<(G_FSUB<32>:$r s32:$b, half.Match), half, Negated,
              (Value FromLowHalf, HalfOne, Signs, $b)>]))>;

  // The high half is written in place, and needs no packing.
  let Lacks = [True16] in
  def mixed_high_half : FusedVectorForm<[
    IntoHighHalf<(G_FMUL<32>:$wide s32:$a, s32:$b), (Value Negated, 0)>,
    IntoHighHalf<(G_FMA<32>:$wide s32:$a, s32:$b, s32:$c), (Value Signs, $c),
                 [(Not (IsWidened $c))]>] #
    !foreach(half, HalfSources, WidenedIntoHighHalf<half>)>;
}

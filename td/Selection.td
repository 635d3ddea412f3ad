//===- Selection.td - What the rules for arithmetic share --*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// In these rules $r is the result. One that takes in the instruction behind an
// operand comes before the plain ones.
class ScalarForm<list<Case> cases, int rank = 2> : Select {
  let Cases = cases;
  let Rank = rank;
  let When = [(IsScalar $r)];
}

class VectorForm<list<Case> cases, int rank = 2> : Select {
  let Cases = cases;
  let Rank = rank;
  let When = [(Not (IsScalar $r))];
}

class FusedScalarForm<list<Case> cases> : ScalarForm<cases, 1>;
class FusedVectorForm<list<Case> cases> : VectorForm<cases, 1>;

// The long encoding of a vector instruction, which LLVM shortens where it can.
class VOP<string stem, int width> : Machine<"V_" # stem # "_e64", width>;
class SOP<string stem, int width> : Machine<"S_" # stem, width>;

// The generic opcode G_<Generic>, and a part of the name of its instruction.
class Pairing<string generic, string stem> {
  string Generic = "G_" # generic;
  string Stem = stem;
}

// The vector instruction that defines $x can go.
def IsSpare : Define<(params $x), (All (HasOneUse $x), (Not (IsScalar $x)))>;

def IsInline : Define<(params $c), (Between (Signed32 $c), -16, 64)>;

// 0, and 0.5, 1, 2 or 4 of either sign.
def IsInlineFloat : Define<(params $c),
  (Any (Equal $c, 0), (All (MultipleOf $c, 0x800000),
                           (Between (BitAnd $c, S32Max), 0x3f000000, 0x40800000)))>;

// An SGPR or a literal.
def TakesBus : Define<(params $x),
  (All (IsScalar $x), (Not (All (IsConstant $x), (IsInline (SMin $x)))))>;

// None of the three needs a move to a VGPR first.
def FitBus : Define<(params $a, $b, $c),
  (AtMost (Plus (TakesBus $a), (Plus (TakesBus $b), (TakesBus $c))),
          (If (Has Gfx10Insts), 2, 1))>;

def FitBus2 : Define<(params $a, $b),
  (Any (Has Gfx10Insts), (Not (TakesBus $a)), (Not (TakesBus $b)))>;

// From gfx11 an instruction on halves has two opcodes: one for 16-bit registers,
// and one for whole VGPRs.
class LateHalfCases<dag match, string stem, int width, dag sources,
                    list<dag> prefer = []> {
  list<Case> List = [
    Case<match, !setdagop(sources, VOP<stem # "_t16", width>),
         [Gfx11Insts, True16], [], prefer>,
    Case<match, !setdagop(sources, VOP<stem # "_fake16", width>), [Gfx11Insts],
         [True16], prefer>];
}

class HalfCases<dag match, string stem, int width, dag sources,
                list<dag> prefer = [], list<Feature> needs = [Gfx8Insts]> {
  list<Case> List = LateHalfCases<match, stem, width, sources, prefer>.List # [
    Case<match, !setdagop(sources, VOP<stem, width>), needs, [Gfx11Insts],
         prefer>];
}

class Intrinsic<string name> : NumberOf<"llvm.amdgcn." # name>;
class G_INTRINSIC<int width> : Generic<"G_INTRINSIC", width>;

// Constants

defvar AnyConstant = ["G_CONSTANT", "G_FCONSTANT"];

def scalar_constant : Select {
  let Rank = 2;
  let Prefer = [(IsScalar $r)];
  let Cases = !listflatten(!foreach(op, AnyConstant, [
    Case<(Generic<op, 32>:$r c32:$c), (S_MOV_B32 (Signed32 $c))>,
    Case<(Generic<op, 64>:$r c64:$c), (S_MOV_B64 $c), [], [],
         [(Between $c, -16, 64)]>,
    Case<(Generic<op, 64>:$r c64:$c), (SOP<"MOV_B64_IMM_PSEUDO", 64> $c)>])) # [
    // Extended in this way, a small negative integer needs no literal.
    Case<(G_CONSTANT<16>:$r c16:$c),
         (SOP<"MOV_B32", 16> (ShiftRightSigned (ShiftLeft $c, 48), 48))>,
    Case<(G_FCONSTANT<16>:$r c16:$c), (SOP<"MOV_B32", 16> $c)>];
}

def vector_constant : VectorForm<!listflatten(!foreach(op, AnyConstant, [
  Case<(Generic<op, 32>:$r c32:$c), (V_MOV_B32 (Signed32 $c))>,
  Case<(Generic<op, 64>:$r c64:$c), (Machine<"V_MOV_B64_PSEUDO", 64> $c)>]))>;

def : Order<[scalar_constant, vector_constant]>;

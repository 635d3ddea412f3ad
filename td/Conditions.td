//===- Conditions.td - Compares, selects and lane masks ----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A scalar condition is SCC, which a pattern has as a dword of 0 or 1. A vector
// one is a lane mask.

// LLVM's number for a predicate, and its name on the vector and the scalar unit.
class Predicate<int number, string vector, string scalar = vector> {
  int Number = number;
  string Vector = "CMP_" # vector;
  string Scalar = "CMP_" # scalar;
}

defvar Equalities = [Predicate<32, "EQ_U">, Predicate<33, "NE_U", "LG_U">];
defvar IntegerPredicates = Equalities # [
  Predicate<34, "GT_U">, Predicate<35, "GE_U">, Predicate<36, "LT_U">,
  Predicate<37, "LE_U">, Predicate<38, "GT_I">, Predicate<39, "GE_I">,
  Predicate<40, "LT_I">, Predicate<41, "LE_I">];

defvar Inverses = !foreach(n, [1, 0, 5, 4, 3, 2, 9, 8, 7, 6], IntegerPredicates[n]);
defvar FloatPredicates = [
  Predicate<1, "EQ_F">, Predicate<2, "GT_F">, Predicate<3, "GE_F">,
  Predicate<4, "LT_F">, Predicate<5, "LE_F">, Predicate<6, "LG_F">,
  Predicate<7, "O_F">, Predicate<8, "U_F">, Predicate<9, "NLG_F">,
  Predicate<10, "NLE_F">, Predicate<11, "NLT_F">, Predicate<12, "NGE_F">,
  Predicate<13, "NGT_F">, Predicate<14, "NEQ_F">];

class G_ICMP<int width> : Generic<"G_ICMP", width>;
class G_FCMP<int width> : Generic<"G_FCMP", width>;

def scalar_compare : ScalarForm<
  !foreach(p, IntegerPredicates,
    Case<(G_ICMP<32>:$r p.Number, s32:$a, s32:$b),
         (SOP<p.Scalar # "32", 32> $a, $b)>) #
  !foreach(p, Equalities,
    Case<(G_ICMP<32>:$r p.Number, s64:$a, s64:$b),
         (SOP<p.Scalar # "64", 32> $a, $b), [Gfx8Insts]>) #
  !foreach(p, FloatPredicates,
    Case<(G_FCMP<32>:$r p.Number, s32:$a, s32:$b),
         (SOP<p.Scalar # "32", 32> $a, $b), [ScalarFloat]>)>;

class VectorCompares<Generic op, list<Predicate> predicates, dag sources> {
  list<Case> List = !listflatten(!foreach(p, predicates, [
    Case<(op:$r p.Number, s32:$a, s32:$b),
         !setdagop(sources, VOP<p.Vector # "32", 1>)>,
    Case<(op:$r p.Number, s64:$a, s64:$b),
         !setdagop(sources, VOP<p.Vector # "64", 1>)>] #
    HalfCases<(op:$r p.Number, s16:$a, s16:$b), p.Vector # "16", 1,
              sources>.List));
}

defvar TwoFloats = (Value Signs, $a, Signs, $b);

def vector_compare : VectorForm<
  VectorCompares<G_ICMP<1>, IntegerPredicates, (Value $a, $b)>.List>;
def vector_float_compare
    : VectorForm<VectorCompares<G_FCMP<1>, FloatPredicates, TwoFloats>.List>;

// The negation may have become a compare's only reader after LLVM's combiners.
def negate_compare : Combine {
  // A test of a bit has one instruction only as it stands.
  let Prefer = [(HasOneUse $inner), (IsScalar $inner),
                (NotEqual (Origin $a), NumberOf<"G_AND">)];
  let Cases = !foreach(n, !range(Inverses),
    Case<(G_XOR<1> (G_ICMP<1>:$inner !add(32, n), s32:$a, s32:$b), 1),
         (G_ICMP<1> Inverses[n].Number, $a, $b)>);
}

// On the vector unit this waits for selection, since a kill reads a negation.
class NegatedCompares<Generic op, int number, Predicate inverse, dag sources> {
  list<dag> Pays = [(IsSpare $inner), (IsNear $inner)];
  list<Case> List = !foreach(type, [s32, s64],
    Case<(G_XOR<1>:$r (op:$inner number, type:$a, type:$b), 1),
         !setdagop(sources, VOP<inverse.Vector # !if(!eq(type, s32), "32", "64"), 1>),
         [], [], Pays>) #
    HalfCases<(G_XOR<1>:$r (op:$inner number, s16:$a, s16:$b), 1),
              inverse.Vector # "16", 1, sources, Pays>.List;
}

def vector_negated_compare : FusedVectorForm<!listflatten(
  !foreach(n, !range(Inverses),
    NegatedCompares<G_ICMP<1>, !add(32, n), Inverses[n], (Value $a, $b)>.List) #
  !foreach(p, FloatPredicates,
    NegatedCompares<G_FCMP<1>, !sub(15, p.Number), p, TwoFloats>.List))>;

def vector_float_class : VectorForm<!foreach(width, [32, 64],
  Case<(Generic<"G_IS_FPCLASS", 1>:$r !cast<Leaf>("s" # width):$a, c32:$classes),
       (VOP<"CMP_CLASS_F" # width, 1> Signs, $a,
                                      (V_MOV_B32 (BitAnd $classes, 0x3ff)))>)>;

// v_cmp_class takes the bit of its mask that stands for its float's class. With
// a constant of each class, it tests any of the ten low bits of an integer.
defvar FloatOfClass = [0x7f800001, 0xffffffff, 0xff800000, 0xbf800000, 0x80000001,
                       0x80000000, 0, 1, 0x3f800000, 0x7f800000];

def vector_bit_test : FusedVectorForm<!foreach(n, !range(FloatOfClass),
  Case<(G_ICMP<1>:$r 33, (G_AND<32>:$alone s32:$x, !shl(1, n)), 0),
       (VOP<"CMP_CLASS_F32", 1> (S_MOV_B32 (Signed32 FloatOfClass[n])), $x), [], [],
       [(IsSpare $alone)]>)>;

// Software rounds a float to a bfloat with these tests of its bits.
def vector_exponent_test : FusedVectorForm<!listflatten(!foreach(p, Equalities,
  !foreach(test, [[0, 0xf0], [0x7f800000, 0x207]],
    Case<(G_ICMP<1>:$r p.Number, (G_AND<32>:$alone s32:$x, 0x7f800000), test[0]),
         (VOP<"CMP_CLASS_F32", 1> $x,
             (V_MOV_B32 !xor(test[1], !if(!eq(p.Number, 32), 0, 0x3ff)))),
         [], [], [(IsSpare $alone)]>)))>;

def test_low_half : Combine {
  let Needs = [Gfx8Insts];
  let Prefer = [(IsSpare $alone)];
  let Cases = !foreach(p, Equalities,
    Case<(G_ICMP<1> p.Number, (G_AND<32>:$alone s32:$x, 0xffff), 0),
         (G_ICMP<1> p.Number, (G_TRUNC<16> $x), (G_CONSTANT<16> 0))>);
}

def scalar_bit_test : FusedScalarForm<!foreach(p, Equalities,
  Case<(G_ICMP<32>:$r p.Number,
           (Commuted<G_AND<32>>:$alone s32:$x, (G_SHL<32> 1, s32:$n)), 0),
       (SOP<"BITCMP" # !sub(p.Number, 32) # "_B32", 32> $x, $n), [], [],
       [(HasOneUse $alone)]>)>;

def scalar_select : ScalarForm<[
  Case<(G_SELECT<32>:$r s32:$c, s32:$a, s32:$b),
       (SOP<"CSELECT_B32", 32> $a, $b, $c)>,
  Case<(G_SELECT<64>:$r s32:$c, s64:$a, s64:$b),
       (SOP<"CSELECT_B64", 64> $a, $b, $c)>]>;

// Its modifiers change the sign bit and nothing else, so they serve integers too.
def vector_select : VectorForm<[
  Case<(G_SELECT<32>:$r s1:$c, s32:$a, s32:$b),
       (VOP<"CNDMASK_B32", 32> Signs, $b, Signs, $a, $c)>,
  Case<(G_SELECT<16>:$r s1:$c, s16:$a, s16:$b),
       (VOP<"CNDMASK_B32", 16> $b, $a, $c), [], [True16]>,
  Case<(G_SELECT<16>:$r s1:$c, s16:$a, s16:$b),
       (VOP<"CNDMASK_B16_t16", 16> Signs, $b, Signs, $a, $c),
       [Gfx11Insts, True16]>]>;

// One scalar instruction serves every lane.
class MaskCases<dag match, string stem, dag sources = (Value $a, $b),
                list<dag> prefer = []> {
  list<Case> List = [
    Case<match, !setdagop(sources, SOP<stem # "_B32", 1>),
         [Gfx10Insts, Wave32], [], prefer>,
    Case<match, !setdagop(sources, SOP<stem # "_B64", 1>), [], [Wave32], prefer>];
}

def mask_logic : VectorForm<
  MaskCases<(G_XOR<1>:$r s1:$a, 1), "XOR", (Value $a, -1)>.List #
  !listflatten(!foreach(op, Logic,
    MaskCases<(Generic<"G_" # op, 1>:$r s1:$a, s1:$b), op>.List))>;

def mask_negated_logic : FusedVectorForm<
  !listflatten(!foreach(op, [Pairing<"AND", "NAND">, Pairing<"OR", "NOR">,
                             Pairing<"XOR", "XNOR">],
    MaskCases<(G_XOR<1>:$r (Generic<op.Generic, 1>:$inner s1:$a, s1:$b), 1),
              op.Stem, (Value $a, $b), [(HasOneUse $inner)]>.List)) #
  !listflatten(!foreach(op, [Pairing<"AND", "ANDN2">, Pairing<"OR", "ORN2">,
                             Pairing<"XOR", "XNOR">],
    MaskCases<(Commuted<Generic<op.Generic, 1>>:$r s1:$a, (G_XOR<1> s1:$b, 1)),
              op.Stem>.List))>;

// Uniform conditions among the lanes

defvar Broadcast = Generic<"G_AMDGPU_COPY_VCC_SCC", 1>;

// SCC chooses between a mask and none, and need not become a mask first.
def mask_under_scc : Select {
  let Rank = 1;
  let When = [(Not (IsScalar $r)), (IsScalar $c)];
  let Cases = MaskCases<(Commuted<G_AND<1>>:$r s1:$a, (Broadcast:$all s32:$c)),
                        "CSELECT", (Value $a, 0, $c), [(HasOneUse $all)]>.List;
}

// It chooses between two masks as well. In this form the condition is read once.
def read_condition_once : Combine {
  let Match = (G_OR<1>:$r (G_AND<1> s1:$c, s1:$a), (G_AND<1> (G_XOR<1> s1:$c, 1), s1:$b));
  let Prefer = [(IsScalar $c), (Not (IsScalar $r))];
  let Emit = (G_XOR<1> (G_AND<1> $c, (G_XOR<1> $a, $b)), $b);
}
def masks_by_scc : Select {
  let When = [(Not (IsScalar $r)), (IsScalar $c)];
  let Cases = MaskCases<
    (G_XOR<1>:$r (G_AND<1> (Broadcast s32:$c), (G_XOR<1> s1:$a, s1:$b)), s1:$b),
    "CSELECT", (Value $a, $b, $c)>.List;
}

// Two uniform tests would each become a number first. In their place, the first
// chooses an operand that settles the second.
class ChainedTest<Generic op, int predicate, dag right, dag chosen>
    : Case<(Commuted<op>:$r s1:$c, (G_ICMP<1>:$test predicate, s32:$a, right)),
           (G_ICMP<1> predicate, chosen, $b)>;
defvar Other = (G_CONSTANT<32> (Plus $b, 1));
def chain_uniform_tests : Combine {
  let Prefer = [(IsScalar $r), (HasOneUse $test), (IsNear $test),
                (NotEqual (Origin $b), NumberOf<"G_IMPLICIT_DEF">)];
  let Cases =
    !foreach(p, [33, 34, 36, 38, 40],
      ChainedTest<G_AND<1>, p, (Value s32:$b), (G_SELECT<32> $c, $a, $b)>) #
    !foreach(p, [32, 35, 37, 39, 41],
      ChainedTest<G_OR<1>, p, (Value s32:$b), (G_SELECT<32> $c, $b, $a)>) # [
    ChainedTest<G_AND<1>, 32, (Value c32:$b), (G_SELECT<32> $c, $a, Other)>,
    ChainedTest<G_OR<1>, 33, (Value c32:$b), (G_SELECT<32> $c, Other, $a)>];
}

// One vector compare does the work of s_cmp and s_cselect.
def compare_for_lanes : FusedVectorForm<!foreach(p, IntegerPredicates,
  Case<(Broadcast:$r (G_ICMP<32>:$inner p.Number, s32:$a, s32:$b)),
       (VOP<p.Vector # "32", 1> $a, $b), [], [],
       [(HasOneUse $inner), (FitBus2 $a, $b)]>)>;

def : Order<[vector_negated_compare, mask_negated_logic, mask_under_scc]>;

//===- Vocabulary.td - The words of guards -----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every word yields 64 bits; a condition is 0 or 1. td/Vocabulary.h defines
// the primitive words once, for concrete and symbolic values, and the rest are
// abbreviations that wavesel-tblgen expands.
//
//===----------------------------------------------------------------------===//

class Word<int arity> {
  int Arity = arity;
  // What a user can change so that a guard with this word holds.
  string Hint = "";
}

// A word about a matched value, which need not be a constant.
class Fact : Word<1>;

class Define<dag parameters, dag body> {
  dag Parameters = parameters;
  dag Body = body;
  string Hint = "";
}

//===----------------------------------------------------------------------===//
// Primitive words
//===----------------------------------------------------------------------===//

foreach name = ["Plus", "Minus", "Times", "BitAnd", "BitOr", "ShiftLeft",
                "ShiftRight", "ShiftRightSigned", "Equal", "Below", "Less"] in
  def name : Word<2>;
// Any number of conditions, evaluated from the left while they matter.
def All : Word<-1>;
def Any : Word<-1>;
def Not : Word<1>;
def If : Word<3>;

// What analysis knows of a matched value. In a proof each is a free variable
// that is only known to be true of the value. Signed bounds are sign-extended.
foreach name = ["KnownZeros", "UMin", "UMax", "SMin", "SMax"] in
  def name : Fact;
// The value is the same in all lanes and, once banks exist, is in SGPRs.
def IsScalar : Fact {
  let Hint = "the value is not in SGPRs: keep out what differs between lanes";
}
// The value, as one float, is not a signaling NaN.
def IsQuiet : Fact;
// The symbol resolves within this code object.
def IsLocal : Fact { let Hint = "make the symbol hidden or internal"; }

// The flags of the instruction that defines a matched value.
// Machine IR may put any flag on any opcode; on others it means nothing.
class Flag<string member, string keyword, list<string> opcodes> : Fact {
  string Member = member;
  string Keyword = keyword;
  list<string> Opcodes = opcodes;
}
defvar Wrapping = ["G_ADD", "G_SUB", "G_MUL", "G_SHL", "G_TRUNC"];
def HasNUW : Flag<"NoUWrap", "nuw", Wrapping # ["G_PTR_ADD"]>;
def HasNSW : Flag<"NoSWrap", "nsw", Wrapping>;
def HasNUSW : Flag<"NoUSWrap", "nusw", ["G_PTR_ADD"]>;
def HasDisjoint : Flag<"Disjoint", "disjoint", ["G_OR"]>;
def HasInBounds : Flag<"InBounds", "inbounds", ["G_PTR_ADD"]>;
def HasNonNeg : Flag<"NonNeg", "nneg", ["G_ZEXT"]>;

// For Prefer alone.
def HasOneUse : Fact;
def IsConstant : Fact;
def AddressSpace : Fact;
// The opcode that defines the value.
def Origin : Fact;
// The value is defined in the block of the matched instruction.
def IsNear : Fact;
// The value is defined outside the loop of the matched instruction.
def IsLoopInvariant : Fact;
// Every use is an address that is not flat, or arithmetic that leads only to
// such addresses.
def IsAddress : Fact;
// Besides, it is not only added to divergent bases.
def IsScalarBaseOffset : Fact;

// The access. Size and Alignment are in bytes.
foreach name = ["Size", "Alignment", "IsStore", "IsAtomic", "IsVolatile",
                "IsFlat", "IsScratch", "IsSwizzled", "IsScalarUnit", "Policy"] in
  def name : Word<0>;
// Nothing can have written the memory since the wave started.
def IsUnwritten : Word<0> { let Hint = "mark the load !invariant.load"; }
// The wave has not set FLAT_SCRATCH, so no flat address leads to scratch.
def LacksFlatScratch : Word<0>;
// Widening may waste registers, so it waits until the unit is certain.
def IsUnitFinal : Word<0>;

// The chip.
def Has : Word<1>;
def Assume : Word<1>;
foreach name = ["FieldMin", "FieldMax", "FieldShift"] in
  def name : Word<1>;
def ScalarPolicyBits : Word<0>;

// The function's floating-point mode: whether a minimum or maximum gives a quiet
// NaN for a signaling one, and whether clamping a NaN gives zero.
def IsIEEEMode : Word<0>;
def HasNaNClamp : Word<0>;
// Whether it is known to keep the denormals of floats, to flush those that it
// reads, and to keep those of halves and doubles.
foreach name = ["HasFloatDenormals", "HasFlushedFloats", "HasOtherDenormals"] in
  def name : Word<0>;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

defvar U32Max = 0xffffffff;
defvar S32Max = 0x7fffffff;
defvar S32Min = -2147483648;

def AtMost : Define<(params $a, $b), (Not (Below $b, $a))>;
def AtLeast : Define<(params $a, $b), (Not (Below $a, $b))>;
def NotEqual : Define<(params $a, $b), (Not (Equal $a, $b))>;
def NonNegative : Define<(params $a), (Not (Less $a, 0))>;
def Between : Define<(params $a, $low, $high),
                     (All (Not (Less $a, $low)), (Not (Less $high, $a)))>;
def Negate : Define<(params $a), (Minus 0, $a)>;
def PowerOf2 : Define<(params $a), (ShiftLeft 1, $a)>;
def Signed32 : Define<(params $a),
                      (ShiftRightSigned (ShiftLeft $a, 32), 32)>;

// $n is a power of two.
def MultipleOf : Define<(params $a, $n), (Equal (BitAnd $a, (Minus $n, 1)), 0)>;
def KnownMultipleOf : Define<(params $x, $n),
                             (MultipleOf (Plus (KnownZeros $x), 1), $n)>;

//===----------------------------------------------------------------------===//
// Wrapping
//===----------------------------------------------------------------------===//

// $sum combines $a and $b, which have no set bit in common under $mask.
def Disjoint : Define<(params $sum, $a, $b, $mask),
  (Any (HasDisjoint $sum),
       (Equal (BitAnd (BitOr (KnownZeros $a), (KnownZeros $b)), $mask), $mask))> {
  let Hint = "the operands may share bits: mark the or disjoint";
}

// $sum is the 32-bit sum of $a and $b.
def NoUnsignedWrap : Define<(params $sum, $a, $b),
  (Any (HasNUW $sum),
       (All (HasNUSW $sum), (NonNegative (SMin $b))),
       (AtMost (Plus (UMax $a), (UMax $b)), U32Max),
       (Disjoint $sum, $a, $b, U32Max))> {
  let Hint = "the add may wrap: mark it nuw";
}
def NoSignedWrap : Define<(params $sum, $a, $b),
  (Any (HasNSW $sum),
       (All (Between (Plus (SMin $a), (SMin $b)), S32Min, S32Max),
            (Between (Plus (SMax $a), (SMax $b)), S32Min, S32Max)),
       (Disjoint $sum, $a, $b, U32Max))> {
  let Hint = "the add may wrap: mark it nsw";
}

// Every value that $x may have is a signed number of $n bits.
def FitsSigned : Define<(params $x, $n),
  (All (Not (Less (SMin $x), (Negate (PowerOf2 (Minus $n, 1))))),
       (Less (SMax $x), (PowerOf2 (Minus $n, 1))))>;

//===----------------------------------------------------------------------===//
// Immediate fields
//===----------------------------------------------------------------------===//

def Fits : Define<(params $c, $imm),
  (All (Between $c, (FieldMin $imm), (FieldMax $imm)),
       (MultipleOf $c, (PowerOf2 (FieldShift $imm))))> {
  let Hint = "the constant does not fit the instruction's offset field";
}
def Encoded : Define<(params $c, $imm),
                     (ShiftRightSigned $c, (FieldShift $imm))>;

// A constant as a part that fits the field and a round part, which
// neighbouring accesses have in common. In a signed field both keep its sign.
def NearPart : Define<(params $c, $imm),
  (If (All (Less $c, 0), (Less (FieldMin $imm), 0)),
      (Negate (BitAnd (Negate $c), (FieldMax $imm))),
      (BitAnd $c, (FieldMax $imm)))>;
def FarPart : Define<(params $c, $imm), (Minus $c, (NearPart $c, $imm))>;

def Fits32 : Define<(params $x), (AtMost (UMax $x), U32Max)> {
  let Hint = "the offset may not fit in 32 bits: mask it or give it a range";
}

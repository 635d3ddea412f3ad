//===- Language.td - The classes that rules are made of ----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A rule is a pattern, guards and a result. wavesel-tblgen turns each into one
// row of td/Tables.h, which the plugin runs and `wavesel prove` proves.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Chips
//===----------------------------------------------------------------------===//

// A subtarget feature of LLVM. A mode also depends on -mattr or the triple, so
// proofs cover it both on and off.
class Feature<string name, bit mode = false> {
  string Name = name;
  bit IsMode = mode;
}

class Assumption<string name> {
  string Name = name;
}

// An immediate field of an instruction; each chip gives its range.
class Field;

// In bytes. The field itself counts units of 1 << shift bytes.
class Range<Field imm, int min, int max, int shift = 0> {
  Field Of = imm;
  int Min = min;
  int Max = max;
  int Shift = shift;
}

// Processors that form addresses alike. A processor belongs to the last class
// whose Marker feature it has.
class Chip<string processor, string marker> {
  string Processor = processor;
  string Marker = marker;
  list<Range> Ranges = [];
  list<Assumption> Assumes = [];
  // SGPRs and literals that one vector instruction may read.
  int ConstantBus = 1;
  // Bits of a buffer intrinsic's `aux` operand.
  int LoadPolicy = 0;
  int StorePolicy = LoadPolicy;
  int ScalarPolicy = 0;
  int SwizzleBit = 8;
}

// Where a rule or an instruction exists. No chips means all of them.
class Availability {
  list<Chip> Chips = [];
  list<Feature> Needs = [];
  list<Feature> Lacks = [];
}

//===----------------------------------------------------------------------===//
// Accesses and the instructions that make them
//===----------------------------------------------------------------------===//

class OperandName;
foreach name = ["dst", "status", "tied", "data", "cmp", "ptr", "rsrc", "vindex",
                "voffset", "soffset", "offset", "format", "aux", "idxen", "lds",
                "size", "sbase", "saddr", "vaddr", "srsrc", "cpol", "swz",
                "data1", "offset1", "gds", "receivers", "length", "lines"] in
  def name : OperandName;

// What an access does with the memory at its address.
class Action<bit reads, bit writes> {
  bit Reads = reads;
  bit Writes = writes;
}

// How an access names its memory, and which half of the chip serves it.
class Unit;
def ScalarPointerUnit : Unit;
def VectorPointerUnit : Unit;
def ScalarBufferUnit : Unit;
def VectorBufferUnit : Unit;
// LDS and GDS.
def LocalUnit : Unit;
def ScratchUnit : Unit;

// A generic opcode or an intrinsic that accesses memory. Nonzero bits: the
// opcode is for that size alone.
class AccessOp<string name, Unit unit, Action action,
               list<OperandName> operands, int width = 0> {
  string Name = name;
  Unit On = unit;
  Action Does = action;
  list<OperandName> Operands = operands;
  int Bits = width;
  bit IsOrdered = false;
  // The passes before selection leave it as it is.
  bit IsLate = false;
}

// One way to give an address to the instructions of a family.
class Form<Unit unit, list<OperandName> operands> {
  Unit On = unit;
  list<OperandName> Operands = operands;
}

class Variant;
def Plain : Variant;
// An atomic that returns the old value.
def Returning : Variant;
// A load whose result shares no register with its address.
def EarlyClobber : Variant;
// The data is in a 16-bit register.
def HalfRegister : Variant;

// The part that families share of an instruction's name and meaning.
class Operation<string stem, Action action, int width, list<Feature> needs = [],
                list<Feature> lacks = []> {
  string Stem = stem;
  Action Does = action;
  int Bits = width;
  list<Feature> Needs = needs;
  list<Feature> Lacks = lacks;
  // What an atomic also needs to go without its result.
  list<Feature> PlainNeeds = [];
}

class Instruction<string name, Form form, Operation op,
                  list<OperandName> operands, Variant variant = Plain,
                  list<Feature> needs = [], list<Feature> lacks = []>
    : Availability {
  string Name = name;
  Form Takes = form;
  Action Does = op.Does;
  int Bits = op.Bits;
  Variant Kind = variant;
  list<OperandName> Operands = operands;
  let Needs = op.Needs # needs #
              !if(!eq(variant, Plain), op.PlainNeeds, []<Feature>);
  let Lacks = op.Lacks # lacks;
}

//===----------------------------------------------------------------------===//
// Patterns and results
//===----------------------------------------------------------------------===//

// Leaves of a pattern. Patterns see through copies and pointer casts, so a
// value has a width and no other type. Constants are zero-extended to 64 bits.
class Leaf<string kind, int width> {
  string Kind = kind;
  int Bits = width;
  int Lanes = 1;
  // Of a modifier, its value where nothing moves into it.
  int Default = 0;
}
def s1 : Leaf<"Register", 1>;
def s16 : Leaf<"Register", 16>;
def s32 : Leaf<"Register", 32>;
def s64 : Leaf<"Register", 64>;
def s128 : Leaf<"Register", 128>;
let Lanes = 2 in {
  def v2s16 : Leaf<"Register", 32>;
  def v2s32 : Leaf<"Register", 64>;
}
def c16 : Leaf<"Constant", 16>;
def c32 : Leaf<"Constant", 32>;
def c64 : Leaf<"Constant", 64>;
// A register or None.
def opt32 : Leaf<"Optional", 32>;
def None : Leaf<"None", 0>;
// The address of a global, and llvm.amdgcn.reloc.constant.
def global64 : Leaf<"Global", 64>;
def global32 : Leaf<"Global", 32>;
def reloc32 : Leaf<"RelocConstant", 32>;

// A rule with Types stands for one rule for each of them. In it T is a register
// of that type, cT a constant, G_ADD<OfT> an add, and (BitsOfT) the width of an
// element. A constant vector is the bits of all its elements.
defvar OfT = -1;
def T : Leaf<"Register", OfT>;
def cT : Leaf<"Constant", OfT>;
def BitsOfT;

// In a result, the modifiers of the float that follows. A negation or an absolute
// value that defines the float moves into it.
def Signs : Leaf<"Literal", 1>;
// Likewise for a pair. If both of its halves come from one register, the
// instruction reads them from there. A pair of floats gives up its negations too.
// Otherwise the high operation reads the high half.
let Default = 8 in {
  def Picks : Leaf<"Literal", 2>;
  def SignedPicks : Leaf<"Literal", 3>;
}

// (Value leaf) is a pattern or a result that is nothing but the leaf.
def Value;

class Generic<string opcode, int width> {
  string Opcode = opcode;
  int Bits = width;
  int Lanes = 1;
}
// The same operation on each of `lanes` elements of `width` bits.
class Lanewise<string opcode, int width, int lanes>
    : Generic<opcode, !mul(width, lanes)> {
  let Lanes = lanes;
}
// Packed<G_ADD<16>> adds two halves at once.
class Packed<Generic op> : Lanewise<op.Opcode, op.Bits, 2>;
// Matches the two operands in either order.
class Commuted<Generic op> : Generic<op.Opcode, op.Bits> {
  let Lanes = op.Lanes;
}

// The number of an opcode, or of an intrinsic if the name has a dot.
class NumberOf<string name> { string Name = name; }

// Its operands are the instruction's explicit uses, and then SCC if it reads
// that. A modifier that is left out is zero. Its value is the first result, or
// SCC if it has none. Further results are dead.
class Machine<string opcode, int width> {
  string Opcode = opcode;
  int Bits = width;
}

// (Relocation $symbol, addend), named as MIR names the operand flag.
class Relocation<string flag> {
  string Flag = flag;
}

// A stage in taking an access apart; see Shapes.td.
class View;

// A named choice of patterns. In each, $self is the matched value.
class Alternative<dag pattern, list<dag> when = []> {
  dag Pattern = pattern;
  list<dag> When = when;
}
def params;
class Shape<dag parameters, list<Alternative> alternatives> {
  dag Parameters = parameters;
  list<Alternative> Alternatives = alternatives;
}

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

// One pattern and result of a rule that has several. Its guards add to the rule's.
class Case<dag match, dag emit, list<Feature> needs = [],
           list<Feature> lacks = [], list<dag> prefer = [], list<dag> when = []>
    : Availability {
  dag Match = match;
  dag Emit = emit;
  list<dag> Prefer = prefer;
  list<dag> When = when;
  let Needs = needs;
  let Lacks = lacks;
}

class Rule<string stage> : Availability {
  string Stage = stage;
  dag Match;
  // The proof's premises. Without any one of them the rule must be wrong.
  list<dag> When = [];
  // Whether the rule pays. Proofs ignore these.
  list<dag> Prefer = [];
  dag Emit;
  // In place of Match and Emit. They are tried in order.
  list<Case> Cases = [];
  list<Leaf> Types = [];
  // Rules are tried by rising rank, and need an Order only within one.
  int Rank = 0;
  // A rule whose result can be rewritten to its own pattern again, if guards
  // are ignored, is an error unless it says here why the rewriting ends.
  string Ends = "";
}

// Rules whose patterns can match the same code are an error unless some of
// these lists, taken together, put one first.
class Order<list<Rule> rules> { list<Rule> Rules = rules; }

// Generic instructions to generic instructions, before banks are chosen.
class Combine : Rule<"Combine">;

// Takes the first `bytes` bytes of an access as one piece on `unit`. A piece
// that is longer than what remains widens the access.
def Piece;
class Split<Unit unit, int bytes> : Rule<"Split"> {
  Unit On = unit;
  int Bytes = bytes;
  let Match = (Piece);
  let Emit = (Piece);
}

// Serves a load from a window of `bytes` bytes that its neighbours share. In LDS
// it makes one instruction of two accesses of that size.
class Merge<Unit unit, int bytes> : Rule<"Merge"> {
  Unit On = unit;
  int Bytes = bytes;
}

// A view on the scalar unit to a view on the vector unit.
class Move : Rule<"Move">;

// A view to a view of the same access, with more of its arithmetic exposed.
class Fold : Rule<"Fold">;

// A view to a Form. The most folded view that some rule accepts is selected.
class Address : Rule<"Address">;

// Generic instructions to machine instructions.
class Select : Rule<"Select">;

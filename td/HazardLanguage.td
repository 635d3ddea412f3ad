//===- HazardLanguage.td - The words of Hazards.td ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// verify/audit/Tables.h has a structure for each class here, with the same
// fields in the same order.
//
//===----------------------------------------------------------------------===//

class Word;

/// What an instruction does with a register.
class Usage : Word;
def Result : Usage;
def ImplicitResult : Usage;
def Src0 : Usage;
def Src1 : Usage;
def Src2 : Usage;
/// What a store or an atomic sends to memory.
def Data : Usage;
def OtherSource : Usage;
/// The old value of a result.
def Kept : Usage;
def ImplicitSource : Usage;
/// vccz or execz as a source.
def ZeroFlag : Usage;
/// What the code on the other side of a call or a return may touch.
def Passed : Usage;

class File : Word;
def Vgpr : File;
def Agpr : File;
def Sgpr : File;
def Vcc : File;
def Exec : File;
def M0 : File;
/// What s_getreg and s_setreg name.
def HwReg : File;

class Operands<list<Usage> uses, list<File> files> {
  list<Usage> Uses = uses;
  list<File> Files = files;
}

/// What only the bits of an instruction tell.
class Trait : Word;
def IsDpp : Trait;
/// SDWA or op_sel moves the result within its register.
def ShiftsResult : Trait;
/// It sends more than 64 bits to memory.
def HasWideData : Trait;
def HasScalarOffset : Trait;
/// Bit 1 or 2 of its immediate offset is set.
def HasOddOffset : Trait;
def HasLiteral : Trait;
def HasCachePolicy : Trait;
/// It is encoded in 16 bytes or more.
def IsLong : Trait;
def UsesGds : Trait;
/// It moves data between memory and LDS.
def UsesLds : Trait;
def OverwritesSource : Trait;

class Test : Word;
def ByMnemonic : Test;
def ByTrait : Test;
def ByOperand : Test;
def ByImmediate : Test;
def ByChip : Test;
def ByAny : Test;
def ByAll : Test;
def ByNone : Test;

/// A set of instructions.
class Is<Test how> {
  Test How = how;
  string Text = "";
  list<Trait> Traits = [];
  Operands With = Operands<[], []>;
  int Mask = 0;
  int Value = 0;
  list<Is> Of = [];
}
/// Glob patterns, with spaces between them.
class Named<string patterns> : Is<ByMnemonic> { let Text = patterns; }
class Having<Trait trait> : Is<ByTrait> { let Traits = [trait]; }
class Using<Operands operands> : Is<ByOperand> { let With = operands; }
/// Tests the last immediate, or the target of an export.
class Bits<int mask, int value> : Is<ByImmediate> {
  let Mask = mask;
  let Value = value;
}
/// Chips are always given as LLVM's features, all of which must agree.
class On<string chips> : Is<ByChip> { let Text = chips; }
class AnyOf<list<Is> of> : Is<ByAny> { let Of = of; }
class AllOf<list<Is> of> : Is<ByAll> { let Of = of; }
class NoneOf<list<Is> of> : Is<ByNone> { let Of = of; }
def Anything : AllOf<[]>;
def Nothing : AnyOf<[]>;

/// An instruction that would take a counter past Limit stalls.
class Counter<string chips, string name, int limit, string wait> {
  string Chips = chips;
  string Name = name;
  int Limit = limit;
  /// How to wait for it, with {0} for the count.
  string Syntax = wait;
}

/// Where an instruction's immediate has the count that it waits for. The
/// count's low bits come first.
class Wait<Counter counter, Is by, int shift, int width> {
  Counter For = counter;
  Is By = by;
  int Shift = shift;
  int Width = width;
  int HighShift = 0;
  int HighWidth = 0;
}

/// Instructions that hold registers until a counter shows that they are done.
class Queue<Counter counter, Is members, Operands held> {
  Counter For = counter;
  Is Members = members;
  Operands Held = held;
  /// They read those registers, so others may read them too.
  bit Reads = false;
  /// Those that stay in the counter for as long as an earlier member does. With
  /// N of them issued, a wait for N is enough.
  Is Followers = members;
  /// Those whose result arrives after that of an earlier member.
  Is MayOverwrite = Nothing;
}

/// An earlier use of scalar registers without which a hazard does not arise.
class Primer<Is by, Operands reads> {
  Is By = by;
  Operands Reads = reads;
  /// It extends to the other register of an aligned pair.
  bit ByPair = false;
  Is EndedBy = Nothing;
  /// The other side of a call may have done it.
  bit CrossesCalls = false;
}
def Unprimed : Primer<Nothing, Operands<[], []>>;

/// How the registers of a hazard's two instructions meet.
class Meeting : Word;
def Overlapping : Meeting;
def Identical : Meeting;
def Partly : Meeting;
def Unrelated : Meeting;

class Likeness : Word;
def Whichever : Likeness;
def SameOpcode : Likeness;
def OtherOpcode : Likeness;
def OtherPasses : Likeness;

/// Second must not follow First within States wait states. A list gives them
/// for a First of 2, 4, 8 and 16 passes. With none, time alone does not help.
class Hazard<string chips, Is first, Operands firstOperands, Is second,
             Operands secondOperands, list<int> states, string source> {
  string Chips = chips;
  Is First = first;
  Operands FirstOperands = firstOperands;
  Is Second = second;
  Operands SecondOperands = secondOperands;
  list<int> States = states;
  string Source = source;
  Meeting Meets = !if(!empty(firstOperands.Uses), Unrelated, Overlapping);
  Likeness Alike = Whichever;
  /// The instructions that are wait states.
  Is Counted = Anything;
  Is EndedBy = Nothing;
  Is EndedByTwo = Nothing;
  /// It arises only after one of these has come between the two.
  Is Between = Nothing;
  /// If not zero, Second must also read the result of a counted instruction
  /// that follows Between, with fewer wait states than this since First. States
  /// then counts from that instruction.
  int PartnerWithin = 0;
  Primer After = Unprimed;
  /// Second waits by itself until so many counted instructions are unfinished.
  bit HasOwnWait = false;
  /// What to put before Second, where s_nop does not do.
  string Fix = "";
  /// If not empty, why the code may be right all the same.
  string Doubt = "";
}

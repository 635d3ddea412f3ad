//===- BankRules.td - Where operands must be ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class Placement;
// Either bank: the address rules read SGPRs where they can.
def Anywhere : Placement;
// A boolean is then a lane mask.
def InVgpr : Placement;
// Read once for the wave. A uniform value in VGPRs is read from its first
// lane, and a divergent one needs the waterfall loop below.
def InSgpr : Placement;
// Likewise, but the program promises that the lanes agree.
def FirstLane : Placement;
// A scalar boolean as a dword, which LLVM's selector moves to or from SCC.
def InScc : Placement;
def InAgpr : Placement;
// The bank of all the sources if they share one, and otherwise the VGPRs.
def InCommon : Placement;

class AccessBanks<Unit unit, Placement placement, list<OperandName> operands> {
  Unit On = unit;
  Placement Where = placement;
  list<OperandName> Operands = operands;
}

def : AccessBanks<ScalarPointerUnit, InSgpr, [dst, ptr]>;
def : AccessBanks<VectorPointerUnit, InVgpr, [dst, data, cmp, tied]>;
def : AccessBanks<VectorPointerUnit, Anywhere, [ptr]>;
def : AccessBanks<ScalarBufferUnit, InSgpr, [dst, rsrc, voffset]>;
def : AccessBanks<VectorBufferUnit, InVgpr, [dst, data, cmp, vindex, voffset]>;
def : AccessBanks<VectorBufferUnit, InSgpr, [rsrc, soffset, lds]>;

// The scalar and vector range checks agree only on a raw descriptor (U3). All
// of the offset goes to voffset, since soffset neither wraps nor is checked.
def sbuffer_to_vector : Move {
  let Match = (ScalarBuffer s128:$rsrc, s32:$x, 0);
  let When = [(Assume PlainDescriptor)];
  let Emit = (Buffer $rsrc, None, $x, None, 0);
}

//===----------------------------------------------------------------------===//
// The waterfall loop
//===----------------------------------------------------------------------===//

// One instruction of the loop: its opcode in wave32 and in wave64, its result
// and its operands.
class LoopValue;
foreach name = ["Exec", "Saved", "Lanes", "Leader", "Same", "Chosen", "Pending",
                "Header"] in
  def Loop # name : LoopValue;

class Step<string wave32, string wave64, list<LoopValue> operands> {
  string Wave32 = wave32;
  string Wave64 = wave64;
  list<LoopValue> Operands = operands;
}
class VectorStep<string name, list<LoopValue> operands>
    : Step<name, name, operands>;
class MaskStep<string name, string suffix, list<LoopValue> operands>
    : Step<name # "_B32" # suffix, name # "_B64" # suffix, operands>;

// Each trip serves the lanes that agree with the first pending lane, and then
// retires them. Read runs on each dword of the operands, a Compare on each
// dword or pair, and Join on every Compare after the first, whose Same is the
// initial Chosen.
def waterfall {
  list<Step> Before = [MaskStep<"S_MOV", "", [LoopSaved, LoopExec]>];
  list<Step> Read = [VectorStep<"V_READFIRSTLANE_B32", [LoopLeader, LoopLanes]>];
  list<Step> Compare32 =
      [VectorStep<"V_CMP_EQ_U32_e64", [LoopSame, LoopLeader, LoopLanes]>];
  list<Step> Compare64 =
      [VectorStep<"V_CMP_EQ_U64_e64", [LoopSame, LoopLeader, LoopLanes]>];
  list<Step> Join = [MaskStep<"S_AND", "", [LoopChosen, LoopChosen, LoopSame]>];
  list<Step> Enter = [MaskStep<"S_AND_SAVEEXEC", "", [LoopPending, LoopChosen]>];
  list<Step> Leave = [
    MaskStep<"S_XOR", "_term", [LoopExec, LoopExec, LoopPending]>,
    VectorStep<"SI_WATERFALL_LOOP", [LoopHeader]>];
  // No terminator: the copies for a phi go before those, and need all lanes.
  list<Step> After = [MaskStep<"S_MOV", "", [LoopExec, LoopSaved]>];
}

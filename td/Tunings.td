//===- Tunings.td - Changes to LLVM's pipeline -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// None is needed for right code. `bench/compare --ablate` says what each earns.
//
//===----------------------------------------------------------------------===//

class Tuning<string name, string reason> {
  string Name = name;
  string Reason = reason;
}

def NoNaryReassociate : Tuning<"no-nary-reassociate",
  "Reassociation mixes the uniform and the divergent terms of an address.">;
def NoGVN : Tuning<"no-gvn",
  "At -O3, optimized IR needs no more than the CSE of -O2, which is faster.">;
def NoLoopReduce : Tuning<"no-loop-reduce",
  "Loop strength reduction trades a base and an index, which one instruction "
  "adds, for 64-bit pointers in VGPRs.">;
def NoSink : Tuning<"no-sink",
  "Sinking ignores register pressure: the loaded terms of a sum all stay "
  "alive until its last block.">;
def NoMachineSink : Tuning<"no-machine-sink",
  "So does sinking in machine IR.">;
def SinkByPressure : Tuning<"sink-by-pressure",
  "In their place, arithmetic sinks where that holds no more registers.">;
def LateSteps : Tuning<"late-steps",
  "A loop steps its counter after the last use of the old value, which then "
  "needs no copy.">;
def NearProducts : Tuning<"near-products",
  "A product that is computed anyway does not fuse with a sum in another block, "
  "which would keep its factors alive too.">;
def LikelyRegions : Tuning<"likely-regions",
  "A wave enters a divergent region if any lane does, so the region stays in "
  "line and its join is not duplicated. So does a block that a uniform branch "
  "skips, unless its weights say that it is rare.">;
def NoLocalizer : Tuning<"no-localizer",
  "Above -O0, constants wait in SGPRs anyway, and the localizer's time is "
  "quadratic in a block's length.">;
def NoSecondLICM : Tuning<"no-second-licm",
  "The second machine LICM hoists the constants of SDWA operands into VGPRs.">;
def NoSecondCSE : Tuning<"no-second-cse",
  "The second machine CSE would keep those constants alive, so it runs before "
  "they are made. They are shared only within a block.">;
def UniformBranches : Tuning<"uniform-branches",
  "Above -O0, uniform branches are not structurized, and need no flow "
  "blocks.">;
def FlatRegions : Tuning<"flat-regions",
  "A short divergent region that only computes runs in all lanes, where "
  "selects take fewer instructions than the changes of exec.">;
def SeparateElements : Tuning<"separate-elements",
  "Vectors for which no chip has arithmetic are taken apart in IR, where the "
  "rules for scalars still reach their elements. So is arithmetic on a pair of "
  "floats of which one is read.">;
def IndexBits : Tuning<"index-bits",
  "An element at a divergent index is chosen by the bits of that, and at any "
  "index among only those that it can name.">;
def DotProducts : Tuning<"dot-products",
  "The products of all bytes or both halves of two dwords, within one sum, take "
  "one instruction. So do the distances of all bytes, and their plain sum.">;
def CarryChains : Tuning<"carry-chains",
  "Each limb of a long sum or difference takes one instruction, which reads the "
  "carry of the limb before.">;
def KnownOffsets : Tuning<"known-offsets",
  "An offset within a dereferenceable argument cannot wrap, so a shader's "
  "32-bit pointer needs no add for it.">;
def PreloadArguments : Tuning<"preload-arguments",
  "A kernel's leading inreg arguments arrive in SGPRs, as with SelectionDAG, "
  "and need no load.">;
def WideCopies : Tuning<"wide-copies",
  "A short memcpy, memmove or memset moves four dwords at a time, and loads "
  "several before it stores them. LLVM's moves two, and waits for each.">;
def OpenCopies : Tuning<"open-copies",
  "A short copy from or to a variable becomes loads and stores in IR, so that "
  "the variable can live in registers.">;
def OddTuples : Tuning<"odd-tuples",
  "From gfx90a, dwords go from a joined load to their readers, and not through "
  "a tuple that would have to be moved to an even VGPR.">;
def TrimmedLoads : Tuning<"trimmed-loads",
  "A load into VGPRs leaves out the dwords at its ends that nothing reads.">;
def SpreadScalars : Tuning<"spread-scalars",
  "On gfx940, gfx12 and gfx11's wave64, values get SGPRs on which they need "
  "no s_nop or wait, though that takes more of them.">;
def FusedReductions : Tuning<"fused-reductions",
  "A step of a reduction whose DPP move keeps each lane's own value becomes a DPP "
  "operation, and needs no copy of that value.">;
def WholeMasks : Tuning<"whole-masks",
  "In a function that kills no lanes, a divergent branch with two sides saves "
  "exec as it is, and needs no xor.">;
def FullMasks : Tuning<"full-masks",
  "Where a shader has turned all lanes on, a divergent branch need not save "
  "them, and from gfx10.3 its compare writes exec.">;
def LoopMasks : Tuning<"loop-masks",
  "In a function that kills no lanes, a divergent loop saves exec once, and does "
  "not gather the lanes that leave on each trip.">;
def ReusedConditions : Tuning<"reused-conditions",
  "A boolean that only says whether a lane took a divergent branch is that "
  "branch's condition, and needs no lane mask of its own.">;
def SharedMasks : Tuning<"shared-masks",
  "Divergent branches that follow each other save exec once, and of those that "
  "end together only the outermost restores it.">;
def ShortMoves : Tuning<"short-moves",
  "Two moves to a pair of registers become one. A copy of exec that nothing "
  "reads goes, as does a move of a constant to a VGPR that holds it.">;
def JoinedWaits : Tuning<"joined-waits",
  "Two waits with one or two instructions between them become one, or with "
  "four after the typed loads of a vertex. So do waits for accesses to LDS "
  "that started close together.">;
def FilledStalls : Tuning<"filled-stalls",
  "From gfx11, values take turns in the VGPRs that a function has anyway, and "
  "runs of ALU instructions are reordered so that fewer of them stall.">;
def DualIssue : Tuning<"dual-issue",
  "While stalls are filled, more of a wave32's simple instructions are joined "
  "in pairs, with their sources swapped where their banks clash.">;
def CountedStalls : Tuning<"counted-stalls",
  "No s_delay_alu announces a result that has arrived during an earlier "
  "stall.">;
def HigherOccupancy : Tuning<"higher-occupancy",
  "After scheduling, instructions move where that frees enough VGPRs for "
  "another wave, or spares a spill. The VGPRs are then packed tightly.">;
def RecomputedValues : Tuning<"recomputed-values",
  "For the same ends, a value or a mask that is only carried through a loop is "
  "computed again where it is used.">;
def OverlappedLoads : Tuning<"overlapped-loads",
  "Where the scheduler has left loads waiting for each other, later ones start "
  "during the wait, in VGPRs that cost no wave.">;
def WholeQuads : Tuning<"whole-quads",
  "From gfx11, an attribute load needs no change of exec, and no VGPR of its "
  "own, where the shader runs in whole quads anyway.">;
def HeldLoads : Tuning<"held-loads",
  "Scalar loads that are near each other start together, and hold even their "
  "unused dwords until one wait for all.">;
def SharedAddresses : Tuning<"shared-addresses",
  "Accesses far from one base share the sum that brings them near. LLVM's CSE "
  "misses an add with a carry.">;
def SharedHighDwords : Tuning<"shared-high-dwords",
  "From gfx9, a shader's 32-bit pointers are scalar offsets from one base, and "
  "need no pair of SGPRs each.">;
def StridedLoops : Tuning<"strided-loops",
  "Strength reduction does run on a loop with few accesses, if it multiplies "
  "its counter or walks a uniform address.">;
def ShortRoots : Tuning<"short-roots",
  "A correctly rounded square root reads only the signs of two residues, and "
  "takes 9 instructions for 15 where denormals are flushed.">;
def ShortExponentials : Tuning<"short-exponentials",
  "From gfx9, a power of e or 10 limits its exponent by one median, and takes "
  "10 instructions for 13. What rounds up to the least denormal then gives that, "
  "and not zero. With denormals, a power of 2 takes 5 for 6, and no compare.">;
def ShortRoundings : Tuning<"short-roundings",
  "Rounding ties away from zero adds almost a half and truncates, in 3 "
  "instructions for 6.">;
def ShortDivisions : Tuning<"short-divisions",
  "A remainder or a float quotient by a power of two needs no division, and a "
  "vector's reciprocal no more than each element's.">;
def LongDivisions : Tuning<"long-divisions",
  "A division of 64 bits by a variable takes four digits from one float's "
  "reciprocal, with a third of the multiplies that refining it would need.">;
def LooseQuotients : Tuning<"loose-quotients",
  "A division of floats that may be off by 2.5 units takes 6 instructions for "
  "8, and 2 if it shares its divisor or that is an integer, a half or a root. "
  "An approximate root fuses with a division by it.">;
def FixedShuffles : Tuning<"fixed-shuffles",
  "A ds_bpermute whose address follows from the lane's number becomes DPP, a "
  "permute of rows or a swizzle, which need no address.">;
def ExposedFractions : Tuning<"exposed-fractions",
  "OpenCL's fract tests for a NaN before an infinity, and then takes 4 "
  "instructions for 9.">;
def NoIdlePasses : Tuning<"no-idle-passes",
  "Two passes that take long to find nothing are skipped: preloading without "
  "an argument to preload, and live debug values without a variable.">;
def SharedMatrix : Tuning<"shared-matrix",
  "The three register allocators use the memory of one interference matrix in "
  "turn.">;

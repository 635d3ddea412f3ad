//===- Workarounds.td - The faults of LLVM 22 --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Code that exists only because of a fault in LLVM asks whether its record is
// on. test/faults/workarounds.test turns each off and expects a case to fail, so
// a new LLVM shows which of them can go.
//
//===----------------------------------------------------------------------===//

class Workaround<string name, string reason> {
  string Name = name;
  string Reason = reason;
}

// Control flow

def IrreduciblePhis : Workaround<"irreducible-phis",
  "fix-irreducible mixes up the inputs of phis, for every selector.">;
def SharedHeader : Workaround<"shared-header",
  "The structurizer makes nested loops with one header of a loop with "
  "several back edges. Lane masks and uniform values are then lost.">;
def HoistedPhiInput : Workaround<"hoisted-phi-input",
  "The structurizer hoists a free instruction that feeds a phi, and gives "
  "its value to other paths.">;
def LoopExitUniformity : Workaround<"loop-exit-uniformity",
  "A phi that tells the exits of a divergent loop apart by constants passes "
  "as uniform.">;
def HeaderBranch : Workaround<"header-branch",
  "A divergent branch in a loop's header does not make the loop's exits "
  "divergent, for every selector.">;
def LateReconvergence : Workaround<"late-reconvergence",
  "The legalizer joins the parts of a phi before exec is restored.">;
def StaleLanes : Workaround<"stale-lanes",
  "A uniform branch on logic of compares, or a ballot after a kill, also sees "
  "the bits of lanes that were active only at an earlier compare.">;
def UndefinedParts : Workaround<"undefined-parts",
  "An undefined operand counts as a use when the ranges of VGPRs are shortened "
  "in an if and its else, and the verifier refuses their liveness.">;
def UndefinedLatch : Workaround<"undefined-latch",
  "If a block of a loop reads a tuple and then sets only a part of it, the other "
  "parts count as dead at the read once their ranges are computed anew.">;
def ShortestPath : Workaround<"shortest-path",
  "Where paths join, a hazard gets the wait states of the first path that is "
  "searched and not of the shortest, for every selector.">;
def AssemblyHazard : Workaround<"assembly-hazard",
  "On gfx12.0, an SGPR that inline assembly writes or reads gets no wait for "
  "its hazard, for every selector.">;
def LoadedMask : Workaround<"loaded-mask",
  "In gfx11's wave64, a write to a mask's SGPRs gets no wait if a scalar load "
  "has written them since, for every selector.">;
def SpillLanes : Workaround<"spill-lanes",
  "The VGPR that holds spilled SGPRs is declared undefined inside a loop, "
  "for every selector.">;

// Floating point

def CrowdedBus : Workaround<"crowded-bus",
  "An instruction on halves that takes in the negations of several SGPRs reads "
  "them all over the constant bus.">;
def ScalarClamp : Workaround<"scalar-clamp",
  "The combiner makes a clamp or a median that reads or writes SGPRs.">;
def ClampOfNaN : Workaround<"clamp-of-nan",
  "A minimum and a maximum become a clamp or a median that treats a NaN "
  "differently.">;
def MedianOfNaN : Workaround<"median-of-nan",
  "Four minima and maxima become a median although an operand may be a NaN.">;
def NegatedMedian : Workaround<"negated-median",
  "A negation moves into a median, which a NaN turns into a minimum.">;
def NegatedZero : Workaround<"negated-zero",
  "A negation moves into a legacy product, whose zero is always positive, for "
  "every selector.">;
def LastNegation : Workaround<"last-negation",
  "The combiner crashes when it moves a negation into the last instruction of a "
  "block.">;
def FourthSource : Workaround<"fourth-source",
  "To make a clamp of a median, the combiner reads an operand past the last "
  "one.">;
def MinimumOfNaN : Workaround<"minimum-of-nan",
  "llvm.minimum and llvm.maximum drop a NaN if the other operand is none.">;
def WholeDoubles : Workaround<"whole-doubles",
  "On gfx6 the floor of a double is wrong, and its ceiling and its nearest "
  "integer lose the sign of a zero.">;
def InlineHalves : Workaround<"inline-halves",
  "Before gfx8, a half like 2.0 is encoded as an inline constant, which those "
  "chips have only as a float.">;
def InlineFloats : Workaround<"inline-floats",
  "The low half of a float like 1.0 becomes that float's inline constant. In a "
  "16-bit integer operand, some chips read that as a half.">;
def WidenedHalves : Workaround<"widened-halves",
  "Before gfx8, llvm.canonicalize of a half neither quiets nor flushes it, and "
  "llvm.fma rounds twice.">;
def SelectedZeros : Workaround<"selected-zeros",
  "A select becomes a minimum or a maximum that gives the other of two zeros. "
  "Once on, this stays on in the whole process.">;
def MixedZero : Workaround<"mixed-zero",
  "A product is narrowed by a multiply-add with +0, which loses the sign of "
  "-0.">;
def FlushedMix : Workaround<"flushed-mix",
  "On gfx900 a conversion of a half joins a multiply-add, which flushes that half "
  "even where halves keep their denormals.">;
def MixedHalves : Workaround<"mixed-halves",
  "With 16-bit registers, a multiply-add of extended halves, or a reader of a "
  "whole VGPR, gets the low half of a register for the high one.">;
def IntegerModifiers : Workaround<"integer-modifiers",
  "A negation of floats becomes the modifier of an integer operand, which "
  "ignores it.">;
def WideExponent : Workaround<"wide-exponent",
  "The constant folder cuts the exponent of llvm.ldexp to 32 bits, for every "
  "selector.">;
def FastDoubleQuotient : Workaround<"fast-double-quotient",
  "An approximate division of doubles gives a NaN where an operand or the "
  "quotient is infinite, for every selector.">;
def LongPhi : Workaround<"long-phi",
  "A phi of 32 dwords stays one row, and the allocator runs out of registers "
  "where two of those must fit into 64 VGPRs.">;
def MedianConstants : Workaround<"median-constants",
  "The combiner takes any user of a constant in an SGPR for its copy in a "
  "VGPR.">;

// Types

def BFloatOperations : Workaround<"bfloat-operations",
  "The IR translator refuses arithmetic on bfloats.">;
def BFloatInstructions : Workaround<"bfloat-instructions",
  "The IR translator refuses intrinsics and atomics on bfloats, and the "
  "selector has no pattern for them.">;
def BFloatConstants : Workaround<"bfloat-constants",
  "A bfloat constant keeps its format under a cast to a half, and operations on "
  "halves are then folded in that format.">;
def NarrowFloatArguments : Workaround<"narrow-float-arguments",
  "Calls with bfloats, or with integers above 1,024 bits, are refused. Halves "
  "and bfloats get other registers than from SelectionDAG.">;
def OddVectors : Workaround<"odd-vectors",
  "The legalizer fails or loops on long vectors, and on elements of unusual "
  "size.">;
def UnevenCast : Workaround<"uneven-cast",
  "The constant folder loses bits in a cast between vectors whose elements do "
  "not divide each other, for every selector.">;
def CastSelect : Workaround<"cast-select",
  "An operation is folded into a select of vectors across a cast to other "
  "elements, which breaks the IR, for every selector.">;
def TruncatedShuffle : Workaround<"truncated-shuffle",
  "The combiner takes truncated elements in any order for the truncation of "
  "their vector. Once on, this stays on in the whole process.">;
def PairedBytes : Workaround<"paired-bytes",
  "To divide four bytes by a constant, the legalizer cuts them into pairs, and "
  "takes the first byte of a pair for both.">;
def OddIntegers : Workaround<"odd-integers",
  "The legalizer fails or loops on integers above 32 bits, other than those "
  "of 64 and 128.">;
def WideFloats : Workaround<"wide-floats",
  "Constants and sign operations of fp128 have no rule.">;
def ResourceOperations : Workaround<"resource-operations",
  "Constants, compares and selects of buffer resources are legal, and cannot "
  "be selected. A cast of a fat pointer breaks its lowering.">;
def MissingAddend : Workaround<"missing-addend",
  "A 128-bit product with known zeros gets an add that lacks an operand.">;
def DeadArtifact : Workaround<"dead-artifact",
  "An unused copy keeps an extension alive, which is then illegal.">;
def MergedHalves : Workaround<"merged-halves",
  "With 16-bit registers, a merge of halves cannot be selected.">;
def MistypedCopy : Workaround<"mistyped-copy",
  "A merge of all the parts of a value becomes a copy between different "
  "types, and one of several values joins different types.">;
def IllegalResult : Workaround<"illegal-result",
  "After the legalizer, the combiner makes what cannot be selected: a "
  "negation of two floats, a product or a shift amount of 64 bits, and before "
  "gfx8 a sum or a shift of halves.">;
def ScaledOverlap : Workaround<"scaled-overlap",
  "The schedulers take accesses with the same registers and other offsets to be "
  "apart, even if they scale the registers differently.">;
def ComparedPointer : Workaround<"compared-pointer",
  "The combiner truncates a pointer that is 0 or 1, in place of comparing it.">;
def PointerElements : Workaround<"pointer-elements",
  "The pointers of a vector in LDS or scratch are cast from or to two dwords by "
  "one instruction, which is invalid.">;
def UnmergedPointer : Workaround<"unmerged-pointer",
  "The combiner truncates a pointer of which only the first part is used.">;

// Operations

def MissingExpansions : Workaround<"missing-expansions",
  "Only SelectionDAG expands some intrinsics, and atomics on pointers in "
  "LDS.">;
def IntrinsicForms : Workaround<"intrinsic-forms",
  "Some of the target's intrinsics are selected for fewer types and operands "
  "than by SelectionDAG.">;
def EarlyReduction : Workaround<"early-reduction",
  "Before gfx9, a reduction over a wave or an alloca of divergent size uses "
  "scalar instructions that the chip lacks, for every selector.">;
def ThreeWayCompare : Workaround<"three-way-compare",
  "G_UCMP and G_SCMP have no rule.">;
def FoldBarrier : Workaround<"fold-barrier",
  "G_CONSTANT_FOLD_BARRIER has no rule.">;
def DenormalLogarithm : Workaround<"denormal-logarithm",
  "An approximate log or log10 of a denormal is minus infinity.">;
def ConstantRemainder : Workaround<"constant-remainder",
  "A quotient and a remainder by one constant are computed as by a variable.">;
def IdleShift : Workaround<"idle-shift",
  "A sign extension beyond 64 bits that is shifted left by zero becomes a zero "
  "extension. Once on, this stays on in the whole process.">;
def WideSignExtension : Workaround<"wide-sign-extension",
  "Extending the sign of more than 32 bits in SGPRs loses the high half.">;
def ScalarBooleanCopy : Workaround<"scalar-boolean-copy",
  "In wave32, a copy of a scalar boolean is taken for a lane mask.">;
def ScalarHalves : Workaround<"scalar-halves",
  "With 16-bit registers, halves of SGPRs are named, which have none. The "
  "operand folder takes a half from the first SGPR of a row for the second.">;
def WholeTruncation : Workaround<"whole-truncation",
  "With 16-bit registers, a truncation cannot read or define a whole VGPR.">;
def ConstantLane : Workaround<"constant-lane",
  "The first lane of a constant is a copy from a VGPR to an SGPR.">;
def DroppedClamp : Workaround<"dropped-clamp",
  "On gfx8, an unsigned add or subtraction with a literal stops saturating, "
  "for every selector.">;
def OrWithOnes : Workaround<"or-with-ones",
  "The operand folder keeps the wrong operand of an or with all ones.">;
def FoldedDpp : Workaround<"folded-dpp",
  "A DPP move is folded into an instruction on 64 bits, into one that moves its "
  "other source, or into one whose sources are swapped later, for every "
  "selector.">;
def DualHazards : Workaround<"dual-hazards",
  "Dual instructions are formed that read a stale value: on gfx11 from two "
  "VGPRs of one parity, and on gfx1250 beside doubles, matrices or their own "
  "result, for every selector.">;
def LateHazards : Workaround<"late-hazards",
  "Too few wait states follow a wide buffer store with an SGPR offset from "
  "gfx942, gfx950's longest products, and gfx1250's before a transcendental "
  "or a write to their addend.">;
def NarrowDivision : Workaround<"narrow-division",
  "A division of 23 or 24 bits can be off by one, and a narrowed one loses the "
  "quotient of the least dividend and -1, for every selector.">;
def InfiniteFraction : Workaround<"infinite-fraction",
  "v_fract stands for a minimum that is no NaN for an infinity, for every "
  "selector.">;
def SharedDivisor : Workaround<"shared-divisor",
  "The combiner crashes on fast divisions that share a divisor with its "
  "reciprocal.">;
def NegativeIndex : Workaround<"negative-index",
  "The constant of an element's index goes into the register's number, even if "
  "the rest is negative.">;
def ConstantIndex : Workaround<"constant-index",
  "On gfx9, an element's index that is found constant after selection is read "
  "as a register, for every selector.">;
def NegativeBase : Workaround<"negative-base",
  "Each power of a negative base is a NaN.">;
def LeakedRounding : Workaround<"leaked-rounding",
  "The mode of fptrunc.round stays on for callers, callees and v_fmac_f64, for "
  "every selector.">;
def SignedMaximum : Workaround<"signed-maximum",
  "Under a clamp, the maximum of a value and its magnitude or negation becomes "
  "the value, for every selector.">;
def TwiceTestedBit : Workaround<"twice-tested-bit",
  "Where a uniform bit is tested twice, the first test reads the SCC of the "
  "and, which the second then turns into a test of the opposite.">;
def LastTripMask : Workaround<"last-trip-mask",
  "A carry or a compare after a divergent loop is replaced by an equal one inside, "
  "which lacks the lanes that left early, with SelectionDAG too.">;
def EqualLanes : Workaround<"equal-lanes",
  "A select between two ballots or first lanes of one value is folded, though "
  "they are in blocks that different lanes run.">;
def MovedClass : Workaround<"moved-class",
  "v_cmp_class counts as free of exec, and is moved to where more lanes run than "
  "a ballot or a kill expects.">;
def NegatedKill : Workaround<"negated-kill",
  "A kill or a demotion on a negated mask also takes the lanes that are outside "
  "its branch, for every selector.">;
def EmptyBranch : Workaround<"empty-branch",
  "The rest of a branch runs although a kill has taken all its lanes, so a "
  "uniform loop there may never end, for every selector.">;
def SdwaSources : Workaround<"sdwa-sources",
  "SDWA extends a half's high byte to all 32 bits and no sign into a float, "
  "misreads a field of a field, and crashes on an or with a compare's mask, "
  "for every selector.">;
def MaskedLaneIndex : Workaround<"masked-lane-index",
  "A work item's number is taken for uniform under a mask without low bits, "
  "even if the mask differs by lane, for every selector.">;
def UniformLanes : Workaround<"uniform-lanes",
  "A read of another lane is dropped after set.inactive, and a ballot of a "
  "ballot that leaves a loop, for every selector.">;

// Memory

def AcquiredMemory : Workaround<"acquired-memory",
  "A load after an acquire goes through the scalar cache, for every "
  "selector.">;
def MissingAtomics : Workaround<"missing-atomics",
  "Some atomics that a chip lacks are not expanded, for every selector.">;
def VolatileAtomics : Workaround<"volatile-atomics",
  "A volatile atomic is done once for the wave, or becomes a load if it changes "
  "nothing, for every selector.">;
def LongClause : Workaround<"long-clause",
  "With XNACK, a load may overwrite the address of one that is more than five "
  "before it in their clause.">;
def TypedAccesses : Workaround<"typed-accesses",
  "Neighbouring tbuffer accesses are merged, and are then in or out of bounds "
  "together, for every selector.">;
def ImageDimensions : Workaround<"image-dimensions",
  "Loads from one image and address are merged although their dimensions "
  "differ, for every selector.">;
def LoopFence : Workaround<"loop-fence",
  "A fence loses its wait if the accesses before it come round a loop, for "
  "every selector.">;
def WriteBackWait : Workaround<"write-back-wait",
  "A release does not wait for its buffer_wbl2 if no other access is pending.">;
def HalfLoadOrder : Workaround<"half-load-order",
  "A load into half a register moves past a store to its address.">;
def OverlappingElements : Workaround<"overlapping-elements",
  "Loads or stores that overlap by part of an element are joined as if they "
  "were at one place, for every selector.">;
def LocalPair : Workaround<"local-pair",
  "Two LDS dwords are legal on gfx6, and selected only from gfx7.">;
def RegionSize : Workaround<"region-size",
  "An access to GDS gets no size in M0, and from gfx10 an opcode without an "
  "encoding.">;
def UndefinedBase : Workaround<"undefined-base",
  "A relative move counts from any register if the first element of its vector "
  "is undefined and the allocator splits that vector, for every selector.">;
def OddPair : Workaround<"odd-pair",
  "From gfx90a, a constant of 64 bits may be moved into a pair that starts at an "
  "odd VGPR, which no instruction can name.">;
def TupleChain : Workaround<"tuple-chain",
  "The coalescer joins tuples that overlap into one that is too long to copy, "
  "and the allocator runs out of registers, for every selector.">;
def BundledKill : Workaround<"bundled-kill",
  "The bundler deletes a KILL after a group of accesses, although it defines a "
  "register that is read later, for every selector.">;
def BundledPart : Workaround<"bundled-part",
  "A bundle of spills declares part of a tuple undefined and then reads it "
  "whole, and the verifier refuses that, for every selector.">;
def GatherRegisters : Workaround<"gather-registers",
  "A packed gather reserves two registers where gfx810 and gfx9 count four, "
  "and with a status it cannot be selected.">;
def FatPointers : Workaround<"fat-pointers",
  "The lowering of fat pointers misplaces fields, loses an atomic's scope and a "
  "weak exchange's success, and breaks on two stores of one pointer, for every "
  "selector.">;
def ScalarRace : Workaround<"scalar-race",
  "A store does not wait for a scalar load through another pointer, for every "
  "selector.">;
def SampleChannels : Workaround<"sample-channels",
  "Loads of different channels of neighbouring samples become one load of one "
  "channel, for every selector.">;

// Calls and the stack

def StackPointer : Workaround<"stack-pointer",
  "A dynamic alloca confuses the bytes of a lane with those of the wave, and "
  "stackrestore has no mapping.">;
def FrameIndexScc : Workaround<"frame-index-scc",
  "The address of a stack object is computed between a compare and the "
  "instruction that reads both, for every selector.">;
def ScratchPointer : Workaround<"scratch-pointer",
  "The prologue of a Mesa shader reads s[0:1], which is not marked live, for "
  "every selector.">;
def ScalarArguments : Workaround<"scalar-arguments",
  "A caller passes inreg arguments in the descriptor of the stack, for every "
  "selector.">;
def WholeWave : Workaround<"whole-wave",
  "A whole-wave function that saves no VGPR runs in the lanes that were "
  "inactive, for every selector.">;
def StackExtension : Workaround<"stack-extension",
  "A signext byte or half that is passed on the stack loses its sign.">;
def HalfPower : Workaround<"half-power",
  "A power of halves takes its logarithm as a half, and is off by many units.">;
def CalleeLds : Workaround<"callee-lds",
  "A called function traps where it names a variable in LDS that only one "
  "kernel reaches.">;
def CalleeAperture : Workaround<"callee-aperture",
  "Before gfx9, a called function loads the apertures of flat pointers, and the "
  "queue for a trap, through a null pointer, for every selector.">;
def ExternalBody : Workaround<"external-body",
  "A call of a function that is available_externally crashes, for every "
  "selector.">;
def LdsScopes : Workaround<"lds-scopes",
  "Copies and calls that name two variables in LDS pass each other, whatever "
  "else they touch, with SelectionDAG too.">;
def DynamicLdsSize : Workaround<"dynamic-lds-size",
  "A kernel's metadata does not ask for the hidden size of dynamic LDS, which "
  "is then read unset.">;
def EntryLanes : Workaround<"entry-lanes",
  "The result of init.whole.wave gets a class that a select cannot read.">;
def UnreadLiveMask : Workaround<"unread-live-mask",
  "A query for helper lanes whose result is unread leaves the liveness invalid.">;
def WholeWaveSpill : Workaround<"whole-wave-spill",
  "A reload where the whole wave runs overwrites what inactive lanes keep in "
  "that register, for every selector.">;
def LateRejoin : Workaround<"late-rejoin",
  "A VGPR is spilled or reloaded before the lanes of a branch have rejoined, if "
  "an SGPR is recomputed there, for every selector.">;
def InactiveMask : Workaround<"inactive-mask",
  "The mask by which set.inactive chooses counts as undefined, and is not "
  "reloaded after a spill, for every selector.">;
def SunkCopy : Workaround<"sunk-copy",
  "A copy of an SGPR sinks past the read that ends its life, and the verifier "
  "refuses that, for every selector.">;
def LastingScc : Workaround<"lasting-scc",
  "The search for a place to turn helper lanes on or off crashes if SCC lives "
  "past the end of the block.">;
def WaterfallHelpers : Workaround<"waterfall-helpers",
  "Helper lanes are turned on or off after a waterfall loop has saved exec, and "
  "its end then undoes that.">;
def UniformHelpers : Workaround<"uniform-helpers",
  "A uniform value is computed without helper lanes, and then tested or read "
  "with them.">;
def StaleExecCopy : Workaround<"stale-exec-copy",
  "A copy of exec near the end of its block is replaced by exec, though helper "
  "lanes are turned on before it is read.">;
def SavedHelpers : Workaround<"saved-helpers",
  "Helper lanes are turned off after a branch has saved them, and it turns them "
  "on again if a reload comes between, for every selector.">;
def RejoinedHelpers : Workaround<"rejoined-helpers",
  "Where lanes rejoin at the end of a block, as at -O0, helper lanes are turned "
  "off before that, for every selector.">;
def ExactReload : Workaround<"exact-reload",
  "While helper lanes are off for a store, values that they need later are "
  "spilled, reloaded or moved without them, for every selector.">;
def WaterfallSpill : Workaround<"waterfall-spill",
  "A value that is moved or reloaded within a waterfall loop is lost in the "
  "lanes that wait for a later trip, for every selector.">;
def RepeatedMask : Workaround<"repeated-mask",
  "A branch on the and of a mask with itself leaves the liveness invalid.">;
def SpirKernel : Workaround<"spir-kernel",
  "The translator knows no spir_kernel, which is an amdgpu_kernel to every "
  "other pass.">;
def PrintedStrings : Workaround<"printed-strings",
  "printf misplaces the arguments after a string whose length is a multiple of "
  "four, for every selector.">;
def IndirectTailCalls : Workaround<"indirect-tail-calls",
  "No indirect call is a tail call, not even under musttail.">;
def HiddenArguments : Workaround<"hidden-arguments",
  "A kernel with preloaded implicit arguments is refused.">;
def AsmOperands : Workaround<"asm-operands",
  "Inline assembly takes no constraint for a constant, and only values that "
  "fill one register.">;
def NamedResult : Workaround<"named-result",
  "The scheduler moves the copy of a named register or of SCC into part of a "
  "wider one, and then the wrong part counts as undefined, for every selector.">;
def AsmGoto : Workaround<"asm-goto",
  "The IR translator refuses callbr.">;

// Tools

def UnnamedFunctions : Workaround<"unnamed-functions",
  "The metadata of an unnamed kernel names no descriptor, and its machine IR "
  "cannot be read.">;
def DebugValues : Workaround<"debug-values",
  "Debug values change where copies go, and the latency of a bundle.">;

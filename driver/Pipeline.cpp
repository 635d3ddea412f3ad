//===- Pipeline.cpp - Our places in LLVM's pipeline -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Pipeline.h"
#include "driver/AccessLabels.h"
#include "driver/Fallback.h"
#include "driver/IdlePasses.h"
#include "driver/Steps.h"
#include "driver/Wrappers.h"
#include "finish/Steps.h"
#include "gisel/Passes.h"
#include "gisel/Placement.h"
#include "gisel/ScalarOperands.h"
#include "ir/Expand.h"
#include "ir/OddTypes.h"
#include "ir/Passes.h"
#include "ir/Scalarizer.h"
#include "ir/Strides.h"
#include "legalizer/Copies.h"
#include "legalizer/Divisions.h"
#include "legalizer/FloatFunctions.h"
#include "legalizer/Passes.h"
#include "legalizer/Preload.h"
#include "legalizer/Repairs.h"
#include "regbank/Passes.h"
#include "support/mir/Dwords.h"
#include "workarounds/Guards.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/InitializePasses.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// The arguments of a place in the pipeline.
struct Context {
  const Settings &Asked;
  CodeGenOptLevel Level;
};

enum Relation { Before, InPlaceOf, After };

/// What a place is there for. Without it, LLVM's pipeline stays as it is.
struct Purpose {
  constexpr Purpose() = default;
  constexpr Purpose(Workaround Avoids) : Avoids(Avoids) {}
  constexpr Purpose(Tuning Tunes) : Tunes(Tunes) {}

  bool holds(const Context &C) const {
    return (!Avoids || C.Asked.has(*Avoids)) &&
           (!Tunes ||
            (C.Asked.has(*Tunes) && C.Level != CodeGenOptLevel::None));
  }

  std::optional<Workaround> Avoids;
  std::optional<Tuning> Tunes;
};

/// One of our passes and its place. No pass is made if Create is null or gives
/// null.
struct Place {
  Relation Is;
  StringLiteral Anchor;
  Pass *(*Create)(const Context &);
  Purpose For = {};
};

/// A pass of LLVM's over IR, and what runs it.
struct GuardedPass {
  Workaround For;
  StringLiteral Name;
  bool (*Run)(Function &, function_ref<bool()>);
};

/// A pass of LLVM's that is left out, between the runs of two others if given.
struct Omission {
  Tuning For;
  StringLiteral Name, Since = "", Until = "";
};
} // namespace

template <Pass *(*Create)(const Settings &)>
static Pass *pass(const Context &C) {
  return Create(C.Asked);
}

template <Pass *(*Create)(const Settings &, CodeGenOptLevel)>
static Pass *pass(const Context &C) {
  return Create(C.Asked, C.Level);
}

template <Pass *(*Create)()> static Pass *pass(const Context &) {
  return Create();
}

template <void (*Step)(const GCNTarget &)> static Pass *step(const Context &C) {
  return createStepPass(C.Asked, [](const GCNTarget &T, Pass &) { Step(T); });
}

template <void (*Step)(const GCNTarget &, Pass &)>
static Pass *step(const Context &C) {
  return createStepPass(C.Asked, Step);
}

template <void (*Step)(const GCNTarget &, LiveIntervals &)>
static Pass *step(const Context &C) {
  return createIntervalStepPass(C.Asked, Step);
}

template <bool (*Step)(Function &)> static Pass *irStep(const Context &) {
  return createStepPass([](Function &F, const Processor &) { return Step(F); });
}

template <bool (*Step)(Function &, const Processor &)>
static Pass *irStep(const Context &) {
  return createStepPass(Step);
}

template <bool (*Step)(Function &, const Settings &)>
static Pass *irStep(const Context &C) {
  return createStepPass([&Asked = C.Asked](Function &F, const Processor &) {
    return Step(F, Asked);
  });
}

template <Tuning For, void (*Step)(const GCNTarget &)>
static Pass *tunedStep(const Context &C) {
  return C.Asked.has(For) ? step<Step>(C) : nullptr;
}

static void castCopies(const GCNTarget &T) { castMistypedCopies(T.MF); }

static Pass *structurizer(const Context &C) {
  return createStructurizeCFGPass(
      /*SkipUniformRegions=*/C.Level != CodeGenOptLevel::None &&
      C.Asked.has(Tuning::UniformBranches));
}

static Pass *combiner(const Context &C) {
  return C.Level == CodeGenOptLevel::None ? nullptr
                                          : createCombinePass(C.Asked);
}

static Pass *numbering(const Context &C) {
  return C.Asked.has(Tuning::NoGVN) ? createEarlyCSEPass() : createGVNPass();
}

static Pass *reducer(const Context &C) {
  return C.Asked.has(Tuning::StridedLoops)
             ? onlyIf(createLoopStrengthReducePass(), paysToReduce)
             : nullptr;
}

static Pass *earlierCSE(const Context &C) {
  return C.Asked.has(Tuning::NoSecondCSE)
             ? Pass::createPass(&MachineCSELegacyID)
             : nullptr;
}

// clang-format off
static const Place Places[] = {
  {Before, "amdgpu-uniform-intrinsic-combine", irStep<exposeMaskedLaneIndices>, Workaround::MaskedLaneIndex},
  {Before, "amdgpu-uniform-intrinsic-combine", pass<createLoopHeadersPass>, Workaround::HeaderBranch},
  {After, "amdgpu-lower-module-lds", irStep<dropFalseScopes>, Workaround::LdsScopes},
  {Before, "atomic-expand", pass<createMissingAtomicsPass>, Workaround::MissingAtomics},
  {Before, "amdgpu-lower-kernel-arguments", pass<createHiddenArgumentsPass>},
  {Before, "amdgpu-promote-alloca", irStep<openCopies>, Tuning::OpenCopies},
  {After, "amdgpu-promote-alloca", irStep<placeLocalVariables>},
  {InPlaceOf, "gvn", numbering},
  {Before, "amdgpu-codegenprepare", irStep<separateElements>, Tuning::SeparateElements},
  {Before, "amdgpu-codegenprepare", irStep<expandLooseQuotients>, Tuning::LooseQuotients},
  {Before, "amdgpu-codegenprepare", irStep<routeShuffles>, Tuning::FixedShuffles},
  {Before, "amdgpu-codegenprepare", irStep<exposeFractions>, Tuning::ExposedFractions},
  {Before, "amdgpu-codegenprepare", irStep<widenDivisions>, Workaround::NarrowDivision},
  {After, "amdgpu-codegenprepare", irStep<expandShortDividends>, Tuning::LongDivisions},
  {InPlaceOf, "loop-reduce", reducer, Tuning::NoLoopReduce},
  {After, "codegenprepare", pass<createFlattenPass>, Tuning::FlatRegions},
  {Before, "amdgpu-lower-buffer-fat-pointers", irStep<dropFatPointerCasts>, Workaround::ResourceOperations},
  {Before, "amdgpu-lower-buffer-fat-pointers", irStep<splitFatAggregates>, Workaround::FatPointers},
  {Before, "amdgpu-lower-buffer-fat-pointers", irStep<readyFatAccesses>, Workaround::FatPointers},
  {Before, "lowerswitch", irStep<markOffsetsInArguments>, Tuning::KnownOffsets},
  {Before, "amdgpu-late-codegenprepare", irStep<expandLongDivisions>, Tuning::LongDivisions},
  {Before, "amdgpu-late-codegenprepare", irStep<scalarizeOddVectors>, Workaround::OddVectors},
  {Before, "fix-irreducible", pass<createEmptyBranchesPass>, Workaround::EmptyBranch},
  {Before, "fix-irreducible", pass<createLoopsPass>},
  {Before, "structurizecfg", pass<createLoopHeadersPass>, Workaround::HeaderBranch},
  {Before, "structurizecfg", pass<createPreStructurizePass>},
  {InPlaceOf, "structurizecfg", structurizer},
  {Before, "irtranslator", pass<createPreparePass>},
  {InPlaceOf, "irtranslator", pass<createTranslatorPass>},
  {Before, "amdgpu-prelegalizer-combiner", step<extendStackArguments>, Workaround::StackExtension},
  {Before, "amdgpu-prelegalizer-combiner", step<keepBitsOfBFloats>, Workaround::BFloatConstants},
  {Before, "amdgpu-prelegalizer-combiner", step<castComparedPointers>, Workaround::ComparedPointer},
  {Before, "amdgpu-prelegalizer-combiner", step<endBlocksWithBranches>, Workaround::LastNegation},
  {Before, "amdgpu-prelegalizer-combiner", tunedStep<Tuning::PreloadArguments, preloadArguments>},
  {Before, "amdgpu-prelegalizer-combiner", tunedStep<Tuning::WideCopies, expandMemoryCopies>},
  {Before, "amdgpu-prelegalizer-combiner", step<shortenDivisions>, Tuning::ShortDivisions},
  {Before, "amdgpu-prelegalizer-combiner", step<keepProductsNear>, Tuning::NearProducts},
  {Before, "amdgpu-prelegalizer-combiner", step<hideMedians>, Workaround::NegatedMedian},
  {Before, "amdgpu-prelegalizer-combiner", step<hideLegacyProducts>, Workaround::NegatedZero},
  {Before, "amdgpu-prelegalizer-combiner", step<keepReciprocalsApart>, Workaround::SharedDivisor},
  {Before, "amdgpu-prelegalizer-combiner", step<labelAcrossLanes>, Workaround::EqualLanes},
  {After, "amdgpu-prelegalizer-combiner", step<unlabelMasks>, Workaround::EqualLanes},
  {Before, "legalizer", step<rebaseLogarithms>, Workaround::DenormalLogarithm},
  {Before, "legalizer", step<widenHalfPowers>, Workaround::HalfPower},
  {Before, "legalizer", step<signPowers>, Workaround::NegativeBase},
  {Before, "legalizer", step<keepInfiniteQuotients>, Workaround::FastDoubleQuotient},
  {Before, "legalizer", step<splitLongPhis>, Workaround::LongPhi},
  {Before, "legalizer", step<expandRoots>, Tuning::ShortRoots},
  {Before, "legalizer", step<expandExponentials>, Tuning::ShortExponentials},
  {Before, "legalizer", step<expandRoundings>, Tuning::ShortRoundings},
  {InPlaceOf, "legalizer", pass<createLegalizePass>},
  {Before, "amdgpu-postlegalizer-combiner", step<labelAcrossLanes>, Workaround::EqualLanes},
  {After, "amdgpu-postlegalizer-combiner", step<unlabelMasks>, Workaround::EqualLanes},
  {After, "amdgpu-postlegalizer-combiner", step<castCopies>, Workaround::MistypedCopy},
  {After, "amdgpu-postlegalizer-combiner", step<restoreFallThroughs>, Workaround::LastNegation},
  // Our bank pass lowers lane masks itself.
  {InPlaceOf, "amdgpu-global-isel-divergence-lowering", combiner},
  {After, "amdgpu-global-isel-divergence-lowering", step<legalizeCombined>, Workaround::IllegalResult},
  {InPlaceOf, "regbankselect", pass<createRegBankPass>},
  {InPlaceOf, "amdgpu-regbankselect", pass<createRegBankPass>},
  {InPlaceOf, "amdgpu-regbanklegalize", nullptr},
  {Before, "amdgpu-regbank-combiner", step<hideUnsafeClamps>, Workaround::ClampOfNaN},
  {Before, "amdgpu-regbank-combiner", step<hideUnitMedians>, Workaround::FourthSource},
  {Before, "amdgpu-regbank-combiner", step<labelAcrossLanes>, Workaround::EqualLanes},
  {After, "amdgpu-regbank-combiner", step<unlabelMasks>, Workaround::EqualLanes},
  {InPlaceOf, "instruction-select", pass<createSelectPass>},
  {Before, "finalize-isel", step<shareAddresses>, Tuning::SharedAddresses},
  {After, "finalize-isel", step<pinClassTests>, Workaround::MovedClass},
  {After, "finalize-isel", step<replaceNewerScalars>, Workaround::EarlyReduction},
  {Before, "early-machinelicm", step<labelMasksAfterLoops>, Workaround::LastTripMask},
  {Before, "peephole-opt", step<keepTwiceTestedBits>, Workaround::TwiceTestedBit},
  {Before, "si-fold-operands", step<isolateScalarHalves>, Workaround::ScalarHalves},
  {Before, "si-fold-operands", step<keepSignedMaxima>, Workaround::SignedMaximum},
  {Before, "si-fold-operands", step<foldOrsWithOnes>, Workaround::OrWithOnes},
  {Before, "gcn-dpp-combine", step<isolateLaneMoves>, Workaround::FoldedDpp},
  {Before, "si-load-store-opt", step<hideTypedAccesses>, Workaround::TypedAccesses},
  {Before, "si-load-store-opt", step<separateDimensions>, Workaround::ImageDimensions},
  {After, "si-load-store-opt", step<showTypedAccesses>, Workaround::TypedAccesses},
  {After, "si-load-store-opt", step<shareHighDwords>, Tuning::SharedHighDwords},
  {After, "si-load-store-opt", step<bypassOddTuples>, Tuning::OddTuples},
  {Before, "si-peephole-sdwa", step<labelMasksAfterLoops>, Workaround::LastTripMask},
  {Before, "si-peephole-sdwa", earlierCSE},
  {Before, "si-peephole-sdwa", step<isolateFromSdwa>, Workaround::SdwaSources},
  {After, "si-peephole-sdwa", tunedStep<Tuning::NoSecondCSE, shareVectorConstants>},
  {After, "si-shrink-instructions", step<foldInlineHalves>, Workaround::InlineHalves},
  {After, "si-shrink-instructions", step<unfoldInlineFloats>, Workaround::InlineFloats},
  {After, "si-shrink-instructions", step<moveFrameIndicesOffScc>, Workaround::FrameIndexScc},
  {After, "si-shrink-instructions", step<unfoldConstantIndices>, Workaround::ConstantIndex},
  {Before, "detect-dead-lanes", step<fuseReductions>, Tuning::FusedReductions},
  {After, "detect-dead-lanes", step<renameUndefinedParts>, Workaround::UndefinedParts},
  {After, "detect-dead-lanes", step<foldRepeatedMasks>, Workaround::RepeatedMask},
  {After, "detect-dead-lanes", step<endSccWithItsBlock>, Workaround::LastingScc},
  {After, "detect-dead-lanes", step<breakTupleChains>, Workaround::TupleChain},
  {Before, "phi-node-elimination", step<unpinClassTests>, Workaround::MovedClass},
  {Before, "phi-node-elimination", step<unlabelMasks>, Workaround::LastTripMask},
  {Before, "phi-node-elimination", pass<createDebugValuesPass>, Workaround::DebugValues},
  {After, "si-lower-control-flow", step<saveWholeMasks>, Tuning::WholeMasks},
  {Before, "machine-scheduler", step<restoreFullMasks>, Tuning::FullMasks},
  {Before, "machine-scheduler", step<copyNamedResultsWhole>, Workaround::NamedResult},
  {After, "machine-scheduler", step<defineUndefinedParts>, Workaround::UndefinedLatch},
  {After, "machine-scheduler", step<raiseOccupancy>, Tuning::HigherOccupancy},
  {After, "machine-scheduler", step<overlapLoads>, Tuning::OverlappedLoads},
  {After, "machine-scheduler", step<groupScalarLoads>, Tuning::HeldLoads},
  {Before, "si-wqm", step<dropUnreadLiveMasks>, Workaround::UnreadLiveMask},
  {Before, "si-wqm", step<markScalarResults>, Workaround::UniformHelpers},
  {After, "si-wqm", step<unmarkScalarResults>, Workaround::UniformHelpers},
  {After, "si-wqm", step<saveLanesAfterModeChanges>, Workaround::WaterfallHelpers},
  {After, "si-wqm", step<changeModeBeforeBranches>, Workaround::SavedHelpers},
  {After, "si-wqm", step<changeModeAfterRejoins>, Workaround::RejoinedHelpers},
  {After, "si-wqm", step<keepCopiesOfExec>, Workaround::StaleExecCopy},
  {After, "si-wqm", step<readActiveLanes>, Workaround::InactiveMask},
  {After, "si-wqm", step<constrainEntryLanes>, Workaround::EntryLanes},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<keepWaterfallOperands>, Workaround::WaterfallSpill},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<dropIdleQuadRegions>, Tuning::WholeQuads},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<saveLoopMasks>, Tuning::LoopMasks},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<shareSavedMasks>, Tuning::SharedMasks},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<packVectors>, Tuning::HigherOccupancy},
  {Before, "amdgpu-pre-ra-long-branch-reg", step<spreadScalars>, Tuning::SpreadScalars},
  {After, "rename-independent-subregs", step<rejoinUndefinedBases>, Workaround::UndefinedBase},
  {After, "greedy", step<rejoinUndefinedBases>, Workaround::UndefinedBase},
  {After, "greedy", step<markAllocatorMoves>},
  {After, "si-lower-sgpr-spills", step<hoistSpillLanes>, Workaround::SpillLanes},
  {Before, "si-fix-vgpr-copies", step<mendAllocatorMoves>},
  {Before, "postra-machine-sink", step<keepSpilledScalars>, Workaround::SunkCopy},
  {After, "prologepilog", step<markScratchPointerLive>, Workaround::ScratchPointer},
  {After, "prologepilog", step<enableWholeWave>, Workaround::WholeWave},
  {Before, "postrapseudos", step<splitOddPairs>, Workaround::OddPair},
  {After, "postrapseudos", step<compareIntoExec>, Tuning::FullMasks},
  {After, "postrapseudos", step<dropIdleRestores>, Tuning::SharedMasks},
  {After, "postrapseudos", step<reuseConstants>, Tuning::ShortMoves},
  {After, "postrapseudos", step<shortenMoves>, Tuning::ShortMoves},
  {Before, "si-post-ra-bundler", step<keepUndefinedCopies>, Workaround::BundledKill},
  {Before, "si-post-ra-bundler", step<defineWholeTuples>, Workaround::BundledPart},
  {Before, "postmisched", pass<createDebugValuesPass>, Workaround::DebugValues},
  // The pass between these two has no name.
  {After, "xray-instrumentation", step<separateUnsafePairs>, Workaround::DualHazards},
  {Before, "si-memory-legalizer", step<removeSeparators>, Workaround::DualHazards},
  {Before, "si-insert-waitcnts", step<keepFenceWaits>, Workaround::LoopFence},
  {After, "si-insert-waitcnts", step<awaitScalarLoads>, Workaround::ScalarRace},
  {After, "si-insert-waitcnts", step<joinWaits>, Tuning::JoinedWaits},
  {After, "si-insert-waitcnts", step<interleaveAlu>, Tuning::FilledStalls},
  {Before, "si-mode-register", step<restoreRounding>, Workaround::LeakedRounding},
  {After, "post-RA-hazard-rec", step<coverShortestPaths>, Workaround::ShortestPath},
  {After, "post-RA-hazard-rec", step<coverLateHazards>, Workaround::LateHazards},
  {After, "post-RA-hazard-rec", step<coverLoadedMasks>, Workaround::LoadedMask},
  {After, "post-RA-hazard-rec", step<awaitAssemblyOperands>, Workaround::AssemblyHazard},
  {After, "post-RA-hazard-rec", step<awaitWriteBacks>, Workaround::WriteBackWait},
  {After, "post-RA-hazard-rec", step<breakLongClauses>, Workaround::LongClause},
  {InPlaceOf, "amdgpu-insert-delay-alu", step<announceStalls>, Tuning::CountedStalls}};
// clang-format on

static constexpr GuardedPass Guards[] = {
    {Workaround::NarrowDivision, "amdgpu-codegenprepare", guardDivisions},
    {Workaround::InfiniteFraction, "amdgpu-codegenprepare", guardFractions},
    {Workaround::CastSelect, "amdgpu-codegenprepare", guardCastSelects},
    {Workaround::UniformLanes, "amdgpu-uniform-intrinsic-combine",
     guardLaneIntrinsics},
    {Workaround::VolatileAtomics, "amdgpu-atomic-optimizer",
     guardVolatileAtomics},
    {Workaround::VolatileAtomics, "atomic-expand", guardVolatileUpdates},
    {Workaround::OverlappingElements, "load-store-vectorizer", guardOverlaps},
    {Workaround::SampleChannels, "amdgpu-image-intrinsic-opt",
     guardSampleLoads}};

static constexpr Omission Omissions[] = {
    {Tuning::NoNaryReassociate, "nary-reassociate"},
    // This one cleans up after that.
    {Tuning::NoNaryReassociate, "early-cse", "nary-reassociate",
     "amdgpu-codegenprepare"},
    {Tuning::NoLoopReduce, "canon-freeze"},
    {Tuning::NoSink, "sink"},
    {Tuning::NoMachineSink, "machine-sink"},
    {Tuning::NoLocalizer, "localizer"},
    {Tuning::NoSecondLICM, "early-machinelicm", "si-peephole-sdwa"},
    {Tuning::NoSecondCSE, "machine-cse", "si-peephole-sdwa"}};

StringRef wavesel::passName(const Pass &P) {
  const PassInfo *Info = Pass::lookupPassInfo(P.getPassID());
  return Info ? Info->getPassArgument() : "";
}

Error Pipeline::checkPassNames() {
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGen(Registry);
  initializeScalarOpts(Registry);
  initializeTransformUtils(Registry);
  initializeVectorization(Registry);
  SmallVector<StringRef> Names(map_range(Places, std::mem_fn(&Place::Anchor)));
  append_range(Names, map_range(Guards, std::mem_fn(&GuardedPass::Name)));
  for (const Omission &O : Omissions)
    Names.append({O.Name, O.Since, O.Until});
  for (StringRef Name : Names)
    if (!Name.empty() && !Registry.getPassInfo(Name))
      return createStringError("this LLVM has no pass '" + Name +
                               "', which wavesel's pipeline names");
  return Error::success();
}

bool Pipeline::isDropped(StringRef Name) const {
  return Level != CodeGenOptLevel::None &&
         any_of(Omissions, [&](const Omission &O) {
           return O.Name == Name && Asked.has(O.For) &&
                  (O.Since.empty() || Seen.contains(O.Since)) &&
                  (O.Until.empty() || !Seen.contains(O.Until));
         });
}

void Pipeline::addOurs(Pass *P) {
  PM.add(Asked.FallsBack ? onlyIfLeftToDAG(P, Asked, /*IsLeft=*/false) : P);
}

void Pipeline::addRewrite(Pass *P) {
  RewriteObserver *Observer = Asked.Observer;
  if (!Observer)
    return addOurs(P);
  const StringRef Name = P->getPassName();
  PM.add(createViewPass([=](Function &F, const Processor &CPU) {
    Observer->WaveSize = CPU.waveSize();
    Observer->watch(F);
  }));
  addOurs(P);
  PM.add(createViewPass([=](Function &F, const Processor &) {
    Observer->compare(F, Name);
    Observer->forget(F);
  }));
}

void Pipeline::leaveOut(std::unique_ptr<Pass> Stock) {
  const bool IsOfGlobalISel = Seen.contains("irtranslator") &&
                              (!Seen.contains("instruction-select") ||
                               passName(*Stock) == "instruction-select");
  if (!Asked.FallsBack || IsOfGlobalISel)
    return;
  // Otherwise the manager would schedule this one for all functions.
  if (passName(*Stock) == "canon-freeze")
    PM.add(onlyIfLeftToDAG(createLoopSimplifyPass(), Asked, /*IsLeft=*/true));
  PM.add(onlyIfLeftToDAG(Stock.release(), Asked, /*IsLeft=*/true));
}

void Pipeline::add(Pass *P) {
  // The immutable passes come first, and ours needs one of them.
  if (!P->getAsImmutablePass() && !std::exchange(HasBegun, true)) {
    if (Asked.FallsBack)
      PM.add(createTrialPass(Asked));
    addRewrite(createUpgradePass(Asked));
    disableFaultyRules(Asked);
  }
  std::unique_ptr<Pass> Stock(P);
  const StringRef Name = passName(*P);
  Seen.insert(Name);
  if (isDropped(Name))
    return leaveOut(std::move(Stock));
  auto AddOurs = [&](Relation Is) {
    bool Found = false;
    for (const Place &At : Places) {
      if (At.Is != Is || At.Anchor != Name || !At.For.holds({Asked, Level}))
        continue;
      Found = true;
      Pass *Ours = At.Create ? At.Create({Asked, Level}) : nullptr;
      // What stands in for a pass over IR is that pass, set differently.
      if (Ours && Is != InPlaceOf &&
          (Name == "irtranslator" || !Seen.contains("irtranslator")))
        addRewrite(Ours);
      else if (Ours)
        addOurs(Ours);
    }
    return Found;
  };
  AddOurs(Before);
  for (const GuardedPass &G : Guards)
    if (G.Name == Name && Asked.has(G.For))
      Stock.reset(wrapPass(Stock.release(),
                           [&G](Function &F, Pass &, function_ref<bool()> Run) {
                             return G.Run(F, Run);
                           }));
  // The manager drops an analysis that it still has.
  if (Asked.has(Tuning::SharedMatrix) && Level != CodeGenOptLevel::None &&
      (Name == "greedy" || Name == "si-pre-allocate-wwm-regs"))
    PM.add(Matrix.createPass());
  if (AddOurs(InPlaceOf))
    leaveOut(std::move(Stock));
  else if (Asked.LabelsAccesses)
    addWithLabels(PM, Asked, Name, Stock.release());
  else if (Asked.has(Tuning::NoIdlePasses))
    PM.add(skipWhenIdle(Stock.release(), Name));
  else
    PM.add(Stock.release());
  if (Asked.FallsBack && Name == "irtranslator")
    PM.add(createGiveUpPass(Asked));
  if (Asked.FallsBack && Name == "instruction-select")
    PM.add(createFallbackNoticePass(Asked));
  AddOurs(After);
}

//===- ObjectSearch.cpp - Counterexamples by execution --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/ObjectSearch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <random>

using namespace llvm;
using namespace wavesel;

static constexpr unsigned Launches = 8, BufferDwords = 2048;

/// Whether each right compilation of \p Kernel gives the same bits.
static bool isDeterministic(const Function &Kernel) {
  SmallSetVector<const Function *, 4> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Instruction &I : instructions(Reached[Next])) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const bool IsFloat = isa<FPMathOperator>(I);
      // Of the intrinsics on floats, only these are exact.
      if ((I.isAtomic() && !isa<FenceInst>(I)) || I.isVolatile() ||
          (IsFloat && (I.getFastMathFlags().any() ||
                       I.hasMetadata(LLVMContext::MD_fpmath))) ||
          (Call && !Call->getCalledFunction()) ||
          (IsFloat && isa<IntrinsicInst>(I) &&
           !is_contained({Intrinsic::fabs, Intrinsic::fma, Intrinsic::copysign,
                          Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                          Intrinsic::rint},
                         Call->getIntrinsicID())))
        return false;
      if (Call && !Call->getCalledFunction()->isDeclaration())
        Reached.insert(Call->getCalledFunction());
    }
  return true;
}

/// Small numbers keep most indices in range, and most sums from wrapping.
static std::optional<std::vector<std::string>> launchOf(const Function &Kernel,
                                                        unsigned Seed) {
  std::minstd_rand Random(Seed + 1);
  const unsigned Largest = Seed % 4 < 2 ? 7 : 100;
  auto Numbers = [&](unsigned Count, unsigned Least, StringRef Suffix = "") {
    std::vector<std::string> All;
    while (All.size() < Count)
      All.push_back(utostr(Least + Random() % Largest) + Suffix.str());
    return join(All, ",");
  };
  std::vector<std::string> Words{"--kernel=" + Kernel.getName().str(),
                                 Seed ? Seed % 2 ? "--grid=8" : "--grid=70"
                                      : "--grid=1"};
  for (const Argument &A : Kernel.args()) {
    Type *Scalar = A.getType()->getScalarType();
    const unsigned Bits = Scalar->getPrimitiveSizeInBits();
    if (A.getType()->isPointerTy() && !A.hasByRefAttr())
      Words.push_back(A.getType()->getPointerAddressSpace() ==
                              AMDGPUAS::LOCAL_ADDRESS
                          ? "local[4096]"
                          : (Seed < Launches / 2 ? "u32[" : "f32[") +
                                utostr(BufferDwords) + "]:" + Numbers(31, 0));
    else if (Bits >= 8 && Bits <= 64 && isPowerOf2_32(Bits) &&
             !Scalar->isBFloatTy())
      Words.push_back(
          (Scalar->isIntegerTy() ? "u" : "f") + utostr(Bits) + ":" +
          Numbers(Kernel.getDataLayout().getTypeAllocSizeInBits(A.getType()) /
                      Bits,
                  1));
    else
      return std::nullopt;
  }
  return Words;
}

/// What `wavesel run --json` says, or an empty object.
static json::Object execute(const TemporaryFile &Program,
                            ArrayRef<std::string> Words,
                            ArrayRef<StringRef> Flags = {}) {
  static int Anchor;
  const std::string Self = sys::fs::getMainExecutable("wavesel", &Anchor);
  std::optional<TemporaryFile> Output =
      expectedToOptional(TemporaryFile::create("json"));
  if (!Output)
    return {};
  SmallVector<StringRef> Command{Self, "run", "--json", "--max-steps=20000",
                                 Program.path()};
  append_range(Command, Words);
  append_range(Command, Flags);
  sys::ExecuteAndWait(Self, Command, std::nullopt,
                      {StringRef(), Output->path(), StringRef()});
  auto Text = expectedToOptional(Output->read());
  auto Report =
      expectedToOptional(json::parse(Text ? (*Text)->getBuffer() : ""));
  return Report && Report->getAsObject() ? std::move(*Report->getAsObject())
                                         : json::Object();
}

/// The bits of a NaN are not fixed, and as an integer it is too large to tell
/// from one.
static bool isSame(const json::Value &A, const json::Value &B) {
  auto IsNaN = [](const json::Value &V) {
    uint32_t Bits;
    const StringRef Text = V.getAsString().value_or("");
    return Text.contains_insensitive("nan") ||
           (to_integer(Text, Bits) && std::isnan(bit_cast<float>(Bits)));
  };
  return A == B || (IsNaN(A) && IsNaN(B));
}

std::optional<Judgement> Experiment::refute(const TemporaryFile &Object) const {
  const json::Object Run = execute(Object, Words);
  Judgement J{Verdict::Wrong};
  J.Inputs = {{"wavesel run", join(Words, " ")}};
  if (Run.getString("status") == "fault") {
    J.Reason = "it faults when it is run: " +
               Run.getString("message").value_or("").str();
    return J;
  }
  if (Run.getString("status") != "finished")
    return std::nullopt;
  for (auto [Wanted, Actual] :
       zip(*Buffers.getAsArray(), *Run.getArray("buffers"))) {
    const json::Object &Own = *Wanted.getAsObject();
    for (auto [Index, A, B] :
         enumerate(*Own.getArray("values"),
                   *Actual.getAsObject()->getArray("values"))) {
      if (isSame(A, B))
        continue;
      const std::string Name =
          formatv("argument {0}[{1}]", *Own.get("argument"), Index);
      auto Text = [](const json::Value &V) {
        return StringRef(formatv("{0}", V).str()).trim('"').str();
      };
      J.Reason = "it leaves other memory when it is run";
      J.SourceValues = {{Name + " by the IR", Text(A)}};
      J.MachineValues = {{Name, Text(B)}};
      return J;
    }
  }
  return std::nullopt;
}

std::optional<std::pair<Experiment, Judgement>>
wavesel::findCounterexample(const Function &Kernel, const Input &In,
                            const TemporaryFile &Object) {
  if (Kernel.getCallingConv() != CallingConv::AMDGPU_KERNEL ||
      !isDeterministic(Kernel) || !launchOf(Kernel, 0))
    return std::nullopt;
  const auto Source =
      expectedToOptional(TemporaryFile::create("ll", In.Contents->getBuffer()));
  const std::string Chip = "--mcpu=" + In.HW.Name,
                    TT = "--mtriple=" + In.TT.str(),
                    Size = "--wave-size=" +
                           utostr(In.Features == "+wavefrontsize64"
                                      ? 64
                                      : In.HW.WaveSize);
  for (unsigned Seed : seq(Source ? Launches : 0)) {
    Experiment E{*launchOf(Kernel, Seed)};
    const json::Object Wanted =
        execute(*Source, E.Words, {"--source", Chip, TT, Size});
    // No other launch will suit an interpreter that cannot read the kernel.
    if (Wanted.empty() || Wanted.getString("status") == "unsupported")
      break;
    if (Wanted.getString("status") != "finished")
      continue;
    E.Buffers = *Wanted.get("buffers");
    if (const std::optional<Judgement> Found = E.refute(Object))
      return std::pair(std::move(E), *Found);
  }
  return std::nullopt;
}

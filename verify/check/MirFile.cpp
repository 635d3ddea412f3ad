//===- MirFile.cpp - A parsed file of machine IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MirFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace wavesel;

static constexpr StringLiteral PromiseMark = "wavesel.promise";

bool wavesel::isPromisedUniform(const Value *V) {
  const auto *I = dyn_cast_or_null<Instruction>(V);
  return I && I->getMetadata(PromiseMark);
}

void wavesel::markPromises(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (MDNode *Mark = I.getMetadata("amdgpu.uniform"))
        I.setMetadata(PromiseMark, Mark);
}

/// Stored machine IR, without two operands that LLVM 22 prints and cannot
/// parse: wave32's implicit $vcc_lo, which its parser wants as $vcc and narrows
/// again, and memory-model annotations. Preferred registers go too: the parser
/// numbers registers as it meets them, and would meet those out of turn.
static std::string parseable(StringRef Text) {
  std::string Result;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim('\r');
    const auto [Before, Annotation] = Line.split(" mmra ");
    std::string Kept = Line.str();
    if (Annotation.starts_with('!') || Annotation.starts_with("<0x"))
      Kept = (Before.rtrim(',') + Annotation.drop_until([](char C) {
               return C == ',' || C == ' ';
             })).str();
    ListSeparator Comma(",");
    for (StringRef Operand : split(Kept, ',')) {
      const auto [Front, Back] = Operand.split("$vcc_lo");
      const bool IsNarrowed = Front != Operand && Front.contains(" implicit");
      Result += Comma;
      if (Operand.starts_with(" preferred-register: '%"))
        Result += " preferred-register: ''" + Operand.rsplit('\'').second.str();
      else
        Result += IsNarrowed ? (Front + "$vcc" + Back).str() : Operand.str();
    }
    Result += '\n';
  }
  return Result;
}

static std::string scalarOf(yaml::Node *Node) {
  SmallString<64> Storage;
  if (auto *Block = dyn_cast_or_null<yaml::BlockScalarNode>(Node))
    return Block->getValue().str();
  auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Node);
  return Scalar ? Scalar->getValue(Storage).str() : "";
}

static void forEachEntry(yaml::Node *Node,
                         function_ref<void(StringRef, yaml::Node *)> Visit) {
  if (auto *Mapping = dyn_cast_or_null<yaml::MappingNode>(Node)) {
    for (yaml::KeyValueNode &Entry : *Mapping) {
      std::string Key = scalarOf(Entry.getKey());
      Visit(Key, Entry.getValue());
    }
  }
}

static void readFunctionInfo(yaml::Node *Info, MirFunction &F) {
  forEachEntry(Info, [&](StringRef Key, yaml::Node *Value) {
    if (Key == "explicitKernArgSize")
      to_integer(scalarOf(Value), F.ExplicitKernArgBytes);
    if (Key == "numKernargPreloadSGPRs")
      to_integer(scalarOf(Value), F.PreloadedDwords);
    if (Key == "scratchRSrcReg")
      F.ScratchDescriptor = StringRef(scalarOf(Value)).ltrim('$').upper();
    if (Key == "psInputAddr")
      to_integer(scalarOf(Value), F.PlacedInputs);
    if (Key == "psInputEnable")
      to_integer(scalarOf(Value), F.ReadInputs);
    if (Key != "argumentInfo")
      return;
    forEachEntry(Value, [&](StringRef Argument, yaml::Node *Place) {
      forEachEntry(Place, [&](StringRef Field, yaml::Node *Content) {
        if (Field == "reg")
          F.Arguments[Argument].Register =
              StringRef(scalarOf(Content)).ltrim('$').upper();
        else if (Field == "mask")
          to_integer(scalarOf(Content), F.Arguments[Argument].Mask);
      });
    });
  });
}

static std::vector<unsigned> blockNumbersIn(StringRef Body) {
  std::vector<unsigned> Numbers;
  for (StringRef Line : split(Body, '\n')) {
    Line = Line.ltrim();
    unsigned Number;
    if (Line.consume_front("bb.") && !Line.consumeInteger(10, Number))
      Numbers.push_back(Number);
  }
  return Numbers;
}

/// The target's own record of a function is known only as YAML.
static void readFunctionInfo(MirFunction &F) {
  std::unique_ptr<yaml::MachineFunctionInfo> Info(
      F.MF->getTarget().convertFuncInfoToYAML(*F.MF));
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Writer(OS);
  Writer << Info;
  SourceMgr Sources;
  readFunctionInfo(yaml::Stream(Text, Sources).begin()->getRoot(), F);
}

MirFunction::MirFunction(const MachineFunction &Function) : MF(&Function) {
  readFunctionInfo(*this);
  for (const MachineBasicBlock &MBB : Function)
    BlockNumbers.push_back(MBB.getNumber());
}

Error MirFunction::verify() const {
  std::string Log;
  raw_string_ostream OS(Log);
  if (MF->empty() || MF->verify(nullptr, nullptr, &OS, /*AbortOnError=*/false))
    return Error::success();
  return createStringError(
      "invalid machine IR: " +
      StringRef(Log).split("*** ").second.split(" ***").first + " in @" +
      MF->getName());
}

/// By the name of the function.
static StringMap<std::vector<unsigned>> storedBlockNumbers(StringRef Text) {
  StringMap<std::vector<unsigned>> Numbers;
  SourceMgr Sources;
  yaml::Stream Documents(Text, Sources);
  for (yaml::Document &Document : Documents) {
    std::string Name;
    forEachEntry(Document.getRoot(), [&](StringRef Key, yaml::Node *Value) {
      if (Key == "name")
        Name = scalarOf(Value);
      else if (Key == "body")
        Numbers[Name] = blockNumbersIn(scalarOf(Value));
    });
  }
  return Numbers;
}

MirFile::MirFile(StringRef Input, const Options &Asked, const Stretch &Part)
    : Made(Part.ReadsMachineIR ? parseable(Input) : Input.str(), Asked, Part) {
  if (Made.Outcome != Status::Success)
    return;
  const bool IsUnchanged =
      Part.ReadsMachineIR && Part.StartAfter == Part.StopAfter;
  const auto Stored = storedBlockNumbers(IsUnchanged ? parseable(Input) : "");
  for (const Function &IR : Made.module()) {
    const MachineFunction *MF = Made.machineFunction(IR);
    if (!MF)
      continue;
    Functions.emplace_back(*MF);
    if (IsUnchanged)
      Functions.back().BlockNumbers = Stored.lookup(IR.getName());
  }
}

Error MirFile::check() const {
  if (Made.Outcome != Status::Success)
    return createStringError(
        StringRef(Made.Diagnostics).split("error: ").second.split('\n').first);
  for (const MirFunction &F : Functions)
    if (Error E = F.verify())
      return E;
  return Error::success();
}

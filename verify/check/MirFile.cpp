//===- MirFile.cpp - A parsed file of machine IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MirFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace wavesel;

/// \p Text without what LLVM 22 prints and cannot parse: wave32's implicit
/// $vcc_lo, which the parser narrows again, and memory-model annotations.
static std::string parseable(StringRef Text) {
  static constexpr std::pair<StringLiteral, StringLiteral> Repairs[] = {
      {"(implicit(-def)?( [a-z]+)* \\$vcc)_lo", "\\1"},
      {",? mmra (![0-9]+|<0x[0-9a-f]+>)", ""}};
  std::string Result;
  Text.consume_front("\xef\xbb\xbf");
  for (StringRef Given : split(Text, '\n')) {
    std::string Line = Given.rtrim('\r').str();
    if (Given.contains("$vcc_lo") || Given.contains(" mmra "))
      for (auto [Pattern, Replacement] : Repairs)
        for (Regex Fault(Pattern); Fault.match(Line);)
          Line = Fault.sub(Replacement, Line);
    Result += Line + "\n";
  }
  return Result;
}

Expected<std::unique_ptr<MirFile>> MirFile::parse(StringRef Given,
                                                  StringRef Name,
                                                  const Triple &TT,
                                                  StringRef Chip) {
  auto File = std::make_unique<MirFile>();
  std::string Text = parseable(Given);
  const Target *T = TargetRegistry::lookupTarget(TT, File->FirstError);
  if (!T)
    return createStringError(File->FirstError);
  File->TM.reset(
      T->createTargetMachine(TT, Chip, "", TargetOptions(), std::nullopt));
  File->MMI = std::make_unique<MachineModuleInfo>(File->TM.get());
  File->Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Out) {
        const auto *Parse = dyn_cast<DiagnosticInfoMIRParser>(Info);
        auto &First = *static_cast<std::string *>(Out);
        if (Parse && Info->getSeverity() == DS_Error && First.empty())
          First = (Twine(Parse->getDiagnostic().getLineNo()) + ": " +
                   Parse->getDiagnostic().getMessage())
                      .str();
      },
      &File->FirstError);

  auto Parser = createMIRParser(MemoryBuffer::getMemBufferCopy(Text, Name),
                                File->Context);
  File->M = Parser->parseIRModule(
      [&](StringRef, StringRef) { return TT.computeDataLayout(); });
  if (File->M)
    File->M->setTargetTriple(TT);
  if (!File->M || Parser->parseMachineFunctions(*File->M, *File->MMI))
    return createStringError(Name + ":" + File->FirstError);
  File->readFunctions(Text);
  return File;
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

void MirFile::readFunctions(StringRef Text) {
  SourceMgr Sources;
  yaml::Stream Documents(Text, Sources);
  for (yaml::Document &Document : Documents) {
    MirFunction F;
    forEachEntry(Document.getRoot(), [&](StringRef Key, yaml::Node *Value) {
      if (Key == "name") {
        if (const Function *IR = M->getFunction(scalarOf(Value)))
          F.MF = MMI->getMachineFunction(*IR);
      } else if (Key == "machineFunctionInfo") {
        readFunctionInfo(Value, F);
      } else if (Key == "body") {
        F.BlockNumbers = blockNumbersIn(scalarOf(Value));
      }
    });
    if (F.MF)
      Functions.push_back(std::move(F));
  }
}

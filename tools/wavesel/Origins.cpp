//===- Origins.cpp - Where each IR instruction was written ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Origins.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::explain;

namespace {
struct TextFile {
  std::unique_ptr<MemoryBuffer> Contents;
  SmallVector<StringRef, 0> Lines;

  /// Empty if there is no such line.
  StringRef line(unsigned Number) const {
    return Number - 1 < Lines.size() ? Lines[Number - 1].trim() : "";
  }
};

class OriginFinder {
public:
  OriginFinder(const Input &In, const Module &M, const AsmParserContext &Places)
      : In(In), Places(Places), Slots(&M) {
    In.Contents->getBuffer().split(IR.Lines, '\n');
  }

  Origin of(const Instruction &I);

private:
  Origin inIR(const Instruction &I);
  const TextFile &source(const DIFile &File);

  const Input &In;
  const AsmParserContext &Places;
  ModuleSlotTracker Slots;
  TextFile IR;
  DenseMap<const DIFile *, TextFile> Sources;
};
} // namespace

Origin OriginFinder::inIR(const Instruction &I) {
  if (std::optional<FileLocRange> Place = Places.getInstructionLocation(&I)) {
    // The parser replaces calls of outdated intrinsics, and its map may then
    // hold a new instruction under the address of an old one.
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    const unsigned Line = Place->Start.Line + 1;
    if (IR.line(Line).contains(Callee && Callee->isIntrinsic()
                                   ? Callee->getName()
                                   : I.getOpcodeName()))
      return {In.Name, Line, IR.line(Line).str()};
  }
  std::string Text;
  raw_string_ostream OS(Text);
  I.print(OS, Slots);
  return {In.Name, 0, StringRef(Text).split('\n').first.trim().str()};
}

const TextFile &OriginFinder::source(const DIFile &File) {
  auto [Entry, IsNew] = Sources.try_emplace(&File);
  TextFile &Text = Entry->second;
  if (!IsNew)
    return Text;
  SmallString<128> Path(File.getFilename());
  sys::path::make_absolute(File.getDirectory(), Path);
  if (File.getSource())
    File.getSource()->split(Text.Lines, '\n');
  else if (sys::fs::is_regular_file(Path))
    if (auto Buffer = MemoryBuffer::getFile(Path)) {
      Text.Contents = std::move(*Buffer);
      Text.Contents->getBuffer().split(Text.Lines, '\n');
    }
  return Text;
}

Origin OriginFinder::of(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  if (!Location || !Location->getLine() || !Location->getFile())
    return inIR(I);
  const StringRef Text = source(*Location->getFile()).line(Location->getLine());
  return {Location->getFilename().str(), Location->getLine(),
          Text.empty() ? inIR(I).Text : Text.str()};
}

/// Gives the instructions the lines 1, 2 and so on. A function without debug
/// information gets the kind that llc tracks but does not emit.
static void numberLines(Module &M) {
  DIBuilder Builder(M);
  DIFile *File = Builder.createFile("origins", "");
  Builder.createCompileUnit(dwarf::DW_LANG_C, File, "wavesel",
                            /*isOptimized=*/true, "", 0, "",
                            DICompileUnit::NoDebug);
  unsigned Line = 0;
  for (Function &F : M) {
    if (!F.isDeclaration() && !F.getSubprogram())
      F.setSubprogram(Builder.createFunction(
          File, F.getName(), "", File, 0,
          Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), 0,
          DINode::FlagZero, DISubprogram::SPFlagDefinition));
    for (Instruction &I : instructions(F)) {
      const DILocation *Old = I.getDebugLoc();
      I.setDebugLoc(DILocation::get(M.getContext(), ++Line, 0,
                                    Old ? Old->getScope() : F.getSubprogram(),
                                    Old ? Old->getInlinedAt() : nullptr));
    }
  }
  Builder.finalize();
  M.setModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
}

Expected<NumberedInput> explain::numberInstructions(const Input &In) {
  NumberedInput Result = {{In.Name, nullptr, In.IsMachineIR, In.TT, In.HW}};
  if (In.IsMachineIR) {
    Result.In.Contents = MemoryBuffer::getMemBuffer(*In.Contents);
    return Result;
  }

  LLVMContext Context;
  AsmParserContext Places;
  Expected<std::unique_ptr<Module>> M = parseModule(In, Context, &Places);
  if (!M)
    return M.takeError();
  OriginFinder Origins(In, **M, Places);
  Result.Origins.emplace_back();
  for (const Function &F : **M)
    for (const Instruction &I : instructions(F))
      Result.Origins.push_back(Origins.of(I));
  numberLines(**M);

  Result.In.Contents = asBitcode(**M);
  return Result;
}

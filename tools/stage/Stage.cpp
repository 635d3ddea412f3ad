//===- Stage.cpp - Readies a file for llc ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//
// wavesel-stage INPUT COPY ir|mir, for scripts/run. Writes INPUT without a byte
// order mark, which llc does not take, and prints the triple that its module
// names.
//
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

/// A parser calls this as soon as it knows the triple.
static std::optional<std::string> finish(StringRef Triple, StringRef) {
  outs() << Triple << '\n';
  outs().flush();
  sys::Process::Exit(0);
}

int main(int Argc, char **Argv) {
  const InitLLVM Init(Argc, Argv);
  const ExitOnError Exit("error: ", 2);
  if (Argc != 4)
    Exit(createStringError("usage: wavesel-stage INPUT COPY ir|mir"));
  const auto Input =
      Exit(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Argv[1])));
  StringRef Text = Input->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  Exit(writeToOutput(Argv[2], [&](raw_ostream &OS) {
    OS << Text;
    return Error::success();
  }));

  // What is wrong with the file is for llc to say.
  LLVMContext Context;
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  SMDiagnostic Problem;
  if (StringRef(Argv[3]) == "mir")
    createMIRParser(MemoryBuffer::getMemBuffer(Text), Context)
        ->parseIRModule(finish);
  else
    parseIR(MemoryBufferRef(Text, ""), Problem, Context,
            ParserCallbacks(finish));
  return 0;
}

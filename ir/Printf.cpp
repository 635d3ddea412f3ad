//===- Printf.cpp - Strings that fill their last dword --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM reserves room in printf's buffer for a string and its terminator, but
// stores only the dwords that hold a character. Such a string therefore gets
// one more character, and its conversion a precision that leaves that one out.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

static void setString(Use &Operand, const Twine &Text) {
  IRBuilder<> B(cast<Instruction>(Operand.getUser()));
  Operand = B.CreateGlobalString(Text.str(), "",
                                 Operand->getType()->getPointerAddressSpace());
}

static bool padStrings(CallInst &Call) {
  StringRef Rest;
  if (Call.arg_empty() || !getConstantStringInfo(Call.getArgOperand(0), Rest))
    return false;
  // Flags and width, precision, OpenCL's vector and length, and conversion.
  const Regex Conversion(R"((%[-+ #0-9]*)(\.[0-9]*)?[vhl0-9]*(.))");
  std::string Format;
  bool Changed = false;
  Use *Argument = Call.arg_begin();
  for (SmallVector<StringRef> Parts; Conversion.match(Rest, &Parts);
       Rest = Rest.drop_front(Parts[0].end() - Rest.begin())) {
    Format.append(Rest.begin(), Parts[0].begin());
    if (Parts[3] != "%" && Argument != Call.arg_end())
      ++Argument;
    StringRef Text;
    if (Parts[3] != "s" || Argument == Call.arg_end() ||
        !getConstantStringInfo(*Argument, Text) || Text.empty() ||
        Text.size() % 4) {
      Format += Parts[0];
      continue;
    }
    size_t Shown = Parts[2].empty() ? Text.size() : 0;
    Parts[2].substr(1).getAsInteger(10, Shown);
    Format +=
        (Parts[1] + "." + Twine(std::min(Shown, Text.size())) + "s").str();
    setString(*Argument, Text + " ");
    Changed = true;
  }
  if (Changed)
    setString(Call.getArgOperandUse(0), Format + Rest);
  return Changed;
}

bool wavesel::padPrintedStrings(Module &M) {
  Function *Printf = M.getFunction("printf");
  bool Changed = false;
  if (Printf && Printf->isDeclaration())
    for (User *U : Printf->users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledOperand() == Printf && !Call->isNoBuiltin())
        Changed |= padStrings(*Call);
  return Changed;
}

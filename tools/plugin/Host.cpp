//===- Host.cpp - Refusing another LLVM -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program of another LLVM loads the plugin along with a second libLLVM, and
// would compile without us in silence. Nothing here may call into either.
//
//===----------------------------------------------------------------------===//

#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// The file that defines \p Symbol first, if any does.
static Dl_info ownerOf(const char *Symbol) {
  Dl_info Owner = {};
  dladdr(dlsym(RTLD_DEFAULT, Symbol), &Owner);
  return Owner;
}

/// Runs before the constructors that register our flags and passes.
__attribute__((constructor(101))) static void refuseOtherHost() {
  const char *const AnySymbol = "LLVMContextCreate";
  unsigned Major = 0, Minor = 0, Patch = 0;
  // LLVM has told its version since 16. dladdr reads all of LLVM's symbols, so
  // it is asked only if the host does not use the plugin's library.
  if (dlsym(RTLD_DEFAULT, AnySymbol) == dlsym(RTLD_NEXT, AnySymbol) ||
      ownerOf(AnySymbol).dli_fbase == ownerOf("LLVMGetVersion").dli_fbase)
    reinterpret_cast<decltype(&LLVMGetVersion)>(
        dlsym(RTLD_DEFAULT, "LLVMGetVersion"))(&Major, &Minor, &Patch);
  if (Major == LLVM_VERSION_MAJOR && Minor == LLVM_VERSION_MINOR)
    return;
  fputs("error: wavesel was built for LLVM " LLVM_VERSION_STRING
        ", and is loaded into ",
        stderr);
  if (Major)
    fprintf(stderr, "LLVM %u.%u.%u\n", Major, Minor, Patch);
  else
    fprintf(stderr, "an LLVM older than 16: %s\n",
            ownerOf(AnySymbol).dli_fname);
  _Exit(1);
}

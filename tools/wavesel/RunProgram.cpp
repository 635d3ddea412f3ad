//===- RunProgram.cpp - From an input file to a code object ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/RunProgram.h"
#include "tools/wavesel/Options.h"
#include "verify/interpret/Interpreter.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using Bytes = std::unique_ptr<MemoryBuffer>;

/// Drops the other shaders if one is named, because PAL's metadata has room for
/// one of each stage. Gives the wave size that it asks for, or 0. Refuses a
/// kernel, which would be taken for a shader.
static Expected<unsigned> isolateShader(Input &In, StringRef Name) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseModule(In, Context);
  if (!M)
    return M.takeError();
  const Function *Wanted = (*M)->getFunction(Name);
  unsigned Size = 0;
  for (Function &F : make_early_inc_range(**M)) {
    if (F.isDeclaration())
      continue;
    if (Wanted && &F != Wanted) {
      if (F.use_empty())
        F.eraseFromParent();
      continue;
    }
    if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      return createStringError(
          "only kernels for amdgcn-amd-amdhsa can be run, not for " +
          In.TT.str());
    const StringRef Features =
        F.getFnAttribute("target-features").getValueAsString();
    for (unsigned Own : {32, 64})
      if (Features.contains("+wavefrontsize" + std::to_string(Own)))
        Size = Own;
  }
  if (Wanted && !In.IsMachineIR)
    In.Contents = asBitcode(**M);
  return Size;
}

static Error checkWaveSize(const Hardware &HW, unsigned Size) {
  if (Size && Size != HW.WaveSize &&
      (HW.Gen < Generation::Gfx10 || HW.Gen == Generation::Gfx1250))
    return createStringError(HW.Name + " has no waves of " + Twine(Size));
  return Error::success();
}

/// Also notes in \p Options the wave size that the IR chooses.
static Expected<Bytes> compileObject(Input &In, BuildOptions &Options) {
  if (Error E = chosenAssumptions(In.HW).takeError())
    return E;
  if (Error E = nameFunctions(In))
    return E;
  if (!Options.Kernel.empty())
    In.Exported = {Options.Kernel};
  unsigned &WaveSize = Options.Load.WaveSize;
  if (Error E = checkWaveSize(In.HW, WaveSize))
    return E;
  if (WaveSize && WaveSize != In.HW.WaveSize)
    In.Features = "+wavefrontsize" + std::to_string(WaveSize);
  if (In.TT.getOS() != Triple::AMDHSA) {
    Expected<unsigned> Own = isolateShader(In, Options.Kernel);
    if (!Own)
      return Own.takeError();
    WaveSize = WaveSize ? WaveSize : *Own;
  }
  return compile(In, Options.Select,
                 {"-filetype=obj", std::string("-O") + Options.OptLevel});
}

static Expected<Bytes> readObject(StringRef Path) {
  uint64_t Size = 0;
  if (!sys::fs::file_size(Path, Size) && Size > MaxMemoryBytes)
    return createStringError("larger than the limit of " +
                             Twine(MaxMemoryBytes >> 20) + " MiB");
  return errorOrToExpected(MemoryBuffer::getFile(Path));
}

static bool isElf(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, 4, 0);
  return Start && (*Start)->getBuffer() == ELF::ElfMagic;
}

Expected<ProgramFile::Build> ProgramFile::build(BuildOptions Options) const {
  std::optional<Input> In;
  if (!isElf(Path))
    if (Error E = loadInput(Path).moveInto(In))
      return E;
  const std::string Name = In ? In->Name : Path;
  Expected<Bytes> File = In ? compileObject(*In, Options) : readObject(Path);
  if (!File)
    return createStringError(Name + ": " + toString(File.takeError()));
  return Build{Name, std::move(*File), Options.Load.WaveSize};
}

Expected<CodeObject> ProgramFile::load(BuildOptions Options,
                                       AddressSpace &Memory) {
  if (isElf(Path))
    Options.Kernel.clear();
  const std::string Key =
      formatv("{0}\n{1}\n{2} {3}\n{4} {5} {6} {7}", ChipOption.getValue(),
              TripleOption.getValue(), AssumeOption.getNumOccurrences(),
              AssumeOption.getValue(), int(Options.Select), Options.OptLevel,
              Options.Load.WaveSize, Options.Kernel);
  Build &Own = Builds[Key];
  if (!Own.Object)
    if (Error E = build(Options).moveInto(Own))
      return E;
  Options.Load.WaveSize = Own.WaveSize;
  if (Last && Last->From == &Own && Last->Options == Options.Load) {
    Memory = Last->Memory;
    return Last->Object;
  }
  Expected<CodeObject> Object =
      CodeObject::load(*Own.Object, Options.Load, Memory);
  if (!Object)
    return createStringError(Own.Name + ": " + toString(Object.takeError()));
  if (!ChipOption.empty() && AMDGPU::parseArchAMDGCN(Object->HW.Name) !=
                                 AMDGPU::parseArchAMDGCN(ChipOption))
    return createStringError(Own.Name + ": it was built for " +
                             Object->HW.Name + ", not for " + ChipOption);
  Last = {&Own, Options.Load, Memory, *Object};
  return Object;
}

Expected<const ProgramFile::Source &> ProgramFile::source(unsigned WaveSize) {
  Source &Own = Sources[formatv("{0}\n{1}\n{2}", ChipOption.getValue(),
                                TripleOption.getValue(), WaveSize)
                            .str()];
  if (!Own.Kernels.Kernels.empty())
    return Own;
  if (isElf(Path))
    return createStringError(Path + ": --source needs IR, not a code object");
  Expected<Input> In = loadInput(Path);
  if (!In)
    return In.takeError();
  if (In->IsMachineIR || In->TT.getOS() != Triple::AMDHSA)
    return createStringError(In->Name +
                             ": --source needs the IR of a kernel for amdhsa");
  if (Error E = checkWaveSize(In->HW, WaveSize))
    return E;
  if (Error E = nameFunctions(*In))
    return E;
  if (Error E = parseModule(*In, Own.Context).moveInto(Own.M))
    return E;
  In->HW.WaveSize = WaveSize ? WaveSize : In->HW.WaveSize;
  Own.Kernels = interpret::kernelsOf(*Own.M, In->HW);
  if (Own.Kernels.Kernels.empty())
    return createStringError(
        In->Name +
        ": it has no kernel; only amdgpu_kernel functions can be run");
  return Own;
}

//===- RunProgram.cpp - From an input file to a code object ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/RunProgram.h"
#include "tools/wavesel/Options.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using Bytes = std::unique_ptr<MemoryBuffer>;

/// The linker flags that define what \p Object leaves undefined.
static Expected<std::vector<std::string>>
definitionsFor(MemoryBufferRef Object, const SymbolValues &Symbols) {
  auto File = object::ELF64LEObjectFile::create(Object);
  if (!File)
    return File.takeError();
  if (File->getArch() != Triple::amdgcn)
    return createStringError("not a code object for amdgcn-amd-amdhsa");
  std::vector<std::string> Flags;
  for (object::ELFSymbolRef Symbol : File->symbols()) {
    Expected<uint32_t> Kind = Symbol.getFlags();
    if (!Kind)
      return Kind.takeError();
    Expected<StringRef> Name = Symbol.getName();
    if (!Name)
      return Name.takeError();
    if (!(*Kind & object::SymbolRef::SF_Undefined))
      continue;
    if (Symbols.contains(*Name))
      Flags.push_back(
          ("--defsym=\"" + *Name + "\"=" + Twine(Symbols.lookup(*Name))).str());
    else if (!(*Kind & object::SymbolRef::SF_Weak))
      return undefinedSymbolError(*Name);
  }
  return Flags;
}

/// lld has no relocation for half of an address, which is what a relocation
/// constant is. Turns each of those in \p Object into a plain 32-bit number.
static Error resolveHalves(std::string &Object, const SymbolValues &Symbols) {
  auto File = object::ELF64LEObjectFile::create({Object, ""});
  if (!File)
    return File.takeError();
  for (const object::SectionRef &Section : File->sections()) {
    if (object::ELFSectionRef(Section).getType() != ELF::SHT_RELA)
      continue;
    const auto &Header = *File->getSection(Section.getRawDataRefImpl());
    auto Entries = File->getELFFile().relas(Header);
    if (!Entries)
      return Entries.takeError();
    for (const object::ELF64LE::Rela &Entry : *Entries) {
      unsigned Type = Entry.getType(false);
      if (Type != ELF::R_AMDGPU_ABS32_LO && Type != ELF::R_AMDGPU_ABS32_HI)
        continue;
      auto Table = File->getELFFile().getSection(Header.sh_link);
      if (!Table)
        return Table.takeError();
      Expected<StringRef> Name =
          File->toSymbolRef(*Table, Entry.getSymbol(false)).getName();
      if (!Name)
        return Name.takeError();
      if (!Symbols.contains(*Name))
        return undefinedSymbolError(*Name);
      uint64_t Value = Symbols.lookup(*Name) + Entry.r_addend;
      auto &Patched = const_cast<object::ELF64LE::Rela &>(Entry);
      Patched.setSymbolAndType(0, ELF::R_AMDGPU_ABS32, false);
      Patched.r_addend =
          Type == ELF::R_AMDGPU_ABS32_LO ? Lo_32(Value) : Hi_32(Value);
    }
  }
  return Error::success();
}

static Expected<Bytes> link(MemoryBufferRef Object,
                            const SymbolValues &Symbols) {
  auto Definitions = definitionsFor(Object, Symbols);
  if (!Definitions)
    return Definitions.takeError();
  std::string Resolved = Object.getBuffer().str();
  if (Error E = resolveHalves(Resolved, Symbols))
    return E;
  Expected<TemporaryFile> In = TemporaryFile::create("o", Resolved);
  if (!In)
    return In.takeError();
  Expected<TemporaryFile> Out = TemporaryFile::create("hsaco");
  if (!Out)
    return Out.takeError();
  SmallVector<StringRef> Arguments{"-shared", "-Bsymbolic", In->path(), "-o",
                                   Out->path()};
  append_range(Arguments, *Definitions);
  if (Error E = runLLVMTool("ld.lld", Arguments).takeError())
    return E;
  return Out->read();
}

static Expected<Bytes> compileForHsa(Input &In, const BuildOptions &Options) {
  if (In.TT.getOS() != Triple::AMDHSA)
    return createStringError(
        "only kernels for amdgcn-amd-amdhsa can be run, not for " +
        In.TT.str());
  if (Error E = chosenAssumptions(In.HW).takeError())
    return E;
  if (Error E = nameFunctions(In))
    return E;
  if (!Options.Kernel.empty())
    In.Exported = {Options.Kernel};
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

static Expected<CodeObject> linkAndLoad(Expected<Bytes> File,
                                        const SymbolValues &Symbols,
                                        AddressSpace &Memory) {
  if (File &&
      identify_magic((*File)->getBuffer()) == file_magic::elf_relocatable)
    File = link(**File, Symbols);
  if (!File)
    return File.takeError();
  Expected<CodeObject> Object = CodeObject::load(**File, Symbols, Memory);
  if (Object && !ChipOption.empty() &&
      AMDGPU::parseArchAMDGCN(Object->HW.Name) !=
          AMDGPU::parseArchAMDGCN(ChipOption))
    return createStringError("it was built for " + Object->HW.Name +
                             ", not for " + ChipOption);
  return Object;
}

static bool isElf(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, 4, 0);
  return Start && (*Start)->getBuffer() == ELF::ElfMagic;
}

Expected<CodeObject> run::loadProgram(StringRef Path,
                                      const BuildOptions &Options,
                                      AddressSpace &Memory) {
  std::optional<Input> In;
  if (!isElf(Path))
    if (Error E = loadInput(Path).moveInto(In))
      return E;
  Expected<CodeObject> Object =
      linkAndLoad(In ? compileForHsa(*In, Options) : readObject(Path),
                  Options.Symbols, Memory);
  if (!Object)
    return createStringError((In ? StringRef(In->Name) : Path) + ": " +
                             toString(Object.takeError()));
  return Object;
}

//===- CodeObject.cpp - Loading a linked HSA code object ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/AMDGPUMetadataVerifier.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using Elf = object::ELF64LE;

namespace {
class Loader {
public:
  Loader(const object::ELF64LEFile &File, const SymbolValues &Given,
         AddressSpace &Memory)
      : File(File), Given(Given), Memory(Memory) {}

  Expected<CodeObject> load();

private:
  Error mapSegments();
  Error readSymbols(const Elf::Shdr &Section);
  Error relocate(const Elf::Shdr &Section);
  Expected<uint64_t> valueOf(const Elf::Rela &Entry, const Elf::Shdr &Section);
  Error readNotes(const Elf::Shdr &Section);
  Error readMetadata(StringRef Blob);
  Error readKernel(msgpack::MapDocNode Node);

  const object::ELF64LEFile &File;
  const SymbolValues &Given;
  AddressSpace &Memory;
  StringMap<uint64_t> Defined;
  CodeObject Object;
};
} // namespace

Error run::undefinedSymbolError(StringRef Symbol) {
  return createStringError("symbol '" + Symbol +
                           "' is undefined; give it a value with --define");
}

Error Loader::mapSegments() {
  auto Headers = File.program_headers();
  if (!Headers)
    return Headers.takeError();
  uint64_t End = 0;
  for (const Elf::Phdr &Header : *Headers) {
    if (Header.p_type != ELF::PT_LOAD || !Header.p_memsz)
      continue;
    auto Contents = File.getSegmentContents(Header);
    if (!Contents)
      return Contents.takeError();
    if (Header.p_vaddr < End)
      return createStringError("its segments overlap");
    End = SaturatingAdd<uint64_t>(Header.p_vaddr, Header.p_memsz);
    if (End > MaxMemoryBytes)
      return createStringError("its segments exceed the limit of " +
                               Twine(MaxMemoryBytes >> 20) + " MiB");
    bool IsWritable = Header.p_flags & ELF::PF_W;
    bool IsExecutable = Header.p_flags & ELF::PF_X;
    Memory
        .add({IsExecutable ? "the program's code"
              : IsWritable ? "the program's variables"
                           : "the program's constants",
              layout::Program + Header.p_vaddr, Contents->vec(), IsWritable,
              IsExecutable})
        .Data.resize(Header.p_memsz);
  }
  return End ? Error::success() : createStringError("it has no segments");
}

Error Loader::readSymbols(const Elf::Shdr &Section) {
  auto Symbols = File.symbols(&Section);
  if (!Symbols)
    return Symbols.takeError();
  Expected<StringRef> Names = File.getStringTableForSymtab(Section);
  if (!Names)
    return Names.takeError();
  for (const Elf::Sym &Symbol : *Symbols) {
    Expected<StringRef> Name = Symbol.getName(*Names);
    if (!Name)
      return Name.takeError();
    if (Symbol.isUndefined())
      continue;
    Defined[*Name] = layout::Program + Symbol.st_value;
    if (Symbol.getType() == ELF::STT_FUNC)
      Object.Functions[Defined[*Name]] = *Name;
  }
  return Error::success();
}

/// What the symbol of \p Entry stands for.
Expected<uint64_t> Loader::valueOf(const Elf::Rela &Entry,
                                   const Elf::Shdr &Section) {
  auto Table = File.getSection(Section.sh_link);
  if (!Table)
    return Table.takeError();
  auto Symbol = File.getRelocationSymbol(Entry, *Table);
  if (!Symbol)
    return Symbol.takeError();
  if (!*Symbol)
    return Entry.getType(false) == ELF::R_AMDGPU_RELATIVE64 ? layout::Program
                                                            : 0;
  if ((*Symbol)->isDefined())
    return (*Symbol)->st_value +
           ((*Symbol)->isAbsolute() ? 0 : layout::Program);

  Expected<StringRef> Names = File.getStringTableForSymtab(**Table);
  if (!Names)
    return Names.takeError();
  Expected<StringRef> Name = (*Symbol)->getName(*Names);
  if (!Name)
    return Name.takeError();
  if (!Given.contains(*Name) && (*Symbol)->getBinding() != ELF::STB_WEAK)
    return undefinedSymbolError(*Name);
  return Given.lookup(*Name);
}

Error Loader::relocate(const Elf::Shdr &Section) {
  auto Entries = File.relas(Section);
  if (!Entries)
    return Entries.takeError();
  for (const Elf::Rela &Entry : *Entries) {
    Expected<uint64_t> Symbol = valueOf(Entry, Section);
    if (!Symbol)
      return Symbol.takeError();
    uint64_t Value = *Symbol + Entry.r_addend;
    unsigned Type = Entry.getType(false), Bytes = 4;
    if (Type == ELF::R_AMDGPU_ABS64 || Type == ELF::R_AMDGPU_RELATIVE64)
      Bytes = 8;
    else if (Type == ELF::R_AMDGPU_ABS32_HI)
      Value >>= 32;
    else if (Type != ELF::R_AMDGPU_ABS32 && Type != ELF::R_AMDGPU_ABS32_LO)
      return createStringError("a loader cannot apply its relocation " +
                               File.getRelocationTypeName(Type));
    uint64_t Address = layout::Program + Entry.r_offset;
    Region &Segment = Memory.nearest(Address);
    if (!Segment.holds(Address, Bytes))
      return createStringError("a relocation lies outside its segments");
    for (unsigned I = 0; I != Bytes; ++I)
      Segment.Data[Address - Segment.Base + I] = Value >> 8 * I;
  }
  return Error::success();
}

static uint64_t numberIn(msgpack::DocNode Node) {
  return Node.getKind() == msgpack::Type::Int ? Node.getInt() : Node.getUInt();
}

Error Loader::readKernel(msgpack::MapDocNode Node) {
  Kernel &K = Object.Kernels.emplace_back();
  K.Name = Node[".name"].getString();
  K.MaxGroupSize = numberIn(Node[".max_flat_workgroup_size"]);
  if (msgpack::DocNode Required = Node[".reqd_workgroup_size"];
      !Required.isEmpty())
    for (auto [Size, Element] :
         zip(K.RequiredGroup.emplace(), Required.getArray()))
      Size = numberIn(Element);

  K.DescriptorAddress = Defined.lookup(Node[".symbol"].getString());
  const Region &Segment = Memory.nearest(K.DescriptorAddress);
  if (!Segment.holds(K.DescriptorAddress, sizeof K.Descriptor))
    return createStringError("kernel '" + K.Name + "' has no descriptor");
  std::memcpy(&K.Descriptor, &Segment.Data[K.DescriptorAddress - Segment.Base],
              sizeof K.Descriptor);

  if (Node[".args"].isEmpty())
    return Error::success();
  for (msgpack::DocNode &Argument : Node[".args"].getArray()) {
    msgpack::MapDocNode &Fields = Argument.getMap();
    StringRef Kind = Fields[".value_kind"].getString();
    Parameter P{Kind.str(), numberIn(Fields[".offset"]),
                numberIn(Fields[".size"])};
    if (SaturatingAdd(P.Offset, P.Bytes) > K.Descriptor.kernarg_size)
      return createStringError("an argument of kernel '" + K.Name +
                               "' lies outside its argument segment");
    (Kind.starts_with("hidden_") ? K.Hidden : K.Explicit).push_back(P);
  }
  return Error::success();
}

Error Loader::readMetadata(StringRef Blob) {
  msgpack::Document Metadata;
  if (!Metadata.readFromBlob(Blob, /*Multi=*/false) ||
      !AMDGPU::HSAMD::V3::MetadataVerifier(/*Strict=*/true)
           .verify(Metadata.getRoot()))
    return createStringError("its metadata is malformed");
  msgpack::MapDocNode &Root = Metadata.getRoot().getMap();
  // The target reads like "amdgcn-amd-amdhsa--gfx900:xnack-".
  msgpack::DocNode Target = Root["amdhsa.target"];
  if (Target.isEmpty() || !Target.isString())
    return createStringError("its metadata names no chip");
  StringRef Chip = Target.getString().split(':').first;
  Expected<Hardware> HW = Hardware::forChip(Chip.substr(Chip.find("gfx")),
                                            Triple("amdgcn-amd-amdhsa"));
  if (!HW)
    return HW.takeError();
  Object.HW = std::move(*HW);
  for (msgpack::DocNode &Node : Root["amdhsa.kernels"].getArray())
    if (Error E = readKernel(Node.getMap()))
      return E;
  return Error::success();
}

Error Loader::readNotes(const Elf::Shdr &Section) {
  Error Malformed = Error::success();
  SmallVector<StringRef, 1> Blobs;
  for (const Elf::Note &Note : File.notes(Section, Malformed))
    if (Note.getName() == "AMDGPU" && Note.getType() == ELF::NT_AMDGPU_METADATA)
      Blobs.push_back(Note.getDescAsStringRef(4));
  if (Malformed)
    return Malformed;
  for (StringRef Blob : Blobs)
    if (Error E = readMetadata(Blob))
      return E;
  return Error::success();
}

Expected<CodeObject> Loader::load() {
  if (Error E = mapSegments())
    return E;
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  for (const Elf::Shdr &Section : *Sections) {
    if (Section.sh_type == ELF::SHT_SYMTAB ||
        Section.sh_type == ELF::SHT_DYNSYM)
      if (Error E = readSymbols(Section))
        return E;
    // Relocations that are not loaded were applied by the linker.
    if (Section.sh_type == ELF::SHT_RELA && Section.sh_flags & ELF::SHF_ALLOC)
      if (Error E = relocate(Section))
        return E;
  }
  for (const Elf::Shdr &Section : *Sections)
    if (Section.sh_type == ELF::SHT_NOTE)
      if (Error E = readNotes(Section))
        return E;
  if (Object.Kernels.empty())
    return createStringError("it has no kernel; only amdgpu_kernel functions "
                             "can be run");
  return std::move(Object);
}

Expected<CodeObject> CodeObject::load(MemoryBufferRef Buffer,
                                      const SymbolValues &Symbols,
                                      AddressSpace &Memory) {
  auto File = object::ELF64LEFile::create(Buffer.getBuffer());
  if (!File)
    return File.takeError();
  const Elf::Ehdr &Header = File->getHeader();
  if (Header.e_machine != ELF::EM_AMDGPU || Header.e_type != ELF::ET_DYN ||
      Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    return createStringError("not a code object for amdgcn-amd-amdhsa");
  return Loader(*File, Symbols, Memory).load();
}

std::string CodeObject::placeOf(uint64_t Address) const {
  auto Above = Functions.upper_bound(Address);
  if (Above == Functions.begin())
    return "0x" + utohexstr(Address, /*LowerCase=*/true);
  const auto &[Start, Name] = *std::prev(Above);
  return Name + "+0x" + utohexstr(Address - Start, /*LowerCase=*/true);
}

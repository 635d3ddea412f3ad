//===- Image.cpp - The code and the descriptors of a code object ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Image.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"

using namespace llvm;
using namespace llvm::object;
using namespace wavesel::audit;

using Elf = ELF64LE;

namespace {
struct Reader {
  explicit Reader(Image &Out) : Out(Out), File(*Out.File) {}

  Error readSections();
  Error readSymbol(const ELFSymbolRef &S);
  Error readRelocations(const SectionRef &Section);
  Error readDescriptor(StringRef Name, Location At);
  Error readNotes();
  void readKernel(msgpack::MapDocNode &Node);
  Expected<std::optional<Location>> locate(const SymbolRef &S) const;

  Image &Out;
  const ELF64LEObjectFile &File;
  std::map<StringRef, Location> Descriptors;
  StringMap<Symbol *> Kernels;
};
} // namespace

/// LLVM's name for a chip is undefined for any other.
static bool isKnownChip(unsigned Number) {
  using namespace ELF;
  return Number == EF_AMDGPU_MACH_AMDGCN_GFX9_4_GENERIC ||
         (Number >= EF_AMDGPU_MACH_AMDGCN_FIRST &&
          Number <= EF_AMDGPU_MACH_AMDGCN_GFX1251 &&
          !is_contained<unsigned>({EF_AMDGPU_MACH_AMDGCN_RESERVED_0X27,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X40,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X4B,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X4D,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X50,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X56,
                                   EF_AMDGPU_MACH_AMDGCN_RESERVED_0X57},
                                  Number));
}

Expected<std::optional<Location>> Reader::locate(const SymbolRef &S) const {
  Expected<section_iterator> Section = S.getSection();
  if (!Section)
    return Section.takeError();
  Expected<uint64_t> Address = S.getAddress();
  if (!Address)
    return Address.takeError();
  if (*Section == File.section_end())
    return std::nullopt;
  return Location((*Section)->getIndex(), *Address);
}

Error Reader::readSymbol(const ELFSymbolRef &S) {
  Expected<StringRef> Name = S.getName();
  if (!Name)
    return Name.takeError();
  std::optional<Location> At;
  if (Error E = locate(S).moveInto(At); E || !At)
    return E;
  const uint8_t Type = S.getELFType();
  if (Type != ELF::STT_SECTION)
    Out.Addresses[*Name] = *At;
  if (Type == ELF::STT_OBJECT && Name->consume_back(".kd"))
    Descriptors[*Name] = *At;
  const bool IsOldKernel = Type == ELF::STT_AMDGPU_HSA_KERNEL;
  if (!Out.Sections.count(At->first) ||
      (Type != ELF::STT_FUNC && Type != ELF::STT_NOTYPE && !IsOldKernel))
    return Error::success();
  // The code of such a kernel follows its amd_kernel_code_t.
  const uint64_t Header = IsOldKernel ? 256 : 0;
  Symbol &Own = Out.Symbols[{At->first, At->second + Header}];
  if (!Own.IsFunction)
    Own = {*Name, S.getSize() - std::min(S.getSize(), Header),
           Type != ELF::STT_NOTYPE, IsOldKernel};
  return Error::success();
}

Error Reader::readRelocations(const SectionRef &Section) {
  Expected<section_iterator> Patched = Section.getRelocatedSection();
  if (!Patched)
    return Patched.takeError();
  if (*Patched == File.section_end() ||
      !(ELFSectionRef(**Patched).getFlags() & ELF::SHF_ALLOC))
    return Error::success();
  for (const ELFRelocationRef Entry : Section.relocations()) {
    const Location At((*Patched)->getIndex(), Entry.getOffset());
    Relocation &R = Out.Relocations[At];
    R.Type = Entry.getType();
    R.Addend = expectedToOptional(Entry.getAddend()).value_or(0);
    if (Entry.getSymbol() == File.symbol_end())
      continue;
    const ELFSymbolRef S(*Entry.getSymbol());
    if (Error E = locate(S).moveInto(R.Target))
      return E;
    if (Error E = S.getName().moveInto(R.Name))
      return E;
    R.IsLocal = S.getELFType() == ELF::STT_SECTION;
  }
  return Error::success();
}

Error Reader::readDescriptor(StringRef Name, Location At) {
  const SectionRef Section = *std::next(File.section_begin(), At.first);
  Expected<StringRef> Bytes = Section.getContents();
  if (!Bytes)
    return Bytes.takeError();
  amdhsa::kernel_descriptor_t Descriptor;
  const StringRef Own = Bytes->substr(At.second - Section.getAddress());
  if (Section.isVirtual() || Own.size() < sizeof Descriptor)
    return createStringError("the descriptor of kernel '" + Name +
                             "' is cut short");
  std::memcpy(&Descriptor, Own.data(), sizeof Descriptor);

  constexpr unsigned Field = amdhsa::KERNEL_CODE_ENTRY_BYTE_OFFSET_OFFSET;
  const Location Patched(At.first, At.second + Field);
  Location Entry(At.first,
                 At.second + Descriptor.kernel_code_entry_byte_offset);
  if (const Relocation R = Out.Relocations.lookup(Patched); R.Target)
    Entry = {R.Target->first, R.Target->second + R.Addend - Field};
  else if (!File.isRelocatableObject())
    for (const auto &[Index, Code] : Out.Sections)
      if (Entry.second - Code.Address < Code.Bytes.size())
        Entry.first = Index;
  if (!Out.Sections.count(Entry.first))
    return createStringError("the descriptor of kernel '" + Name +
                             "' points at no code");
  Symbol &Kernel = Out.Symbols[Entry];
  Kernel = {Name, Kernel.Size, /*IsFunction=*/true, /*IsKernel=*/true,
            Descriptor};
  Kernels[Name] = &Kernel;
  return Error::success();
}

void Reader::readKernel(msgpack::MapDocNode &Node) {
  auto Text = [](msgpack::DocNode &N) {
    return !N.isEmpty() && N.isString() ? N.getString() : StringRef();
  };
  Symbol *Kernel = Kernels.lookup(Text(Node[".symbol"]).rsplit(".kd").first);
  if (!Kernel)
    return;
  Kernel->HasMetadata = true;
  for (msgpack::DocNode &Argument : Node[".args"].getArray(/*Convert=*/true))
    Kernel->HasDynamicLds |=
        Argument.isMap() &&
        is_contained({"dynamic_shared_pointer", "hidden_dynamic_lds_size"},
                     Text(Argument.getMap()[".value_kind"]));
}

Error Reader::readNotes() {
  auto Headers = File.getELFFile().sections();
  if (!Headers)
    return Headers.takeError();
  SmallVector<StringRef, 1> Blobs;
  for (const Elf::Shdr &Header : *Headers) {
    if (Header.sh_type != ELF::SHT_NOTE)
      continue;
    Error Malformed = Error::success();
    for (const Elf::Note &Note : File.getELFFile().notes(Header, Malformed))
      if (Note.getName() == "AMDGPU" &&
          Note.getType() == ELF::NT_AMDGPU_METADATA)
        Blobs.push_back(Note.getDescAsStringRef(4));
    if (Malformed)
      return Malformed;
  }
  for (StringRef Blob : Blobs) {
    msgpack::Document Metadata;
    if (!Metadata.readFromBlob(Blob, /*Multi=*/false) ||
        !Metadata.getRoot().isMap())
      return createStringError("its metadata is malformed");
    for (msgpack::DocNode &Node :
         Metadata.getRoot().getMap()["amdhsa.kernels"].getArray(
             /*Convert=*/true))
      if (Node.isMap())
        readKernel(Node.getMap());
  }
  return Error::success();
}

Error Reader::readSections() {
  for (const SectionRef &Section : File.sections()) {
    // LLVM's iterators end the process on tables that they cannot read.
    const Elf::Shdr &Header = *File.getSection(Section.getRawDataRefImpl());
    if (Header.sh_type == ELF::SHT_RELA || Header.sh_type == ELF::SHT_REL)
      if (Error E = joinErrors(
              File.getELFFile().getSection(Header.sh_link).takeError(),
              Header.sh_type == ELF::SHT_REL
                  ? File.getELFFile().rels(Header).takeError()
                  : File.getELFFile().relas(Header).takeError()))
        return E;
    if (!Section.isText() || Section.isVirtual())
      continue;
    Expected<StringRef> Name = Section.getName();
    if (!Name)
      return Name.takeError();
    Expected<StringRef> Bytes = Section.getContents();
    if (!Bytes)
      return Bytes.takeError();
    if (!Bytes->empty())
      Out.Sections[Section.getIndex()] = {*Name, Section.getAddress(),
                                          arrayRefFromStringRef(*Bytes)};
  }
  for (auto Table : {File.getDynamicSymbolIterators(), File.symbols()})
    for (const ELFSymbolRef &S : Table)
      if (Error E = readSymbol(S))
        return E;
  if (File.isRelocatableObject())
    for (const SectionRef &Section : File.sections())
      if (Error E = readRelocations(Section))
        return E;
  for (const auto &[Name, At] : Descriptors)
    if (Error E = readDescriptor(Name, At))
      return E;
  return readNotes();
}

Expected<Image> Image::read(StringRef Bytes) {
  if (getElfArchType(Bytes) !=
      std::pair<uint8_t, uint8_t>(ELF::ELFCLASS64, ELF::ELFDATA2LSB))
    return createStringError("not a code object for amdgcn");
  auto File = ELF64LEObjectFile::create({Bytes, ""});
  if (!File)
    return File.takeError();
  Image Out;
  Out.File = std::make_unique<ELF64LEObjectFile>(std::move(*File));
  const unsigned Flags = Out.File->getELFFile().getHeader().e_flags;
  if (isKnownChip(Flags & ELF::EF_AMDGPU_MACH))
    Out.Chip = *Out.File->tryGetCPUName();
  // Later versions of the flags set this bit for "on" and for "any".
  Out.HasXnack = Flags & ELF::EF_AMDGPU_FEATURE_XNACK_V3;
  if (Error E = Reader(Out).readSections())
    return E;
  return Out;
}

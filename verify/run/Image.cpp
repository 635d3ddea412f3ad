//===- Image.cpp - An ELF file in memory ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Image.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using Elf = object::ELF64LE;

namespace {
class Mapper {
public:
  Mapper(const object::ELF64LEFile &File, uint64_t Base, uint64_t LocalEnd,
         const SymbolValues &Given, AddressSpace &Memory)
      : File(File), Base(Base), LocalEnd(LocalEnd), Given(Given),
        Memory(Memory), IsLinked(File.getHeader().e_type == ELF::ET_DYN) {}

  Expected<Image> map();

private:
  Expected<Region &> add(uint64_t Offset, uint64_t Bytes,
                         ArrayRef<uint8_t> Contents, bool IsWritable,
                         bool IsExecutable);
  /// Places a part of an object file after the others, with a gap.
  uint64_t nextOffset(uint64_t Alignment) const {
    return alignTo(End + 1,
                   std::clamp<uint64_t>(Alignment, 4096, MaxMemoryBytes));
  }
  Error mapSegments();
  Error mapSections();
  Expected<uint64_t> place(const Elf::Sym &Symbol);
  Error readSymbols(const Elf::Shdr &Section);
  Expected<uint64_t> valueOf(const Elf::Rel &Entry, const Elf::Shdr &Section);
  Error apply(const Elf::Rel &Entry, std::optional<int64_t> Addend,
              const Elf::Shdr &Section);
  Error relocate(const Elf::Shdr &Section);

  const object::ELF64LEFile &File;
  const uint64_t Base;
  uint64_t LocalEnd, End = 0;
  const SymbolValues &Given;
  AddressSpace &Memory;
  const bool IsLinked;
  ArrayRef<Elf::Shdr> Sections;
  /// Of an object file's sections, by number.
  std::map<unsigned, uint64_t> Starts;
  DenseMap<const Elf::Sym *, uint64_t> Values;
  /// An object file's global offset table, which grows.
  Region *Table = nullptr;
  Image Result;
};
} // namespace

Expected<Region &> Mapper::add(uint64_t Offset, uint64_t Bytes,
                               ArrayRef<uint8_t> Contents, bool IsWritable,
                               bool IsExecutable) {
  if (Offset < End)
    return createStringError("its segments overlap");
  End = SaturatingAdd(Offset, Bytes);
  if (End > MaxMemoryBytes)
    return createStringError("its segments exceed the limit of " +
                             Twine(MaxMemoryBytes >> 20) + " MiB");
  Region &New =
      Memory.add({IsExecutable ? "the program's code"
                  : IsWritable ? "the program's variables"
                               : "the program's constants",
                  Base + Offset, Contents.vec(), IsWritable, IsExecutable});
  New.Data.resize(Bytes);
  return New;
}

Error Mapper::mapSegments() {
  auto Headers = File.program_headers();
  if (!Headers)
    return Headers.takeError();
  for (const Elf::Phdr &Header : *Headers) {
    if (Header.p_type != ELF::PT_LOAD || !Header.p_memsz)
      continue;
    auto Contents = File.getSegmentContents(Header);
    if (!Contents)
      return Contents.takeError();
    if (Error E = add(Header.p_vaddr, Header.p_memsz, *Contents,
                      Header.p_flags & ELF::PF_W, Header.p_flags & ELF::PF_X)
                      .takeError())
      return E;
  }
  return Error::success();
}

Error Mapper::mapSections() {
  for (auto [Index, Section] : enumerate(Sections)) {
    if (!(Section.sh_flags & ELF::SHF_ALLOC))
      continue;
    ArrayRef<uint8_t> Contents;
    if (Section.sh_type != ELF::SHT_NOBITS)
      if (Error E = File.getSectionContents(Section).moveInto(Contents))
        return E;
    auto New = add(nextOffset(Section.sh_addralign), Section.sh_size, Contents,
                   Section.sh_flags & ELF::SHF_WRITE,
                   Section.sh_flags & ELF::SHF_EXECINSTR);
    if (!New)
      return New.takeError();
    Starts[Index] = New->Base;
  }
  return Error::success();
}

/// The value of a symbol that is defined. One that has no section yet has its
/// alignment in place of a value.
Expected<uint64_t> Mapper::place(const Elf::Sym &Symbol) {
  if (Symbol.isAbsolute())
    return Symbol.st_value;
  if (Symbol.st_shndx == ELF::SHN_AMDGPU_LDS) {
    if (Symbol.st_size > LocalEnd)
      return createStringError("its variables do not fit in LDS");
    LocalEnd = llvm::alignDown(LocalEnd - Symbol.st_size,
                               std::max<uint64_t>(Symbol.st_value, 1));
    // One of no size stands for the dynamic LDS, which has the other end.
    return Symbol.st_size ? LocalEnd : 0;
  }
  if (Symbol.st_shndx != ELF::SHN_COMMON)
    return Symbol.st_value + (IsLinked ? Base : Starts[Symbol.st_shndx]);
  auto New = add(nextOffset(Symbol.st_value), Symbol.st_size, {},
                 /*IsWritable=*/true, /*IsExecutable=*/false);
  if (!New)
    return New.takeError();
  return New->Base;
}

Error Mapper::readSymbols(const Elf::Shdr &Section) {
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
    Expected<uint64_t> Value = place(Symbol);
    if (!Value)
      return Value.takeError();
    Result.Defined[*Name] = Values[&Symbol] = *Value;
    if (Symbol.getType() == ELF::STT_FUNC)
      Result.Functions[*Value] = *Name;
  }
  return Error::success();
}

/// What the symbol of \p Entry stands for.
Expected<uint64_t> Mapper::valueOf(const Elf::Rel &Entry,
                                   const Elf::Shdr &Section) {
  auto Symbols = File.getSection(Section.sh_link);
  if (!Symbols)
    return Symbols.takeError();
  auto Symbol = File.getRelocationSymbol(Entry, *Symbols);
  if (!Symbol)
    return Symbol.takeError();
  if (!*Symbol)
    return Entry.getType(false) == ELF::R_AMDGPU_RELATIVE64 ? Base : 0;
  if ((*Symbol)->isDefined())
    return Values.lookup(*Symbol);

  Expected<StringRef> Names = File.getStringTableForSymtab(**Symbols);
  if (!Names)
    return Names.takeError();
  Expected<StringRef> Name = (*Symbol)->getName(*Names);
  if (!Name)
    return Name.takeError();
  if (!Given.contains(*Name) && (*Symbol)->getBinding() != ELF::STB_WEAK)
    return createStringError("symbol '" + *Name +
                             "' is undefined; give it a value with --define");
  return Given.lookup(*Name);
}

/// Without an \p Addend, the place itself holds it.
Error Mapper::apply(const Elf::Rel &Entry, std::optional<int64_t> Addend,
                    const Elf::Shdr &Section) {
  using namespace ELF;
  using namespace support::endian;
  const unsigned Type = Entry.getType(false);
  auto Is = [Type](std::initializer_list<unsigned> Types) {
    return is_contained(Types, Type);
  };
  const bool UsesTable = Table && Is({R_AMDGPU_GOTPCREL, R_AMDGPU_GOTPCREL32_LO,
                                      R_AMDGPU_GOTPCREL32_HI});
  const bool IsRelative = UsesTable || Is({R_AMDGPU_REL32, R_AMDGPU_REL32_LO,
                                           R_AMDGPU_REL32_HI, R_AMDGPU_REL64});
  if (!IsRelative && !Is({R_AMDGPU_ABS32, R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI,
                          R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64}))
    return createStringError("a loader cannot apply its relocation " +
                             File.getRelocationTypeName(Type));
  uint64_t Value = 0;
  if (Error E = valueOf(Entry, Section).moveInto(Value))
    return E;
  if (UsesTable) {
    const size_t At = Table->Data.size();
    Table->Data.resize(At + 8);
    write64le(&Table->Data[At], std::exchange(Value, Table->Base + At));
  }

  const bool IsWide = Is({R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64, R_AMDGPU_REL64});
  const uint64_t Address =
      Entry.r_offset + (IsLinked ? Base : Starts[Section.sh_info]);
  Region &Segment = Memory.nearest(Address);
  if (!Segment.holds(Address, IsWide ? 8 : 4))
    return createStringError("a relocation lies outside its segments");
  uint8_t *Place = &Segment.Data[Address - Segment.Base];
  Value += Addend.value_or(IsWide ? read64le(Place)
                                  : SignExtend64<32>(read32le(Place)));
  Value -= IsRelative ? Address : 0;
  if (Is({R_AMDGPU_ABS32_HI, R_AMDGPU_REL32_HI, R_AMDGPU_GOTPCREL32_HI}))
    Value >>= 32;
  IsWide ? write64le(Place, Value) : write32le(Place, Value);
  return Error::success();
}

Error Mapper::relocate(const Elf::Shdr &Section) {
  // The linker has applied those that it does not have loaded.
  if (IsLinked ? !(Section.sh_flags & ELF::SHF_ALLOC)
               : Section.sh_info >= Sections.size() ||
                     !(Sections[Section.sh_info].sh_flags & ELF::SHF_ALLOC))
    return Error::success();
  ArrayRef<Elf::Rel> Implicit;
  ArrayRef<Elf::Rela> Explicit;
  if (Error E = Section.sh_type == ELF::SHT_REL
                    ? File.rels(Section).moveInto(Implicit)
                    : File.relas(Section).moveInto(Explicit))
    return E;
  for (const Elf::Rel &Entry : Implicit)
    if (Error E = apply(Entry, std::nullopt, Section))
      return E;
  for (const Elf::Rela &Entry : Explicit)
    if (Error E = apply(Entry, int64_t(Entry.r_addend), Section))
      return E;
  return Error::success();
}

Expected<Image> Mapper::map() {
  if (Error E = File.sections().moveInto(Sections))
    return E;
  if (Error E = IsLinked ? mapSegments() : mapSections())
    return E;
  if (!End)
    return createStringError("it has no segments");
  for (const Elf::Shdr &Section : Sections)
    if (Section.sh_type == ELF::SHT_SYMTAB ||
        Section.sh_type == ELF::SHT_DYNSYM)
      if (Error E = readSymbols(Section))
        return E;
  if (!IsLinked)
    Table = &Memory.add({"the global offset table",
                         Base + nextOffset(8),
                         {},
                         /*IsWritable=*/false});
  for (const Elf::Shdr &Section : Sections)
    if (Section.sh_type == ELF::SHT_REL || Section.sh_type == ELF::SHT_RELA)
      if (Error E = relocate(Section))
        return E;
  return std::move(Result);
}

Expected<Image> Image::map(const object::ELF64LEFile &File, uint64_t Base,
                           uint64_t LocalEnd, const SymbolValues &Given,
                           AddressSpace &Memory) {
  return Mapper(File, Base, LocalEnd, Given, Memory).map();
}

//===- CodeObject.cpp - Loading a code object -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/CodeObject.h"
#include "verify/run/Descriptors.h"
#include "verify/run/Image.h"
#include "verify/run/Shaders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/AMDGPUMetadataVerifier.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using Elf = object::ELF64LE;

namespace {
/// Finds the kernels of an HSA code object.
struct Loader {
  Error readMetadata(StringRef Blob);
  Error readKernel(msgpack::MapDocNode Node);

  const Image &Symbols;
  AddressSpace &Memory;
  CodeObject &Object;
};
} // namespace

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

  K.DescriptorAddress = Symbols.Defined.lookup(Node[".symbol"].getString());
  const Region &Segment = Memory.nearest(K.DescriptorAddress);
  if (!Segment.holds(K.DescriptorAddress, sizeof K.Descriptor))
    return createStringError("kernel '" + K.Name + "' has no descriptor");
  std::memcpy(&K.Descriptor, &Segment.Data[K.DescriptorAddress - Segment.Base],
              sizeof K.Descriptor);

  K.Entry = K.DescriptorAddress + K.Descriptor.kernel_code_entry_byte_offset;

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
  for (msgpack::DocNode &Node :
       Metadata.getRoot().getMap()["amdhsa.kernels"].getArray())
    if (Error E = readKernel(Node.getMap()))
      return E;
  return Error::success();
}

/// The notes in MessagePack that \p File has for HSA or PAL, or else Mesa's
/// list of registers.
static Expected<SmallVector<StringRef, 1>>
metadataOf(const object::ELF64LEFile &File, bool IsHsa) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  SmallVector<StringRef, 1> Blobs;
  for (const Elf::Shdr &Section : *Sections) {
    if (!IsHsa &&
        expectedToOptional(File.getSectionName(Section)) == ".AMDGPU.config") {
      auto Contents = File.getSectionContents(Section);
      if (!Contents)
        return Contents.takeError();
      Blobs.push_back(toStringRef(*Contents));
    }
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error Malformed = Error::success();
    for (const Elf::Note &Note : File.notes(Section, Malformed))
      if (Note.getName() == "AMDGPU" &&
          Note.getType() == ELF::NT_AMDGPU_METADATA)
        Blobs.push_back(Note.getDescAsStringRef(4));
    if (Malformed)
      return Malformed;
  }
  return Blobs;
}

/// Reads the chip and the driver from the file's header.
static Error readTarget(const object::ELF64LEObjectFile &File,
                        CodeObject &Object) {
  const Elf::Ehdr &Header = File.getELFFile().getHeader();
  if (Header.e_machine != ELF::EM_AMDGPU ||
      (Header.e_type != ELF::ET_DYN && Header.e_type != ELF::ET_REL))
    return createStringError("not a code object for amdgcn");
  // LLVM's table of names must not be asked for a number that it lacks.
  static constexpr unsigned Unused[] = {0x27, 0x40, 0x4b, 0x4d, 0x50, 0x56,
                                        0x57, 0x5b, 0x5c, 0x5d, 0x5e};
  const unsigned Mach = Header.e_flags & ELF::EF_AMDGPU_MACH;
  if (Mach < ELF::EF_AMDGPU_MACH_AMDGCN_FIRST ||
      Mach > ELF::EF_AMDGPU_MACH_AMDGCN_LAST || is_contained(Unused, Mach))
    return createStringError("its header names no chip");
  const unsigned System = Header.e_ident[ELF::EI_OSABI];
  Object.LaunchedBy = System == ELF::ELFOSABI_AMDGPU_HSA      ? Driver::Hsa
                      : System == ELF::ELFOSABI_AMDGPU_PAL    ? Driver::Pal
                      : System == ELF::ELFOSABI_AMDGPU_MESA3D ? Driver::Mesa
                                                              : Driver::None;
  // A shader's file does not say whether accesses may be unaligned, so all may.
  if (Error E =
          Hardware::forChip(*File.tryGetCPUName(), Triple("amdgcn-amd-amdhsa"))
              .moveInto(Object.HW))
    return E;
  const unsigned Ecc = Header.e_flags & ELF::EF_AMDGPU_FEATURE_SRAMECC_V4;
  Object.HW.ZeroesOtherHalf =
      Object.LaunchedBy == Driver::Hsa
          ? Ecc && Ecc != ELF::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4
          : Header.e_flags & ELF::EF_AMDGPU_FEATURE_SRAMECC_V3;
  return Error::success();
}

Expected<CodeObject> CodeObject::load(MemoryBufferRef Buffer,
                                      const LoadOptions &Options,
                                      AddressSpace &Memory) {
  auto File = object::ELF64LEObjectFile::create(Buffer);
  if (!File)
    return File.takeError();
  CodeObject Object;
  if (Error E = readTarget(*File, Object))
    return E;
  const bool IsHsa = Object.LaunchedBy == Driver::Hsa;
  Object.LowAddresses = Options.lowAddresses();
  SymbolValues Given = Options.Symbols;
  // Without a driver, LLVM leaves the address of scratch to the loader.
  for (unsigned Index : {0, 1})
    Given.try_emplace("SCRATCH_RSRC_DWORD" + utostr(Index),
                      scratchDescriptor(Object.HW)[Index]);
  Expected<Image> Symbols =
      Image::map(File->getELFFile(),
                 IsHsa ? layout::Program : Object.LowAddresses + layout::Shader,
                 Object.HW.LocalBytes, Given, Memory);
  if (!Symbols)
    return Symbols.takeError();
  Object.Functions = Symbols->Functions;

  auto Blobs = metadataOf(File->getELFFile(), IsHsa);
  if (!Blobs)
    return Blobs.takeError();
  for (StringRef Blob : *Blobs)
    if (Error E = IsHsa ? Loader{*Symbols, Memory, Object}.readMetadata(Blob)
                        : readShaders(Blob, Options.WaveSize, Object))
      return E;
  if (Object.Kernels.empty())
    return createStringError(
        IsHsa ? "it has no kernel; only amdgpu_kernel functions can be run"
              : "it has no shader; kernels can be run only under amdhsa");
  return Object;
}

std::string CodeObject::placeOf(uint64_t Address) const {
  auto Above = Functions.upper_bound(Address);
  if (Above == Functions.begin())
    return "0x" + utohexstr(Address, /*LowerCase=*/true);
  const auto &[Start, Name] = *std::prev(Above);
  return Name + "+0x" + utohexstr(Address - Start, /*LowerCase=*/true);
}

//===- Containers.cpp - Finding the code objects in a file ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Containers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Object/OffloadBundle.h"

using namespace llvm;
using namespace llvm::object;
using namespace wavesel::audit;

static constexpr StringLiteral BundleMagic = "__CLANG_OFFLOAD_BUNDLE__",
                               CompressedMagic = "CCOB";

namespace {
struct Searcher {
  Error search(StringRef Bytes, const std::string &Name, unsigned Depth);
  Error searchElf(StringRef Bytes, const std::string &Name, unsigned Depth);
  Error searchArchive(StringRef Bytes, const std::string &Name, unsigned Depth);
  Error searchImages(StringRef Bytes, const std::string &Name, unsigned Depth);
  /// These take one bundle from the front of \p Bytes.
  Error takeBundle(StringRef &Bytes, const std::string &Name, unsigned Depth);
  Error takeCompressed(StringRef &Bytes, const std::string &Name,
                       unsigned Depth);
  StringRef keep(std::unique_ptr<MemoryBuffer> Buffer) {
    return Found.Unpacked.emplace_back(std::move(Buffer))->getBuffer();
  }

  Contents Found;
  uint64_t UnpackedBytes = 0;
  bool HasBitcode = false;
};
} // namespace

static std::string within(StringRef Outer, StringRef Inner) {
  return (Outer + (Outer.empty() ? "" : "/") + Inner).str();
}

static bool isBundle(StringRef Bytes) {
  return Bytes.starts_with(BundleMagic) || Bytes.starts_with(CompressedMagic);
}

bool Contents::isBinary(StringRef Bytes) {
  return isBundle(Bytes) || Bytes.starts_with(ELF::ElfMagic) ||
         is_contained({file_magic::archive, file_magic::offload_binary,
                       file_magic::bitcode},
                      identify_magic(Bytes));
}

Error Searcher::takeBundle(StringRef &Bytes, const std::string &Name,
                           unsigned Depth) {
  auto Bundle = OffloadBundleFatBin::create({Bytes, ""}, 0, "");
  if (!Bundle) {
    consumeError(Bundle.takeError());
    return createStringError("the header of its offload bundle is cut short");
  }
  uint64_t End = BundleMagic.size() + 8;
  for (const OffloadBundleEntry &Entry : (*Bundle)->getEntries())
    End += 24 + Entry.IDLength;
  for (const OffloadBundleEntry &Entry : (*Bundle)->getEntries()) {
    if (SaturatingAdd(Entry.Offset, Entry.Size) > Bytes.size())
      return createStringError("its entry " + Entry.ID + " is cut short");
    End = std::max(End, Entry.Offset + Entry.Size);
    if (StringRef(Entry.ID).contains("amdgcn") && Entry.Size)
      if (Error E = search(Bytes.substr(Entry.Offset, Entry.Size),
                           within(Name, Entry.ID), Depth + 1))
        return E;
  }
  Bytes = Bytes.substr(End);
  return Error::success();
}

Error Searcher::takeCompressed(StringRef &Bytes, const std::string &Name,
                               unsigned Depth) {
  auto Header =
      CompressedOffloadBundle::CompressedBundleHeader::tryParse(Bytes);
  if (!Header)
    return Header.takeError();
  UnpackedBytes =
      SaturatingAdd<uint64_t>(UnpackedBytes, Header->UncompressedFileSize);
  if (UnpackedBytes > MaxFileBytes)
    return createStringError("it unpacks to more than the limit of " +
                             Twine(MaxFileBytes >> 30) + " GiB");
  // The first version of the format does not record its size.
  const size_t Size = Header->FileSize.value_or(
      std::min(Bytes.find(CompressedMagic, 4), Bytes.size()));
  if (Size > Bytes.size() || Size < 32)
    return createStringError("its compressed bundle is cut short");
  auto Plain = CompressedOffloadBundle::decompress(*MemoryBuffer::getMemBuffer(
      Bytes.take_front(Size), "", /*RequiresNullTerminator=*/false));
  if (!Plain)
    return Plain.takeError();
  Bytes = Bytes.substr(Size);
  return search(keep(std::move(*Plain)), Name, Depth + 1);
}

Error Searcher::searchImages(StringRef Bytes, const std::string &Name,
                             unsigned Depth) {
  SmallVector<OffloadFile> Images;
  if (Error E = extractOffloadBinaries(*MemoryBuffer::getMemBufferCopy(Bytes),
                                       Images))
    return E;
  for (const OffloadFile &Image : Images) {
    const OffloadBinary &Binary = *Image.getBinary();
    if (Triple(Binary.getTriple()).isAMDGCN())
      if (Error E =
              search(keep(MemoryBuffer::getMemBufferCopy(Binary.getImage())),
                     within(Name, Binary.getArch()), Depth + 1))
        return E;
  }
  return Error::success();
}

Error Searcher::searchElf(StringRef Bytes, const std::string &Name,
                          unsigned Depth) {
  // LLVM reads the headers in place.
  if (!isAddrAligned(Align(8), Bytes.data()))
    Bytes = keep(MemoryBuffer::getMemBufferCopy(Bytes));
  auto File = ObjectFile::createELFObjectFile({Bytes, ""});
  if (!File)
    return File.takeError();
  if (cast<ELFObjectFileBase>(**File).getEMachine() == ELF::EM_AMDGPU) {
    Found.Objects.push_back({Name, Bytes});
    return Error::success();
  }
  for (const SectionRef &Section : (*File)->sections()) {
    Expected<StringRef> Title = Section.getName();
    if (!Title)
      return Title.takeError();
    const bool IsEntry =
        Title->consume_front(BundleMagic) && Title->contains("amdgcn");
    if (!IsEntry && *Title != ".hip_fatbin" && *Title != ".llvm.offloading")
      continue;
    Expected<StringRef> Inner = Section.getContents();
    if (!Inner)
      return Inner.takeError();
    if (!Section.isVirtual() && !Inner->empty())
      if (Error E =
              search(*Inner, IsEntry ? within(Name, *Title) : Name, Depth + 1))
        return E;
  }
  return Error::success();
}

Error Searcher::searchArchive(StringRef Bytes, const std::string &Name,
                              unsigned Depth) {
  auto Library = Archive::create({Bytes, ""});
  if (!Library)
    return Library.takeError();
  if ((*Library)->isThin())
    return createStringError("it is a thin archive; name its members");
  Error Malformed = Error::success();
  std::vector<Archive::Child> Children;
  for (const Archive::Child &Child : (*Library)->children(Malformed))
    Children.push_back(Child);
  if (Malformed)
    return Malformed;
  for (const Archive::Child &Child : Children) {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return Member.takeError();
    if (Contents::isBinary(Member->getBuffer()))
      if (Error E =
              search(Member->getBuffer(),
                     within(Name, Member->getBufferIdentifier()), Depth + 1))
        return E;
  }
  return Error::success();
}

Error Searcher::search(StringRef Bytes, const std::string &Name,
                       unsigned Depth) {
  if (Depth > 8)
    return createStringError("its containers are nested too deeply");
  if (Bytes.starts_with(ELF::ElfMagic))
    return searchElf(Bytes, Name, Depth);
  switch (identify_magic(Bytes)) {
  case file_magic::archive:
    return searchArchive(Bytes, Name, Depth);
  case file_magic::offload_binary:
    return searchImages(Bytes, Name, Depth);
  case file_magic::bitcode:
    HasBitcode = true;
    return Error::success();
  default:
    break;
  }
  // A linker joins the bundles of all translation units, with zeros between.
  for (unsigned Count = 0; !Bytes.empty(); Bytes = Bytes.ltrim('\0')) {
    if (!isBundle(Bytes))
      return createStringError((Name.empty() ? "it" : Name) +
                               " holds something that is no code object");
    const std::string Own = Count++ ? within(Name, utostr(Count)) : Name;
    if (Error E = Bytes.starts_with(BundleMagic)
                      ? takeBundle(Bytes, Own, Depth)
                      : takeCompressed(Bytes, Own, Depth))
      return E;
  }
  return Error::success();
}

Expected<Contents> Contents::of(MemoryBufferRef File) {
  Searcher S;
  if (Error E = S.search(File.getBuffer(), "", 0))
    return E;
  if (S.Found.Objects.empty())
    return createStringError(S.HasBitcode
                                 ? "it holds bitcode; compile and link it first"
                                 : "it holds no code object for an AMD GPU");
  return std::move(S.Found);
}

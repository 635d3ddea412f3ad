//===- Dispatch.cpp - Setting up a launch ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a driver does before the first instruction: it places the buffers, the
// arguments and the dispatch packet.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Descriptors.h"
#include "verify/run/Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::run;

static constexpr uint64_t MaxWorkItems = 1 << 24, MaxGroupSize = 1024;
static constexpr uint64_t MaxArgumentBytes = 1 << 20, MaxShaderSgprs = 100;
static constexpr unsigned MaxArguments = 512;
/// What a lane gets beyond its fixed frame if it recurses or calls indirectly.
static constexpr uint64_t DynamicStackBytes = 16 << 10;
static constexpr uint64_t ImplicitArgumentBytes = 256, BufferAlignment = 256;

static uint64_t volume(const Dimensions &D) {
  return SaturatingMultiply<uint64_t>(uint64_t(D[0]) * D[1], D[2]);
}

static void put(std::vector<uint8_t> &Data, uint64_t Offset, uint64_t Bytes,
                uint64_t Value) {
  for (uint64_t I = 0; I != Bytes; ++I, Value >>= 8)
    Data[Offset + I] = Value;
}

Dispatch::Dispatch(const CodeObject &Object, const Kernel &K,
                   AddressSpace &Memory, Launch Request)
    : Object(Object), K(K), Memory(Memory), Request(std::move(Request)),
      HW(Object.HW), LocalBytes(K.Descriptor.group_segment_fixed_size),
      ScratchBytes(alignTo(K.Descriptor.private_segment_fixed_size, 4)) {
  HW.WaveSize = K.waveSize(HW);
  if (K.Descriptor.kernel_code_properties &
      KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)
    ScratchBytes += DynamicStackBytes;
  // A shader's driver knows how much LDS it needs, and its file may not.
  LocalBytes = isShader() && !this->Request.DynamicLocalBytes
                   ? HW.LocalBytes
                   : LocalBytes + this->Request.DynamicLocalBytes;
}

Error Dispatch::chooseGroup() {
  if (!volume(Request.Grid) || volume(Request.Grid) > MaxWorkItems)
    return createStringError("the grid must have 1 to " + Twine(MaxWorkItems) +
                             " work-items");
  uint64_t Limit = std::min(K.MaxGroupSize, MaxGroupSize);
  if (Request.Group || K.RequiredGroup) {
    Group = Request.Group ? *Request.Group : *K.RequiredGroup;
  } else {
    for (auto [Size, Whole] : zip(Group, Request.Grid))
      for (Size = std::max<uint64_t>(1, Limit / volume(Group)); Whole % Size;)
        --Size;
  }
  if (K.RequiredGroup && Group != *K.RequiredGroup)
    return createStringError(formatv("it requires work-groups of {0:$[,]}",
                                     iterator_range(*K.RequiredGroup)));
  if (!volume(Group) || volume(Group) > Limit)
    return createStringError("a work-group must have 1 to " + Twine(Limit) +
                             " work-items");
  // They share a register.
  if (HW.Gen >= Generation::Gfx12 &&
      std::max(divideCeil(Request.Grid[1], Group[1]),
               divideCeil(Request.Grid[2], Group[2])) > 1 << 16)
    return createStringError("y and z can have at most 65536 work-groups");
  if (alignTo(volume(Group), HW.WaveSize) * ScratchBytes > MaxMemoryBytes)
    return createStringError("a work-group's scratch exceeds the limit of " +
                             Twine(MaxMemoryBytes >> 20) + " MiB");
  return Error::success();
}

uint32_t Dispatch::countGroups() const {
  uint32_t Count = 1;
  for (auto [Whole, Size] : zip(Request.Grid, Group))
    Count *= divideCeil(Whole, Size);
  return Count;
}

std::pair<Dimensions, Dimensions> Dispatch::group(uint32_t N) const {
  Dimensions Id, Size;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    const uint32_t Count = divideCeil(Request.Grid[Axis], Group[Axis]);
    Id[Axis] = std::exchange(N, N / Count) % Count;
    Size[Axis] =
        std::min(Group[Axis], Request.Grid[Axis] - Id[Axis] * Group[Axis]);
  }
  return {Id, Size};
}

/// What a buffer of \p Bytes takes of the low addresses, with the gap after it.
static uint64_t lowSpan(uint64_t Bytes) {
  return alignTo(Bytes, 1 << 20) + (1 << 20);
}

void Launch::defineBuffers(LoadOptions &Options) const {
  uint64_t Next = Options.lowAddresses() + layout::LowBuffers;
  for (const auto &[Name, A] : Named)
    Options.Symbols.try_emplace(
        Name, std::exchange(Next, Next + lowSpan(A.Data.size())));
}

Region &Dispatch::placeLow(std::string Name, std::vector<uint8_t> Data) {
  const uint64_t Base = Object.LowAddresses + NextLowBuffer;
  NextLowBuffer += lowSpan(Data.size());
  return Memory.add({std::move(Name), Base, std::move(Data)});
}

/// Writes what the references of \p A stand for into \p Data.
Error Dispatch::resolve(const KernelArgument &A,
                        std::vector<uint8_t> &Data) const {
  for (const Reference &R : A.References) {
    if (R.Gives == Reference::GroupId) {
      if (!isShader() || A.Passes != KernelArgument::Value ||
          &A == &Request.Vgprs)
        return createStringError(
            "only a shader's argument can be a work-group's ID");
      continue;
    }
    const Region *Target = Named.lookup(R.Name);
    if (!Target)
      return createStringError("there is no buffer '" + R.Name +
                               "'; make one with --buffer");
    if (R.Gives == Reference::Descriptor)
      for (auto [Index, Dword] : enumerate(bufferDescriptor(
               HW, Target->Base, Target->Data.size(), R.Number)))
        put(Data, R.Offset + 4 * Index, 4, Dword);
    else
      put(Data, R.Offset, R.Gives == Reference::Address ? 8 : 4,
          R.Gives == Reference::High ? Hi_32(Target->Base) : Target->Base);
  }
  return Error::success();
}

Error Dispatch::placeNamedBuffers() {
  if (Request.Arguments.size() + Request.Named.size() > MaxArguments)
    return createStringError(
        formatv("there are more than {0} arguments and buffers", MaxArguments));
  // PAL has the descriptor of scratch once for graphics, and then for compute.
  if (isShader()) {
    Region &Table = Memory.add(
        {"the table of scratch", Object.LowAddresses + layout::ScratchTable,
         std::vector<uint8_t>(32), /*IsWritable=*/false});
    for (unsigned Index : seq(8))
      put(Table.Data, 4 * Index, 4, scratchDescriptor(HW)[Index % 4]);
    Named["scratch"] = &Table;
  }
  for (auto &[Name, A] : Request.Named)
    if (!Named
             .try_emplace(Name,
                          &placeLow("buffer '" + Name + "'", std::move(A.Data)))
             .second)
      return createStringError("there are two buffers named '" + Name + "'");
  for (auto &[Name, A] : Request.Named)
    if (Error E = resolve(A, Named[Name]->Data))
      return E;
  for (KernelArgument &A : Request.Arguments)
    if (Error E = resolve(A, A.Data))
      return E;
  return resolve(Request.Vgprs, Request.Vgprs.Data);
}

uint64_t Dispatch::placeGlobal(unsigned Index, bool IsLow) {
  std::vector<uint8_t> Data = std::move(Request.Arguments[Index].Data);
  std::string Name = formatv("argument {0}", Index);
  const uint64_t Base = layout::Buffers + layout::BufferSpacing * Index -
                        llvm::alignDown(Data.size() / 2, BufferAlignment);
  Buffers[Index] = IsLow ? &placeLow(Name, std::move(Data))
                         : &Memory.add({Name, Base, std::move(Data)});
  return Buffers[Index]->Base;
}

/// Turns each argument into the contents of whole SGPRs.
Error Dispatch::placeShaderArguments() {
  uint64_t Bytes = 0;
  for (auto [Index, A] : enumerate(Request.Arguments)) {
    if (A.Passes == KernelArgument::Local)
      return createStringError(formatv(
          "argument {0}: a shader takes no block of LDS; pass its offset",
          Index));
    if (A.Passes != KernelArgument::Value) {
      const uint64_t Pointer = A.Passes == KernelArgument::Buffer
                                   ? placeGlobal(Index, /*IsLow=*/false)
                                   : 0;
      A.Data.resize(8);
      put(A.Data, 0, 8, Pointer);
    }
    A.Data.resize(alignTo(A.Data.size(), 4));
    Bytes += A.Data.size();
  }
  Request.Vgprs.Data.resize(alignTo(Request.Vgprs.Data.size(), 4));
  if (Bytes > 4 * MaxShaderSgprs || Request.Vgprs.Data.size() > 4 * NumVgprs)
    return createStringError(
        formatv("its arguments exceed {0} SGPRs or {1} VGPRs", MaxShaderSgprs,
                NumVgprs));
  if (!Request.ImplicitArguments.empty())
    return createStringError("a shader has no implicit arguments");
  return Error::success();
}

/// Gives the pointer that argument \p Index passes.
Expected<uint64_t> Dispatch::placeBuffer(unsigned Index) {
  const Parameter &P = K.Explicit[Index];
  KernelArgument &A = Request.Arguments[Index];
  bool WantsLocal = P.Kind == "dynamic_shared_pointer";
  if (WantsLocal != (A.Passes == KernelArgument::Local))
    return createStringError(WantsLocal ? "it points to LDS; pass local[BYTES]"
                                        : "it does not point to LDS");
  if (WantsLocal) {
    // The widest OpenCL type, long16, needs 128 bytes.
    uint64_t Start =
        alignTo(LocalBytes, std::min<uint64_t>(128, bit_ceil(A.Data.size())));
    LocalBytes = Start + A.Data.size();
    return Start;
  }
  if (P.Kind != "global_buffer")
    return createStringError(
        formatv("it is a value of {0} bytes, not a pointer", P.Bytes));
  if (A.Passes == KernelArgument::NullPointer)
    return 0;
  return placeGlobal(Index, /*IsLow=*/P.Bytes == 4);
}

uint64_t Dispatch::hiddenArgument(StringRef Kind) const {
  Kind.consume_front("hidden_");
  for (auto [Axis, Suffix] : enumerate(std::array{"_x", "_y", "_z"}))
    if (Kind.consume_back(Suffix))
      return StringSwitch<uint64_t>(Kind)
          .Case("block_count", Request.Grid[Axis] / Group[Axis])
          .Case("group_size", Group[Axis])
          .Case("remainder", Request.Grid[Axis] % Group[Axis])
          .Default(0);
  OpenPoints Chip = OpenPoints::likeliest(HW);
  return StringSwitch<uint64_t>(Kind)
      .Case("grid_dims", Request.NumDimensions)
      .Case("dynamic_lds_size",
            LocalBytes - K.Descriptor.group_segment_fixed_size)
      .Case("shared_base", Chip.SharedAperture.zextValue())
      .Case("private_base", Chip.PrivateAperture.zextValue())
      .Case("queue_ptr", layout::Queue)
      .Default(0);
}

Error Dispatch::placeArguments() {
  if (K.Explicit.size() > MaxArguments ||
      K.Descriptor.kernarg_size > MaxArgumentBytes)
    return createStringError(
        formatv("it exceeds the limit of {0} arguments or {1} bytes of them",
                MaxArguments, MaxArgumentBytes));
  if (Request.Arguments.size() != K.Explicit.size())
    return createStringError(
        formatv("it takes {0} arguments, but {1} were given", K.Explicit.size(),
                Request.Arguments.size()));
  if (!Request.Vgprs.Data.empty())
    return createStringError("a kernel takes no arguments in VGPRs");
  if (Request.ImplicitArguments.size() > ImplicitArgumentBytes)
    return createStringError("the implicit arguments have only " +
                             Twine(ImplicitArgumentBytes) + " bytes");

  std::vector<uint8_t> Data(alignTo(K.Descriptor.kernarg_size, 8) +
                            ImplicitArgumentBytes);
  uint64_t End = 0;
  for (auto [Index, P, A] : enumerate(K.Explicit, Request.Arguments)) {
    End = std::max(End, P.Offset + P.Bytes);
    if (A.Passes != KernelArgument::Value) {
      Expected<uint64_t> Pointer = placeBuffer(Index);
      if (!Pointer)
        return createStringError("argument " + Twine(Index) + ": " +
                                 toString(Pointer.takeError()));
      put(Data, P.Offset, P.Bytes, *Pointer);
      continue;
    }
    // A vector of three elements takes the room of four.
    if (A.Data.size() != P.Bytes && A.Data.size() * 4 != P.Bytes * 3)
      return createStringError(
          formatv("argument {0}: it has {1} bytes, but {2} were given", Index,
                  P.Bytes, A.Data.size()));
    copy(A.Data, Data.begin() + P.Offset);
  }
  for (const Parameter &P : K.Hidden)
    put(Data, P.Offset, P.Bytes, hiddenArgument(P.Kind));
  copy(Request.ImplicitArguments, Data.begin() + alignTo(End, 8));
  Memory.add({"the kernel arguments", layout::KernelArguments, std::move(Data),
              /*IsWritable=*/false});
  return Error::success();
}

/// Lays out hsa_kernel_dispatch_packet_t, and the apertures of amd_queue_t.
void Dispatch::placePacket() {
  std::vector<uint8_t> Packet(64), Queue(256);
  put(Packet, 2, 2, Request.NumDimensions);
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    put(Packet, 4 + 2 * Axis, 2, Group[Axis]);
    put(Packet, 12 + 4 * Axis, 4, Request.Grid[Axis]);
  }
  put(Packet, 24, 4, ScratchBytes);
  put(Packet, 28, 4, LocalBytes);
  put(Packet, 32, 8, K.DescriptorAddress);
  put(Packet, 40, 8, layout::KernelArguments);
  put(Queue, 64, 4, hiddenArgument("shared_base"));
  put(Queue, 68, 4, hiddenArgument("private_base"));
  Memory.add({"the dispatch packet", layout::DispatchPacket, std::move(Packet),
              /*IsWritable=*/false});
  Memory.add(
      {"the queue", layout::Queue, std::move(Queue), /*IsWritable=*/false});
}

Error Dispatch::place() {
  Buffers.resize(Request.Arguments.size());
  if (Error E = chooseGroup())
    return E;
  if (Error E = placeNamedBuffers())
    return E;
  if (Error E = isShader() ? placeShaderArguments() : placeArguments())
    return E;
  if (LocalBytes > HW.LocalBytes)
    return createStringError(
        formatv("it needs {0} bytes of LDS, above the limit of {1}", LocalBytes,
                HW.LocalBytes));
  if (!isShader())
    placePacket();
  return Error::success();
}

Expected<Dispatch> Dispatch::prepare(const CodeObject &Object, const Kernel &K,
                                     AddressSpace &Memory, Launch Request) {
  Dispatch D(Object, K, Memory, std::move(Request));
  if (Error E = D.place())
    return createStringError((D.isShader() ? "shader '" : "kernel '") + K.Name +
                             "': " + toString(std::move(E)));
  return D;
}

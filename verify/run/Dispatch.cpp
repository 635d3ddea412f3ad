//===- Dispatch.cpp - Setting up a launch ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What an HSA runtime and the command processor do before the first
// instruction: arguments, the dispatch packet, and each wave's registers.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::run;

static constexpr uint64_t MaxWorkItems = 1 << 24, MaxGroupSize = 1024;
static constexpr uint64_t MaxLocalBytes = 64 << 10, MaxArgumentBytes = 1 << 20;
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
  unsigned Properties = K.Descriptor.kernel_code_properties;
  HW.WaveSize =
      HW.Gen >= Generation::Gfx10 &&
              Properties & KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32
          ? 32
          : 64;
  if (Properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)
    ScratchBytes += DynamicStackBytes;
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
  if (alignTo(volume(Group), HW.WaveSize) * ScratchBytes > MaxMemoryBytes)
    return createStringError("a work-group's scratch exceeds the limit of " +
                             Twine(MaxMemoryBytes >> 20) + " MiB");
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

  uint64_t Base = layout::Buffers * (Index + 1) -
                  llvm::alignDown(A.Data.size() / 2, BufferAlignment);
  if (P.Bytes == 4) {
    Base = NextLowBuffer;
    NextLowBuffer += alignTo(A.Data.size(), 1 << 20) + (1 << 20);
  }
  Buffers[Index] =
      &Memory.add({formatv("argument {0}", Index), Base, std::move(A.Data)});
  return Base;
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
  if (Request.ImplicitArguments.size() > ImplicitArgumentBytes)
    return createStringError("the implicit arguments have only " +
                             Twine(ImplicitArgumentBytes) + " bytes");

  std::vector<uint8_t> Data(alignTo(K.Descriptor.kernarg_size, 8) +
                            ImplicitArgumentBytes);
  Buffers.resize(K.Explicit.size());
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
  if (LocalBytes > MaxLocalBytes)
    return createStringError(
        formatv("it needs {0} bytes of LDS, above the limit of {1}", LocalBytes,
                MaxLocalBytes));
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

Expected<Dispatch> Dispatch::prepare(const CodeObject &Object, const Kernel &K,
                                     AddressSpace &Memory, Launch Request) {
  if (Object.HW.Gen < Generation::Gfx8 || Object.HW.Gen > Generation::Gfx10 ||
      Object.HW.HasSystemCoherenceBit)
    return createStringError("cannot run code for " + Object.HW.Name +
                             "; the interpreter knows gfx801 to gfx1036, "
                             "except gfx90a, gfx942 and gfx950");
  Dispatch D(Object, K, Memory, std::move(Request));
  Error E = D.chooseGroup();
  if (E || (E = D.placeArguments()))
    return createStringError("kernel '" + K.Name +
                             "': " + toString(std::move(E)));
  D.placePacket();
  return D;
}

/// The descriptor of scratch: unbounded, with the lanes' dwords interleaved.
static std::array<uint32_t, 4> scratchDescriptor(const Hardware &HW) {
  constexpr uint32_t Swizzle = 1u << 31, AddLane = 1 << 23;
  uint32_t Flags = AddLane | (Log2_32(HW.WaveSize) - 3) << 21;
  if (HW.Gen <= Generation::Gfx8)
    Flags |= 1 << 19; // elements of four bytes
  if (HW.Gen >= Generation::Gfx10)
    Flags |= 2 << 28; // OOB_SELECT: only an empty buffer is out of range
  return {Lo_32(layout::Scratch), Hi_32(layout::Scratch) | Swizzle, ~0u, Flags};
}

void Dispatch::startWave(Wave &W, const Dimensions &Size) const {
  const kernel_descriptor_t &D = K.Descriptor;
  W.Pc = K.DescriptorAddress + D.kernel_code_entry_byte_offset;
  W.Mode =
      (D.compute_pgm_rsrc1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT &
       0xff) |
      !!(D.compute_pgm_rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
          << 8 |
      !!(D.compute_pgm_rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
          << 9;

  // The enabled values fill consecutive SGPRs, in this order.
  unsigned Next = 0;
  auto Pass = [&](bool IsEnabled, unsigned Width, uint64_t Value) {
    if (!IsEnabled)
      return;
    W.write(Operand::scalar(Next), Width, Value);
    Next += Width / 32;
  };
  unsigned User = D.kernel_code_properties, System = D.compute_pgm_rsrc2;
  for (uint32_t Dword : scratchDescriptor(HW))
    Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, 32,
         Dword);
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, 64,
       layout::DispatchPacket);
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, 64, layout::Queue);
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, 64,
       layout::KernelArguments);
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 64, 0);
  // Before gfx9 this is an offset from the start of scratch, and a size.
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, 64,
       HW.Gen >= Generation::Gfx9 ? layout::Scratch : ScratchBytes << 32);
  Pass(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, 32,
       ScratchBytes);
  Next = AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, 32,
       W.Group.Id[0]);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, 32,
       W.Group.Id[1]);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, 32,
       W.Group.Id[2]);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO, 32,
       uint64_t(W.Number == 0) << 31 | divideCeil(volume(Size), W.Size));
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT, 32,
       W.ScratchBase - layout::Scratch);

  unsigned First = W.Number * W.Size;
  unsigned Lanes = std::min<uint64_t>(W.Size, volume(Size) - First);
  W.write(Operand::scalar(sreg::Exec), 64, maskTrailingOnes<uint64_t>(Lanes));
  unsigned LastAxis =
      AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  for (unsigned Lane = 0; Lane != Lanes; ++Lane)
    for (unsigned Axis = 0, Rest = First + Lane; Axis <= std::min(LastAxis, 2u);
         Rest /= Size[Axis++])
      W.write({Operand::Vector, Axis}, 32, Rest % Size[Axis], Lane);
}

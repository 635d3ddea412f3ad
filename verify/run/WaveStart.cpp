//===- WaveStart.cpp - A wave's first registers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Descriptors.h"
#include "verify/run/Wave.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::run;
using support::endian::read32le;

/// The values that a kernel enables fill consecutive SGPRs, in this order.
void Dispatch::startKernel(Wave &W, unsigned NumWaves) const {
  const kernel_descriptor_t &D = K.Descriptor;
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
  const unsigned Preloaded = AMDHSA_BITS_GET(D.kernarg_preload,
                                             KERNARG_PRELOAD_SPEC_LENGTH),
                 First = AMDHSA_BITS_GET(D.kernarg_preload,
                                         KERNARG_PRELOAD_SPEC_OFFSET);
  for (unsigned Index : seq(First, First + Preloaded)) {
    uint8_t Dword[4];
    const Region &Arguments = Memory.nearest(layout::KernelArguments);
    Pass(Arguments.read(Arguments.Base + 4 * Index, Dword), 32,
         read32le(Dword));
  }
  // Firmware that preloads skips the code that would load them.
  const bool IsGfx1250 = HW.Gen == Generation::Gfx1250;
  if (Preloaded && !IsGfx1250)
    W.Pc += 256;

  Next = IsGfx1250
             ? AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_GFX125_USER_SGPR_COUNT)
             : AMDHSA_BITS_GET(System,
                               COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  for (unsigned Axis : seq(HW.Gen < Generation::Gfx12 ? 3 : 0))
    Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << Axis, 32,
         W.Group.Id[Axis]);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO, 32,
       uint64_t(W.Number == 0) << 31 | NumWaves);
  Pass(System & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT &&
           !HW.StartsWithScratch,
       32, W.ScratchBase - layout::Scratch);
}

/// The arguments fill the SGPRs, and the wave's offset in scratch follows.
void Dispatch::startShader(Wave &W) const {
  unsigned Next = 0;
  // Mesa first passes half of the descriptor of scratch, or where that is.
  if (Object.LaunchedBy == Driver::Mesa) {
    const BufferDescriptor Scratch = scratchDescriptor(HW);
    W.write(Operand::scalar(0), 64,
            K.IsCompute ? Make_64(Scratch[1], Scratch[0])
                        : Object.LowAddresses + layout::ScratchTable);
    Next = 2;
  }
  for (const KernelArgument &A : Request.Arguments) {
    for (unsigned Index : seq(A.Data.size() / 4))
      W.Scalars[Next + Index] = read32le(&A.Data[4 * Index]);
    for (const Reference &R : A.References)
      if (R.Gives == Reference::GroupId)
        W.Scalars[Next + R.Offset / 4] = W.Group.Id[R.Number];
    Next += A.Data.size() / 4;
  }
  if (!HW.StartsWithScratch)
    W.Scalars[Next] = W.ScratchBase - layout::Scratch;
}

void Dispatch::startWave(Wave &W, const Dimensions &Size) const {
  const uint32_t Resources = K.Descriptor.compute_pgm_rsrc1;
  W.Pc = K.Entry;
  W.Mode = Resources >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff;
  // gfx12 has other uses for two of these bits.
  const bool IsGfx12 = HW.Gen >= Generation::Gfx12;
  if (IsGfx12 || Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    W.Mode |= FloatMode::ClampsNaNToZero;
  if (!IsGfx12 && Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    W.Mode |= FloatMode::QuietsNaNs;
  if (Resources & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL)
    W.Mode |= FloatMode::ClampsOverflow;

  const unsigned Items = Size[0] * Size[1] * Size[2];
  isShader() ? startShader(W) : startKernel(W, divideCeil(Items, W.Size));
  if (HW.StartsWithScratch)
    W.write(Operand::scalar(sreg::FlatScratch), 64, W.ScratchBase);
  if (IsGfx12) {
    // ttmp6 has the place in a cluster, and there are none.
    const Dimensions &Id = W.Group.Id;
    copy(std::array<uint32_t, 4>{0, Id[2] << 16 | Id[1], W.Number << 25, Id[0]},
         &W.Scalars[sreg::Temporaries + 6]);
  }

  const unsigned First = W.Number * W.Size,
                 Lanes = std::min(W.Size, Items - First);
  W.write(Operand::scalar(sreg::Exec), 64, maskTrailingOnes<uint64_t>(Lanes));
  const unsigned LastAxis =
      isShader() ? 2
                 : AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc2,
                                   COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  for (unsigned Lane : seq(Lanes)) {
    unsigned Rest = First + Lane, Packed = 0;
    for (unsigned Axis = 0; Axis <= std::min(LastAxis, 2u);
         Rest /= Size[Axis++]) {
      Packed |= Rest % Size[Axis] << 10 * Axis;
      if (HW.PacksWorkItemIds)
        W.write({Operand::Vector, 0}, 32, Packed, Lane);
      else
        W.write({Operand::Vector, Axis}, 32, Rest % Size[Axis], Lane);
    }
    for (unsigned Index : seq(Request.Vgprs.Data.size() / 4))
      W.write({Operand::Vector, Index}, 32,
              read32le(&Request.Vgprs.Data[4 * Index]), Lane);
  }
}

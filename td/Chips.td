//===- Chips.td - What differs between generations ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/hardware.md gives the sources. The instruction semantics do not read
// this file, so a wrong limit here is refuted.
//
//===----------------------------------------------------------------------===//

def Gfx7Insts : Feature<"ci-insts">;
def Gfx8Insts : Feature<"gfx8-insts">;
def Gfx9Insts : Feature<"gfx9-insts">;
def Gfx90aInsts : Feature<"gfx90a-insts">;
def EvenTuples : Feature<"vgpr-align2">;
def MatrixInsts : Feature<"mai-insts">;
def Gfx950Insts : Feature<"gfx950-insts">;
def Gfx10Insts : Feature<"gfx10-insts">;
def Gfx10BEncoding : Feature<"gfx10_b-encoding">;
def Gfx11Insts : Feature<"gfx11-insts">;
def Gfx12Insts : Feature<"gfx12-insts">;
def Gfx1250Insts : Feature<"gfx1250-insts">;
def FlatAddressSpace : Feature<"flat-address-space">;
def GlobalInsts : Feature<"flat-global-insts">;
def ScalarX3 : Feature<"scalar-dwordx3-loads">;
def UnpackedD16 : Feature<"unpacked-d16-vmem">;
def RestrictedSOffset : Feature<"restricted-soffset">;
def WideNumRecords : Feature<"45-bit-num-records-buffer-resource">;
def MadForwardingBug : Feature<"mad-intra-fwd-bug">;
def LshlAdd64 : Feature<"lshl-add-u64-inst">;
def Literal64 : Feature<"64-bit-literals">;
def ScalarFloat : Feature<"salu-float">;
def ScalarTranscendentals : Feature<"pseudo-scalar-trans">;
def RelativeMoves : Feature<"movrel">;
def ScalarPrefetch : Feature<"safe-smem-prefetch">;
def VectorPrefetch : Feature<"vmem-pref-insts">;
def UnalignedHardware : Feature<"unaligned-buffer-access">;
def ByteDots : Feature<"dot7-insts">;
def SignedDots : Feature<"dot1-insts">;
def MixedDots : Feature<"dot8-insts">;
def HalfDots : Feature<"dot2-insts">;
def BFloatDot : Feature<"dot12-insts">;
def BFloatConversions : Feature<"bf16-cvt-insts">;
def Lds64K : Feature<"addressablelocalmemorysize65536">;
def KernargPreload : Feature<"kernarg-preload">;
def GatherD16Bug : Feature<"image-gather4-d16-bug">;
def HalfAddresses : Feature<"a16">;
def HalfGradients : Feature<"g16">;
def ArchitectedFlatScratch : Feature<"architected-flat-scratch">;
def Gfx940Insts : Feature<"gfx940-insts">;
def Gfx103Insts : Feature<"gfx10-3-insts">;
def DeepLearningInsts : Feature<"dl-insts">;
def MultiplyAccumulate : Feature<"mad-mac-f32-insts">;
def UnfusedMix : Feature<"mad-mix-insts">;
def FusedMix : Feature<"fma-mix-insts">;
def AccumulateF64 : Feature<"fmacf64-inst">;
def Propagating3 : Feature<"minimum3-maximum3-f32">;
def PropagatingPairs3 : Feature<"minimum3-maximum3-pkf16">;
def TruthTables : Feature<"bitop3-insts">;
def LocalPkAdd16 : Feature<"atomic-ds-pk-add-16-insts">;
def UnalignedScratchBug : Feature<"negative-unaligned-scratch-offset-bug">;
def MoreVgprs : Feature<"allocate1_5xvgprs">;
def LdsMisalignedBug : Feature<"lds-misaligned-bug">;

def SilentClampedSubtract : Feature<"atomic-csub-no-rtn-insts", true>;
def FAddF32 : Feature<"atomic-fadd-no-rtn-insts">;
def FAddF32Returning : Feature<"atomic-fadd-rtn-insts">;
def FlatFAddF32 : Feature<"flat-atomic-fadd-f32-inst">;
def FAddF64 : Feature<"flat-buffer-global-fadd-f64-inst">;
def PkAddF16 : Feature<"atomic-buffer-global-pk-add-f16-insts">;
def PkAddF16NoReturn : Feature<"atomic-buffer-global-pk-add-f16-no-rtn-insts">;
def FlatPkAdd16 : Feature<"atomic-flat-pk-add-16-insts">;
def GlobalPkAddBF16 : Feature<"atomic-global-pk-add-bf16-inst">;
def BufferPkAddBF16 : Feature<"atomic-buffer-pk-add-bf16-inst">;
def FMinMaxF32 : Feature<"atomic-fmin-fmax-global-f32">;
def FMinMaxF64 : Feature<"atomic-fmin-fmax-global-f64">;
def FlatFMinMaxF32 : Feature<"atomic-fmin-fmax-flat-f32">;
def FlatFMinMaxF64 : Feature<"atomic-fmin-fmax-flat-f64">;

def FlatForGlobal : Feature<"flat-for-global", true>;
def UnalignedMode : Feature<"unaligned-access-mode", true>;
def FlatScratch : Feature<"enable-flat-scratch", true>;
def Wave32 : Feature<"wavefrontsize32", true>;
def True16 : Feature<"real-true16", true>;
// These two are on wherever they are supported and not turned off.
def Xnack : Feature<"xnack-support", true>;
def SramEcc : Feature<"sramecc-support", true>;
// Private memory is reached by scratch instructions, not through a buffer.
def ScratchInsts : Feature<"", true>;
// These two come from the triple.
def HsaOS : Feature<"", true>;
def AbsoluteOS : Feature<"", true>;

def SMemMasksSum : Assumption<"smem-masks-sum">;
def VOffsetWraps : Assumption<"voffset-wraps">;
def PlainDescriptor : Assumption<"plain-descriptor">;
def InBoundsBuffers : Assumption<"in-bounds-buffers">;

def SLoadOffset : Field;
def SBufferOffset : Field;
def SLiteralOffset : Field;
def BufferOffset : Field;
def FlatOffset : Field;
def GlobalOffset : Field;

class Unsigned<Field imm, int width>
    : Range<imm, 0, !sub(!shl(1, width), 1)>;
class Signed<Field imm, int width>
    : Range<imm, !sub(0, !shl(1, !sub(width, 1))),
            !sub(!shl(1, !sub(width, 1)), 1)>;
class Dwords<Field imm, int width>
    : Range<imm, 0, !sub(!shl(4, width), 4), 2>;

defvar GLC = 1;
defvar SLC = 2;
defvar DLC = 4;
defvar SCC = 16;

def gfx6 : Chip<"tahiti", ""> {
  let Ranges = [Dwords<SLoadOffset, 8>, Dwords<SBufferOffset, 8>,
                Unsigned<BufferOffset, 12>];
  let Assumes = [SMemMasksSum, PlainDescriptor];
  let LoadPolicy = !or(GLC, SLC);
}

def gfx7 : Chip<"bonaire", "ci-insts"> {
  // The literal has 32 bits, but nothing says what happens from 4 GiB up (U2).
  let Ranges = gfx6.Ranges # [Dwords<SLiteralOffset, 30>];
  let Assumes = gfx6.Assumes;
  let LoadPolicy = gfx6.LoadPolicy;
}

def gfx8 : Chip<"fiji", "gfx8-insts"> {
  let Ranges = [Unsigned<SLoadOffset, 20>, Unsigned<SBufferOffset, 20>,
                Unsigned<BufferOffset, 12>];
  let Assumes = gfx6.Assumes;
  let LoadPolicy = gfx6.LoadPolicy;
  let ScalarPolicy = GLC;
}

defvar Gfx9Ranges = [Signed<SLoadOffset, 21>, Unsigned<SBufferOffset, 20>,
                     Unsigned<BufferOffset, 12>];

let Ranges = Gfx9Ranges # [Unsigned<FlatOffset, 12>, Signed<GlobalOffset, 13>],
    Assumes = [SMemMasksSum, VOffsetWraps, PlainDescriptor],
    ScalarPolicy = GLC in {
  def gfx9 : Chip<"gfx900", "gfx9-insts"> { let LoadPolicy = !or(GLC, SLC); }
  def gfx90a : Chip<"gfx90a", "gfx90a-insts"> {
    let LoadPolicy = !or(GLC, SLC, SCC);
  }
}

// Stores and atomics must not set dlc on gfx10.
let Assumes = gfx9.Assumes, ConstantBus = 2, LoadPolicy = !or(GLC, SLC, DLC),
    StorePolicy = !or(GLC, SLC), ScalarPolicy = !or(GLC, DLC) in {
  // Erratum: a flat access that reaches global memory ignores its offset.
  def gfx101 : Chip<"gfx1010", "gfx10-insts"> {
    let Ranges = Gfx9Ranges # [Signed<GlobalOffset, 12>];
  }
  def gfx103 : Chip<"gfx1030", "gfx10-3-insts"> {
    let Ranges = gfx101.Ranges # [Unsigned<FlatOffset, 11>];
  }
}

def gfx11 : Chip<"gfx1100", "gfx11-insts"> {
  let Ranges = gfx9.Ranges;
  let Assumes = [VOffsetWraps, PlainDescriptor];
  let ConstantBus = 2;
  let LoadPolicy = gfx103.LoadPolicy;
  let ScalarPolicy = gfx103.ScalarPolicy;
}

// The policy is three bits of temporal hint, two of scope and gfx1250's nv. A
// scalar load has only the two low bits of the hint.
let Ranges = [Signed<SLoadOffset, 24>, Unsigned<SBufferOffset, 23>,
              Unsigned<BufferOffset, 23>, Signed<FlatOffset, 24>,
              Signed<GlobalOffset, 24>],
    ConstantBus = 2, SwizzleBit = 64 in {
  def gfx12 : Chip<"gfx1201", "gfx12-insts"> {
    let Assumes = gfx11.Assumes;
    let LoadPolicy = 31;
    let ScalarPolicy = 27;
  }
  def gfx1250 : Chip<"gfx1250", "gfx1250-insts"> {
    let Assumes = [PlainDescriptor];
    let LoadPolicy = 63;
    let ScalarPolicy = 59;
  }
}

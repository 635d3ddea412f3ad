; The elements change places before they are truncated.
; workaround: truncated-shuffle
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: u16[2] u32[]:1,2 => 2,1
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %words = load volatile <2 x i32>, ptr addrspace(1) %in
  %first = extractelement <2 x i32> %words, i32 0
  %second = extractelement <2 x i32> %words, i32 1
  %high = trunc i32 %first to i16
  %low = trunc i32 %second to i16
  %half = insertelement <2 x i16> poison, i16 %low, i32 0
  %both = insertelement <2 x i16> %half, i16 %high, i32 1
  store <2 x i16> %both, ptr addrspace(1) %out
  ret void
}

; A pair is built from a constant and the high half of another.
; llc: -mcpu=gfx1100 -O0
; llc: -mcpu=gfx1100
; run: x32[]:0x12345678 => 0x12340041
; workaround: mixed-halves
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %old = load volatile <2 x i16>, ptr addrspace(1) %data
  %new = shufflevector <2 x i16> %old, <2 x i16> splat (i16 65), <2 x i32> <i32 2, i32 1>
  store <2 x i16> %new, ptr addrspace(1) %data
  ret void
}

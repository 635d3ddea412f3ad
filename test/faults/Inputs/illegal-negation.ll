; The legalizer cuts the product into pairs, and only then is one factor -1 in both elements.
; workaround: illegal-result
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1250
; run: f32[]:1,2,3,4 => -1,-2,9,20
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @scale(ptr addrspace(1) %p) {
  %x = load <4 x float>, ptr addrspace(1) %p
  %r = fmul <4 x float> %x, <float -1.0, float -1.0, float 3.0, float 5.0>
  store <4 x float> %r, ptr addrspace(1) %p
  ret void
}

; A legacy product with a zero is +0 whatever the signs, so its negation is -0.
; workaround: negated-zero
; llc: -mcpu=gfx950
; llc: -mcpu=gfx1030 -O0
; run: x32[]:0,0x40000000 => 0x80000000,0x40000000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %both = load volatile <2 x float>, ptr addrspace(1) %p
  %x = extractelement <2 x float> %both, i32 0
  %y = extractelement <2 x float> %both, i32 1
  %product = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %r = fneg float %product
  store float %r, ptr addrspace(1) %p
  ret void
}

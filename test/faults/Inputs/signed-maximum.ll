; A clamp does not absorb the maximum of a value and its negation.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --grid=1 f32[1] f32[]:-0.5,0.25 => 0.25
; workaround: signed-maximum
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-ieee"="false" {
  %both = load volatile <2 x float>, ptr addrspace(1) %in
  %x = extractelement <2 x float> %both, i32 0
  %y = extractelement <2 x float> %both, i32 1
  %sum = fadd float %x, %y
  %negated = fneg float %sum
  %size = call float @llvm.maxnum(float %sum, float %negated)
  %r = call float @llvm.amdgcn.fmed3(float %size, float 0.0, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

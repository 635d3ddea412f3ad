; llc: -mcpu=gfx1151 -O1
; unproved
; k must: s_min_f32
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, float %a, float %b) "amdgpu-ieee"="false" {
  %m = call float @llvm.minimumnum.f32(float %a, float %b)
  store float %m, ptr addrspace(1) %p
  ret void
}

; LLVM has no pattern for this on the scalar unit.
; llc: -mcpu=gfx1151
; llc: -mcpu=gfx1201
; run: f32[1] f32:nan f32:-3 => -3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b) "amdgpu-ieee"="false" {
  %least = call float @llvm.minimumnum(float %a, float %b)
  store float %least, ptr addrspace(1) %out
  ret void
}

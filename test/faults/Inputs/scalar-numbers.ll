; The scalar unit of gfx11.5 has no selection for minimumnum and maximumnum.
; llc: -mcpu=gfx1151
; run: --kernel=k f32[2] f32:-2 f32:nan f16:1.5 => -2,1.5
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y, half %z) "amdgpu-ieee"="false" {
  %least = call float @llvm.minimumnum.f32(float %x, float %y)
  %most = call half @llvm.maximumnum.f16(half %z, half 0.0)
  %wide = fpext half %most to float
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %least, ptr addrspace(1) %out
  store float %wide, ptr addrspace(1) %second
  ret void
}

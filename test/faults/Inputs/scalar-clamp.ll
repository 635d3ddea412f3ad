; A uniform value is clamped, on chips with and without scalar floats.
; workaround: scalar-clamp
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx942
; llc: -mcpu=gfx900
; run: f32[2] f32:-0.25 => 0.25,2
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %negated = fneg nnan float %x
  %above = call nnan float @llvm.maxnum.f32(float %negated, float 0.0)
  %unit = call nnan float @llvm.minnum.f32(float %above, float 1.0)
  store float %unit, ptr addrspace(1) %out
  %two = call nnan float @llvm.maxnum.f32(float %x, float 2.0)
  %four = call nnan float @llvm.minnum.f32(float %two, float 4.0)
  %next = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %four, ptr addrspace(1) %next
  ret void
}

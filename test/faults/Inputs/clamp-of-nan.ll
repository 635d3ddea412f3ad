; max(min(NaN, hi), lo) is hi. A lone clamp or med3 gives lo for a NaN, so the minimum or a test for NaN must remain.
; workaround: clamp-of-nan
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201
; unit must: v_min|v_cmp
; two_to_four must: v_min|v_cmp
define float @unit(float %a, float %b) {
  %x = fmul float %a, %b
  %m = call float @llvm.minnum.f32(float %x, float 1.0)
  %r = call float @llvm.maxnum.f32(float %m, float 0.0)
  ret float %r
}

define float @two_to_four(float %a, float %b) {
  %x = fmul float %a, %b
  %m = call float @llvm.minnum.f32(float %x, float 4.0)
  %r = call float @llvm.maxnum.f32(float %m, float 2.0)
  ret float %r
}

; run: --kernel=both f32[]:0,inf => 1,4
define amdgpu_kernel void @both(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %x = fmul float %a, %b
  %m = call float @llvm.minnum.f32(float %x, float 1.0)
  %r = call float @llvm.maxnum.f32(float %m, float 0.0)
  %n = call float @llvm.minnum.f32(float %x, float 4.0)
  %s = call float @llvm.maxnum.f32(float %n, float 2.0)
  store float %r, ptr addrspace(1) %p
  store float %s, ptr addrspace(1) %q
  ret void
}

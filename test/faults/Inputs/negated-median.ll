; -med3(NaN, 1, 2) is -1 but med3(-NaN, -1, -2) is -2, so without nnan the negation stays outside the median.
; workaround: negated-median
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; negated never: v_med3\w* v\d+, -v\d+, -v\d+, -v\d+
define float @negated(float %a, float %b, float %c) {
  %m = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float %c)
  %r = fneg float %m
  ret float %r
}

; run: --kernel=of_three f32[1] f32:nan f32:1 f32:2 => -1
define amdgpu_kernel void @of_three(ptr addrspace(1) %p, float %a, float %b, float %c) {
  %m = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float %c)
  %r = fneg float %m
  store float %r, ptr addrspace(1) %p
  ret void
}

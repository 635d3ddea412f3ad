; A median with 0 and 1 is the clamp bit.
; llc: -O3 -mcpu=gfx1030
; saturate must: v_mul_f32_e64 .* clamp
; saturate never: v_med3
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @saturate(float %a, float %b) {
  %m = fmul float %a, %b
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %m)
  ret float %r
}

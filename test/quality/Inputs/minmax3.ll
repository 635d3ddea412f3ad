; A minimum or maximum of three is one instruction.
; llc: -O3 -mcpu=gfx1030
; largest must: v_max3_f32
; smallest must: v_min3_f32
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @largest(float %r, float %g, float %b) {
  %x = call float @llvm.maxnum.f32(float %r, float %g)
  %y = call float @llvm.maxnum.f32(float %x, float %b)
  ret float %y
}
define amdgpu_ps float @smallest(float %r, float %g, float %b) {
  %x = call float @llvm.minnum.f32(float %r, float %g)
  %y = call float @llvm.minnum.f32(float %x, float %b)
  ret float %y
}

; Until gfx10 an instruction reads one SGPR or literal.
; llc: -mcpu=gfx900
; two_constants must: v_madak_f32
; two_constants never: s_mov
; shared_addend must: v_madmk_f32[\s\S]*v_madmk_f32
; negated must: 0xc1200000
; negated never: s_mov
; one_scalar never: (v_mov[\s\S]*){2}
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @two_constants(float %x) #0 {
  %r = call float @llvm.fmuladd.f32(float %x, float 10.0, float 3.0)
  ret float %r
}
define amdgpu_ps float @shared_addend(float %x, float %y) #0 {
  %a = call float @llvm.fmuladd.f32(float %x, float 10.0, float 3.0)
  %b = call float @llvm.fmuladd.f32(float %y, float 12.0, float 3.0)
  %r = fmul float %a, %b
  ret float %r
}
define amdgpu_ps float @negated(float %x, float %y) #0 {
  %minus = fneg float %x
  %r = call float @llvm.fmuladd.f32(float %minus, float 10.0, float %y)
  ret float %r
}
define amdgpu_ps float @one_scalar(float inreg %t) #0 {
  %a = fmul float %t, 10.0
  %b = fmul float %t, 11.0
  %c = fmul float %t, 12.0
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float %c)
  ret float %r
}
attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }

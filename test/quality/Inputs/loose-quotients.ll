; A division that may be off by 2.5 units takes only its divisor apart, or nothing.
; The values include denormals, the largest floats, zeros and infinities.
; tuning: loose-quotients
; llc: -mcpu=gfx700
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=scaled --grid=8 f32[8] f32[]:3,0x1p-149,0x1p127,0x1p-149,-1,1,inf,0x1p127 f32[]:4,0x1p-148,0x1p127,0x1p-24,0,-inf,2,0.25 => 0.75,0.5,1,2.3509887e-38,-inf,-0,inf,inf
; scaled must: v_frexp_mant_f32
; scaled never: (?s)v_frexp_mant_f32.*v_frexp_mant_f32
; constant never: v_frexp|v_rcp|v_ldexp
; integer never: v_frexp|v_ldexp
; pair never: v_div_
; exact must: v_div_fixup_f32
; flushed never: v_frexp
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @scaled(ptr addrspace(1) %out, ptr addrspace(1) %above, ptr addrspace(1) %below) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %above, i32 %id
  %q = getelementptr float, ptr addrspace(1) %below, i32 %id
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %r = fdiv float %a, %b, !fpmath !0
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
define float @constant(float %a) {
  %r = fdiv float %a, 255.0, !fpmath !0
  ret float %r
}
define float @integer(float %a, i32 %n) {
  %b = sitofp i32 %n to float
  %r = fdiv float %a, %b, !fpmath !0
  ret float %r
}
; The reciprocal of the second divisor is a denormal.
define <2 x float> @pair(<2 x float> %a) {
  %r = fdiv <2 x float> %a, <float 3.0, float 0x47E8000000000000>, !fpmath !0
  ret <2 x float> %r
}
define float @exact(float %a) {
  %r = fdiv float %a, 255.0
  ret float %r
}
define float @flushed(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %r = fdiv float %a, %b, !fpmath !0
  ret float %r
}
!0 = !{float 2.5}

; Arithmetic with a power of two is exact, and needs no division.
; llc: -mcpu=gfx1030
; remainder never: v_mul_hi|v_lshrrev
; quarter never: v_rcp
; signed_unit must: v_fma_f32
; tiny_addend never: v_fma
; other_factor never: v_fma
; reciprocals never: v_div_fixup
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @remainder(ptr addrspace(1) inreg %p, i32 %a) {
  %r = srem i32 %a, 32
  store i32 %r, ptr addrspace(1) %p
  ret void
}
define amdgpu_ps float @quarter(float %a) {
  %r = fdiv float %a, 4.0
  ret float %r
}
define amdgpu_ps float @signed_unit(float %a) {
  %twice = fmul float %a, 2.0
  %r = fadd float %twice, -1.0
  ret float %r
}
define amdgpu_ps float @tiny_addend(float %a) {
  %half = fmul float %a, 0.5
  %r = fadd float %half, 0x3810000000000000
  ret float %r
}
define amdgpu_ps float @other_factor(float %a) {
  %thrice = fmul float %a, 3.0
  %r = fadd float %thrice, -1.0
  ret float %r
}
define amdgpu_ps <2 x half> @reciprocals(<2 x half> %a) {
  %r = fdiv <2 x half> splat (half 1.0), %a
  ret <2 x half> %r
}

; Three fast quotients by one divisor, of which one is its reciprocal.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=k --grid=1 f32[1] f32:2 f32:6 f32:4 => 2.25
; k never: (?s)v_rcp_f32.*v_rcp_f32
; workaround: shared-divisor
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %d) {
  %x = fdiv fast float %a, %d
  %y = fdiv fast float 1.0, %d
  %z = fdiv fast float %b, %d
  %two = fadd float %x, %y
  %three = fadd float %two, %z
  store float %three, ptr addrspace(1) %out
  ret void
}
define <2 x half> @own(<2 x half> %a, <2 x half> %d) {
  %x = fdiv arcp <2 x half> %a, %d
  %y = fdiv arcp <2 x half> %d, %d
  %z = fdiv arcp <2 x half> splat (half 1.0), %d
  %two = fadd <2 x half> %x, %y
  %three = fadd <2 x half> %two, %z
  ret <2 x half> %three
}

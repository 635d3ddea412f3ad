; On gfx11, v0 and v2 are not read by the two halves of one instruction in the same place.
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1151
; parity never: v_dual_\w+ v\d+, v\d*[02468], .*:: v_dual_\w+ v\d+, v\d*[02468],
; workaround: dual-hazards
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps { float, float } @parity(float %a, float %b, float %c, float %d) {
  %x = fmul float %a, %d
  %y = fmul float %c, %b
  %first = insertvalue { float, float } poison, float %x, 0
  %both = insertvalue { float, float } %first, float %y, 1
  ret { float, float } %both
}

; On gfx1250 no half overwrites a source of the other.
; llc: -mcpu=gfx1250
; own never: v_dual
; workaround: dual-hazards
target triple = "amdgcn-amd-amdhsa"
define { float, float } @own(float %a, float %b, float %c) {
  %x = fmul float %b, %a
  %y = fadd float %b, %c
  %first = insertvalue { float, float } poison, float %x, 0
  %both = insertvalue { float, float } %first, float %y, 1
  ret { float, float } %both
}

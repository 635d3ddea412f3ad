; With the zero last, a median is a clamp for a signaling NaN too.
; llc: -mcpu=gfx1030
; unit must: clamp
; unit never: v_med3
target triple = "amdgcn-amd-amdhsa"
define float @unit(float %x) {
  %r = call float @llvm.amdgcn.fmed3(float %x, float 1.0, float 0.0)
  ret float %r
}

; A transcendental waits for a matrix product like any other vector instruction.
; llc: -mcpu=gfx1250
; k must: v_wmma.*\s+(s_\w+.*\s+)*v_nop
; workaround: late-hazards
target triple = "amdgcn-amd-amdhsa"
define float @k(<16 x half> %a, <16 x half> %b, <8 x float> %c) {
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x32.f16(i1 false, <16 x half> %a, i1 false, <16 x half> %b, i16 0, <8 x float> %c, i1 false, i1 false)
  %first = extractelement <8 x float> %d, i32 0
  %r = call float @llvm.amdgcn.exp2(float %first)
  ret float %r
}

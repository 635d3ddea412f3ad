; Of two chains in step, only the first stalls. Fresh SGPRs need no s_wait_alu.
; tuning: counted-stalls
; tuning: spread-scalars
; llc: -mcpu=gfx1201
; chains must: s_delay_alu instid0\(VALU_DEP_2\) \| instskip\(SKIP_1\) \| instid1\(VALU_DEP_2\)
; chains never: instskip\(NEXT\) \| instid1\(VALU_DEP_2\)
; scalars never: s_wait_alu
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps { float, float } @chains(float %x, float %y) {
  %x1 = call float @llvm.amdgcn.fract.f32(float %x)
  %y1 = call float @llvm.amdgcn.fract.f32(float %y)
  %x2 = call float @llvm.amdgcn.frexp.mant.f32(float %x1)
  %y2 = call float @llvm.amdgcn.frexp.mant.f32(float %y1)
  %x3 = call float @llvm.amdgcn.fract.f32(float %x2)
  %y3 = call float @llvm.amdgcn.fract.f32(float %y2)
  %first = insertvalue { float, float } poison, float %x3, 0
  %both = insertvalue { float, float } %first, float %y3, 1
  ret { float, float } %both
}
define amdgpu_ps float @scalars(i32 inreg %s, i32 %v) {
  %a = mul i32 %v, %s
  %t = mul i32 %s, %s
  %b = xor i32 %a, %t
  %u = mul i32 %t, %t
  %c = udiv i32 %b, 3
  %d = xor i32 %c, %u
  %r = bitcast i32 %d to float
  ret float %r
}

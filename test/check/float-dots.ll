; Dot products of floats are proved, and another operand or a lost clamp is not.

; RUN: wavesel check %s --mcpu=gfx1201
; RUN: %llc -mcpu=gfx1201 -stop-after=instruction-select %s -o %t.mir
; RUN: sed s/V_DOT4_F32_FP8_BF8/V_DOT4_F32_BF8_FP8/ %t.mir > %t.formats.mir
; RUN: not wavesel check %s --against=%t.formats.mir | grep 'unsupported: @bytes'
; RUN: sed '/V_DOT2_F32_F16/s/, -1, /, 0, /' %t.mir > %t.clamp.mir
; RUN: not wavesel check %s --against=%t.clamp.mir | grep 'unsupported: @clamped'

target triple = "amdgcn-amd-amdhsa"

define float @halves(<2 x half> %a, <2 x half> %b, float %c) {
  %sum = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %c, i1 false)
  ret float %sum
}

define float @clamped(<2 x half> %a, <2 x half> %b, float %c) {
  %sum = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %c, i1 true)
  ret float %sum
}

define float @bfloats(<2 x bfloat> %a, <2 x bfloat> %b, float %c) {
  %sum = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> %a, <2 x bfloat> %b, float %c, i1 false)
  ret float %sum
}

define float @bytes(i32 %a, i32 %b, float %c) {
  %sum = call float @llvm.amdgcn.dot4.f32.fp8.bf8(i32 %a, i32 %b, float %c)
  ret float %sum
}

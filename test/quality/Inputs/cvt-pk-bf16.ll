; One instruction rounds two floats to bfloats.
; llc: -O3 -mcpu=gfx950
; f must: v_cvt_pk_bf16_f32 v0, v0, v1
target triple = "amdgcn-amd-amdhsa"

define i32 @f(<2 x float> %x) {
  %h = fptrunc <2 x float> %x to <2 x bfloat>
  %r = bitcast <2 x bfloat> %h to i32
  ret i32 %r
}

; A packed add negates its second operand.
; llc: -O3 -mcpu=gfx942
; f must: v_pk_add_f32 .* neg_lo
target triple = "amdgcn-amd-amdhsa"

define <2 x float> @f(<2 x float> %x, float %mean) {
  %v = insertelement <2 x float> poison, float %mean, i32 0
  %s = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> zeroinitializer
  %d = fsub <2 x float> %x, %s
  ret <2 x float> %d
}

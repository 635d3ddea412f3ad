; Two bfloats of a dword are widened by a shift and a mask.
; llc: -O3 -mcpu=gfx942
; f must: v_and_b32_e32 v\d+, 0xffff0000
; f never: v_lshrrev
target triple = "amdgcn-amd-amdhsa"

define <2 x float> @f(i32 %w) {
  %h = bitcast i32 %w to <2 x bfloat>
  %x = fpext <2 x bfloat> %h to <2 x float>
  ret <2 x float> %x
}

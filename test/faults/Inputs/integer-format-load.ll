; A format load of integers, which its twin on a pointer does not take.
; llc: -mcpu=gfx1030
; texel must: buffer_load_format_xyzw .* offen glc\n
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @texel(<4 x i32> inreg %resource, i32 %offset) {
  %texel = call <4 x i32> @llvm.amdgcn.raw.buffer.load.format.v4i32(<4 x i32> %resource, i32 %offset, i32 0, i32 1)
  %r = bitcast <4 x i32> %texel to <4 x float>
  ret <4 x float> %r
}

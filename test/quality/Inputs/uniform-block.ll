; Members of a uniform block share loads, gaps and all.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; near must: s_buffer_load_(dwordx4|b128)\s
; near never: s_buffer_load[\s\S]*s_buffer_load
; apart must: s_buffer_load_(dwordx8|b256)\s
; apart never: s_buffer_load[\s\S]*s_buffer_load
; far must: s_buffer_load_(dwordx16|b512)\s
; far never: s_buffer_load[\s\S]*s_buffer_load
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps <2 x float> @near(<4 x i32> inreg %block) {
  %a = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %block, i32 16, i32 0)
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 28, i32 0)
  %c = insertelement <2 x float> zeroinitializer, float %b, i32 0
  %v = fadd <2 x float> %a, %c
  ret <2 x float> %v
}

define amdgpu_ps <2 x float> @apart(<4 x i32> inreg %block) {
  %a = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %block, i32 16, i32 0)
  %b = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %block, i32 40, i32 0)
  %v = fadd <2 x float> %a, %b
  ret <2 x float> %v
}

define amdgpu_ps <4 x float> @far(<4 x i32> inreg %block) {
  %a = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %block, i32 16, i32 0)
  %b = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %block, i32 64, i32 0)
  %v = fadd <4 x float> %a, %b
  ret <4 x float> %v
}

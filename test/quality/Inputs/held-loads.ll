; No load takes the unused dwords of another, for it would have to wait.
; tuning: held-loads
; llc: -mcpu=gfx1030
; block never: s_waitcnt[\s\S]*s_buffer_load
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @block(<4 x i32> inreg %block, float %x) {
  %c0 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 0, i32 0)
  %c1 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 4, i32 0)
  %c2 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 8, i32 0)
  %c3 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 16, i32 0)
  %c4 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 20, i32 0)
  %c5 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 256, i32 0)
  %c6 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 512, i32 0)
  %c7 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %block, i32 768, i32 0)
  %s0 = fmul float %x, %c0
  %s1 = fmul float %s0, %c1
  %s2 = fmul float %s1, %c2
  %s3 = fmul float %s2, %c3
  %s4 = fmul float %s3, %c4
  %s5 = fmul float %s4, %c5
  %s6 = fmul float %s5, %c6
  %s7 = fmul float %s6, %c7
  ret float %s7
}

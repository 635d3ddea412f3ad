; Only the channel that is used is sampled.
; llc: -O3 -mcpu=gfx1030
; green must: image_sample v0, .* dmask:0x2
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @green(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v) {
  %t = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %g = extractelement <4 x float> %t, i64 1
  ret float %g
}

; A shader that samples is in whole quads already when it loads its attributes.
; tuning: whole-quads
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; main never: s_wqm[\s\S]*s_wqm
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, i32 inreg %m0,
                             float %i, float %j) {
  %attribute = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %m0)
  %part = call float @llvm.amdgcn.interp.inreg.p10(float %attribute, float %i, float %attribute)
  %u = call float @llvm.amdgcn.interp.inreg.p2(float %attribute, float %j, float %part)
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image,
                                                   <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}

; The second coordinate is a row for one load, and a layer for the other.
; workaround: image-dimensions
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; main must: dim:SQ_RSRC_IMG_2D
; main must: dim:SQ_RSRC_IMG_1D_ARRAY
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps <2 x float> @main(<8 x i32> inreg %image, i32 %s, i32 %t) {
  %x = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %s, i32 %t, <8 x i32> %image, i32 0, i32 0)
  %y = call float @llvm.amdgcn.image.load.1darray.f32.i32(i32 2, i32 %s, i32 %t, <8 x i32> %image, i32 0, i32 0)
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = insertelement <2 x float> %one, float %y, i32 1
  ret <2 x float> %both
}

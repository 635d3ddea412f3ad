; Each sample gives the channel that is asked of it.
; llc: -mcpu=gfx1201
; apart must: dmask:0x4
; together must: image_msaa_load
; workaround: sample-channels
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps float @apart(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 4, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  %r = fadd float %a, %b
  ret float %r
}
define amdgpu_ps float @together(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  %r = fadd float %a, %b
  ret float %r
}

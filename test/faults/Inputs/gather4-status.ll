; A packed gather with a status reserves five registers, and has the status in the third.
; llc: -mcpu=gfx900
; workaround: gather-registers
; unproved
; status must: image_gather4 v\[(0:4|1:5|2:6|3:7)\].* tfe d16
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @status(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x, float %y) {
  %both = call {<4 x half>, i32} @llvm.amdgcn.image.gather4.2d(i32 1, float %x, float %y, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %status = extractvalue {<4 x half>, i32} %both, 1
  %r = bitcast i32 %status to float
  ret float %r
}

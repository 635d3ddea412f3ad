; Only VGPRs have 16-bit halves, so the high half of an SGPR takes a shift.
; workaround: scalar-halves
; llc: -mcpu=gfx1100 -mattr=+real-true16 -O0
; halves must: s_lshr_b32
; halves never: s\d+\.[hl]
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @halves(i32 %index) {
  br label %fill

fill:
  %filled = insertelement <16 x i16> zeroinitializer, i16 0, i32 %index
  br i1 false, label %fill, label %choose

choose:
  %chosen = select i1 false, <16 x i16> %filled, <16 x i16> zeroinitializer
  br label %choose
}

; Only the whole index is known to be in range.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; read must: s_add_i32
; write must: s_add_i32
; masked never: s_add_i32
; workaround: negative-index
target triple = "amdgcn-amd-amdhsa"
define i32 @read(<16 x i32> %all, i32 inreg %i) {
  %index = add i32 %i, 3
  %r = extractelement <16 x i32> %all, i32 %index
  ret i32 %r
}
define <16 x i32> @write(<16 x i32> %all, i32 %new, i32 inreg %i) {
  %index = add i32 %i, 3
  %r = insertelement <16 x i32> %all, i32 %new, i32 %index
  ret <16 x i32> %r
}
define i32 @masked(<16 x i32> %all, i32 inreg %i) {
  %low = and i32 %i, 7
  %index = add i32 %low, 3
  %r = extractelement <16 x i32> %all, i32 %index
  ret i32 %r
}

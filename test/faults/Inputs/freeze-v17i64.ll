; No row of registers is this long.
; workaround: odd-vectors
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
define void @f(ptr %p) {
  %a = load <17 x i64>, ptr %p
  %r = freeze <17 x i64> %a
  store <17 x i64> %r, ptr %p
  ret void }

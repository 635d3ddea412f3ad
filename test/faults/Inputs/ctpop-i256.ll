; Eight dwords are counted.
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
; f must: (v_bcnt_u32_b32[\s\S]*){8}
define i256 @f(i256 %a) {
  %r = call i256 @llvm.ctpop.i256(i256 %a)
  ret i256 %r }

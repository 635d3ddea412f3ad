; Uniform bytes are compared as dwords.
; llc: -mcpu=gfx1030
; larger never: 0xffff
target triple = "amdgcn-amd-amdhsa"
define i8 @larger(i8 inreg %x, i8 inreg %y) {
  %twice = shl i8 %x, 1
  %r = call i8 @llvm.umax(i8 %twice, i8 %y)
  ret i8 %r
}

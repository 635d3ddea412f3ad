; At -O0 LLVM translates a cast of a constant to a G_CONSTANT_FOLD_BARRIER.
; workaround: fold-barrier
; llc: -mcpu=gfx1030 -O0
; one must: 0x3ff00000
target triple = "amdgcn-amd-amdhsa"
define double @one() {
  %r = bitcast i64 u0x3FF0000000000000 to double
  ret double %r
}

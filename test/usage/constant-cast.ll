; At -O0 LLVM translates a cast of a constant to a G_CONSTANT_FOLD_BARRIER, for which it has no rule.

; RUN: %select -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0 %s | FileCheck %s

; CHECK-LABEL: one:
; CHECK: 0x3ff00000
define double @one() {
  %r = bitcast i64 u0x3FF0000000000000 to double
  ret double %r
}
